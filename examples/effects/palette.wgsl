// Looks a sprite's brightness up in one row of a palette.
struct Team {
    row: u32,
}

var<uniform> team: Team;
var palette: texture_2d<f32>;

fn effect(input: EffectInput) -> vec4f {
    let last = f32(textureDimensions(palette).x - 1u);
    let shade = u32(round(input.color.g / max(input.color.a, 0.001) * last));
    return textureLoad(palette, vec2u(shade, team.row), 0) * input.color.a * input.tint;
}
