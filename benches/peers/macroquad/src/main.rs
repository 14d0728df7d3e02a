//! The scenes drawn by macroquad, in its fastest ways. `PEER_ATLAS` turns its atlas on.

mod game;
mod meshes;
mod sprites;

use bench_scene::game::{FRAMES, Game};
use bench_scene::scene::{self, HEIGHT, Scene, WIDTH};
use bench_scene::stopwatch::{self, Stopwatch, Times, WARM_UP};
use macroquad::miniquad::{self, gl};
use macroquad::prelude::*;

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let atlas = std::env::var_os("PEER_ATLAS").is_some();
    let name = if atlas { "macroquad-atlas" } else { "macroquad" };
    if arguments.first().is_some_and(|word| word == "game") {
        let game = Game::parse(&arguments[1..]).unwrap();
        open(if atlas { 1000 } else { 16 }, async move {
            let (driver, times) = run(FRAMES, game::load(game, atlas)).await;
            println!("{}", stopwatch::report(name, &driver, None, times, None, ""));
        });
    } else if arguments.first().is_some_and(|word| word == "meshes") {
        let is_placed = bench_scene::meshes::is_placed(&arguments[1..]).unwrap();
        open(16000, async move {
            let (driver, times) = run(bench_scene::meshes::FRAMES, meshes::load(is_placed)).await;
            println!("{}", stopwatch::report(name, &driver, None, times, None, ""));
        });
    } else {
        let a = Scene::parse(&arguments).unwrap();
        open(if a.textures == 1 || atlas { 16000 } else { 16 }, async move {
            let (driver, times) = run(a.frames, sprites::load(a, atlas)).await;
            println!("{}", stopwatch::report(name, &driver, Some(&a), times, None, ""));
        });
    }
}

/// Every draw call owns buffers for `quads`: many suit one long batch (16-bit indices are the
/// ceiling), and few suit a draw call for each sprite.
fn open(quads: usize, program: impl Future<Output = ()> + 'static) {
    let quads = std::env::var("PEER_QUADS").map_or(quads, |q| q.parse().unwrap());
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
    macroquad::Window::from_config(conf, program);
}

fn build_atlas(wanted: bool) {
    if wanted {
        build_textures_atlas();
        set_default_filter_mode(FilterMode::Linear); // the atlas starts out as nearest
    }
}

fn start_frame(target: &RenderTarget, left: f32) {
    let view = Camera2D::from_display_rect(Rect::new(left, 0.0, WIDTH as f32, HEIGHT as f32));
    set_camera(&Camera2D { render_target: Some(target.clone()), ..view });
    clear_background(BLACK);
}

/// Returns the driver's name and the times.
async fn run(frames: usize, mut draw: impl FnMut(usize, &RenderTarget)) -> (String, Times) {
    let (target, mut watch) = (render_target(WIDTH, HEIGHT), Stopwatch::start());
    for frame in 0..WARM_UP + frames {
        draw(frame, &target);
        set_default_camera();
        next_frame().await;
        // SAFETY: the context is current on this thread. Nothing else waits for the frame.
        watch.lap(|| unsafe { gl::glFinish() });
    }
    if let Ok(path) = std::env::var("SHOT") {
        let bytes = target.texture.get_texture_data().bytes;
        let rows: Vec<&[u8]> = bytes.chunks(WIDTH as usize * 4).rev().collect();
        scene::save_png(&path, &rows.concat()).unwrap();
    }
    // SAFETY: a current context gives a static C string for GL_RENDERER.
    let renderer = unsafe { std::ffi::CStr::from_ptr(gl::glGetString(0x1F01).cast()) };
    (format!("GL {}", renderer.to_string_lossy()), watch.times())
}
