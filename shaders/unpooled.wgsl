// Stands for pooled.wgsl where the quad's own texture is bound.
fn sb_place_of_texture(flags: u32) -> vec4f {
    return vec4f(vec2f(0.0), vec2f(textureDimensions(sb_texture)));
}
