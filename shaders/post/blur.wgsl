// One direction of a Gaussian blur.

struct Blur { direction: vec2f, deviation: f32 }
var<uniform> blur: Blur;

fn effect(input: EffectInput) -> vec4f {
    var sum = input.color;
    var total = 1.0;
    // The filter mixes two texels in each read.
    for (var first = 1.0; first <= 3.0 * blur.deviation + 0.5; first += 2.0) {
        let pair = vec2f(first, first + 1.0) / blur.deviation;
        let weights = exp(-0.5 * pair * pair);
        let weight = weights.x + weights.y;
        let arm = blur.direction * input.texel * (first + weights.y / weight);
        sum += (sample_sprite(input.uv + arm) + sample_sprite(input.uv - arm)) * weight;
        total += 2.0 * weight;
    }
    return sum / total;
}
