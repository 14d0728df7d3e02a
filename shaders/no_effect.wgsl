// Stands in for an effect that does not colour.
fn effect(input: EffectInput) -> vec4f {
    return input.color * input.tint;
}
