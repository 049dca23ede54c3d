//! The benchmark workloads. The synthetic scenes are defined in `benches/peers/README.md`.

use super::body::{ARENA, Body, create_bodies, sample_splitmix_unit};
use super::collide::CollideScene;
use crate::arcade::session::{InputSource, Session, SessionView};
use crate::cli::bench_scene::{BenchScene, Synthetic};
use crate::games::{BoundedF32, GameId, MAX_SPAWN_RATE, Mode, Rules};
use crate::{
    Atlas, Camera, Color, Crowd, Image, Layer, Layout, Quad, Rect, Scene, Shape, Strip, TICK,
    TextStyle, UVec2, Vec2, View, uvec2, vec2,
};

/// In stress mode, the hazard count of every game is steady by this tick.
const WARM_UP_TICKS: u32 = 480;
const SPRITE_COUNT: u32 = 64;
const SPRITE_SIDE: u32 = 16;
#[cfg(feature = "text")]
const GLYPHS_PER_LABEL: u32 = 8;
/// The side of the layer's area, in screens.
const LAYER_SCREENS: f32 = 16.0;

pub(super) enum Workload {
    AxisAligned(Crowd<Body>),
    Rotating(Crowd<Body>),
    Sprites {
        bodies: Crowd<Body>,
        sprites: Strip,
    },
    #[cfg(feature = "text")]
    Text {
        labels: Crowd<Body>,
        font: crate::Font,
        tick: u32,
    },
    Shapes(Crowd<Body>),
    Layer {
        points: Layer,
        tick: u32,
    },
    Collide(Box<CollideScene>),
    Game(Box<Session>),
}

impl Workload {
    pub(super) fn new(scene: BenchScene, count: u32, seed: u64, atlas: &mut Atlas) -> Self {
        let scene = match scene {
            BenchScene::Synthetic(scene) => scene,
            BenchScene::Game(game) => {
                return Self::Game(create_game_session(game, count, seed, atlas));
            }
        };
        match scene {
            Synthetic::Tiny | Synthetic::Boxes => {
                Self::AxisAligned(create_bodies(scene, count, seed))
            }
            Synthetic::Blend => Self::Rotating(create_bodies(scene, count, seed)),
            Synthetic::Sprites => Self::Sprites {
                bodies: create_bodies(scene, count, seed),
                sprites: add_sprites(atlas),
            },
            #[cfg(feature = "text")]
            Synthetic::Text => {
                let labels = create_bodies(scene, count.div_ceil(GLYPHS_PER_LABEL), seed);
                Self::Text { labels, font: crate::Font::dejavu_sans(), tick: 0 }
            }
            Synthetic::Collide => Self::Collide(Box::new(CollideScene::new(count, seed))),
            Synthetic::Shapes => Self::Shapes(create_bodies(scene, count, seed)),
            Synthetic::Layer => Self::Layer { points: create_points(count, seed), tick: 0 },
        }
    }

    pub(super) fn step(&mut self) {
        match self {
            Self::AxisAligned(bodies) | Self::Sprites { bodies, .. } => {
                _ = bodies.step(Body::bounce)
            }
            Self::Rotating(bodies) | Self::Shapes(bodies) => _ = bodies.step(Body::bounce_and_spin),
            #[cfg(feature = "text")]
            Self::Text { labels, tick, .. } => {
                labels.step(Body::bounce);
                *tick += 1;
            }
            Self::Layer { tick, .. } => *tick += 1,
            Self::Collide(collide) => collide.step(),
            Self::Game(session) => session.step(),
        }
    }

