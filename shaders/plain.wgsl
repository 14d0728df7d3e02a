// The shader for ordinary pictures and bars. A software rasteriser pays for every varying, so it has three.

struct sb_Fragment {
    @builtin(position) position: vec4f,
    @location(0) texel: vec2f,
    @location(1) @interpolate(flat) tint: vec4f,
    @location(2) @interpolate(flat) limits: vec4f,
}

@vertex
fn sb_vertex(@builtin(vertex_index) vertex: u32, instance: sb_Instance) -> sb_Fragment {
    return sb_build(vertex, instance);
}

fn sb_build(vertex: u32, instance: sb_Instance) -> sb_Fragment {
    let picture = sb_picture(vertex, instance, sb_shorts(instance.source_tint_flags.xy));
    var point = sb_point(instance, picture.corner);
    var limits = picture.limits;
    if SB_BARS && (instance.source_tint_flags.w & SB_KIND) == SB_KIND_BOX {
        point = sb_box(instance, sb_corner(vertex)).point;
        // No picture has these.
        limits = vec4f(0.0);
    }
    return sb_Fragment(sb_project(instance, point), picture.texel, sb_bytes(instance.source_tint_flags.z), limits);
}

@fragment
fn sb_fragment(f: sb_Fragment) -> @location(0) vec4f {
    let texel = sb_snap(f.texel, abs(dpdx(f.texel)) + abs(dpdy(f.texel)));
    let color = sb_read(sb_within(texel, f.limits)) * sb_fade(texel, f.limits);
    return sb_output(select(color, vec4f(1.0), SB_BARS && f.limits.x == 0.0) * f.tint);
}
