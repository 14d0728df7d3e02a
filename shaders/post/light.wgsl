// What one light adds to the scene. The value is its height over its radius, half its cone, and its intensity.

var scene: texture_2d<f32>;
var normals: texture_2d<f32>;

fn effect(input: EffectInput) -> vec4f {
    let arm = input.local * 2.0 - 1.0;
    let dx = dpdx(arm);
    let dy = dpdy(arm);
    // The way to the light on the screen, as long as the arm is.
    let way = vec2f(dy.x * arm.y - dy.y * arm.x, dx.y * arm.x - dx.x * arm.y) * sign(dx.x * dy.y - dx.y * dy.x);
    let to_light = vec3f(way * (length(arm) / max(length(way), 1e-30)), max(input.value.x, 1e-4));

    let at = input.position / vec2f(textureDimensions(scene)) * vec2f(textureDimensions(normals));
    let stored = textureLoad(normals, vec2i(at), 0);
    let normal = (stored.rgb * 2.0 - stored.a) * vec3f(1.0, -1.0, 1.0) + vec3f(0.0, 0.0, 1.0 - stored.a);
    let facing = saturate(dot(normal / max(length(normal), 1e-6), normalize(to_light)));

    let near = saturate(1.0 - dot(arm, arm));
    let in_cone = saturate((input.value.y - abs(atan2(arm.y, arm.x + 1e-20))) / max(input.value.y / 4.0, 1e-6));
    let light = input.tint.rgb * (input.value.z * facing * near * near * in_cone);
    return vec4f(textureLoad(scene, vec2i(input.position), 0).rgb * light, 0.0);
}
