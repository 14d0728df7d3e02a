/* A little of /* each part */ of the language. */
alias Row = array<vec4f, 2>;
const COUNT = 2 * 2 + (7 % 3) - (1 << 1);
const WEIGHTS = array<f32, 3>(0.25, 0.5, 0.25);
const ZEROS = array<vec2i, 4>();
const TURN = mat2x2f(0.0, 1.0, -1.0, 0.0) * mat2x2f(1, 0, 0, 1);
const_assert COUNT < 8 && abs(-3) == 3;

struct Light { @align(16) place: vec2f, @size(8) reach: f32 }
struct Scene { view: mat4x4f, rows: Row, light: Light, count: u32 }

var<uniform> scene: Scene;
var<private> sums: array<f32, 4>;
var palette: texture_2d<f32>;
var nearest: sampler;

fn add(sum: ptr<function, f32>, amount: f32) {
    *sum += clamp(amount, 0.0, 1.0) / pow(2.0, 3.0);
}

fn shade(index: i32) -> f32 {
    switch index {
        case 0, 1: { return WEIGHTS[1]; }
        case 2: { return f32(ZEROS[3].y) + f32((12u >> 1u) & 3u); }
        default: { return f32(abs(~index) ^ 5); }
    }
}

fn effect(input: EffectInput) -> vec4f {
    var sum = dot(vec3f(1, 2, 3).zy, TURN * input.local);
    var index = 0;
    loop {
        add(&sum, shade(index));
        sums[index] = sum;
        continuing { index++; break if index >= COUNT; }
    }
    while sum > 9.0 { sum -= 4.0; }
    let texel = textureSample(palette, nearest, input.uv, vec2i(1, -1));
    if sum < 0.0 { discard; } else if scene.count == 3u { sum = bitcast<f32>(0x3f800000u); }
    return scene.view * texel * scene.rows[1] * vec4f(vec2f(sum), modf(sum).fract, scene.light.reach);
}
