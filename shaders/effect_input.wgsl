// What an effect is told about a pixel. docs/effects.md describes the fields.
struct EffectInput {
    color: vec4f,
    tint: vec4f,
    uv: vec2f,
    local: vec2f,
    position: vec2f,
    texel: vec2f,
    source: vec4f,
    value: vec4f,
}

// And about a vertex.
struct EffectVertex {
    position: vec2f,
    local: vec2f,
    tint: vec4f,
    value: vec4f,
}
