//! One entity per body: a `Sprite`, or a `Text2d` in the `text` scene.

use bevy::camera::visibility::NoFrustumCulling;
use bevy::ecs::bundle::NoBundleEffect;
use bevy::prelude::*;
use bevy::transform::systems::StaticTransformOptimizations;
use workload::sprites::{SHEET_WIDTH, SPRITE_SIDE, compute_u_range};
use workload::{Body, Scene, text};

use crate::{BenchResource, convert_color, convert_position, create_sprite_sheet};

#[derive(Component)]
struct BodyIndex(usize);

pub fn add_sprite_systems(app: &mut App) {
    app.add_plugins(add_motion_systems).add_systems(Startup, spawn_sprites);
}

pub fn add_text_systems(app: &mut App) {
    app.add_plugins(add_motion_systems)
        .add_systems(Startup, spawn_labels)
        .add_systems(Update, update_labels);
}

fn add_motion_systems(app: &mut App) {
    // Every transform changes each frame, so change tracking is only overhead.
    app.insert_resource(StaticTransformOptimizations::Disabled)
        .add_systems(Update, update_transforms);
}

fn spawn_bodies<B: Bundle<Effect: NoBundleEffect>>(
    commands: &mut Commands,
    bodies: &[Body],
    create_bundle: impl Fn(usize, &Body) -> B,
) {
    let bundles = bodies.iter().enumerate().map(|(index, body)| {
        let transform = Transform::from_xyz(0.0, 0.0, index as f32 / bodies.len() as f32);
        (create_bundle(index, body), transform, NoFrustumCulling, BodyIndex(index))
    });
    commands.spawn_batch(bundles.collect::<Vec<_>>());
}

fn spawn_sprites(
    mut commands: Commands,
    bench: Res<BenchResource>,
    mut images: ResMut<Assets<Image>>,
) {
    let sheet = images.add(create_sprite_sheet());
    spawn_bodies(&mut commands, bench.bodies(), |index, body| {
        let color = convert_color(body.rgba).into();
        if bench.scene() == Scene::Sprites {
            let [left, right] = compute_u_range(index).map(|u| u * SHEET_WIDTH as f32);
            let rect = Some(Rect::new(left, 0.0, right, SPRITE_SIDE as f32));
            Sprite { image: sheet.clone(), rect, color, ..default() }
        } else {
            Sprite::from_color(color, Vec2::splat(body.size))
        }
    });
}

fn spawn_labels(
    mut commands: Commands,
    bench: Res<BenchResource>,
    mut fonts: ResMut<Assets<Font>>,
) {
    let font = fonts.add(Font::from_bytes(text::get_font_bytes().to_vec()));
    let font = TextFont { font: font.into(), ..TextFont::from_font_size(text::FONT_SIZE) };
    spawn_bodies(&mut commands, bench.bodies(), |_, body| {
        let color = TextColor(convert_color(body.rgba).into());
        (Text2d::default(), font.clone(), color, TextLayout::no_wrap())
    });
}

fn update_transforms(bench: Res<BenchResource>, mut entities: Query<(&BodyIndex, &mut Transform)>) {
    let (bodies, is_rotated) = (bench.bodies(), bench.scene() == Scene::Blend);
    entities.par_iter_mut().for_each(|(index, mut transform)| {
        let body = &bodies[index.0];
        transform.translation = convert_position(body.center()).with_z(transform.translation.z);
        if is_rotated {
            transform.rotation = Quat::from_rotation_z(-body.angle);
        }
    });
}

fn update_labels(bench: Res<BenchResource>, mut labels: Query<(&BodyIndex, &mut Text2d)>) {
    labels.par_iter_mut().for_each(|(index, mut label)| {
        text::format_label(&mut label.0, index.0, bench.tick());
    });
}
