// Pictures that hold distances.

// How much of a pixel is inside the edge. `field` is the range, the growth and the softness.
fn sb_field_coverage(texel: vec2f, limits: vec4f, dx: vec2f, dy: vec2f, field: vec4f, form: u32) -> f32 {
    // The texels are mixed here, because the sampler may be the point filter.
    let at = limits.xy - 0.5 + clamp(texel, vec2f(0.0), limits.zw - limits.xy);
    let first = vec2i(floor(at));
    let second = min(first + 1, vec2i(limits.zw));
    let top = mix(textureLoad(sb_texture, first, 0), textureLoad(sb_texture, vec2i(second.x, first.y), 0), fract(at.x));
    let bottom = mix(textureLoad(sb_texture, vec2i(first.x, second.y), 0), textureLoad(sb_texture, second, 0), fract(at.x));
    let mixed = mix(top, bottom, fract(at.y));
    let median = max(min(mixed.r, mixed.g), min(max(mixed.r, mixed.g), mixed.b));
    let value = select(median, mixed.a, form == SB_FORM_ALPHA_FIELD);

    // Past half the range there are no distances, so the soft edge must end before that.
    let width = clamp(max(sqrt((dot(dx, dx) + dot(dy, dy)) / 2.0), field.z), 1e-20, max(field.x, 1e-20));
    let grow = min(field.y, (field.x - width) / 2.0);
    return sb_inside((0.5 - value) * field.x - grow, width);
}
