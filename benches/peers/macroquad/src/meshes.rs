//! The crowd of meshes. A model matrix would take a draw call for each, so they are placed by hand.

use bench_scene::meshes;
use bench_scene::scene::{self, Item, TEXTURE_SIDE};
use macroquad::prelude::*;

pub fn load(is_placed: bool) -> impl FnMut(usize, &RenderTarget) {
    let (side, places) = (TEXTURE_SIDE as u16, meshes::places());
    let texture = Texture2D::from_rgba8(side, side, &scene::texture(0));
    let mesh = |(number, place): (usize, &Item)| {
        let vertex =
            |[x, y, u, v]: [f32; 4]| Vertex::new(place.x + x, place.y + y, 0.0, u, v, WHITE);
        let (vertices, indices) =
            (meshes::vertices(number).map(vertex).collect(), meshes::indices().collect());
        let own: Vec<_> = meshes::vertices(number).map(|[x, y, ..]| vec2(x, y)).collect();
        (Mesh { vertices, indices, texture: Some(texture.clone()) }, own)
    };
    let mut crowd: Vec<_> = places.iter().enumerate().map(mesh).collect();
    move |frame, target| {
        crate::start_frame(target, 0.0);
        for ((mesh, own), place) in crowd.iter_mut().zip(&places) {
            if is_placed {
                let (centre, turn) =
                    (vec2(place.x, place.y) + scene::shift(frame), Vec2::from_angle(place.angle));
                for (vertex, &own) in mesh.vertices.iter_mut().zip(&*own) {
                    vertex.position = (centre + turn.rotate(own)).extend(0.0);
                }
            }
            draw_mesh(mesh);
        }
    }
}
