//! Frames that keep making and dropping every kind of resource.

use crate::POINT;
use spritebatch::*;
use std::collections::VecDeque;

/// How many of each kind are alive at once.
const KEPT: usize = 4;

/// The caller loads TrueType, since this crate must not switch that feature on.
pub type LoadFont = dyn Fn(&Gpu) -> Result<Font>;

pub struct Churn {
    gpu: Gpu,
    ttf: Box<LoadFont>,
    period: u64,
    frame: u64,
    /// How many resources it has made.
    pub made: u64,
    renderer: Renderer,
    batch: SpriteBatch,
    screen: RenderTarget,
    textures: VecDeque<Texture>,
    targets: VecDeque<RenderTarget>,
    regions: VecDeque<Region>,
    retained: VecDeque<Retained>,
    fonts: VecDeque<Font>,
    effects: VecDeque<Effect>,
}

impl Churn {
    /// Effects and whole fonts are slow to make, so they come once in `period` frames, which is a
    /// multiple of 10. At the end of each period, resources of the same sizes are alive.
    pub fn new(gpu: &Gpu, ttf: Box<LoadFont>, period: u64) -> Result<Self> {
        Ok(Self {
            gpu: gpu.clone(),
            ttf,
            period,
            frame: 0,
            made: 0,
            renderer: Renderer::new(gpu),
            batch: SpriteBatch::new(),
            screen: RenderTarget::new(gpu, 128, 128)?,
            textures: VecDeque::new(),
            targets: VecDeque::new(),
            regions: VecDeque::new(),
            retained: VecDeque::new(),
            fonts: VecDeque::new(),
            effects: VecDeque::new(),
        })
    }

    pub fn run(&mut self, frames: u64) -> Result<()> {
        for _ in 0..frames {
            self.make_pictures()?;
            self.make_fonts_and_effects()?;
            self.draw()?;
            // As vsync would, so that frames do not queue up.
            super::usage::settle(&self.gpu);
            self.frame += 1;
        }
        Ok(())
    }

    fn make_pictures(&mut self) -> Result<()> {
        let (gpu, made, turn) = (&self.gpu, &mut self.made, (self.frame % 10) as u32);
        let image = Image::new(8 + turn * 4, 16, Color::rgb(self.frame as u8, 200, 90))?;
        let texture = Texture::from_image(gpu, &image, TextureOptions::new().mipmaps(turn == 3))?;
        if turn.is_multiple_of(2) {
            let options =
                RenderTargetOptions::new().depth_stencil(turn == 4).multisample(turn == 6);
            let target = RenderTarget::with_options(gpu, 32 + turn, 32, options)?;
            self.batch.clear();
            self.batch.begin(POINT).draw(&texture, Vec2::ZERO);
            self.renderer.draw([&self.batch], &target, Some(Color::NAVY))?;
            // Or it would be a race whether the next draw can use the same upload memory.
            super::usage::settle(gpu);
            keep(&mut self.targets, target, made);
        }
        if turn.is_multiple_of(5) {
            let mut atlas = Atlas::with_options(gpu, AtlasOptions::new().page_size(128));
            atlas.add(&image)?;
            let region = atlas.add_region(&Region::from(&texture))?;
            let retained = Retained::new(gpu, SortMode::Texture, |sprites| {
                (0..50).for_each(|place| sprites.draw(&region, spot(place)));
                sprites.draw(&texture, Vec2::ZERO);
            })?;
            keep(&mut self.regions, region, made);
            keep(&mut self.retained, retained, made);
        }
        keep(&mut self.textures, texture, made);
        Ok(())
    }

    fn make_fonts_and_effects(&mut self) -> Result<()> {
        let (gpu, made, texture) = (&self.gpu, &mut self.made, &self.textures[0]);
        match self.frame % self.period {
            0 => {
                // No two are alike, so that no cache can stand in for freeing.
                let source = format!(
                    "var paper: texture_2d<f32>;
                    fn effect(input: EffectInput) -> vec4f {{
                        return input.color * textureLoad(paper, vec2u(0u), 0) / 1{:09}.0;
                    }}",
                    self.frame
                );
                let effect = Effect::new(gpu, &source)?.with_texture("paper", texture)?;
                self.effects.clear();
                keep(&mut self.effects, effect, made);
            }
            1 => keep(&mut self.fonts, Font::builtin(gpu)?, made),
            2 => keep(&mut self.fonts, (self.ttf)(gpu)?, made),
            turn if turn % 10 == 5 => {
                let effect = self.effects[0].with_texture("paper", texture)?;
                keep(&mut self.effects, effect, made);
            }
            _ => {}
        }
        Ok(())
    }

    fn draw(&mut self) -> Result<()> {
        self.batch.clear();
        let mut sprites = self.batch.begin(POINT.sort(SortMode::BackToFront));
        let textures = self.textures.iter().chain(self.targets.iter().map(|target| &**target));
        for (place, texture) in (0..100).zip(textures.cycle()) {
            sprites.draw(texture, spot(place).depth((place % 7) as f32));
        }
        self.regions.iter().for_each(|region| sprites.draw(region, spot(3)));
        self.retained.iter().for_each(|retained| sprites.draw_retained(retained));
        let size = 10.0 + (self.frame % 10) as f32;
        for font in &self.fonts {
            sprites.draw_text(&font.with_size(size), format!("{:06}", self.frame % self.period), Vec2::ZERO);
        }
        for effect in &self.effects {
            sprites.with_effect(effect, &(), |sprites| sprites.draw(&self.textures[0], spot(9)));
        }
        self.renderer.draw([&self.batch], &self.screen, Some(Color::BLACK)).map(drop)
    }
}

fn keep<T>(kept: &mut VecDeque<T>, new: T, made: &mut u64) {
    if kept.len() == KEPT {
        kept.pop_front();
    }
    kept.push_back(new);
    *made += 1;
}

/// Small, so that a software rasteriser has little to fill.
fn spot(place: u32) -> Sprite {
    Sprite::at(uvec2(place % 10, place / 10).as_vec2() * 12.0).size(Vec2::splat(4.0))
}
