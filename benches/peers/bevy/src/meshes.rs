//! `Mesh2d` with vertex colours: rewritten each frame for bodies, or static for the layer's tiles.

use bevy::asset::RenderAssetUsages;
use bevy::camera::primitives::Aabb;
use bevy::camera::visibility::{NoAutoAabb, NoFrustumCulling};
use bevy::mesh::{Indices, PrimitiveTopology, VertexAttributeValues};
use bevy::prelude::*;
use bevy::sprite_render::AlphaMode2d;
use workload::Scene;
use workload::geometry::{PATTERN_LENGTH, StaticAttributes, generate_quad_indices, write_vertices};
use workload::layer::{Tile, compute_view};

use crate::{
    BenchResource, compute_camera_position, convert_color, convert_position, create_sprite_sheet,
};

const BODIES_PER_MESH: usize = 64 * PATTERN_LENGTH;

/// One mesh for each `BODIES_PER_MESH` bodies, in index order.
#[derive(Resource, Default)]
struct BodyMeshes(Vec<Handle<Mesh>>);

pub fn add_body_systems(app: &mut App) {
    app.init_resource::<BodyMeshes>()
        .add_systems(Startup, spawn_body_meshes)
        .add_systems(Update, update_body_meshes);
}

pub fn add_layer_systems(app: &mut App) {
    app.add_systems(Startup, spawn_tiles).add_systems(Update, move_camera);
}

fn create_mesh(
    positions: Vec<Vec3>,
    colors: &[[u8; 4]],
    indices: Vec<u32>,
    usages: RenderAssetUsages,
) -> Mesh {
    let colors: Vec<_> = colors.iter().map(|&rgba| convert_color(rgba).to_f32_array()).collect();
    let indices = match indices.iter().map(|&index| u16::try_from(index)).collect() {
        Ok(short_indices) => Indices::U16(short_indices),
        Err(_) => Indices::U32(indices),
    };
    Mesh::new(PrimitiveTopology::TriangleList, usages)
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
        .with_inserted_indices(indices)
}

fn spawn_body_meshes(
    mut commands: Commands,
    bench: Res<BenchResource>,
    mut body_meshes: ResMut<BodyMeshes>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
    mut images: ResMut<Assets<Image>>,
) {
    let scene = bench.scene();
    let is_blended = matches!(scene, Scene::Blend | Scene::Sprites);
    let material = materials.add(ColorMaterial {
        alpha_mode: if is_blended { AlphaMode2d::Blend } else { AlphaMode2d::Opaque },
        texture: (scene == Scene::Sprites).then(|| images.add(create_sprite_sheet())),
        ..default()
    });
    let chunks = bench.bodies().chunks(BODIES_PER_MESH);
    let mesh_count = chunks.len();
    for (index, bodies) in chunks.enumerate() {
        let StaticAttributes { colors, uvs, indices } = StaticAttributes::new(scene, bodies);
        let positions = vec![Vec3::ZERO; colors.len()];
        let mut mesh = create_mesh(positions, &colors, indices, RenderAssetUsages::default());
        if scene == Scene::Sprites {
            mesh.insert_attribute(Mesh::ATTRIBUTE_UV_0, uvs);
        }
        let mesh = meshes.add(mesh);
        let transform = Transform::from_xyz(0.0, 0.0, index as f32 / mesh_count as f32);
        commands.spawn((
            Mesh2d(mesh.clone()),
            MeshMaterial2d(material.clone()),
            transform,
            NoFrustumCulling,
        ));
        body_meshes.0.push(mesh);
    }
}

fn update_body_meshes(
    bench: Res<BenchResource>,
    body_meshes: Res<BodyMeshes>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    for (handle, bodies) in body_meshes.0.iter().zip(bench.bodies().chunks(BODIES_PER_MESH)) {
        let mut mesh = meshes.get_mut(handle).expect("`BodyMeshes` holds strong handles");
        let Some(VertexAttributeValues::Float32x3(positions)) =
            mesh.attribute_mut(Mesh::ATTRIBUTE_POSITION)
        else {
            unreachable!("`create_mesh` inserts Float32x3 positions");
        };
        write_vertices(bench.scene(), bodies, positions, |vertex, position, _| {
            *vertex = convert_position(position).into();
        });
    }
}

/// Bevy's frustum culling skips the tiles that are out of view.
fn spawn_tiles(
    mut commands: Commands,
    bench: Res<BenchResource>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    let material = materials.add(Color::WHITE);
    for Tile { bounds, points } in bench.generate_tiles() {
        let corners = points.iter().flat_map(|point| point.compute_corners());
        let colors: Vec<_> = points.iter().flat_map(|point| [point.rgba; 4]).collect();
        let indices = generate_quad_indices(points.len()).collect();
        let positions = corners.map(convert_position).collect();
        let mesh = create_mesh(positions, &colors, indices, RenderAssetUsages::RENDER_WORLD);
        let [first, second] = [bounds.min, bounds.max].map(convert_position);
        let aabb = Aabb::from_min_max(first.min(second), first.max(second));
        commands.spawn((
            Mesh2d(meshes.add(mesh)),
            MeshMaterial2d(material.clone()),
            aabb,
            NoAutoAabb,
        ));
    }
}

fn move_camera(bench: Res<BenchResource>, mut camera: Single<&mut Transform, With<Camera2d>>) {
    camera.translation = compute_camera_position(compute_view(bench.tick()).min);
}
