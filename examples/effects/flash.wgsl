// Whitens a sprite by its own first value.
fn effect(input: EffectInput) -> vec4f {
    let color = input.color * input.tint;
    return mix(color, vec4f(color.a), input.value.x);
}
