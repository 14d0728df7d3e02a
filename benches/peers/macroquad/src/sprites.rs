//! The scene of many like sprites.

use bench_scene::scene::{self, Item, Scene, TEXTURE_SIDE};
use macroquad::prelude::*;

pub fn load(a: Scene, atlas: bool) -> impl FnMut(usize, &RenderTarget) {
    let (items, side) = (a.items(), TEXTURE_SIDE as u16);
    let textures: Vec<_> =
        (0..a.textures).map(|t| Texture2D::from_rgba8(side, side, &scene::texture(t))).collect();
    crate::build_atlas(atlas);
    let mut sorted: Vec<Item> = Vec::new();
    move |frame, target| {
        crate::start_frame(target, 0.0);
        let shift = scene::shift(frame) - a.size / 2.0;
        if a.sort {
            sorted.clone_from(&items);
            sorted.sort_unstable_by(|p, q| q.depth.total_cmp(&p.depth));
        }
        for s in if a.sort { &sorted } else { &items } {
            let color = Color::from_rgba(s.tint[0], s.tint[1], s.tint[2], 255);
            let params = DrawTextureParams {
                dest_size: Some(vec2(a.size, a.size)),
                rotation: s.angle,
                ..Default::default()
            };
            draw_texture_ex(&textures[s.texture as usize], s.x + shift, s.y + shift, color, params);
        }
    }
}
