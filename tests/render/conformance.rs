//! Every scene against the picture that FNA or LÖVE drew for it.

use spritebatch::{Assets, Gpu, Image, Renderer, wgpu};
use std::path::{Path, PathBuf};
use support::*;

fn scenes() -> Vec<PathBuf> {
    let scenes = conformance::scenes(&root("tests/conformance")).unwrap();
    assert_eq!(scenes.len(), 105);
    scenes
}

/// Says how a picture misses its scene's tolerance, if it does, and then keeps it to look at.
fn miss(scene: &Path, picture: &Image) -> Option<String> {
    let name = scene.with_extension("png").file_name()?.to_str()?.to_owned();
    let verdict @ conformance::Verdict { outliers, allowed, .. } =
        conformance::judge(scene, picture).unwrap();
    (!verdict.passes()).then(|| {
        let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        replay::raw(picture.clone()).unwrap().save(&kept).unwrap();
        format!("{}: {outliers} outliers, {allowed} allowed", kept.display())
    })
}

fn all_scenes_pass(gpu: &Gpu) {
    let assets = Assets::new(gpu, root("tests/conformance")).unwrap();
    let mut renderer = Renderer::new(gpu);
    let misses: Vec<_> = (scenes().iter())
        .filter_map(|scene| {
            let target =
                replay::draw(&mut renderer, &assets, &std::fs::read(scene).unwrap()).unwrap();
            miss(scene, &target.read().wait().unwrap())
        })
        .collect();
    assert!(misses.is_empty(), "on {gpu:?}: {misses:#?}");
}

#[test]
fn on_the_usual_backend() {
    all_scenes_pass(&gpu_with(None, wgpu::Limits::default()));
}

#[test]
#[cfg(target_os = "linux")]
fn on_opengl_with_the_limits_of_webgl2() {
    let limits = wgpu::Limits::downlevel_webgl2_defaults();
    all_scenes_pass(&gpu_with(Some(wgpu::Backends::GL), limits));
}

#[test]
fn through_the_replay_program() {
    let (folder, scene) = (Folder::new(), root("tests/conformance/scenes/text_sorted.json"));
    let picture = folder.path("out.png");
    let mut replay = crate::examples::example("replay");
    assert!(replay.args([&scene, &picture]).status().unwrap().success());
    assert_eq!(miss(&scene, &Image::load(&picture).unwrap()), None);
}
