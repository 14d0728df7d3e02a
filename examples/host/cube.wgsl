// The host's own 3D scene: a cube, made from the vertex number alone.

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) face: u32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) face: u32) -> Corner {
    let side = vec3f(vec2f(vec2u(index & 1u, index >> 1u)) * 2.0 - 1.0, f32(face & 1u) * 2.0 - 1.0);
    var p = array(side.xyz, side.zxy, side.yzx)[face / 2u];
    p = vec3f(0.8 * p.x + 0.6 * p.z, p.y, 0.8 * p.z - 0.6 * p.x);
    p = vec3f(p.x, 0.9 * p.y + 0.44 * p.z, 0.9 * p.z - 0.44 * p.y + 5.0);
    // Perspective, with depth running from 0 at z = 2 to 1 at z = 10.
    return Corner(vec4f(p.x * 1.35, p.y * 2.4, (p.z - 2.0) * 1.25, p.z), face);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
    return vec4f(vec3f(0.1, 0.3, 0.8) * (0.4 + 0.12 * f32(corner.face)), 1.0);
}
