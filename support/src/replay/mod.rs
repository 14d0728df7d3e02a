//! Draws a conformance scene.

mod format;
mod options;

use format::{Draw, Scene};
use options::{batch_options, choose, rect};
use spritebatch::*;
use std::collections::BTreeMap;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The most copies of one grid: half a gigabyte of sprites.
const MAX_GRID: u32 = 10_000_000;

/// Draws the scene in `json`, whose `textures/` and `fonts/` are in `assets`.
pub fn draw(renderer: &mut Renderer, assets: &Assets, json: &[u8]) -> Result<RenderTarget> {
    let scene: Scene = parse(json)?;
    let (gpu, [width, height]) = (assets.gpu(), scene.size);
    let options = RenderTargetOptions::new().depth_stencil(scene.depth_buffer);
    let output = RenderTarget::with_options(gpu, width, height, options)?;

    let mut inputs = Inputs { textures: BTreeMap::new(), font: None };
    for (name, texture) in &scene.textures {
        let alpha = if texture.premultiply { Alpha::Premultiply } else { Alpha::KeepStraight };
        let file = format!("textures/{}", texture.file);
        inputs
            .textures
            .insert(name, assets.texture_with(&file, TextureOptions::new().alpha(alpha))?);
    }
    let mut targets = BTreeMap::new();
    for (name, &[width, height]) in &scene.targets {
        let target = RenderTarget::new(gpu, width, height)?;
        inputs.textures.insert(name, Texture::clone(&target));
        targets.insert(name, target);
    }
    if let Some(name) = &scene.font {
        let file = format!("fonts/{name}.json");
        inputs.font =
            Some(inputs.load_font(assets, &file).map_err(|error| format!("{file}: {error}"))?);
    }

    let mut batch = SpriteBatch::new();
    for pass in &scene.passes {
        batch.clear();
        for begin in &pass.batches {
            let mut sprites = batch.begin(batch_options(begin)?);
            begin.draws.iter().try_for_each(|draw| inputs.record(&mut sprites, draw))?;
        }
        let target = match &pass.target {
            Some(name) => {
                targets.get(name).ok_or_else(|| format!("{name:?} is not in \"targets\""))?
            }
            None => &output,
        };
        renderer.draw([&batch], target, pass.clear.map(Color::from))?;
    }
    Ok(output)
}

fn parse<T: serde::de::DeserializeOwned>(json: &[u8]) -> Result<T> {
    Ok(serde_json::from_slice(json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json))?)
}

struct Inputs<'a> {
    textures: BTreeMap<&'a str, Texture>,
    font: Option<Font>,
}

