// Turns a normal map's normals from the picture's axes to the screen's.

fn effect(input: EffectInput) -> vec4f {
    // The directions in which the picture's right and down lie, however it got here.
    let dx = dpdx(input.local);
    let dy = dpdy(input.local);
    let right = vec2f(dx.x, dy.x) / max(length(vec2f(dx.x, dy.x)), 1e-20);
    let down = vec2f(dx.y, dy.y) / max(length(vec2f(dx.y, dy.y)), 1e-20);
    let own = input.color.rgb * 2.0 - input.color.a;
    let turned = right * own.x + down * select(-own.y, own.y, input.value.x > 0.0);
    return vec4f((vec3f(turned.x, -turned.y, own.z) + input.color.a) / 2.0, input.color.a) * input.tint.a;
}
