use quadcade::{Color, Layer, Quad, QuadList, Rect, SeededRng, Vec2, uvec2};

#[test]
fn edited_layer_records_every_visible_quad_and_few_others() {
    let (mut rng, world) = (SeededRng::new(7), Rect::centered(Vec2::ZERO, Vec2::splat(4000.0)));
    let create_quad = |rng: &mut SeededRng, index: usize| {
        Quad::new(rng.sample_point(world), Vec2::splat(8.0)).color(Color::hex(index as u32))
    };
    let mut expected: Vec<Quad> = (0..100_000).map(|index| create_quad(&mut rng, index)).collect();
    let (mut layer, mut list) = (Layer::from_iter(expected.iter().copied()), QuadList::default());
    for _ in 0..30 {
        let start = rng.sample_index(expected.len() as u32) as usize;
        layer.edit(start..start + 2000, |index, quad| {
            *quad = create_quad(&mut rng, index);
            expected[index] = *quad;
        });
        expected.push(create_quad(&mut rng, expected.len()));
        assert_eq!(layer.push(expected[expected.len() - 1]), expected.len() - 1);
        assert!(layer.iter().eq(expected.iter().copied()));

        let (screen, summary) = (
            Rect::sized(Vec2::splat(200.0)),
            list.record(uvec2(200, 200), |scene| scene.layer(&layer)),
        );
        let collect_visible = |quads: &[Quad]| {
            let visible = quads
                .iter()
                .filter(|quad| quad.size != Vec2::ZERO && quad.bounds().overlaps(screen));
            visible.map(|quad| quad.color.to_array()).collect::<std::collections::BTreeSet<_>>()
        };
        assert_eq!(collect_visible(list.quads()), collect_visible(&expected));
        assert!(summary.submitted < 12_000, "{summary:?}");
    }
}
