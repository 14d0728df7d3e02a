//! Names the adapter, and judges each scene of the folders given:
//! `cargo run --release --example conformance -- tests/conformance`.

use spritebatch::{Assets, Gpu, Renderer, wgpu};
use std::path::Path;
use std::process::ExitCode;
use support::conformance::{self, Verdict};
use support::replay::{self, Result};

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<()> {
    let gpu = Gpu::headless()?;
    let info = gpu.device().adapter_info();
    let software = if info.device_type == wgpu::DeviceType::Cpu { "yes" } else { "no" };
    println!("- Adapter: {} ({:?})", info.name, info.device_type);
    println!("- Backend: {:?}", info.backend);
    println!("- Driver: {}", format!("{} {}", info.driver, info.driver_info).trim());
    println!("- Software rasteriser: {software}");
    let mut failures = 0;
    for folder in std::env::args_os().skip(1) {
        let folder = Path::new(&folder);
        failures += table(&gpu, folder).map_err(|error| format!("{folder:?}: {error}"))?;
    }
    if failures == 0 { Ok(()) } else { Err(format!("Scenes that failed: {failures}").into()) }
}

/// Prints a row for each scene, and counts those that fail.
fn table(gpu: &Gpu, folder: &Path) -> Result<usize> {
    let (assets, mut renderer) = (Assets::new(gpu, folder)?, Renderer::new(gpu));
    let mut judge = |scene: &Path| -> Result<Verdict> {
        let target = replay::draw(&mut renderer, &assets, &std::fs::read(scene)?)?;
        conformance::judge(scene, &target.read().wait()?)
    };
    let (scenes, mut passes) = (conformance::scenes(folder)?, 0);
    println!("\n| Scene | Result | Differing pixels | Past the tolerance | Allowed |");
    println!("|---|---|--:|--:|--:|");
    for scene in &scenes {
        let name = scene.file_stem().unwrap_or_default().display();
        match judge(scene) {
            Ok(verdict @ Verdict { differing, outliers, allowed }) => {
                passes += usize::from(verdict.passes());
                let result = if verdict.passes() { "pass" } else { "FAIL" };
                println!("| {name} | {result} | {differing} | {outliers} | {allowed} |");
            }
            Err(error) => println!("| {name} | FAIL: {error} | | | |"),
        }
    }
    println!("\n{passes} of {} scenes pass.", scenes.len());
    Ok(scenes.len() - passes)
}
