//! Draws a conformance scene: `cargo run --release --example replay -- SCENE.json OUT.png`.
//!
//! `textures/` and `fonts/` lie beside the scene's folder.

use spritebatch::{Assets, Gpu, Renderer};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use support::replay;

fn main() -> ExitCode {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [scene, picture] = &arguments[..] else {
        eprintln!("usage: replay SCENE.json OUT.png");
        return ExitCode::from(2);
    };
    match replay(scene, picture) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{}: {error}", scene.display());
            ExitCode::FAILURE
        }
    }
}

fn replay(scene: &Path, picture: &Path) -> replay::Result<()> {
    let json = std::fs::read(scene)?;
    let gpu = Gpu::headless()?;
    let assets = Assets::new(&gpu, std::path::absolute(scene)?.with_file_name(".."))?;
    let drawn = replay::draw(&mut Renderer::new(&gpu), &assets, &json)?.read().wait()?;
    Ok(replay::raw(drawn)?.save(picture)?)
}
