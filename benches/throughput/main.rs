//! How fast sprites are drawn. `docs/performance.md` has the method and the figures.

mod compare;
mod game;
mod measure;
mod meshes;
mod pairs;
mod table;
mod work;

use bench_scene::game::{FRAMES, Game};
use bench_scene::{scene, stopwatch};
use clap::Parser;
use measure::Bench;
use std::path::PathBuf;
use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// With no arguments, prints every case as a table. With a scene, prints one line of JSON.
#[derive(Parser)]
struct Arguments {
    /// N TEXTURES deferred|back_to_front ROTATE SIZE FRAMES, or: game ACTORS STRIPS SCREENS, or:
    /// meshes placed|still
    scene: Vec<String>,
    /// Packs the textures in an atlas.
    #[arg(long, requires = "scene")]
    atlas: bool,
    /// Records the sprites once, and moves the camera instead.
    #[arg(long, requires = "scene")]
    retained: bool,
    /// Picks each sprite's texture at random in every frame.
    #[arg(long, requires = "scene")]
    shuffled: bool,
    /// Saves the last frame.
    #[arg(long, value_name = "FILE.png", requires = "scene")]
    screenshot: Option<PathBuf>,
    /// Runs only the cases with this in their names.
    #[arg(long, value_name = "WORDS", default_value = "", conflicts_with = "scene")]
    only: String,
    /// Runs beside the programs that scripts/compare built in this folder.
    #[arg(long, value_name = "FOLDER", conflicts_with = "scene")]
    peers: Option<PathBuf>,
    /// Shared machines are noisy, so each program's best run of this many counts.
    #[arg(long, default_value = "5", requires = "peers")]
    rounds: std::num::NonZeroUsize,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> ExitCode {
    run(Arguments::parse()).map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(arguments: Arguments) -> Result<()> {
    let Arguments { scene, atlas, retained, shuffled, screenshot, only, peers, .. } = arguments;
    if let Some(folder) = peers {
        println!("Adapter: {}.\n", Bench::new()?.describe());
        return compare::run(&folder, arguments.rounds.get());
    }
    if scene.is_empty() {
        return table::print(&Bench::new()?, &only);
    }
    let (bench, way) = (Bench::new()?, work::Way { atlas, retained, shuffled, two_threads: false });
    let (scene, figures) = if scene[0] == "game" {
        (None, bench.measure(game::work(&bench.gpu, Game::parse(&scene[1..])?)?, FRAMES)?)
    } else if scene[0] == "meshes" {
        let work = meshes::work(&bench.gpu, bench_scene::meshes::is_placed(&scene[1..])?)?;
        (None, bench.measure(work, bench_scene::meshes::FRAMES)?)
    } else {
        let scene = scene::Scene::parse(&scene)?;
        (Some(scene), bench.measure(work::the_scene(&bench.gpu, scene, way)?, scene.frames)?)
    };
    let (driver, stats) = (bench.gpu.device().adapter_info().name, figures.stats);
    let gpu_ms = stopwatch::milliseconds(figures.gpu_ms);
    let more = format!(",\"gpu_ms\":{gpu_ms},\"bytes_uploaded\":{}", stats.bytes_uploaded());
    println!(
        "{}",
        stopwatch::report(
            "spritebatch",
            &driver,
            scene.as_ref(),
            figures.times,
            Some(stats.draw_calls()),
            &more
        )
    );
    if let Some(path) = screenshot {
        let saved = scene::save_png(&path, bench.target.read().wait()?.as_rgba());
        saved.map_err(|error| format!("{}: {error}", path.display()))?;
    }
    Ok(())
}
