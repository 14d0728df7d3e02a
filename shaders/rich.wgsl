// The variant for all that ordinary sprites do without: shapes, mipmaps, the sharp filter, clips,
// the alpha cut-off, a host's textures and effects.

const SB_FILTER_POINT = 0u;
const SB_FILTER_SHARP = 3u;

// What an effect is told about a pixel. docs/effects.md describes the fields.
struct EffectInput {
    color: vec4f,
    tint: vec4f,
    uv: vec2f,
    local: vec2f,
    position: vec2f,
    texel: vec2f,
    source: vec4f,
    value: vec4f,
}

struct sb_Fragment {
    @builtin(position) position: vec4f,
    // The texture coordinates, or in a box the offset from its centre; then the local coordinates.
    @location(0) uv_local: vec4f,
    @location(1) point: vec2f,
    @location(2) @interpolate(flat) tint: vec4f,
    // The source rectangle in texels, or what sb_box_coverage needs.
    @location(3) @interpolate(flat) source: vec4f,
    @location(4) @interpolate(flat) clip: vec4f,
    @location(5) @interpolate(flat) value: vec4f,
    @location(6) @interpolate(flat) size: vec2f,
    @location(7) @interpolate(flat) flags: u32,
}

@vertex
fn sb_vertex(@builtin(vertex_index) vertex: u32, instance: sb_Instance) -> sb_Fragment {
    return sb_build(vertex, instance, vec4f(0.0), sb_globals.clip);
}

@vertex
fn sb_vertex_with_extras(
    @builtin(vertex_index) vertex: u32,
    instance: sb_Instance,
    @location(3) value: vec4f,
    @location(4) clip: vec4f,
) -> sb_Fragment {
    let both = vec4f(max(clip.xy, sb_globals.clip.xy), min(clip.zw, sb_globals.clip.zw));
    return sb_build(vertex, instance, value, both);
}

fn sb_build(vertex: u32, instance: sb_Instance, value: vec4f, clip: vec4f) -> sb_Fragment {
    let flags = instance.source_tint_flags.w;
    let kind = flags & SB_KIND;
    let size = bitcast<vec2f>(instance.position_size.zw);
    let spare = bitcast<vec2f>(instance.source_tint_flags.xy);
    var corner = sb_corner(vertex);
    var origin = instance.origin_angle_depth.xy;
    var texels = sb_shorts(instance.source_tint_flags.xy);
    if kind == SB_KIND_WIDE {
        texels = (sb_shorts(origin) << vec4u(16u)) | (texels & vec4i(0xffff));
        origin = vec2u(0u);
    }
    if kind == SB_KIND_BOX {
        // The smooth edge reaches outside the box.
        corner += (2.0 * corner - 1.0) * sb_globals.pixel / max(abs(size), vec2f(1e-20));
    }
    let local = sb_flipped(corner, flags);

    var out: sb_Fragment;
    out.point = sb_place(instance, corner * size - bitcast<vec2f>(origin));
    out.size = sb_texture_size(flags >> SB_SLOT_SHIFT);
    out.source = vec4f(texels);
    out.uv_local = vec4f(sb_texel(local, out.source, flags) / out.size, local);
    if kind == SB_KIND_BOX {
        out.source = vec4f(abs(size) / 2.0, spare);
        out.uv_local = vec4f((corner - 0.5) * size, local);
    }
    if kind == SB_KIND_QUAD {
        let stroke = sb_stroke(instance, corner);
        out.point = stroke.point;
        out.source = stroke.box;
        out.uv_local = vec4f(stroke.offset, corner);
    }
    if kind >= SB_KIND_BOX && !sb_finite(instance.source_tint_flags.xyxy) {
        origin = instance.source_tint_flags.xy;
    }
    out.position = sb_project(instance, out.point, origin);
    out.tint = sb_bytes(instance.source_tint_flags.z);
    out.clip = clip;
    out.value = value;
    out.flags = flags;
    return out;
}

