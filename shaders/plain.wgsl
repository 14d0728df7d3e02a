// The shader for ordinary pictures. A software rasteriser pays for every varying, so it has three.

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
    let position = sb_project(instance, sb_point(instance, picture.corner));
    return sb_Fragment(position, picture.texel, sb_bytes(instance.source_tint_flags.z), picture.limits);
}

@fragment
fn sb_fragment(f: sb_Fragment) -> @location(0) vec4f {
    let texel = sb_snap(f.texel, abs(dpdx(f.texel)) + abs(dpdy(f.texel)));
    return sb_output(sb_read(sb_within(texel, f.limits)) * sb_fade(texel, f.limits) * f.tint);
}
