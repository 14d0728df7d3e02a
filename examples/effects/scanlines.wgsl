// A post-process: every other row is darker, and so are the corners.
fn effect(input: EffectInput) -> vec4f {
    let row = select(1.0, 0.75, u32(input.position.y) % 2u == 1u);
    let corner = 1.0 - smoothstep(0.45, 0.9, distance(input.local, vec2f(0.5)));
    return vec4f(input.color.rgb * row * corner, input.color.a);
}
