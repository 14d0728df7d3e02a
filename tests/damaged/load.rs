//! Loads each kind of file through the public API, and uses it as a game would.

use spritebatch::*;
use support::{blank, ms};

pub type Load = fn(&Assets, &str, Draw<'_>) -> Result<()>;
type Draw<'a> = &'a mut dyn FnMut(&SpriteBatch) -> Result<()>;

pub fn image(assets: &Assets, name: &str, draw: Draw<'_>) -> Result<()> {
    let (texture, mut batch) = (assets.texture(name)?, SpriteBatch::new());
    batch.begin(BatchOptions::new()).draw(&texture, Vec2::ZERO);
    draw(&batch).unwrap();
    Ok(())
}

pub fn nine_slice(assets: &Assets, name: &str, draw: Draw<'_>) -> Result<()> {
    let (panel, mut batch) = (assets.nine_slice(name)?, SpriteBatch::new());
    for size in [1, 30] {
        batch.begin(BatchOptions::new()).draw(&panel, Rect::new(0, 0, size, size));
    }
    draw(&batch).unwrap();
    Ok(())
}

pub fn sheet(assets: &Assets, name: &str, draw: Draw<'_>) -> Result<()> {
    let (sheet, mut batch) = (assets.sheet(name)?, SpriteBatch::new());
    let mut sprites = batch.begin(BatchOptions::new());
    for animation in sheet.animations().iter().take(20).chain([sheet.timeline()]) {
        let mut player = AnimationPlayer::new(animation);
        for step in [ms(0), ms(70), ms(130), std::time::Duration::MAX] {
            player.update(step).take(20).for_each(drop);
            sprites.draw(&player, Vec2::ZERO);
            for placed in player.slices(Vec2::ZERO).take(20) {
                assert!(placed.bounds().size().is_finite() && placed.point().is_finite());
                // It may be too large to be a picture.
                sheet.slice_region(placed.slice().name()).ok();
            }
        }
    }
    draw(&batch).unwrap();
    Ok(())
}

pub fn font(assets: &Assets, name: &str, draw: Draw<'_>) -> Result<()> {
    const TEXT: &str = "AV A\tfi é ẫ\u{323} Waffle #0&@%\nVA 日 سلام שָׁ 😀 αβ∑ BCDEFG";
    let font = assets.font(name)?;
    // Hinting, and the choice of a picture, depend on the size.
    let font = font.with_size([9.0, 16.0, 23.0, 70.0][assets.bytes(name)?.len() % 4]);
    let text = Text::new(TEXT).wrap(90.0).align(Align::Center).outline(1.0, Color::RED);
    assert!(font.measure(&text).is_finite());
    let mut batch = SpriteBatch::new();
    batch.begin(BatchOptions::new()).draw_text(&font, text, Vec2::ZERO);
    draw(&batch).unwrap();
    Ok(())
}

pub fn effect(assets: &Assets, name: &str, draw: Draw<'_>) -> Result<()> {
    let (effect, texture) = (assets.effect(name)?, blank(2, 2));
    let effect = effect.with_texture("palette", &texture).unwrap_or(effect);
    // Its uniforms have one of these sizes, unless the damage changed it.
    for size in 0..3 {
        let mut batch = SpriteBatch::new();
        let mut sprites = batch.begin(BatchOptions::new());
        let record = |sprites: &mut Sprites<'_>| sprites.draw(&texture, Vec2::ZERO);
        match size {
            0 => sprites.with_effect(&effect, &(), record),
            1 => sprites.with_effect(&effect, &[1u32; 4], record),
            _ => sprites.with_effect(&effect, &[1u32; 32], record),
        }
        match draw(&batch) {
            Ok(()) => break,
            Err(error) => assert_eq!(error.kind(), ErrorKind::Shader, "{error}"),
        }
    }
    Ok(())
}

pub fn map(assets: &Assets, name: &str, draw: Draw<'_>) -> Result<()> {
    let mut batch = SpriteBatch::new();
    let mut sprites = batch.begin(BatchOptions::new());
    for mut map in assets.levels(name)? {
        map.layers_mut().iter_mut().for_each(|layer| layer.set_visible(true));
        for area in [Bounds::new(-8.0, -8.0, 200.0, 32.0), map.bounds()] {
            sprites.draw(&map.view(area, ms(130)), Vec2::ZERO);
            for layer in map.layers() {
                layer.colliders(area);
                layer.tile(layer.cell_at(area.center()));
            }
        }
        assert!(map.objects().all(|object| object.bounds().size().is_finite()));
    }
    draw(&batch).unwrap();
    Ok(())
}
