//! A sheet's frames as pictures, and its contents as JSON.

use serde_json::{Value, json};
use spritebatch::{
    Animation, BatchOptions, Blend, Color, GameResult, Gpu, Image, RenderTarget, Renderer, Sampler,
    Sheet, SheetFrame, Sprite, SpriteBatch, Vec2,
};
use std::path::Path;

pub fn json(sheet: &Sheet) -> Value {
    let frame = |frame: &SheetFrame| {
        let ms = frame.duration().as_nanos() as f64 / 1e6;
        let ms = if ms.fract() == 0.0 { json!(ms as u64) } else { json!(ms) };
        json!({ "name": frame.name(), "duration_ms": ms })
    };
    let clip = |clip: &Animation| json!({ "name": clip.name(), "cycle": clip.cycle_frames().map(SheetFrame::index).collect::<Value>() });
    json!({
        "frames": sheet.frames().iter().map(frame).collect::<Value>(),
        "clips": sheet.animations().iter().map(clip).collect::<Value>(),
    })
}

/// The sheet's pages must hold straight alpha, which an opaque blend copies as it is.
pub fn frames(gpu: &Gpu, sheet: &Sheet, folder: &Path) -> GameResult {
    std::fs::create_dir_all(folder)
        .map_err(|error| format!("{}: cannot make this folder: {error}", folder.display()))?;
    let options = BatchOptions::new().blend(Blend::OPAQUE).sampler(Sampler::POINT_CLAMP);
    let (mut renderer, mut batch) = (Renderer::new(gpu), SpriteBatch::new());
    for frame in sheet.frames() {
        let region = frame.region();
        let target = RenderTarget::new(gpu, region.width(), region.height())
            .map_err(|error| format!("frame {} ({:?}): {error}", frame.index(), frame.name()))?;
        batch.clear();
        batch.begin(options).draw(region, Sprite::at(Vec2::ZERO).origin(Vec2::ZERO));
        renderer.draw([&batch], &target, Some(Color::TRANSPARENT))?;
        let straight = target.read().wait()?.into_rgba();
        Image::from_rgba(region.width(), region.height(), straight)?
            .save(folder.join(format!("{}.png", frame.index())))?;
    }
    Ok(())
}
