// The shader for all that ordinary pictures do without: shapes, clips, effects, the alpha cut-off,
// and the filtering of filter.wgsl.

struct sb_Fragment {
    @builtin(position) position: vec4f,
    // The texel, or in a shape the offset from its centre; then the local coordinates.
    @location(0) texel_local: vec4f,
    @location(1) point: vec2f,
    @location(2) @interpolate(flat) tint: vec4f,
    // A picture's limits, or a shape's box.
    @location(3) @interpolate(flat) limits: vec4f,
    @location(4) @interpolate(flat) own: vec4f,
    @location(5) @interpolate(flat) shown: vec4f,
    @location(6) @interpolate(flat) clip: vec4f,
    @location(7) @interpolate(flat) value: vec4f,
    // A window's picture in two, its address modes in one, and the flags.
    @location(8) @interpolate(flat) window_flags: vec4u,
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

@vertex
fn sb_vertex(@builtin(vertex_index) vertex: u32, instance: sb_Instance) -> sb_Fragment {
    return sb_build(vertex, instance, sb_Extra(vec4f(0.0), sb_globals.clip), sb_Window());
}

@vertex
fn sb_vertex_with_extra(@builtin(vertex_index) vertex: u32, instance: sb_Instance, extra: sb_Extra) -> sb_Fragment {
    return sb_build(vertex, instance, extra, sb_Window());
}

@vertex
fn sb_vertex_with_window(
    @builtin(vertex_index) vertex: u32,
    instance: sb_Instance,
    extra: sb_Extra,
    window: sb_Window,
) -> sb_Fragment {
    return sb_build(vertex, instance, extra, window);
}

fn sb_build(vertex: u32, instance: sb_Instance, extra: sb_Extra, window: sb_Window) -> sb_Fragment {
    let flags = instance.source_tint_flags.w;
    let kind = flags & SB_KIND;
    var out: sb_Fragment;
    if kind >= SB_KIND_BOX {
        var shape = sb_box(instance, sb_corner(vertex));
        if kind == SB_KIND_LINE {
            shape = sb_line(instance, sb_corner(vertex));
        }
        out.point = shape.point;
        out.texel_local = vec4f(shape.offset, shape.local);
        out.limits = shape.box;
        out.own = vec4f(0.0, 0.0, 1.0, 1.0);
        out.shown = out.own;
    } else {
        let shown = select(sb_shorts(instance.source_tint_flags.xy), window.source, kind == SB_KIND_WINDOW);
        let picture = sb_picture(vertex, instance, shown);
        out.point = sb_point(instance, picture.corner);
        out.texel_local = vec4f(picture.texel, picture.local);
        out.limits = picture.limits;
        out.own = picture.own;
        out.shown = sb_ends(shown);
    }
    let is_bad = kind >= SB_KIND_BOX && !sb_finite(instance.source_tint_flags.xyxy);
    out.position = select(sb_project(instance, out.point), vec4f(2.0, 2.0, 2.0, 1.0), is_bad);
    out.tint = sb_bytes(instance.source_tint_flags.z);
    let clip = vec4f(max(extra.clip.xy, sb_globals.clip.xy), min(extra.clip.zw, sb_globals.clip.zw));
    out.clip = clip - sb_globals.origin.xyxy;
    out.value = extra.value;

    let given = window.picture_address.zw;
    let upright = select(given, vec2u(SB_ADDRESS_X, SB_ADDRESS_Y), given == vec2u(SB_SAMPLERS));
    let address = select(upright, upright.yx, sb_is_turned(flags));
    out.window_flags = vec4u(window.picture_address.xy, address.x | (address.y << 8u), flags);
    return out;
}

fn sb_sample(texel: vec2f) -> vec4f {
    return select(sb_filter(texel), vec4f(sb_sampling.coverage), (sb_sampling.flags & SB_KIND) >= SB_KIND_BOX);
}

// Reads the sprite's texture as the batch's sampler does. A shape is white wherever it is read.
fn sample_sprite(uv: vec2f) -> vec4f {
    return sb_sample(uv * sb_sampling.own.zw - sb_sampling.own.xy);
}

fn sb_is_clipped(f: sb_Fragment) -> bool {
    // Worked out from the pixel, the point is the same in every quad, so the edge is straight.
    let pixel = f.position.xy + sb_tie();
    let from_pixel = sb_globals.to_point.xy * pixel.x + sb_globals.to_point.zw * pixel.y + sb_globals.to_point_shift;
    let point = select(f.point, from_pixel, sb_is_on(SB_FLAT));
    return any(point < f.clip.xy) || any(point >= f.clip.zw);
}

@fragment
fn sb_fragment(f: sb_Fragment) -> @location(0) vec4f {
    // Derivatives come first, because browsers refuse them inside a branch.
    let texel = f.texel_local.xy;
    let dx = dpdx(texel);
    let dy = dpdy(texel);
    let flags = f.window_flags.w;
    let is_shape = (flags & SB_KIND) >= SB_KIND_BOX;
    let coverage = select(1.0, sb_box_coverage(texel, dx, dy, f.limits), is_shape);
    let picture = sb_shorts(f.window_flags.xy) + vec4f(0.5 - f.own.xy, 0.0, 0.0);
    let address = vec2u(f.window_flags.z & 255u, f.window_flags.z >> 8u);
    sb_sampling = sb_Sampling(f.limits, f.own, f.shown, picture, dx, dy, address, flags, coverage);

    let color: vec4f = effect(EffectInput(
        sb_sample(texel),
        f.tint,
        select((f.own.xy + texel) / f.own.zw, f.texel_local.zw, is_shape),
        f.texel_local.zw,
        f.position.xy,
        1.0 / f.own.zw,
        f.shown / f.own.zwzw,
        f.value,
    ));
    if sb_is_clipped(f) || coverage <= 0.0 || color.a <= sb_globals.alpha_cutoff {
        discard;
    }
    return sb_output(color);
}
