//! Part of a map as a picture.

use spritebatch::*;
use std::time::Duration;

pub fn draw(gpu: &Gpu, map: &Map, view: Option<Bounds>, time: Duration) -> GameResult<Image> {
    let view = view.unwrap_or(map.bounds());
    let size = view.size().round().as_uvec2();
    let target = RenderTarget::new(gpu, size.x, size.y)
        .map_err(|error| format!("{error}. Choose a part of the map with --view X,Y,W,H"))?;
    let camera = Affine2::from_translation(-view.min);
    let mut batch = SpriteBatch::new();
    let mut sprites =
        batch.begin(BatchOptions::new().sampler(Sampler::POINT_CLAMP).transform(camera));
    sprites.draw(&map.view(view, time).parallax(false), Vec2::ZERO);
    // As the editors' own exports have it.
    let clear = if map.level().is_some() { map.background() } else { Color::TRANSPARENT };
    Renderer::new(gpu).draw([&batch], &target, Some(clear))?;
    Ok(target.read().wait()?)
}