    pub(super) fn draw(&self, scene: &mut Scene) {
        scene.set_view(View::fit(Rect::sized(ARENA), scene.pixels()));
        match self {
            Self::AxisAligned(bodies) => bodies.draw(scene, Body::to_quad),
            Self::Rotating(bodies) => {
                bodies.draw(scene, |body| body.to_quad().rotation(body.angle))
            }
            Self::Sprites { bodies, sprites } => {
                let sprites: [_; SPRITE_COUNT as usize] =
                    std::array::from_fn(|index| sprites.frame(index as u32));
                bodies.draw(scene, |body| {
                    let sprite = sprites[(body.variant % SPRITE_COUNT) as usize];
                    Quad::new(body.center(), Vec2::splat(SPRITE_SIDE as f32))
                        .sprite(sprite)
                        .color(body.color)
                });
            }
            #[cfg(feature = "text")]
            Self::Text { labels, font, tick } => {
                for label in labels.iter() {
                    let number = (label.variant.wrapping_mul(7919).wrapping_add(*tick)) % 1_000_000;
                    let style = TextStyle::centered().size(14.0).color(label.color);
                    scene.font_text(font, label.center(), format_args!("HP{number:06}"), style);
                }
            }
            Self::Shapes(bodies) => bodies.draw_shapes(scene, create_shape),
            Self::Layer { points, tick } => {
                let orbit = Vec2::from_angle(*tick as f32 * TICK * 0.1) * 0.4;
                let camera = Camera { center: (orbit + 0.5) * ARENA * LAYER_SCREENS, zoom: 1.0 };
                scene.with_camera(camera, |scene| scene.layer(points));
            }
            Self::Collide(collide) => collide.draw(scene),
            Self::Game(session) => session.world().draw(scene, 1.0),
        }
        scene.letterbox(Color::BLACK);
        scene.text(vec2(8.0, 16.0), "quadcade bench", TextStyle::left().shadow());
    }
}

#[inline(always)]
fn create_shape(body: Body) -> Shape {
    let (center, radius) = (body.center(), body.side_length / 2.0);
    let shape = match body.variant % 4 {
        0 => Shape::disc(center, radius),
        1 => Shape::ring(center, radius, 2.0),
        2 => Shape::rounded_rect(Rect::centered(center, Vec2::splat(body.side_length)), 4.0),
        _ => {
            let offset = Vec2::from_angle(body.angle) * radius;
            Shape::smooth_line(center - offset, center + offset, 2.0)
        }
    };
    shape.color(body.color)
}

/// Diamonds with cut corners, a third transparent, each with its own pattern of greys.
fn add_sprites(atlas: &mut Atlas) -> Strip {
    let sheet = Image::from_fn(uvec2(SPRITE_COUNT, 1) * SPRITE_SIDE, |position| {
        let (index, texel) = (position.x / SPRITE_SIDE, position % SPRITE_SIDE);
        let corner_distance = texel.min(UVec2::splat(SPRITE_SIDE - 1) - texel).element_sum();
        let gray = 128 + ((texel.x * (index % 8 + 1) + texel.y * (index / 8 + 1)) % 16 * 8) as u8;
        if corner_distance < 6 { Color::TRANSPARENT } else { Color::rgba(gray, gray, gray, 255) }
    });
    atlas
        .add_strip(&sheet, Layout::Horizontal(SPRITE_COUNT as u16))
        .expect("the bench sprites fit in an atlas")
}

fn create_points(count: u32, mut seed: u64) -> Layer {
    let create_point = |_| {
        let [x, y, red, green, blue] = [(); 5].map(|()| sample_splitmix_unit(&mut seed));
        let [red, green, blue] = [red, green, blue].map(|unit| 64 + (unit * 192.0) as u8);
        Quad::new(vec2(x, y) * ARENA * LAYER_SCREENS, Vec2::splat(2.0))
            .color(Color::rgba(red, green, blue, 255))
    };
    (0..count).map(create_point).collect()
}

fn create_game_session(
    game: GameId,
    hazard_count: u32,
    seed: u64,
    atlas: &mut Atlas,
) -> Box<Session> {
    // A calibration run measures the mean hazard lifetime, which gives the spawn rate.
    const CALIBRATION_RATE: f32 = 2000.0;
    let hazard_lifetime = create_warm_session(game, CALIBRATION_RATE, seed).world().hazard_count()
        as f32
        / CALIBRATION_RATE;
    let session = create_warm_session(game, hazard_count as f32 / hazard_lifetime, seed);
    Box::new(SessionView::new(session, atlas).session)
}

fn create_warm_session(game: GameId, rate: f32, seed: u64) -> Session {
    let rate = BoundedF32(rate.min(MAX_SPAWN_RATE as f32));
    let rules = Rules::standard(game, Mode::Stress).and_then(|rules| rules.with_spawn_rate(rate));
    let mut session =
        Session::new(rules.expect("a bench scene has hazards"), seed, InputSource::Player);
    (0..WARM_UP_TICKS).for_each(|_| session.step());
    session
}
