// Keeps what is brighter than a threshold, fading in so that nothing pops.

var<uniform> threshold: f32;

fn effect(input: EffectInput) -> vec4f {
    let brightest = max(input.color.r, max(input.color.g, input.color.b));
    return input.color * saturate((brightest - threshold) / max(1.0 - threshold, 1e-4));
}
