//! The pictures and the effects.

use spritebatch::{glam::vec3, *};
use std::time::Duration;

const WIND: &str = "
    var<uniform> seconds: f32;
    fn displace(vertex: EffectVertex) -> vec2f {
        let height = 1.0 - vertex.local.y;
        return vec2f(sin(2.0 * seconds + vertex.position.x * 0.04) * 6.0 * height * height, 0.0);
    }";
const GHOST: &str = "
    fn effect(input: EffectInput) -> vec4f {
        return vec4f(0.5, 0.9, 1.0, 0.6) * max(input.color.g, input.color.a * 0.4) * (1.4 - input.local.y);
    }";

pub struct Art {
    pub idle: Animation,
    pub run: Animation,
    pub shamble: Animation,
    pub turf: Texture,
    pub stripes: Texture,
    pub ripples: Texture,
    pub boulder: Texture,
    pub boulder_normals: Texture,
    pub glow: Texture,
    pub key: Texture,
    pub font: Font,
    pub wind: Effect,
    pub ghost: Effect,
    pub lights: Lights,
    pub bloom: Bloom,
}

impl Art {
    pub fn load(gpu: &Gpu) -> Result<Self> {
        let assets = Assets::new(gpu, concat!(env!("CARGO_MANIFEST_DIR"), "/assets"))?;
        let paint = |side, color: &dyn Fn(Vec2) -> Color| {
            let image = Image::from_fn(side, side, |x, y| color(uvec2(x, y).as_vec2()))?;
            Texture::from_image(gpu, &image, TextureOptions::new())
        };
        let speckle = |at: Vec2| ((at.dot(vec2(12.9, 78.2))).sin() * 437.5).fract().abs();
        let dome = |at: Vec2, color: &dyn Fn(Vec2) -> Color| {
            let slope = (at - 15.5) / 16.0;
            if slope.length() < 0.97 { color(slope) } else { Color::TRANSPARENT }
        };
        let normal = |slope: Vec2| {
            let normal = vec3(slope.x, -slope.y, (1.0 - slope.length_squared()).sqrt()) * 0.5 + 0.5;
            Color::from_f32(normal.x, normal.y, normal.z, 1.0)
        };
        let (mut lights, mut bloom) = (Lights::new(gpu)?, Bloom::new(gpu)?);
        (lights.ambient, bloom.threshold, bloom.radius) = (Color::rgb(104, 112, 160), 0.85, 4.0);
        let hero = assets.sheet("hero.json")?;
        Ok(Self {
            idle: hero.animation("idle")?.clone(),
            run: hero.animation("run")?.clone(),
            shamble: Animation::strip(assets.texture("zombie")?, Duration::from_millis(80), true)?,
            turf: paint(32, &|at| {
                Color::rgb(52, 96, 52).lerp(Color::rgb(66, 112, 56), speckle(at).powi(4))
            })?,
            stripes: paint(8, &|at| {
                if (at.x + at.y) % 8.0 < 5.0 { Color::FIREBRICK } else { Color::GOLDENROD }
            })?,
            ripples: paint(64, &|at| {
                Color::STEEL_BLUE.lerp(Color::POWDER_BLUE, (at.y * 0.785 + at.x.sin()).sin() - 0.4)
            })?,
            boulder: paint(32, &|at| {
                dome(at, &|_| Color::GRAY.lerp(Color::DARK_GRAY, speckle(at)))
            })?,
            boulder_normals: paint(32, &|at| dome(at, &normal))?,
            glow: assets.texture("glow")?,
            key: paint(10, &|at| {
                if at.y == 6.0 && (2.0..8.0).contains(&at.x) { Color::BLACK } else { Color::SILVER }
            })?,
            font: Font::builtin(gpu)?,
            wind: Effect::new(gpu, WIND)?,
            ghost: Effect::new(gpu, GHOST)?,
            lights,
            bloom,
        })
    }
}
