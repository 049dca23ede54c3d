// The variant that adds filtering and anti-aliased edges, and optionally shapes.

// `ShaderFeature` in `src/scene/shader_key.rs`.
override HAS_FILTERING: bool = false;
override HAS_MIP_LEVELS: bool = false;
override HAS_COMPACT_SHAPES: bool = false;
override HAS_GRADIENTS: bool = false;
override HAS_ROUNDED_BOXES: bool = false;
override HAS_POLYGONS: bool = false;
override HAS_SEGMENTS: bool = false;
override HAS_ROTATED_CLIPS: bool = false;
override HAS_FULL_RECORDS: bool = HAS_GRADIENTS || HAS_ROUNDED_BOXES || HAS_POLYGONS || HAS_SEGMENTS;
override HAS_RECORDS: bool = HAS_FULL_RECORDS || HAS_COMPACT_SHAPES;

// In `src/scene/shapes/mod.rs`.
const ANTIALIASING_MARGIN = 1.0;
// `Filter` in `src/scene/atlas/image.rs`.
const FILTER_NEAREST = 0u;
const FILTER_LINEAR = 1u;

struct FilteredOutput {
    @builtin(position) position: vec4<f32>,
    @location(0) color: vec4<f32>,
    // The texel in the fine mip level, or without filtering the texture coordinate. Then the pixel.
    @location(1) texel_and_pixel: vec4<f32>,
    @location(2) clip_distances: vec4<f32>,
    // To each anti-aliased edge, in pixels.
    @location(3) edge_distances: vec4<f32>,
    // The corner and the size of two consecutive mip levels.
    @location(4) @interpolate(flat, either) fine_region: vec4<f32>,
    @location(5) @interpolate(flat, either) coarse_region: vec4<f32>,
    // The layers of both, then the weight of the coarse one.
    @location(6) @interpolate(flat, either) layers_and_weight: vec3<f32>,
    // The fraction of a texel over which it blends into the next: 0 is nearest and 1 is linear.
    @location(7) @interpolate(flat, either) blend_width: vec2<f32>,
    // `Range.rotated_clip`, then the fields of `Record`.
    @location(8) @interpolate(flat, either) clip_and_header: vec4<u32>,
    @location(9) @interpolate(flat, either) shape_0: vec4<f32>,
    @location(10) @interpolate(flat, either) shape_1: vec4<f32>,
    @location(11) @interpolate(flat, either) shape_2: vec4<f32>,
    @location(12) @interpolate(flat, either) shape_3: vec4<f32>,
}

fn load_mip_level(sprite: u32, level: u32) -> Region {
    return load_region(select((LAST_GLYPH_BLOCK + level) * BLOCK_LEN, 0u, level == 0u) + sprite);
}

