// Colours the clear texels beside a sprite's shape. The picture needs a clear margin for it.
var<uniform> line_color: vec4f;

fn effect(input: EffectInput) -> vec4f {
    var beside = 0.0;
    for (var side = 0; side < 4; side++) {
        let offset = array(vec2f(1, 0), vec2f(-1, 0), vec2f(0, 1), vec2f(0, -1))[side];
        beside = max(beside, sample_sprite(input.uv + offset * input.texel).a);
    }
    return (input.color + line_color * beside * (1.0 - input.color.a)) * input.tint;
}
