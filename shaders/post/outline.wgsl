// The distance to the nearest ink: first along each row, and then over those rows.

struct Outline { reach: vec2f, is_second: f32 }
var<uniform> outline: Outline;

fn effect(input: EffectInput) -> vec4f {
    let is_second = outline.is_second > 0.0;
    let step = select(vec2f(input.texel.x, 0.0), vec2f(0.0, input.texel.y), is_second);
    let far = ceil(select(outline.reach.x, outline.reach.y, is_second));
    let squeeze = outline.reach.x / max(outline.reach.y, 1e-6);
    var nearest = 255.0;
    for (var at = -far; at <= far; at += 1.0) {
        let texel = sample_sprite(input.uv + step * at);
        // A soft edge lies that much further in. Red has a distance's whole part, and green the rest.
        let in_row = select(255.0, abs(at) + 1.0 - texel.a, texel.a > 0.0);
        let over_rows = length(vec2f(texel.r * 255.0 + texel.g, at * squeeze));
        nearest = min(nearest, select(in_row, over_rows, is_second));
    }
    let line = input.tint * saturate(outline.reach.x + 1.0 - nearest) * f32(outline.reach.x > 0.0);
    return select(vec4f(floor(nearest) / 255.0, fract(nearest), 0.0, 1.0), line, is_second);
}
