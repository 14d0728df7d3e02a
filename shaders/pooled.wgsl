// Finds a quad's texture on the pool's page.

// A row for each texture: x, y, width and height.
@group(1) @binding(2) var sb_table: texture_2d<u32>;

fn sb_place_of_texture(flags: u32) -> vec4f {
    let row = (flags >> SB_TEXTURE_SHIFT) + sb_globals.first_row;
    return vec4f(textureLoad(sb_table, vec2u(row % SB_TABLE_WIDTH, row / SB_TABLE_WIDTH), 0));
}
