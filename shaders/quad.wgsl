// The geometry of a quad, which all variants share, and the two variants for boxes and pixel art.
// One instance is one quad, drawn as a strip of four corners.

struct Uniforms {
    pixel_to_clip: vec2<f32>,
    texel_to_uv: f32,
    // The index in `frame_data` of the range table, and its length.
    first_range: u32,
    // WebGL2 requires the struct's size to be a multiple of 16.
    @size(16) range_count: u32,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;
@group(0) @binding(1) var frame_data: texture_2d<u32>;
@group(0) @binding(2) var sprite_table: texture_2d<u32>;
@group(0) @binding(3) var atlas: texture_2d_array<f32>;
@group(0) @binding(4) var nearest_sampler: sampler;
@group(0) @binding(5) var linear_sampler: sampler;

override HAS_RANGES: bool = false;
override IS_LINEAR_TARGET: bool = false;
// A rotated box with sides under this many pixels is drawn as its bounding box, with the texture
// rotated instead. The solid sprite is a white square in a transparent margin, which cuts the shape.
override MAX_AABB_PATH_SIDE: f32 = 0.0;

struct Instance {
    // Floats, as bits: WGSL may assume that a float is finite.
    @location(0) center_and_size: vec4<u32>,
    @location(1) color: vec4<f32>,
    // The sprite in bits 17 to 31, the additive flag in bit 16, and the angle.
    @location(2) attributes: u32,
}

const RADIANS_PER_STEP: f32 = 6.28318530718 / 65536.0;
const EXPONENT_BITS = vec4(0x7F800000u);
// Equal to `SNAP_BIAS` in `src/scene/pixel_grid.rs`.
const SNAP_BIAS: f32 = 0.00137;
// At scales such as 2.5, texel edges fall on pixel centres. This breaks the tie.
const TEXEL_BIAS: f32 = 1.0 / 128.0;
// A size this close to a whole number of pixels counts as whole.
const SIZE_TOLERANCE: f32 = 1.0 / 64.0;
// The side of the solid sprite's white square, reduced so that a pixel centre on its edge is inside.
const SOLID_TEXELS: f32 = 8.0 - 1.0 / 64.0;
// Sums of these steps are exact. Mesa detects a rectangle only if its texels are exactly coplanar.
const TEXEL_STEPS: f32 = 2048.0;

// The reserved sprite ids in `src/scene/quad.rs`. Their quads hold an index instead of an angle.
const GLYPH_SPRITE = 32000u;
const FIRST_RECORD_SPRITE = 32512u;
// The sprite table's blocks, in `src/render/sprite_table.rs`.
const BLOCK_LEN = 32768u;
const FIRST_GLYPH_BLOCK = 1u;
const LAST_GLYPH_BLOCK = 2u;

// `RangeFlags` in `src/render/frame_data.rs`.
const SNAP_EDGES = 1u;
const SMOOTH_EDGES = 2u;
const SMOOTH_TEXELS = 4u;
const SIZE_IN_PIXELS = 8u;
const HAS_TRANSFORM = 16u;
const HAS_SPRITE = 32u;

// The state that a run of instances shares.
struct Range {
    flags: u32,
    sprite: u32,
    // One more than the index of the innermost rotated clip, or 0.
    rotated_clip: u32,
    clip: vec4<f32>,
    basis: mat2x2<f32>,
    anchor: vec2<f32>,
    subpixel: vec2<f32>,
    origin: vec2<f32>,
    tint: vec4<f32>,
}

// A sprite's texels, or those of one of its mip levels.
struct Region {
    corner: vec2<f32>,
    size: vec2<f32>,
    layer: f32,
    filter_mode: u32,
    max_level: u32,
}

struct Vertex {
    pixel: vec2<f32>,
    // From the region's corner.
    texel: vec2<f32>,
    // From 0 to 1 across the quad, and further where an edge is anti-aliased.
    fraction: vec2<f32>,
    size_in_pixels: vec2<f32>,
}

fn load_data(index: u32) -> vec4<u32> {
    return textureLoad(frame_data, vec2(index & 1023u, index >> 10u), 0);
}

fn load_floats(index: u32) -> vec4<f32> {
    return bitcast<vec4<f32>>(load_data(index));
}

fn unpack_pair(word: u32) -> vec2<f32> {
    return vec2<f32>(vec2(word & 0xFFFFu, word >> 16u));
}

fn unpack_color(word: u32) -> vec4<f32> {
    return vec4<f32>((vec4(word) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u)) / 255.0;
}

fn load_region(index: u32) -> Region {
    let entry = textureLoad(sprite_table, vec2(index & 255u, index >> 8u), 0);
    return Region(unpack_pair(entry.x), unpack_pair(entry.y), f32(entry.z), entry.w & 255u, entry.w >> 8u);
}

fn find_range(instance_index: u32) -> Range {
    if !HAS_RANGES {
        var range: Range;
        range.flags = SNAP_EDGES;
        range.tint = vec4(1.0);
        return range;
    }
    var first = uniforms.first_range;
    var count = uniforms.range_count;
    while count > 1u {
        let half_count = count >> 1u;
        let middle = first + 5u * half_count;
        first = select(first, middle, load_data(middle).x <= instance_index);
        count -= half_count;
    }
    let header = load_data(first);
    let basis = load_floats(first + 2u);
    let offsets = load_floats(first + 3u);
    let tail = load_data(first + 4u);
    return Range(
        header.y, header.z, header.w, load_floats(first + 1u), mat2x2(basis.xy, basis.zw),
        offsets.xy, offsets.zw, bitcast<vec2<f32>>(tail.xy), unpack_color(tail.z),
    );
}

fn has_flag(range: Range, flag: u32) -> bool {
    return (range.flags & flag) != 0u;
}

struct Attributes {
    // An index in the sprite table.
    sprite: u32,
    angle: u32,
}

fn decode_attributes(attributes: u32, range: Range) -> Attributes {
    let sprite = select(attributes >> 17u, range.sprite, has_flag(range, HAS_SPRITE));
    let low_bits = attributes & 0xFFFFu;
    let is_glyph = sprite == GLYPH_SPRITE;
    return Attributes(select(sprite, FIRST_GLYPH_BLOCK * BLOCK_LEN + low_bits, is_glyph), select(low_bits, 0u, is_glyph));
}

// The direction of a quad's x axis. Unlike `sin` and `cos`, whose error WGSL allows to reach 2^-11,
// these series are within 4e-7 on every GPU, and exact for quarter turns.
fn compute_axis(angle: u32) -> vec2<f32> {
    // From the nearest quarter turn.
    let radians = f32(bitcast<i32>(angle << 18u) >> 18u) * RADIANS_PER_STEP;
    let square = radians * radians;
    let sine = radians * (1.0 + square * (-1.0 / 6.0 + square * (1.0 / 120.0 - square * (1.0 / 5040.0))));
    let cosine = 1.0 + square * (-0.5 + square * (1.0 / 24.0 + square * (-1.0 / 720.0 + square * (1.0 / 40320.0))));
    let quarter_turns = angle + 0x2000u;
    let axis = select(vec2(cosine, sine), vec2(-sine, cosine), (quarter_turns & 0x4000u) != 0u);
    return select(axis, -axis, (quarter_turns & 0x8000u) != 0u);
}

fn quantize(texels: vec2<f32>) -> vec2<f32> {
    return round(texels * TEXEL_STEPS) / TEXEL_STEPS;
}

// The position of `pixel` in a rotated box, in texels from the centre of the solid sprite.
fn compute_box_texel(pixel: vec2<f32>, center: vec2<f32>, sides: vec2<f32>, axis: vec2<f32>) -> vec2<f32> {
    let scale = SOLID_TEXELS / sides;
    let x_step = quantize(vec2(axis.x, -axis.y) * scale);
    let y_step = quantize(axis.yx * scale);
    let whole = pixel - floor(center);
    let part = fract(center);
    return whole.x * x_step + whole.y * y_step - quantize(part.x * x_step + part.y * y_step);
}

// The texels that a snapped sprite spans. Its edges round separately, so it covers one of two pixel
// counts as it moves. Only its last column changes with that count, so no texel changes width.
fn compute_snapped_extent(texel_count: vec2<f32>, size: vec2<f32>, covered: vec2<f32>) -> vec2<f32> {
    let is_magnified = size + SIZE_TOLERANCE >= texel_count;
    let pattern = select(ceil(size - SIZE_TOLERANCE), floor(size + SIZE_TOLERANCE), is_magnified);
    return min(texel_count * covered / max(pattern, vec2(1.0)), texel_count + 1.0);
}

// `src/scene/occlusion/pixel_rect.rs` relies on how far each case can extend.
fn build_vertex(
    vertex_index: u32,
    center_and_size: vec4<u32>,
    angle: u32,
    is_solid: bool,
    texel_count: vec2<f32>,
    range: Range,
) -> Vertex {
    let is_finite = all((center_and_size & EXPONENT_BITS) != EXPONENT_BITS);
    let geometry = bitcast<vec4<f32>>(select(vec4(0u), center_and_size, is_finite));
    let center = geometry.xy;
    let sides = abs(geometry.zw);
    let axis = compute_axis(angle);
    let is_quarter_turn = (angle & 0x3FFFu) == 0u;

    let shortest = min(sides.x, sides.y);
    // The bounds of a longer or smaller box could extend past the solid sprite's margin.
    let fits_margin = (shortest >= 1.0) & (max(sides.x, sides.y) < min(MAX_AABB_PATH_SIDE, 2.0 * shortest));
    let is_aabb_path = (MAX_AABB_PATH_SIDE > 0.0) & is_solid & !is_quarter_turn & fits_margin & !has_flag(range, HAS_TRANSFORM);
    let edges = mat2x2(axis * geometry.z, vec2(-axis.y, axis.x) * geometry.w);

    var out: Vertex;
    out.fraction = vec2<f32>(vec2(vertex_index & 1u, vertex_index >> 1u));
    out.size_in_pixels = sides;
    var x_edge = edges[0];
    if HAS_RANGES {
        if (range.flags & (HAS_TRANSFORM | SIZE_IN_PIXELS)) == HAS_TRANSFORM {
            x_edge = range.basis * x_edge;
            out.size_in_pixels = vec2(length(x_edge), length(range.basis * edges[1]));
        }
        if has_flag(range, SMOOTH_EDGES) {
            out.fraction += (out.fraction - 0.5) / max(out.size_in_pixels, vec2(1e-3));
        }
    }
    let aabb_size = abs(edges[0]) + abs(edges[1]);
    let offset = select(edges * (out.fraction - 0.5), aabb_size * (out.fraction - 0.5), is_aabb_path);
    var corner = center + offset;
    var opposite = center - offset;
    if HAS_RANGES {
        // Adjacent quads get the same sum here for a shared corner, so they cannot separate.
        let local = center - range.anchor;
        let unit_offset = select(offset, vec2(0.0), has_flag(range, SIZE_IN_PIXELS));
        let pixel_offset = offset - unit_offset;
        corner = range.basis * (local + unit_offset) + range.subpixel + pixel_offset;
        opposite = range.basis * (local - unit_offset) + range.subpixel - pixel_offset;
    }

    let is_snapped = has_flag(range, SNAP_EDGES) & (is_quarter_turn | is_aabb_path);
    let snapped = round(corner - SNAP_BIAS);
    out.pixel = select(corner, snapped, is_snapped);
    let covered = abs(snapped - round(opposite - SNAP_BIAS));
    let is_transposed = abs(x_edge.y) > abs(x_edge.x);
    let extent = compute_snapped_extent(texel_count, out.size_in_pixels, select(covered, covered.yx, is_transposed));
    let sprite_texel = out.fraction * select(texel_count, extent, is_snapped);
    let box_texel = select(vec2(0.0), compute_box_texel(out.pixel, center, sides, axis), is_aabb_path);
    out.texel = select(sprite_texel, 0.5 * texel_count + box_texel, is_solid);
    if HAS_RANGES {
        out.pixel += range.origin;
    }
    return out;
}

// A removed sprite has no texels. Its quads collapse to a point.
fn to_clip_space(pixel: vec2<f32>, region: Region) -> vec4<f32> {
    return vec4(select(vec2(0.0), pixel, region.size.x > 0.0) * uniforms.pixel_to_clip + vec2(-1.0, 1.0), 0.0, 1.0);
}

// An additive quad has an alpha of 0, or on a linear target a negative one for `encode_color`.
fn premultiply(color: vec4<f32>, attributes: u32) -> vec4<f32> {
    let additive_alpha = select(0.0, -color.a, IS_LINEAR_TARGET);
    return vec4(color.rgb * color.a, select(color.a, additive_alpha, (attributes & 0x10000u) != 0u));
}

// All four are positive inside the clip rectangle.
fn compute_clip_distances(pixel: vec2<f32>, range: Range) -> vec4<f32> {
    return vec4(pixel - range.clip.xy, range.clip.zw - pixel);
}

fn apply_clip(color: vec4<f32>, distances: vec4<f32>) -> vec4<f32> {
    return select(vec4(0.0), color, !HAS_RANGES || all(distances > vec4(0.0)));
}

// A plain target blends in sRGB, as an HTML canvas does. Any other takes linear light.
fn encode_color(color: vec4<f32>) -> vec4<f32> {
    if !IS_LINEAR_TARGET {
        return color;
    }
    // A render target holds additive light as colour with no alpha.
    let alpha = select(abs(color.a), 1.0, color.a == 0.0);
    let srgb = color.rgb / alpha;
    let light = select(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, srgb <= vec3(0.04045));
    return vec4(light * alpha, max(color.a, 0.0));
}

// Nothing here is `flat`: that would disable Mesa's fast path for rectangles.
struct BasicOutput {
    @builtin(position) position: vec4<f32>,
    @location(0) color: vec4<f32>,
    @location(1) uv_and_layer: vec3<f32>,
}

struct RangedOutput {
    @builtin(position) position: vec4<f32>,
    @location(0) color: vec4<f32>,
    @location(1) uv_and_layer: vec3<f32>,
    @location(2) clip_distances: vec4<f32>,
}

fn compute_nearest_coordinates(sprite: u32, region: Region, vertex: Vertex) -> vec3<f32> {
    let texel = region.corner + vertex.texel + select(TEXEL_BIAS, 0.0, sprite == 0u);
    return vec3(texel * uniforms.texel_to_uv, region.layer);
}

fn build_nearest_output(vertex_index: u32, quad: Instance, range: Range) -> RangedOutput {
    let decoded = decode_attributes(quad.attributes, range);
    let sprite = decoded.sprite;
    let region = load_region(sprite);
    let vertex = build_vertex(vertex_index, quad.center_and_size, decoded.angle, sprite == 0u, region.size, range);
    return RangedOutput(
        to_clip_space(vertex.pixel, region),
        premultiply(quad.color * range.tint, quad.attributes),
        compute_nearest_coordinates(sprite, region, vertex),
        compute_clip_distances(vertex.pixel, range),
    );
}

fn sample_nearest(uv_and_layer: vec3<f32>) -> vec4<f32> {
    return textureSample(atlas, nearest_sampler, uv_and_layer.xy, i32(uv_and_layer.z + 0.5));
}

@vertex
fn vs_basic(@builtin(vertex_index) vertex_index: u32, quad: Instance) -> BasicOutput {
    let out = build_nearest_output(vertex_index, quad, find_range(0u));
    return BasicOutput(out.position, out.color, out.uv_and_layer);
}

@fragment
fn fs_basic(in: BasicOutput) -> @location(0) vec4<f32> {
    return encode_color(in.color * sample_nearest(in.uv_and_layer));
}

@vertex
fn vs_ranged(
    @builtin(vertex_index) vertex_index: u32,
    @builtin(instance_index) instance_index: u32,
    quad: Instance,
) -> RangedOutput {
    return build_nearest_output(vertex_index, quad, find_range(instance_index));
}

@fragment
fn fs_ranged(in: RangedOutput) -> @location(0) vec4<f32> {
    return encode_color(apply_clip(in.color * sample_nearest(in.uv_and_layer), in.clip_distances));
}
