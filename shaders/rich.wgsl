// The shader for all that ordinary pictures do without: shapes, meshes, clips, effects, the alpha cut-off,
// and the filtering of filter.wgsl.

struct sb_Fragment {
    @builtin(position) @invariant position: vec4f,
    // The texel, a shape's offset from its centre or a white mesh's coverage; then the local coordinates.
    @location(0) texel_local: vec4f,
    @location(1) point: vec2f,
    @location(2) @interpolate(flat) tint: vec4f,
    // A picture's limits, or a shape's box.
    @location(3) @interpolate(flat) limits: vec4f,
    @location(4) @interpolate(flat) own: vec4f,
    // What a picture shows, or the numbers of a sector or a field.
    @location(5) @interpolate(flat) shown: vec4f,
    @location(6) @interpolate(flat) clip: vec4f,
    @location(7) @interpolate(flat) value: vec4f,
    // A window's picture in two, its address modes in one, and the flags.
    @location(8) @interpolate(flat) window_flags: vec4u,
    // The flash, the chain of turned clips, and that of gradients if it has more than one.
    @location(9) @interpolate(flat) flash_chains: vec3u,
    // The rest are only for the shader for meshes.
    @location(10) vertex_color: vec4f,
    @location(11) in_gradient: vec2f,
    @location(12) @interpolate(flat) gradient: vec4u,
}

fn sb_build(number: u32, instance: sb_Instance, extra: sb_Extra, window: sb_Window, free: sb_Free) -> sb_Fragment {
    let flags = instance.source_tint_flags.w;
    let kind = flags & SB_KIND;
    let form = sb_form(flags);
    var out: sb_Fragment;
    var vertex = number;
    var zero: vec2f;
    var is_bad = kind >= SB_KIND_BOX && !sb_finite(instance.source_tint_flags.xyxy);
    if SB_MESHES {
        vertex = sb_listed(number);
        zero = sb_set_transform(free);
        is_bad |= sb_is_spare(number, instance, free);
    }
    if kind >= SB_KIND_BOX {
        var shape = sb_box(instance, sb_corner(vertex));
        if kind == SB_KIND_LINE {
            shape = sb_line(instance, sb_corner(vertex));
        }
        out.point = shape.point;
        out.texel_local = vec4f(shape.offset, shape.local);
        out.limits = shape.box;
        out.own = vec4f(0.0, 0.0, 1.0, 1.0);
        out.shown = window.source;
    } else {
        let shown = select(sb_shorts(instance.source_tint_flags.xy), window.source, kind == SB_KIND_WINDOW && form < SB_FORM_PIE);
        let picture = sb_picture(vertex, instance, shown);
        out.point = sb_point(instance, picture.corner);
        out.texel_local = vec4f(picture.texel, picture.local);
        out.limits = picture.limits;
        out.own = picture.own;
        out.shown = select(sb_ends(shown), window.source, form >= SB_FORM_PIE);
    }
    out.tint = sb_bytes(instance.source_tint_flags.z);
    out.flash_chains = vec3u(sb_flash_of(instance) | free.shift_flash_intensity.z, free.gradient_clips_mesh.y, 0u);
    out.vertex_color = vec4f(1.0);
    if sb_is_mesh(flags) {
        let corner = sb_mesh_corner(number, instance, free, zero, form == SB_FORM_SMOOTH_MESH);
        let texel = (window.source.xy - out.own.xy) + sb_stored(corner.uv, flags) * window.source.zw;
        let bounds = bitcast<vec4f>(instance.position_size);
        let in_bounds = (sb_at_rest(corner.point) - (bounds.xy - sb_globals.origin)) / max(bounds.zw, vec2f(1e-20));
        out.point = corner.point;
        out.texel_local = vec4f(
            select(texel, vec2f(corner.coverage), kind >= SB_KIND_BOX),
            select(corner.uv, in_bounds, form == SB_FORM_SMOOTH_MESH),
        );
        out.vertex_color = corner.color;
    }
    if SB_MESHES {
        out.tint *= vec4f(vec3f(bitcast<f32>(free.shift_flash_intensity.w)), 1.0);
        out.gradient = vec4u(0xffffffffu);
        let last = free.gradient_clips_mesh.x;
        if last != 0u {
            out.gradient = sb_load(sb_geometry, last - 2u);
            let link = sb_load(sb_geometry, last);
            out.in_gradient = sb_in_frame(sb_at_rest(out.point), sb_load(sb_geometry, last - 1u), link);
            out.flash_chains.z = select(last, 0u, link.z == 0u);
        }
    }
    out.point += sb_displace(EffectVertex(out.point + sb_globals.origin, out.texel_local.zw, out.tint * out.vertex_color, extra.value));
    out.position = select(sb_project(instance, out.point), vec4f(2.0, 2.0, 2.0, 1.0), is_bad);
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
    let is_white = (sb_sampling.flags & SB_KIND) >= SB_KIND_BOX || sb_form(sb_sampling.flags) >= SB_FORM_PIE;
    return select(sb_filter(texel), vec4f(sb_sampling.coverage), is_white);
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
    let is_outside = sb_is_outside(sb_pass_geometry, sb_globals.outer_clips, point)
        || (SB_MESHES && sb_is_outside(sb_geometry, f.flash_chains.y, point));
    return any(point < f.clip.xy) || any(point >= f.clip.zw) || is_outside;
}

