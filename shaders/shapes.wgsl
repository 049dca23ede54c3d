// Shapes, gradients and rotated clips. `src/scene/record.rs` writes the records that these read.

const GRADIENT_LINEAR = 1u;
const GRADIENT_RADIAL = 2u;
const SHAPE_ROUNDED_BOX = 1u;
const SHAPE_SECTOR = 2u;
const SHAPE_POLYGON = 3u;
const SHAPE_SEGMENT = 4u;
const COMPACT_FLAG = 256u;
const MAX_POLYGON_EDGES = 64u;

struct Record {
    // Of the shape's first texel. Any gradient is the two before it.
    shape_index: u32,
    shape_kind: u32,
    gradient_kind: u32,
    parameter: u32,
    // The shape's first texels, which the vertex shader loads once for all pixels.
    texels: mat4x4<f32>,
}

fn to_matrix(columns: vec4<f32>) -> mat2x2<f32> {
    return mat2x2(columns.xy, columns.zw);
}

fn compute_gradient_color(index: u32, kind: u32, pixel: vec2<f32>) -> vec4<f32> {
    let data = load_data(index + 1u);
    let local = to_matrix(load_floats(index)) * (pixel - bitcast<vec2<f32>>(data.xy));
    let fraction = select(local.x, length(local), kind == GRADIENT_RADIAL);
    return mix(unpack_color(data.z), unpack_color(data.w), saturate(fraction));
}

// A box with elliptical corners. Dividing by the gradient gives distances in pixels under any view.
fn compute_box_coverage(local: vec2<f32>, half_size: vec2<f32>, radii: vec2<f32>, to_local: mat2x2<f32>) -> f32 {
    let corner_offset = abs(local) - half_size + radii;
    if all(corner_offset >= vec2(0.0)) && all(radii > vec2(0.0)) {
        let unit_offset = corner_offset / radii;
        let radius = length(unit_offset);
        let gradient = (sign(local) * unit_offset / radii) * to_local;
        let center_coverage = saturate(0.5 + min(radii.x, radii.y));
        return select(center_coverage, saturate(0.5 - (radius - 1.0) * radius / length(gradient)), radius > 1e-4);
    }
    let rows = transpose(to_local);
    let coverage = saturate(0.5 - (abs(local) - half_size) / vec2(length(rows[0]), length(rows[1])));
    return coverage.x * coverage.y;
}

fn compute_rounded_box_coverage(texels: mat4x4<f32>, pixel: vec2<f32>) -> f32 {
    let to_local = to_matrix(texels[0]);
    let bounds = texels[1];
    let style = texels[2];
    let local = to_local * (pixel - bounds.xy);
    var coverage = compute_box_coverage(local, bounds.zw, style.xy, to_local);
    let hole = bounds.zw - style.z;
    if all(hole > vec2(0.0)) {
        coverage -= compute_box_coverage(local, hole, max(style.xy - style.z, vec2(0.0)), to_local);
    }
    return max(coverage, 0.0) * style.w;
}

// The coverage of two half-planes. Edges that face each other cut different sides of a pixel.
fn intersect_coverage(first: f32, second: f32, is_opposed: bool) -> f32 {
    return select(min(first, second), max(first + second - 1.0, 0.0), is_opposed);
}

fn compute_sector_coverage(texels: mat4x4<f32>, is_reflex: bool, pixel: vec2<f32>) -> f32 {
    let normals = to_matrix(texels[3]);
    let distances = (pixel - texels[1].xy) * normals;
    let coverage = saturate(0.5 + select(distances, -distances, is_reflex));
    let wedge = intersect_coverage(coverage.x, coverage.y, dot(normals[0], normals[1]) < 0.0);
    return select(wedge, 1.0 - wedge, is_reflex);
}

// Each edge is an outward normal and a point.
fn compute_polygon_coverage(index: u32, edge_count: u32, pixel: vec2<f32>) -> f32 {
    var nearest_coverage = 1.0;
    var nearest_normal = vec2(0.0);
    for (var offset = 0u; offset < edge_count; offset++) {
        let edge = load_floats(index + offset);
        let coverage = saturate(0.5 - dot(pixel - edge.zw, edge.xy));
        if coverage < nearest_coverage {
            nearest_coverage = coverage;
            nearest_normal = edge.xy;
        }
    }
    var coverage = nearest_coverage;
    if coverage > 0.0 && coverage < 1.0 {
        for (var offset = 0u; offset < edge_count; offset++) {
            let edge = load_floats(index + offset);
            let other = saturate(0.5 - dot(pixel - edge.zw, edge.xy));
            coverage = min(coverage, intersect_coverage(nearest_coverage, other, dot(edge.xy, nearest_normal) < 0.0));
        }
    }
    return coverage;
}