// What sample_sprite needs, kept here so that an effect can call it from anywhere.
struct sb_Sampling {
    limits: vec4f,
    dx: vec2f,
    dy: vec2f,
    size: vec2f,
    flags: u32,
    coverage: f32,
}

var<private> sb_sampling: sb_Sampling;

// Reads the sprite's texture as the batch's sampler does. A shape is white wherever it is read.
fn sample_sprite(uv: vec2f) -> vec4f {
    let s = sb_sampling;
    var at = uv;
    if sb_globals.filtering == SB_FILTER_SHARP {
        // Move to the texel's centre, unless the pixel lies across the edge between two.
        let width = clamp((abs(s.dx) + abs(s.dy)) * s.size, vec2f(1e-5), vec2f(1.0));
        let edge = round(uv * s.size);
        at = (edge + clamp((uv * s.size - edge) / width, vec2f(-0.5), vec2f(0.5))) / s.size;
    }
    at = clamp(at, s.limits.xy, s.limits.zw);
    var color = sb_sample_grad(s.flags >> SB_SLOT_SHIFT, at, s.dx, s.dy);
    if SB_HOST_TEXELS {
        if (s.flags & (SB_LINEAR_TEXELS | SB_STRAIGHT_TEXELS)) != 0u {
            color = sb_sample_converted(at, s.size, s.flags);
        }
    }
    return select(color, vec4f(s.coverage), (s.flags & SB_KIND) >= SB_KIND_BOX);
}

// Filters by hand, so that each texel becomes one of ours before it is mixed with its neighbours.
fn sb_sample_converted(uv: vec2f, size: vec2f, flags: u32) -> vec4f {
    let position = uv * size - 0.5;
    let first = floor(position);
    let along = select(position - first, step(vec2f(0.5), position - first), sb_globals.filtering == SB_FILTER_POINT);
    var sum = vec4f(0.0);
    for (var tap = 0u; tap < 4u; tap++) {
        let corner = sb_corner(tap);
        let weight = mix(1.0 - along, along, corner);
        var texel = sb_sample_level(flags >> SB_SLOT_SHIFT, (first + corner + 0.5) / size);
        texel = select(texel, vec4f(texel.rgb * texel.a, texel.a), (flags & SB_STRAIGHT_TEXELS) != 0u);
        texel = select(texel, sb_to_gamma(texel), (flags & SB_LINEAR_TEXELS) != 0u);
        sum += texel * weight.x * weight.y;
    }
    return sum;
}

@fragment
fn sb_fragment(fragment: sb_Fragment) -> @location(0) vec4f {
    // Derivatives come first, because browsers refuse them inside a branch.
    let dx = dpdx(fragment.uv_local.xy);
    let dy = dpdy(fragment.uv_local.xy);
    let kind = fragment.flags & SB_KIND;
    let is_shape = kind >= SB_KIND_BOX;
    let coverage = select(1.0, sb_box_coverage(fragment.uv_local.xy, dx, dy, fragment.source), is_shape);
    let limits = sb_limits(fragment.source, fragment.flags) / fragment.size.xyxy;
    sb_sampling = sb_Sampling(limits, dx, dy, fragment.size, fragment.flags, coverage);

    let far = fragment.source.xy + fragment.source.zw;
    let source = vec4f(min(fragment.source.xy, far), max(fragment.source.xy, far)) / fragment.size.xyxy;
    let uv = select(fragment.uv_local.xy, fragment.uv_local.zw, is_shape);
    let color: vec4f = effect(EffectInput(
        sample_sprite(uv),
        fragment.tint,
        uv,
        fragment.uv_local.zw,
        fragment.position.xy,
        1.0 / fragment.size,
        select(source, vec4f(0.0, 0.0, 1.0, 1.0), is_shape),
        fragment.value,
    ));
    let clipped = any(fragment.point < fragment.clip.xy) || any(fragment.point >= fragment.clip.zw);
    if clipped || coverage <= 0.0 || color.a <= sb_globals.alpha_cutoff {
        discard;
    }
    return sb_output(color);
}
