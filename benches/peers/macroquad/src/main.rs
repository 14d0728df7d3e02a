//! The scene drawn by macroquad, in its fastest ways. `PEER_ATLAS` turns its atlas on.

use bench_scene::scene::{self, HEIGHT, Item, Scene, TEXTURE_SIDE, WIDTH};
use bench_scene::stopwatch::{self, Stopwatch, WARM_UP};
use macroquad::miniquad::{self, gl};
use macroquad::prelude::*;

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let a = Scene::parse(&arguments).unwrap();
    let atlas = std::env::var_os("PEER_ATLAS").is_some();
    // Every draw call owns buffers of the full capacity: large suits one long batch (16-bit
    // indices are the ceiling), small suits a draw call per sprite.
    let best = if a.textures == 1 || atlas { 16000 } else { 16 };
    let quads = std::env::var("PEER_QUADS").map_or(best, |q| q.parse().unwrap());
    let conf = macroquad::conf::Conf {
        miniquad_conf: miniquad::conf::Conf {
            window_width: 64,
            window_height: 64,
            sample_count: 1,
            platform: miniquad::conf::Platform { swap_interval: Some(0), ..Default::default() },
            ..Default::default()
        },
        draw_call_vertex_capacity: quads * 4 + 1,
        draw_call_index_capacity: quads * 6 + 1,
        ..Default::default()
    };
    macroquad::Window::from_config(conf, run(a, atlas));
}

async fn run(a: Scene, atlas: bool) {
    let items = a.items();
    let textures: Vec<Texture2D> = (0..a.textures)
        .map(|t| {
            Texture2D::from_rgba8(TEXTURE_SIDE as u16, TEXTURE_SIDE as u16, &scene::texture(t))
        })
        .collect();
    if atlas {
        build_textures_atlas();
        set_default_filter_mode(FilterMode::Linear); // the atlas starts out as nearest
    }
    let target = render_target(WIDTH, HEIGHT);
    let mut camera = Camera2D::from_display_rect(Rect::new(0., 0., WIDTH as f32, HEIGHT as f32));
    camera.render_target = Some(target.clone());

    let mut sorted: Vec<Item> = Vec::new();
    let mut watch = Stopwatch::start();
    for frame in 0..WARM_UP + a.frames {
        set_camera(&camera);
        clear_background(BLACK);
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
        set_default_camera();
        next_frame().await;
        // SAFETY: the context is current on this thread. Nothing else waits for the frame.
        unsafe { gl::glFinish() };
        watch.lap();
    }

    // SAFETY: a current context gives a static C string for GL_RENDERER.
    let renderer = unsafe { std::ffi::CStr::from_ptr(gl::glGetString(0x1F01).cast()) };
    let name = if atlas { "macroquad-atlas" } else { "macroquad" };
    let driver = format!("GL {}", renderer.to_string_lossy());
    println!("{}", stopwatch::report(name, &driver, &a, watch.times(), None, ""));
    if let Ok(path) = std::env::var("SHOT") {
        let bytes = target.texture.get_texture_data().bytes;
        let rows: Vec<&[u8]> = bytes.chunks(WIDTH as usize * 4).rev().collect();
        scene::save_png(&path, &rows.concat()).unwrap();
    }
}