fn compute_segment_distance(pixel: vec2<f32>, start: vec2<f32>, end: vec2<f32>) -> f32 {
    let direction = end - start;
    let fraction = dot(pixel - start, direction) / max(dot(direction, direction), 1e-12);
    // Exactly an end point, so that two segments get equal distances around their join.
    let nearest = select(select(start + fraction * direction, end, fraction >= 1.0), start, fraction <= 0.0);
    return distance(pixel, nearest);
}

fn compute_stroke_coverage(center_distance: f32, half_thickness: f32) -> f32 {
    return min(center_distance + half_thickness, 0.5) - clamp(center_distance - half_thickness, -0.5, 0.5);
}

// A pixel belongs to the nearest of three consecutive segments, so a join is blended only once.
fn compute_segment_coverage(texels: mat4x4<f32>, half_thickness: f32, pixel: vec2<f32>) -> f32 {
    let previous = texels[0];
    let next = texels[1];
    let own_distance = compute_segment_distance(pixel, previous.zw, next.xy);
    let is_first = all(previous.xy == previous.zw);
    let is_nearest = (is_first || own_distance < compute_segment_distance(pixel, previous.xy, previous.zw))
        && (all(next.xy == next.zw) || own_distance <= compute_segment_distance(pixel, next.xy, next.zw));
    return select(0.0, compute_stroke_coverage(own_distance, half_thickness), is_nearest);
}

// `compute_box_coverage` for circular corners in pixels, which needs no matrix and no division.
fn compute_upright_box_coverage(offset: vec2<f32>, half_size: vec2<f32>, radius: f32) -> f32 {
    let corner_offset = abs(offset) - half_size + radius;
    let sides = saturate(0.5 + radius - corner_offset);
    let is_corner = min(corner_offset.x, corner_offset.y) >= 0.0 && radius > 0.0;
    return select(sides.x * sides.y, saturate(0.5 + radius - length(corner_offset)), is_corner);
}

// `bounds` is the centre and half of the size. `parameters` are the two of `CompactShape`.
fn compute_compact_coverage(kind: u32, bounds: vec4<f32>, parameters: vec2<f32>, pixel: vec2<f32>) -> f32 {
    let offset = pixel - bounds.xy;
    if kind == COMPACT_FLAG + SHAPE_SEGMENT {
        let end = (bounds.zw - parameters.y) * vec2(1.0, parameters.x);
        return compute_stroke_coverage(compute_segment_distance(offset, -end, end), parameters.y);
    }
    let hole = bounds.zw - parameters.y;
    let hole_coverage = compute_upright_box_coverage(offset, hole, max(parameters.x - parameters.y, 0.0));
    let coverage = compute_upright_box_coverage(offset, bounds.zw, parameters.x);
    return max(coverage - select(0.0, hole_coverage, min(hole.x, hole.y) > 0.0), 0.0);
}

// The factor by which a record multiplies its quad's colour.
fn shade_record(record: Record, pixel: vec2<f32>) -> vec4<f32> {
    var color = vec4(1.0);
    if HAS_GRADIENTS && record.gradient_kind != 0u {
        color = compute_gradient_color(record.shape_index - 2u, record.gradient_kind, pixel);
    }
    let kind = record.shape_kind;
    if HAS_COMPACT_SHAPES && kind > COMPACT_FLAG {
        color *= compute_compact_coverage(kind, record.texels[0], record.texels[1].xy, pixel);
    } else if HAS_ROUNDED_BOXES && (kind == SHAPE_ROUNDED_BOX || kind == SHAPE_SECTOR) {
        color *= compute_rounded_box_coverage(record.texels, pixel);
        if kind == SHAPE_SECTOR {
            color *= compute_sector_coverage(record.texels, record.parameter != 0u, pixel);
        }
    } else if HAS_POLYGONS && kind == SHAPE_POLYGON {
        color *= compute_polygon_coverage(record.shape_index, min(record.parameter, MAX_POLYGON_EDGES), pixel);
    } else if HAS_SEGMENTS && kind == SHAPE_SEGMENT {
        color *= compute_segment_coverage(record.texels, bitcast<f32>(record.parameter), pixel);
    }
    return color;
}

// Each clip maps pixels to its unit square, and links to the clip that encloses it.
fn compute_rotated_clip_coverage(innermost: u32, pixel: vec2<f32>) -> f32 {
    var link = innermost;
    while link != 0u {
        let data = load_data(link);
        let local = to_matrix(load_floats(link - 1u)) * (pixel - bitcast<vec2<f32>>(data.xy));
        if any(local < vec2(0.0)) || any(local >= vec2(1.0)) {
            return 0.0;
        }
        link = data.z;
    }
    return 1.0;
}
