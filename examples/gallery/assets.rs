//! The gallery's images, most of them generated.

use quadcade::{
    Animation, Atlas, AtlasError, Color, Filter, Font, Grid, Image, Insets, Layer, NineSlice, Quad,
    RenderTarget, SeededRng, Sheet, Sprite, Tile, TileMap, UVec2, Vec2, uvec2,
};

const FILTERS: [Filter; 3] = [Filter::Nearest, Filter::Sharp, Filter::Linear];

/// Three trimmed frames of a growing plant, with its pivot at the root.
const PLANT_SHEET: &str = r#"{
    "frames": [
        { "frame": { "x": 0, "y": 0, "w": 9, "h": 6 }, "duration": 600, "pivot": { "x": 0.5, "y": 1 },
          "spriteSourceSize": { "x": 0, "y": 10, "w": 9, "h": 6 }, "sourceSize": { "w": 9, "h": 16 } },
        { "frame": { "x": 0, "y": 0, "w": 9, "h": 11 }, "duration": 150, "pivot": { "x": 0.5, "y": 1 },
          "spriteSourceSize": { "x": 0, "y": 5, "w": 9, "h": 11 }, "sourceSize": { "w": 9, "h": 16 } },
        { "frame": { "x": 0, "y": 0, "w": 9, "h": 16 }, "duration": 1500, "pivot": { "x": 0.5, "y": 1 } }
    ],
    "meta": { "frameTags": [{ "name": "grow", "from": 0, "to": 2, "direction": "pingpong" }] }
}"#;

pub struct Assets {
    pub font: Font,
    /// One for each of `FILTERS`.
    pub heroes: [Sprite; 3],
    pub zone_plates: [Sprite; 3],
    pub panel: NineSlice,
    pub plant: Sheet,
    pub map: TileMap,
    pub galaxy: Layer,
    pub badge: RenderTarget,
}

impl Assets {
    pub fn load(atlas: &mut Atlas, font: Font) -> Result<Self, AtlasError> {
        let mut add_with_each_filter = |image: Image| {
            let strip =
                atlas.add_frames(&FILTERS.map(|filter| image.clone().with_filter(filter)))?;
            Ok::<_, AtlasError>([0, 1, 2].map(|index| strip.frame(index)))
        };
        let hero_strip = Image::decode(include_bytes!("../../assets/hero.png"))?;
        let get_hero_texel = |texel| hero_strip.pixel(texel).unwrap_or_default();
        Ok(Self {
            font,
            heroes: add_with_each_filter(Image::from_fn(
                hero_strip.size() / uvec2(2, 1),
                get_hero_texel,
            ))?,
            zone_plates: add_with_each_filter(Image::from_fn(UVec2::splat(512), paint_zone_plate))?,
            panel: atlas.add_nine_slice(
                &Image::from_fn(UVec2::splat(11), paint_panel),
                Insets::uniform(5),
            )?,
            plant: atlas.add_sheet(
                &Image::from_fn(uvec2(9, 16), paint_plant).with_filter(Filter::Sharp),
                PLANT_SHEET,
            )?,
            map: create_map(atlas)?,
            galaxy: create_galaxy(),
            badge: atlas.add_render_target(UVec2::splat(128), Filter::Linear)?,
        })
    }
}

/// Rings that get finer outward, which show any aliasing.
fn paint_zone_plate(texel: UVec2) -> Color {
    Color::BLACK.mix(
        Color::WHITE,
        0.5 + 0.5 * libm::cosf((texel.as_vec2() - 255.5).length_squared() / 400.0),
    )
}

fn paint_panel(texel: UVec2) -> Color {
    let inset = texel.min(10 - texel);
    match (inset.min_element(), inset.element_sum()) {
        (_, 0..2) => Color::TRANSPARENT,
        (0, _) | (_, 2) => Color::hex(0xFFD24A),
        (1, _) => Color::hex(0x8A5A1E),
        (3, 6) => Color::WHITE,
        _ => Color::hex(0x2A3354),
    }
}

fn paint_plant(texel: UVec2) -> Color {
    match (texel.x.abs_diff(4), texel.y) {
        (0, 2) => Color::hex(0xFFD24A),
        (offset, y) if offset + y.abs_diff(2) <= 2 => Color::hex(0xFF5B8E),
        (offset, y) if offset == 0 || offset + y == 10 || offset + y == 14 => Color::hex(0x6BEB7A),
        _ => Color::TRANSPARENT,
    }
}

fn create_map(atlas: &mut Atlas) -> Result<TileMap, AtlasError> {
    // Grass, sand and four frames of water, with a margin and spacing of one texel.
    let tile_set = Image::from_fn(uvec2(6 * 9 + 1, 10), |texel| {
        let (index, x, y) = (texel.x / 9, texel.x % 9, texel.y);
        match index {
            0 => Color::hex(if (x * 3 + y * 5) % 11 == 0 { 0x5FBF5A } else { 0x3E8E41 }),
            1 => Color::hex(if (x * 5 + y * 3) % 13 == 0 { 0xC9B06B } else { 0xE6D08A }),
            _ => Color::hex(if y % 4 == 1 && (x + y + 2 * index) % 8 < 3 {
                0x8CCBFF
            } else {
                0x2A6FC0
            }),
        }
    });
    let tiles = atlas.add_grid(
        &tile_set.with_filter(Filter::Sharp),
        Grid::new(UVec2::splat(8)).margin(1).spacing(1),
    )?;
    let water = Animation::from(tiles.part(2, 4).rate(4.0));
    Ok(TileMap::from_fn(UVec2::splat(400), Vec2::splat(8.0), |cell| {
        let Vec2 { x, y } = cell.as_vec2();
        match libm::sinf(x * 0.23 + 2.0 * libm::sinf(y * 0.11)) + libm::sinf(y * 0.27) {
            ..-0.2 => Tile::from(water.clone()),
            ..0.25 => tiles.frame(1).into(),
            _ => tiles.frame(0).into(),
        }
    }))
}

fn create_galaxy() -> Layer {
    let mut rng = SeededRng::new(1);
    let create_star = |index: u32| {
        let radius = rng.sample_unit_f32();
        let arm = Vec2::from_angle((index % 3) as f32 * 2.094 + radius * 5.0);
        let position = arm * radius * 95.0 + rng.sample_direction() * rng.sample_range(0.0, 12.0);
        Quad::new(position, Vec2::ONE)
            .color(Color::hsl(40.0 - radius * 200.0, 0.9, 0.7).alpha(0.3))
            .additive()
    };
    (0..12_000).map(create_star).collect()
}