// How much of the pixel a shape or a field covers.
fn sb_coverage(f: sb_Fragment, dx: vec2f, dy: vec2f) -> f32 {
    let flags = f.window_flags.w;
    let form = sb_form(flags);
    let at = f.texel_local.xy;
    let of_shape = select(sb_box_coverage(at, dx, dy, f.limits), saturate(at.x), sb_is_mesh(flags));
    var coverage = select(1.0, of_shape, (flags & SB_KIND) >= SB_KIND_BOX);
    if SB_WINDOWS {
        if form >= SB_FORM_ALPHA_FIELD {
            coverage = sb_field_coverage(at, f.limits, dx, dy, f.shown, form);
        } else if form >= SB_FORM_PIE {
            coverage = sb_sector_coverage(at, dx, dy, f.limits, f.shown, form);
        }
    }
    return coverage;
}

@fragment
fn sb_fragment(f: sb_Fragment) -> @location(0) vec4f {
    // Derivatives come first, because browsers refuse them inside a branch.
    let texel = f.texel_local.xy;
    let dx = dpdx(texel);
    let dy = dpdy(texel);
    let flags = f.window_flags.w;
    let is_shape = (flags & SB_KIND) >= SB_KIND_BOX;
    let coverage = sb_coverage(f, dx, dy);
    let picture = sb_shorts(f.window_flags.xy) + vec4f(0.5 - f.own.xy, 0.0, 0.0);
    let address = vec2u(f.window_flags.z & 255u, f.window_flags.z >> 8u);
    sb_sampling = sb_Sampling(f.limits, f.own, f.shown, picture, dx, dy, address, flags, coverage);

    var tint = f.tint;
    if SB_MESHES {
        tint *= select(vec4f(1.0), f.vertex_color, sb_is_mesh(flags)) * sb_gradient(f.gradient, f.in_gradient);
        tint *= sb_outer_gradients(f.flash_chains.z, f.in_gradient);
    }
    let whole = vec4f(f.own.xy - 0.5, f.own.xy + 0.5 + f.limits.zw - f.limits.xy);
    let source = select(select(f.shown, whole, sb_form(flags) >= SB_FORM_PIE), f.own, is_shape);
    let color: vec4f = effect(EffectInput(
        sb_sample(texel),
        tint,
        select((f.own.xy + texel) / f.own.zw, f.texel_local.zw, is_shape),
        f.texel_local.zw,
        f.position.xy,
        1.0 / f.own.zw,
        source / f.own.zwzw,
        f.value,
    ));
    if sb_is_clipped(f) || coverage <= 0.0 || color.a <= sb_globals.alpha_cutoff {
        discard;
    }
    return sb_output(sb_added(sb_flashed(color, f.flash_chains.x), flags));
}
