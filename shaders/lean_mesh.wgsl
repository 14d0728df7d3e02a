// The shader for runs of nothing but ordinary meshes and pictures, which read their texture as
// plain.wgsl does. A software rasteriser draws small triangles several times as fast with it.

struct sb_Fragment {
    @builtin(position) @invariant position: vec4f,
    // Or a white mesh's coverage.
    @location(0) texel: vec2f,
    @location(1) vertex_color: vec4f,
    @location(2) @interpolate(flat) tint_flash_flags: vec3u,
    @location(3) @interpolate(flat) limits: vec4f,
}

fn sb_build(number: u32, instance: sb_Instance, extra: sb_Extra, window: sb_Window, free: sb_Free) -> sb_Fragment {
    let flags = instance.source_tint_flags.w;
    let zero = sb_set_transform(free);
    let source = sb_shorts(instance.source_tint_flags.xy);
    let picture = sb_picture(sb_listed(number), instance, source);
    let look = vec3u(instance.source_tint_flags.z, sb_flash_of(instance) | free.shift_flash_intensity.z, flags);
    var out = sb_Fragment(vec4f(), picture.texel, vec4f(1.0), look, picture.limits);
    var point = sb_point(instance, picture.corner);
    if sb_is_mesh(flags) {
        let corner = sb_mesh_corner(number, instance, free, zero, sb_form(flags) == SB_FORM_SMOOTH_MESH);
        let texel = (window.source.xy - picture.own.xy) + sb_stored(corner.uv, flags) * window.source.zw;
        let fades = vec4((window.source.xy < source.xy), (window.source.xy + window.source.zw > source.xy + source.zw));
        point = corner.point;
        out.texel = select(texel, vec2f(corner.coverage), (flags & SB_KIND) >= SB_KIND_BOX);
        out.vertex_color = corner.color;
        out.limits = select(picture.limits, -picture.limits, fades);
    }
    out.position = select(sb_project(instance, point), vec4f(2.0, 2.0, 2.0, 1.0), sb_is_spare(number, instance, free));
    return out;
}

@fragment
fn sb_fragment(f: sb_Fragment) -> @location(0) vec4f {
    let flags = f.tint_flash_flags.z;
    let is_white = (flags & SB_KIND) >= SB_KIND_BOX;
    let texel = sb_snap(f.texel, abs(dpdx(f.texel)) + abs(dpdy(f.texel)));
    let color = select(sb_read(sb_within(texel, f.limits)) * sb_fade(texel, f.limits), vec4f(saturate(f.texel.x)), is_white);
    if is_white && f.texel.x <= 0.0 {
        discard;
    }
    let tint = sb_bytes(f.tint_flash_flags.x) * select(vec4f(1.0), f.vertex_color, sb_is_mesh(flags));
    return sb_output(sb_added(sb_flashed(color * tint, f.tint_flash_flags.y), flags));
}
