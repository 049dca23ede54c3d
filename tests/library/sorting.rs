use quadcade::{Camera, Color, Quad, QuadList, Rect, Scene, Vec2, uvec2, vec2};

fn create_quad(id: u32, bottom: f32) -> Quad {
    Quad::pivoted(vec2(50.0, bottom), vec2(4.0, 4.0 + (id % 7) as f32), vec2(0.5, 1.0), 0.0)
        .color(Color::hex(id))
}

#[track_caller]
fn assert_order(expected: impl IntoIterator<Item = u32>, draw: impl FnOnce(&mut Scene)) {
    let mut list = QuadList::default();
    list.record(uvec2(100, 100), |scene| {
        scene.with_camera(Camera { center: Vec2::splat(40.0), zoom: 0.5 }, draw)
    });
    assert!(list.quads().iter().map(|quad| quad.color).eq(expected.into_iter().map(Color::hex)));
}

#[test]
fn default_key_is_bottom_edge_in_view_units() {
    assert_order([9, 3, 1, 2, 4, 8], |scene| {
        scene.push(create_quad(9, 90.0));
        scene.with_sorting(|scene| {
            scene.push(create_quad(1, 20.0));
            scene.push_each(&[create_quad(4, 20.25), create_quad(3, -5.0)][..], |&quad| quad);
            scene.with_sort_key(20.0, |scene| scene.push(create_quad(2, 0.0)));
        });
        scene.push(create_quad(8, 0.0));
    });
}

#[test]
fn mask_goes_last_in_sorted_group() {
    assert_order([1, 2, 9, 9, 9, 9], |scene| {
        scene.with_sorting(|scene| {
            scene.mask_outside(Rect::centered(Vec2::splat(40.0), Vec2::splat(20.0)), Color::hex(9));
            scene.push(create_quad(2, 135.0));
            scene.push(create_quad(1, 20.0));
        });
    });
}

#[test]
fn nested_group_is_one_item() {
    assert_order([1, 2, 3, 4], |scene| {
        scene.with_sorting(|scene| {
            scene.push(create_quad(4, 60.0));
            scene.with_sort_key(50.0, |scene| {
                scene.with_sorting(|scene| {
                    scene.push(create_quad(3, 99.0));
                    scene.push(create_quad(2, 0.0));
                })
            });
            scene.push(create_quad(1, 40.0));
        })
    });
}

#[test]
fn large_group_is_sorted_stably() {
    let ids: Vec<u32> = (0..100_000).collect();
    let expected = (0..50).flat_map(|row| (row..100_000).step_by(50));
    assert_order(expected, |scene| {
        scene.with_sorting(|scene| {
            scene.push_each(&ids[..], |&id| create_quad(id, (id % 50) as f32))
        })
    });
}
