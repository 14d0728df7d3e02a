// The instance, and where its corners land.
// All names start with sb_ or SB_, because an effect's source joins this module. The SB_ constants
// that no file here defines come from src/quad/flag.rs and src/gpu/shader.rs.

// The same as `Globals` in src/render/view.rs.
struct sb_Globals {
    // From a point to the target's pixels. Points are the batch's coordinates less `origin`, which
    // keeps them small however far the camera has gone.
    to_pixels: mat4x4f,
    // The way back, under SB_FLAT: two columns and a shift.
    to_point: vec4f,
    to_point_shift: vec2f,
    origin: vec2f,
    // A rectangle in the batch's coordinates, as min and max.
    clip: vec4f,
    // The size of a pixel in clip space.
    to_clip: vec2f,
    // The longest that a target pixel is, in the batch's coordinates.
    pixel: f32,
    alpha_cutoff: f32,
    switches: u32,
    // Where the table has texture number 0.
    first_row: u32,
    // The number of the texture's smallest mipmap.
    last_level: f32,
    // What sb_epoch was when the table was made.
    epoch: u32,
    // For a retained batch that moves: the nanoseconds of the draw, and where the table has its animations.
    time: vec2u,
    first_reel_row: u32,
    // For any retained batch: the last of the turned clips around it, in sb_pass_geometry.
    outer_clips: u32,
}

@group(0) @binding(0) var<uniform> sb_globals: sb_Globals;
// The same as the rows of src/render/table.rs.
@group(0) @binding(1) var sb_table: texture_2d<u32>;
// It changes with a write to a texture that quads were trimmed by.
@group(0) @binding(2) var<uniform> sb_epoch: vec4u;

// The same as `Instance` in src/quad/instance.rs. It arrives as bits, because shapes use some of
// them differently.
struct sb_Instance {
    @location(0) position_size: vec4u,
    @location(1) origin_angle_depth: vec4u,
    @location(2) source_tint_flags: vec4u,
}

// The same as `Extra` and `Window` in src/quad/instance.rs.
struct sb_Extra {
    @location(3) value: vec4f,
    @location(4) clip: vec4f,
}

struct sb_Window {
    @location(5) source: vec4f,
    @location(6) picture_address: vec4u,
}

fn sb_is_on(bits: u32) -> bool {
    return (sb_globals.switches & bits) != 0u;
}

fn sb_corner(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32((vertex >> 1u) & 1u));
}

fn sb_bytes(bits: u32) -> vec4f {
    return vec4f((vec4u(bits) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u)) / 255.0;
}

// Four signed 16-bit numbers.
fn sb_shorts(bits: vec2u) -> vec4f {
    return vec4f(bitcast<vec4i>(bits.xxyy << vec4u(16u, 0u, 16u, 0u)) >> vec4u(16u));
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

fn sb_leans(instance: sb_Instance) -> bool {
    return SB_LEANING && (instance.source_tint_flags.w & SB_LEANS) != 0u;
}

// A picture that leans has its flash in place of its angle.
fn sb_flash_of(instance: sb_Instance) -> u32 {
    let is_picture = (instance.source_tint_flags.w & SB_KIND) < SB_KIND_BOX;
    return select(0u, instance.origin_angle_depth.z, sb_leans(instance) && is_picture);
}

fn sb_form(flags: u32) -> u32 {
    return select(0u, flags & SB_FORM, SB_WINDOWS && (flags & SB_KIND) != SB_KIND_PICTURE);
}

// What only the shader for meshes does to points: a quad's own transform, and then its motion.
var<private> sb_matrix: mat2x2f;
var<private> sb_shift: vec2f;

// A motion, which turns and scales about a pivot by a complex factor, and then shifts.
struct sb_Carry {
    pivot: vec2f,
    factor: vec2f,
    shift: vec2f,
}

var<private> sb_carried = sb_Carry(vec2f(0.0), vec2f(1.0, 0.0), vec2f(0.0));

fn sb_turned(arm: vec2f, factor: vec2f) -> vec2f {
    return arm.x * factor + arm.y * vec2f(-factor.y, factor.x);
}

fn sb_place(point: vec2f) -> vec2f {
    if SB_MESHES {
        return sb_matrix * point + sb_shift;
    }
    return point;
}

// The longest that a target pixel is before sb_place.
fn sb_pixel() -> f32 {
    if SB_MESHES {
        let x = sb_matrix[0];
        let y = sb_matrix[1];
        let least = abs(length(vec2f(x.x + y.y, x.y - y.x)) - length(vec2f(x.x - y.y, x.y + y.x))) / 2.0;
        return sb_globals.pixel / max(least, 1e-20);
    }
    return sb_globals.pixel;
}

// The point at a corner of the quad, which may lie anywhere between (0, 0) and (1, 1), or beyond.
fn sb_point(instance: sb_Instance, corner: vec2f) -> vec2f {
    let position_size = bitcast<vec4f>(instance.position_size);
    let origin = bitcast<vec2f>(instance.origin_angle_depth.xy);
    let offset = corner * position_size.zw - origin;
    let d = sb_direction(bitcast<f32>(instance.origin_angle_depth.z));
    let turned = vec2f(offset.x * d.x - offset.y * d.y, offset.x * d.y + offset.y * d.x);
    let arm = select(turned, corner.x * position_size.zw + corner.y * origin, sb_leans(instance));
    return sb_place((position_size.xy - sb_globals.origin) + arm);
}

// An edge that is up to this far past a pixel's centre still takes that pixel. It is what the
// rasteriser's rounding, and sb_project's, come to for a picture's edge.
fn sb_tie() -> f32 {
    return select(1.0 / 512.0, 1.5 / 128.0, SB_POINT && sb_is_on(SB_AVOID_TIES));
}

// The point in clip space. All four corners of a bad quad go to one place, so that none of it is drawn.
fn sb_project(instance: sb_Instance, point: vec2f) -> vec4f {
    let depth = select(0u, instance.origin_angle_depth.w, sb_is_on(SB_DEPTH_PLACES));
    let placed = sb_globals.to_pixels * vec4f(point, bitcast<f32>(depth), 1.0);
    var pixel = placed.xy;
    if SB_POINT {
        // A pixel's centre that lies exactly on the edge of a quad or a texel could fall either way.
        // These corners are a hundredth of a pixel from any such tie, on the side that the
        // rasteriser's own rule for edges picks.
        let is_picture = (instance.source_tint_flags.w & SB_KIND) < SB_KIND_BOX;
        let off_centre = (floor(pixel * 128.0 + 0.5) - 1.5) / 128.0;
        pixel = select(pixel, off_centre, is_picture && sb_is_on(SB_AVOID_TIES));
    }
    let z = select(0.0, placed.z, sb_is_on(SB_DEPTH_CLIPS));
    let position = vec4f(pixel * sb_globals.to_clip + vec2f(-placed.w, placed.w), z, placed.w);
    let angle = instance.origin_angle_depth.z ^ sb_flash_of(instance);
    let finite = sb_finite(instance.position_size) && sb_finite(vec4u(instance.origin_angle_depth.xy, angle, depth));
    return select(vec4f(2.0, 2.0, 2.0, 1.0), position, finite);
}
