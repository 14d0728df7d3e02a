// Stands in for an effect that does not move vertices.
fn sb_displace(vertex: EffectVertex) -> vec2f {
    return vec2f(0.0);
}
