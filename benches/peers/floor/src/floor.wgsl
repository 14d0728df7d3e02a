struct V {
    @builtin(position) p: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) c: vec4f,
    @location(2) @interpolate(flat) slot: u32,
}

@group(0) @binding(0) var smp: sampler;
@group(0) @binding(1) var tex: texture_2d<f32>;

@vertex
fn vs(
    @builtin(vertex_index) i: u32,
    @location(0) ps: vec4f,
    @location(1) uv: vec4f,
    @location(2) c: vec4f,
    @location(3) ad: vec2f,
    @location(4) slot: u32,
) -> V {
    let k = vec2f(f32(i & 1u), f32(i >> 1u));
    let d = (k - 0.5) * ps.zw;
    let r = vec2f(cos(ad.x), sin(ad.x));
    let p = ps.xy + vec2f(d.x * r.x - d.y * r.y, d.x * r.y + d.y * r.x);
    return V(vec4f(p.x / 640.0 - 1.0, 1.0 - p.y / 360.0, 0.0, 1.0), mix(uv.xy, uv.zw, k), c, slot);
}

@fragment
fn fs(v: V) -> @location(0) vec4f {
    return textureSample(tex, smp, v.uv/* layer */) * v.c;
}
