// What every variant shares: the instance, and how it becomes a quad.
// All names start with sb_ or SB_, because an effect's source joins this module.

// The same as `Globals` in src/render/pass_state.rs.
struct sb_Globals {
    to_clip: mat4x4f,
    // A rectangle in the batch's coordinates, as min and max.
    clip: vec4f,
    // 1 on each axis where sampling stays inside the source rectangle.
    confine: vec2f,
    // The longest that a target pixel is, in the batch's coordinates.
    pixel: f32,
    alpha_cutoff: f32,
    uses_depth: u32,
    filtering: u32,
}

@group(0) @binding(0) var<uniform> sb_globals: sb_Globals;

// The same as `Instance` and its flags in src/batch/instance.rs. It arrives as bits, because the
// kinds of instance use some of them differently.
struct sb_Instance {
    @location(0) position_size: vec4u,
    @location(1) origin_angle_depth: vec4u,
    @location(2) source_tint_flags: vec4u,
}

const SB_FLIP_X = 1u;
const SB_FLIP_Y = 2u;
const SB_TURNED_CLOCKWISE = 4u;
const SB_TURNED_COUNTER_CLOCKWISE = 8u;
const SB_CONFINE = 16u;
const SB_LINEAR_TEXELS = 32u;
const SB_STRAIGHT_TEXELS = 64u;
const SB_KIND = 384u;
const SB_KIND_WIDE = 128u;
const SB_KIND_BOX = 256u;
const SB_KIND_QUAD = 384u;
const SB_SLOT_SHIFT = 12u;

fn sb_corner(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32((vertex >> 1u) & 1u));
}

fn sb_bytes(bits: u32) -> vec4f {
    return vec4f((vec4u(bits) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u)) / 255.0;
}

// Four signed 16-bit numbers.
fn sb_shorts(bits: vec2u) -> vec4i {
    return bitcast<vec4i>(bits.xxyy << vec4u(16u, 0u, 16u, 0u)) >> vec4u(16u);
}

// A test on the bits, because a compiler may assume that floats are finite.
fn sb_finite(bits: vec4u) -> bool {
    return all((bits & vec4u(0x7f800000u)) != vec4u(0x7f800000u));
}

// The cosine and the sine. WGSL promises its own only to 2^-11, which would move the far end of a
// large sprite by pixels.
fn sb_direction(angle: f32) -> vec2f {
    let quarters = round(angle * 0.63661977);
    // A quarter turn in three parts, so that the first products are exact.
    let rest = angle - quarters * 1.5703125 - quarters * 4.837513e-4 - quarters * 7.54979e-8;
    let x = clamp(rest, -0.8, 0.8);
    let x2 = x * x;
    let sine = x + x * x2 * (-1.0 / 6.0 + x2 * (1.0 / 120.0 + x2 * (-1.0 / 5040.0 + x2 / 362880.0)));
    let cosine = 1.0 + x2 * (-0.5 + x2 * (1.0 / 24.0 + x2 * (-1.0 / 720.0 + x2 / 40320.0)));
    let quarter = i32(clamp(quarters, -1e9, 1e9));
    let half = select(vec2f(cosine, sine), vec2f(-sine, cosine), (quarter & 1) != 0);
    return select(half, -half, (quarter & 2) != 0);
}

// Where a point, measured from the origin, lands in the batch's coordinates.
fn sb_place(instance: sb_Instance, offset: vec2f) -> vec2f {
    let d = sb_direction(bitcast<f32>(instance.origin_angle_depth.z));
    let turned = vec2f(offset.x * d.x - offset.y * d.y, offset.x * d.y + offset.y * d.x);
    return bitcast<vec2f>(instance.position_size.xy) + turned;
}

// `more` is the bits of two more numbers that must be finite. All four corners of a bad sprite go
// to one point, so that none of it is drawn.
fn sb_project(instance: sb_Instance, point: vec2f, more: vec2u) -> vec4f {
    let uses_depth = sb_globals.uses_depth != 0u;
    let depth = select(0u, instance.origin_angle_depth.w, uses_depth);
    var position = sb_globals.to_clip * vec4f(point, bitcast<f32>(depth), 1.0);
    position.z = select(0.0, position.z, uses_depth);
    let finite = sb_finite(instance.position_size)
        && sb_finite(vec4u(more, instance.origin_angle_depth.z, depth));
    return select(vec4f(2.0, 2.0, 2.0, 1.0), position, finite);
}

// The corner of the upright picture that a corner of the quad shows.
fn sb_flipped(corner: vec2f, flags: u32) -> vec2f {
    return select(corner, 1.0 - corner, (vec2u(flags) & vec2u(SB_FLIP_X, SB_FLIP_Y)) != vec2u(0u));
}

// The texel position of a corner of the upright picture.
fn sb_texel(corner: vec2f, source: vec4f, flags: u32) -> vec2f {
    var stored = corner;
    stored = select(stored, vec2f(1.0 - corner.y, corner.x), (flags & SB_TURNED_CLOCKWISE) != 0u);
    stored = select(stored, vec2f(corner.y, 1.0 - corner.x), (flags & SB_TURNED_COUNTER_CLOCKWISE) != 0u);
    return source.xy + stored * source.zw;
}

// The texel positions that sampling stays between, as min and max.
fn sb_limits(source: vec4f, flags: u32) -> vec4f {
    let far = source.xy + source.zw;
    let inside = vec4f(min(source.xy, far) + 0.5, max(source.xy, far) - 0.5);
    let confine = max(sb_globals.confine, vec2f(f32(flags & SB_CONFINE)));
    return select(vec4f(-1e30, -1e30, 1e30, 1e30), inside, confine.xyxy > vec4f(0.0));
}
