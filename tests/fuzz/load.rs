//! Loads each kind of file through the public API, and uses it as a game would.

use spritebatch::*;
use support::gpu;
use support::{blank, ms};

/// Drawing takes far longer than loading, so it is done for many files at once.
const FILES_PER_DRAW: usize = 64;
/// The driver takes a tenth of a second to compile an effect, so only some are drawn.
const EFFECTS_PER_DRAW: usize = 16;

pub struct Context {
    assets: Assets,
    batch: SpriteBatch,
    renderer: Renderer,
    target: RenderTarget,
    loads: usize,
    held: isize,
}

impl Context {
    pub fn new(assets: Assets) -> Self {
        let (batch, renderer) = (SpriteBatch::new(), Renderer::new(&gpu()));
        let target = RenderTarget::new(&gpu(), 16, 16).unwrap();
        Self { assets, batch, renderer, target, loads: 0, held: 0 }
    }

    /// Frees what was loaded, once that may be much.
    pub fn tidy(&mut self, peak: isize, panicked: bool) {
        self.held += peak;
        if panicked {
            self.batch = SpriteBatch::new();
        }
        if self.held > 64 << 20 {
            self.held = 0;
            self.assets.unload();
            self.draw().unwrap();
        }
    }

    fn draw(&mut self) -> Result<()> {
        let batch = std::mem::take(&mut self.batch);
        self.renderer.draw([&batch], &self.target, None)?;
        self.target.read().wait().map(drop)
    }

    fn loaded(&mut self, pixels: u64) -> Result<u64> {
        self.loads += 1;
        if self.loads.is_multiple_of(FILES_PER_DRAW) {
            self.draw().unwrap();
        }
        Ok(pixels)
    }
}

fn area(size: Vec2) -> u64 {
    size.x as u64 * size.y as u64
}

pub fn image(context: &mut Context, name: &str) -> Result<u64> {
    let texture = context.assets.texture(name)?;
    context.batch.begin(BatchOptions::new()).draw(&texture, Vec2::ZERO);
    context.loaded(area(texture.size()))
}

pub fn sheet(context: &mut Context, name: &str) -> Result<u64> {
    let sheet = context.assets.sheet(name)?;
    let mut sprites = context.batch.begin(BatchOptions::new());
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
    let pages = sheet.frames().iter().map(|frame| area(frame.region().texture().size()));
    context.loaded(pages.max().unwrap_or(0))
}

pub fn font(context: &mut Context, name: &str) -> Result<u64> {
    const TEXT: &str = "AV A\tfi é ẫ\u{323} Waffle #0&@%\nVA 日 سلام שָׁ 😀 αβ∑ BCDEFG";
    let font = context.assets.font(name)?;
    // Hinting, and the choice of a picture, depend on the size.
    let font = font.with_size([9.0, 16.0, 23.0, 70.0][context.assets.bytes(name)?.len() % 4]);
    let text = Text::new(TEXT).wrap(90.0).align(Align::Center);
    assert!(font.measure(&text).is_finite());
    context.batch.begin(BatchOptions::new()).draw_text(&font, text, Vec2::ZERO);
    context.loaded(0)
}

pub fn effect(context: &mut Context, name: &str) -> Result<u64> {
    let mut effect = context.assets.effect(name)?;
    context.loads += 1;
    if context.loads % EFFECTS_PER_DRAW == 1 {
        let texture = blank(2, 2);
        effect = effect.with_texture("palette", &texture).unwrap_or(effect);
        // Its uniforms have one of these sizes, unless a mutation changed it.
        for size in 0..3 {
            let mut sprites = context.batch.begin(BatchOptions::new());
            let draw = |sprites: &mut Sprites<'_>| sprites.draw(&texture, Vec2::ZERO);
            match size {
                0 => sprites.with_effect(&effect, &(), draw),
                1 => sprites.with_effect(&effect, &[1u32; 4], draw),
                _ => sprites.with_effect(&effect, &[1u32; 32], draw),
            }
            match context.draw() {
                Ok(()) => break,
                Err(error) => assert_eq!(error.kind(), ErrorKind::Shader, "{error}"),
            }
        }
    }
    Ok(0)
}
