// Uses all that an effect can: uniforms, a texture, a sampler, and both kinds of read in a branch.
struct Settings {
    strength: f32,
}
var<uniform> settings: Settings;
var palette: texture_2d<f32>;
var palette_sampler: sampler;

fn effect(input: EffectInput) -> vec4f {
    var color = textureSample(palette, palette_sampler, input.local) * input.color;
    if input.color.a < settings.strength {
        color += sample_sprite(input.uv + input.texel) * textureSample(palette, palette_sampler, input.uv).a;
    }
    return color * input.tint + input.value + input.source * input.position.x;
}