impl Inputs<'_> {
    fn texture(&self, name: Option<&String>) -> Result<&Texture> {
        let name = name.ok_or("a draw needs a \"texture\" or a \"text\"")?;
        Ok(self
            .textures
            .get(name.as_str())
            .ok_or_else(|| format!("{name:?} is not in \"textures\""))?)
    }

    fn load_font(&self, assets: &Assets, file: &str) -> Result<Font> {
        let font: format::Font = parse(&assets.bytes(file)?)?;
        let glyphs = font.glyphs.iter().map(|glyph| {
            let [left, width, right] = glyph.kerning;
            Glyph::new(glyph.char, rect(glyph.bounds))
                .cropping(rect(glyph.cropping))
                .kerning(left, width, right)
        });
        let metrics = FontMetrics::new(font.line_spacing).spacing(font.spacing);
        let metrics = font.default_char.map_or(metrics, |default| metrics.default_char(default));
        Ok(Font::from_glyphs(self.texture(Some(&font.texture))?, glyphs, metrics)?)
    }

    fn record(&self, sprites: &mut Sprites<'_>, draw: &Draw) -> Result<()> {
        if let Some(text) = &draw.text {
            let font = self.font.as_ref().ok_or("a scene with text needs a \"font\"")?;
            sprites.draw_text(font, text, sprite(draw, Vec2::ZERO)?);
            return Ok(());
        }
        if let Some(format::Mesh { vertices, indices }) = &draw.mesh {
            let vertex = |&[x, y, u, v, r, g, b, a]: &[f32; 8]| Vertex {
                position: vec2(x, y),
                uv: vec2(u, v),
                color: [r, g, b, a].map(|channel| channel as u8).into(),
            };
            let texture = draw.texture.as_ref().map(|name| self.texture(Some(name))).transpose()?;
            let mesh = Mesh {
                vertices: vertices.iter().map(vertex).collect(),
                indices: indices.clone().unwrap_or_else(|| (0..vertices.len() as u32).collect()),
                picture: texture.map(Region::from),
            };
            sprites.draw(&mesh, sprite(draw, Vec2::ZERO)?);
            return Ok(());
        }
        let Some(grid) = &draw.grid else {
            sprites.draw(self.texture(draw.texture.as_ref())?, sprite(draw, Vec2::ZERO)?);
            return Ok(());
        };
        if grid.count > MAX_GRID {
            return Err(format!("a grid of {} is above the limit of {MAX_GRID}", grid.count).into());
        }
        for i in 0..grid.count {
            let cell = uvec2(i % grid.columns, i / grid.columns).as_vec2();
            let mut sprite = sprite(draw, cell * Vec2::from(grid.step))?;
            if let Some(&color) = cycled(&grid.colors, i) {
                sprite = sprite.tint(color.into());
            }
            if let Some(stride) = grid.depth_stride {
                let rank = u64::from(i) * u64::from(stride) % u64::from(grid.count);
                sprite = sprite.depth(rank as f32 / grid.count as f32);
            }
            sprites
                .draw(self.texture(cycled(&grid.textures, i).or(draw.texture.as_ref()))?, sprite);
        }
        Ok(())
    }
}

fn cycled<T>(items: &[T], i: u32) -> Option<&T> {
    items.get((i as usize).checked_rem(items.len())?)
}

fn sprite(draw: &Draw, offset: Vec2) -> Result<Sprite> {
    let flips = [
        ("none", Flip::None),
        ("flip_horizontally", Flip::Horizontal),
        ("flip_vertically", Flip::Vertical),
        ("flip_both", Flip::Both),
    ];
    let no_place = draw.mesh.as_ref().filter(|_| draw.dest.is_none()).map(|_| [0.0; 2]);
    let sprite = match (draw.position.or(no_place), draw.dest) {
        (Some(position), None) => Sprite::at(Vec2::from(position) + offset)
            .scale_xy(draw.scale.map_or(Vec2::ONE, Vec2::from)),
        (None, Some(dest)) => rect(dest).into(),
        _ => return Err("a draw needs either a \"position\" or a \"dest\"".into()),
    };
    let sprite =
        draw.corners.map_or(sprite, |colors| sprite.corner_colors(colors.map(Color::from)));
    Ok(draw
        .source
        .map_or(sprite, |source| with_source(sprite, source))
        .skew(draw.skew.into())
        .origin(draw.origin.into())
        .rotation(draw.rotation)
        .flip(choose("effect", draw.effects.as_deref().unwrap_or("none"), &flips)?)
        .tint(draw.color.map_or(Color::WHITE, Color::from))
        .depth(draw.depth))
}

fn with_source(sprite: Sprite, source: [f64; 4]) -> Sprite {
    if source.iter().all(|number| number.fract() == 0.0) {
        return sprite.source(rect(source.map(|number| number as i32)));
    }
    let [x, y, width, height] = source.map(|number| number as f32);
    sprite.fractional_source(Bounds::new(x, y, width, height))
}

/// A picture that is saved with the target's own bytes, as the reference pictures were.
pub fn raw(drawn: Image) -> Result<Image> {
    Ok(Image::from_rgba(drawn.width(), drawn.height(), drawn.into_rgba())?)
}
