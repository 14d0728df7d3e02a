//! One frame far larger than the rest.

use spritebatch::*;

pub struct Spike {
    gpu: Gpu,
    renderer: Renderer,
    batch: SpriteBatch,
    target: RenderTarget,
    dot: Texture,
}

impl Spike {
    pub const USUAL: u32 = 1000;

    pub fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self {
            gpu: gpu.clone(),
            renderer: Renderer::new(gpu),
            batch: SpriteBatch::new(),
            target: RenderTarget::new(gpu, 256, 256)?,
            dot: Texture::from_rgba(gpu, 1, 1, &[255; 4])?,
        })
    }

    pub fn frame(&mut self, count: u32) -> Result<()> {
        self.batch.clear();
        record(&mut self.batch.begin(SORTED), &self.dot, count);
        self.renderer.draw([&self.batch], &self.target, Some(Color::BLACK))?;
        super::usage::settle(&self.gpu);
        Ok(())
    }

    pub fn give_back(&mut self) {
        self.batch = SpriteBatch::new();
        self.renderer.release_memory();
    }
}

/// So that the sort's memory counts too.
pub const SORTED: BatchOptions = BatchOptions::new().sort(SortMode::BackToFront);

pub fn record(sprites: &mut Sprites<'_>, dot: &Texture, count: u32) {
    for number in 0..count {
        // On the target, so that none is culled, but between the pixels' centres.
        let position = uvec2(number % 8, number / 8 % 8).as_vec2();
        sprites.draw(dot, Sprite::at(position).scale(0.25).depth((number % 9) as f32));
    }
}
