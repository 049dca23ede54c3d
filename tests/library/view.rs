use proptest::prelude::*;
use quadcade::{Camera, Quad, QuadList, Rect, Vec2, View, uvec2, vec2};

use crate::support::create_proptest_config;

proptest! {
    #![proptest_config(create_proptest_config(300))]

    #[test]
    fn view_conversions_agree_with_drawing(
        [x, y, pixel_x, pixel_y] in prop::array::uniform4(0.0_f32..300.0),
        [zoom, x_scale, y_scale] in prop::array::uniform3(0.3_f32..3.0),
        radians in prop_oneof![Just(0.0), -7.0_f32..7.0],
        is_snapping: bool,
    ) {
        let view = View::fit(Rect::sized(Vec2::splat(200.0)), Rect::sized(Vec2::splat(300.0)));
        let view = view.through(Camera { center: vec2(x, y), zoom }).scaled(vec2(x_scale, -y_scale)).rotated(radians).snapping(is_snapping);
        let (pixel, mut list) = (vec2(pixel_x, pixel_y), QuadList::default());
        let point = view.to_units(pixel);
        list.record(uvec2(300, 300), |scene| scene.with_view(view, |scene| scene.push(Quad::new(point, Vec2::ONE))));
        prop_assert!(view.to_pixels(point).distance(pixel) < 0.01 && list.quads()[0].center.distance(pixel) < 0.01);
        prop_assert!(view.visible().grown(0.01).contains(point));
        prop_assert!(view.to_pixels(vec2(x, y)).distance(Vec2::splat(150.0)) < 0.75);
    }
}

#[test]
fn cover_and_expand_leave_no_bars() {
    let (area, pixels) = (Rect::sized(vec2(100.0, 100.0)), Rect::sized(vec2(400.0, 200.0)));
    let (cover, expand) = (View::cover(area, pixels), View::expand(area, pixels));
    assert_eq!((cover.viewport(), expand.viewport()), (pixels, pixels));
    assert_eq!(cover.visible(), Rect::new(vec2(0.0, 25.0), vec2(100.0, 50.0)));
    assert_eq!(expand.visible(), Rect::new(vec2(-50.0, 0.0), vec2(200.0, 100.0)));
}
