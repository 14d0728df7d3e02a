// The variants for ordinary sprites. A software rasteriser pays for every varying, so there are
// three pairs of entry points, each with only the varyings that it needs.

// Several textures.
struct sb_Slotted {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) tint: vec4f,
    @location(2) @interpolate(flat) limits: vec4f,
    @location(3) @interpolate(flat) slot: u32,
}

// One texture.
struct sb_Single {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) tint: vec4f,
    @location(2) @interpolate(flat) limits: vec4f,
}

// One texture, and no neighbours that filtering must be kept from.
struct sb_Bare {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) tint: vec4f,
}

fn sb_build(vertex: u32, instance: sb_Instance) -> sb_Slotted {
    let flags = instance.source_tint_flags.w;
    let corner = sb_corner(vertex);
    let origin = instance.origin_angle_depth.xy;
    let offset = corner * bitcast<vec2f>(instance.position_size.zw) - bitcast<vec2f>(origin);
    let source = vec4f(sb_shorts(instance.source_tint_flags.xy));
    let slot = flags >> SB_SLOT_SHIFT;
    let size = sb_texture_size(slot);
    return sb_Slotted(
        sb_project(instance, sb_place(instance, offset), origin),
        sb_texel(sb_flipped(corner, flags), source, flags) / size,
        sb_bytes(instance.source_tint_flags.z),
        sb_limits(source, flags) / size.xyxy,
        slot,
    );
}

@vertex
fn sb_vertex(@builtin(vertex_index) vertex: u32, instance: sb_Instance) -> sb_Slotted {
    return sb_build(vertex, instance);
}

@fragment
fn sb_fragment(f: sb_Slotted) -> @location(0) vec4f {
    return sb_output(sb_sample_level(f.slot, clamp(f.uv, f.limits.xy, f.limits.zw)) * f.tint);
}

@vertex
fn sb_vertex_single(@builtin(vertex_index) vertex: u32, instance: sb_Instance) -> sb_Single {
    let full = sb_build(vertex, instance);
    return sb_Single(full.position, full.uv, full.tint, full.limits);
}

@fragment
fn sb_fragment_single(f: sb_Single) -> @location(0) vec4f {
    return sb_output(sb_sample_level(0u, clamp(f.uv, f.limits.xy, f.limits.zw)) * f.tint);
}

@vertex
fn sb_vertex_bare(@builtin(vertex_index) vertex: u32, instance: sb_Instance) -> sb_Bare {
    let full = sb_build(vertex, instance);
    return sb_Bare(full.position, full.uv, full.tint);
}

@fragment
fn sb_fragment_bare(f: sb_Bare) -> @location(0) vec4f {
    return sb_output(sb_sample_level(0u, f.uv) * f.tint);
}
