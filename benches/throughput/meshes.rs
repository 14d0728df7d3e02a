//! The crowd of meshes.

use crate::Result;
use crate::work::Work;
use bench_scene::{meshes, scene};
use spritebatch::*;

pub fn work(gpu: &Gpu, is_placed: bool) -> Result<Work> {
    let side = scene::TEXTURE_SIDE;
    let (texture, places) =
        (Texture::from_rgba(gpu, side, side, &scene::texture(0))?, meshes::places());
    let mesh = |(number, place): (usize, &scene::Item)| {
        let corner = if is_placed { Vec2::ZERO } else { vec2(place.x, place.y) };
        let vertex = |[x, y, u, v]: [f32; 4]| Vertex::new(corner + vec2(x, y), vec2(u, v));
        let mut mesh = Mesh::textured(&texture);
        mesh.extend(meshes::vertices(number).map(vertex), meshes::indices().map(u32::from));
        mesh
    };
    let crowd: Vec<_> = places.iter().enumerate().map(mesh).collect();
    Ok(Box::new(move |frame, [batch, _]| {
        let mut sprites = batch.begin(BatchOptions::new());
        for (mesh, place) in crowd.iter().zip(&places) {
            let placed =
                Sprite::at(vec2(place.x, place.y) + scene::shift(frame)).rotation(place.angle);
            sprites.draw(mesh, if is_placed { placed } else { Vec2::ZERO.into() });
        }
    }))
}
