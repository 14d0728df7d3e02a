// Stands where an effect's source would.
fn effect(input: EffectInput) -> vec4f {
    return input.color * input.tint;
}