@vertex
fn vs_filtered(
    @builtin(vertex_index) vertex_index: u32,
    @builtin(instance_index) instance_index: u32,
    quad: Instance,
) -> FilteredOutput {
    let range = find_range(instance_index);
    var out: FilteredOutput;
    out.clip_and_header.x = range.rotated_clip;
    var attributes = quad.attributes;
    if HAS_RECORDS && (attributes >> 17u) >= FIRST_RECORD_SPRITE {
        let record = (((attributes >> 17u) - FIRST_RECORD_SPRITE) << 16u) | (attributes & 0xFFFFu);
        let header = load_data(record);
        attributes = header.y;
        if !HAS_FULL_RECORDS || (header.x & COMPACT_FLAG) != 0u {
            let geometry = bitcast<vec4<f32>>(quad.center_and_size);
            out.clip_and_header.z = header.x;
            out.shape_0 = vec4(geometry.xy, 0.5 * geometry.zw - ANTIALIASING_MARGIN);
            out.shape_1 = vec4(bitcast<vec2<f32>>(header.zw), 0.0, 0.0);
        } else {
            let index = record + select(1u, 3u, header.z != 0u);
            out.clip_and_header = vec4(range.rotated_clip, index, header.x | (header.z << 16u), header.w);
            out.shape_0 = load_floats(index);
            out.shape_1 = load_floats(index + 1u);
            out.shape_2 = load_floats(index + 2u);
            out.shape_3 = load_floats(index + 3u);
        }
    }
    let decoded = decode_attributes(attributes, range);
    let sprite = decoded.sprite;
    let region = load_region(sprite);
    let vertex = build_vertex(vertex_index, quad.center_and_size, decoded.angle, sprite == 0u, region.size, range);
    out.position = to_clip_space(vertex.pixel, region);
    out.color = premultiply(quad.color * range.tint, attributes);
    out.clip_distances = compute_clip_distances(vertex.pixel, range);
    let edge_distances = vec4(vertex.fraction, 1.0 - vertex.fraction) * vertex.size_in_pixels.xyxy;
    out.edge_distances = select(vec4(1.0), edge_distances, has_flag(range, SMOOTH_EDGES));

    if !HAS_FILTERING {
        let uv_and_layer = compute_nearest_coordinates(sprite, region, vertex);
        out.texel_and_pixel = vec4(uv_and_layer.xy, vertex.pixel);
        out.layers_and_weight.x = uv_and_layer.z;
        return out;
    }

    // The mapping is affine, so one mip level suits the whole quad.
    let texels_per_pixel = region.size / max(vertex.size_in_pixels, vec2(1e-3));
    let level = clamp(log2(max(texels_per_pixel.x, texels_per_pixel.y)), 0.0, f32(region.max_level));
    var fine = region;
    var coarse = region;
    if HAS_MIP_LEVELS && level > 0.0 {
        fine = load_mip_level(sprite, u32(level));
        coarse = load_mip_level(sprite, min(u32(level) + 1u, region.max_level));
    }
    out.fine_region = vec4(fine.corner, fine.size);
    out.coarse_region = vec4(coarse.corner, coarse.size);
    out.layers_and_weight = vec3(fine.layer, coarse.layer, fract(level));

    let is_nearest = region.filter_mode == FILTER_NEAREST && (sprite == 0u || !has_flag(range, SMOOTH_TEXELS));
    let blend_width = select(min(texels_per_pixel, vec2(1.0)), vec2(1.0), region.filter_mode == FILTER_LINEAR);
    out.blend_width = select(blend_width, vec2(0.0), is_nearest);
    let texel = vertex.texel + select(0.0, TEXEL_BIAS, is_nearest && sprite != 0u);
    out.texel_and_pixel = vec4(texel * exp2(-floor(level)), vertex.pixel);
    return out;
}

// The clamp keeps the filter, and MSAA's extrapolation, away from neighbouring regions.
fn sample_region(region: vec4<f32>, layer: f32, texel: vec2<f32>) -> vec4<f32> {
    let uv = (region.xy + clamp(texel, vec2(0.5), region.zw - 0.5)) * uniforms.texel_to_uv;
    return textureSampleLevel(atlas, linear_sampler, uv, i32(layer), 0.0);
}

fn sample_filtered(in: FilteredOutput) -> vec4<f32> {
    let texel = in.texel_and_pixel.xy;
    let seam = round(texel);
    let blended = seam + clamp((texel - seam) / max(in.blend_width, vec2(1e-6)), vec2(-0.5), vec2(0.5));
    let fine_texel = select(floor(texel) + 0.5, blended, in.blend_width.x > 0.0);
    var color = sample_region(in.fine_region, in.layers_and_weight.x, fine_texel);
    if HAS_MIP_LEVELS && in.layers_and_weight.z > 0.0 {
        let coarse = sample_region(in.coarse_region, in.layers_and_weight.y, 0.5 * texel);
        color = mix(color, coarse, in.layers_and_weight.z);
    }

    let inside = min(in.edge_distances, vec4(0.5));
    let edge_coverage = saturate(inside.xy + inside.zw);
    return color * (edge_coverage.x * edge_coverage.y);
}

fn shade_fragment(in: FilteredOutput, sample: vec4<f32>) -> vec4<f32> {
    var color = in.color * sample;
    // Rounded, so that every quad evaluates a pixel at exactly the same point.
    let pixel = floor(in.texel_and_pixel.zw) + 0.5;
    if HAS_RECORDS {
        let header = in.clip_and_header;
        let texels = mat4x4(in.shape_0, in.shape_1, in.shape_2, in.shape_3);
        color *= shade_record(Record(header.y, header.z & 0xFFFFu, header.z >> 16u, header.w, texels), pixel);
    }
    if HAS_ROTATED_CLIPS {
        color *= compute_rotated_clip_coverage(in.clip_and_header.x, pixel);
    }
    return encode_color(apply_clip(color, in.clip_distances));
}

@fragment
fn fs_filtered(in: FilteredOutput) -> @location(0) vec4<f32> {
    return shade_fragment(in, sample_filtered(in));
}

// A separate entry point, because GL allows a texture only one sampler in each.
@fragment
fn fs_unfiltered(in: FilteredOutput) -> @location(0) vec4<f32> {
    return shade_fragment(in, sample_nearest(vec3(in.texel_and_pixel.xy, in.layers_and_weight.x)));
}
