//! Shows a font, or prints its numbers.

use crate::source::{Source, is_picture};
use spritebatch::*;
use std::io::{Read, Write};
use std::path::Path;

const SAMPLE: &str = "The quick brown fox jumps over the lazy dog. 0123456789";
const MARGIN: f32 = 16.0;

/// Whether the file is a font. A BMFont may have any extension, so its start is looked at too.
pub fn is_font(path: &Path) -> bool {
    let start = start_of(path);
    let (text, ..) = encoding_rs::UTF_8.decode(&start);
    has_extension(path, &["fnt"])
        || is_ttf(path)
        || start.starts_with(b"XNB") && Image::load(path).is_err()
        || start.starts_with(b"BMF")
        || ["lineHeight=", "info face=", "\"lineHeight\"", "\"xadvance\""]
            .iter()
            .any(|mark| text.contains(mark))
}

fn is_ttf(path: &Path) -> bool {
    let start = start_of(path);
    has_extension(path, &["ttf", "otf", "ttc", "woff", "woff2"])
        // An Aseprite file of 256 bytes starts as a TTF does, but then has its own magic number.
        || matches!(start.first_chunk(), Some(b"\0\x01\0\0\0" | b"OTTO\0" | b"ttcf\0"))
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    extensions
        .iter()
        .any(|wanted| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(wanted)))
}

/// Nothing if the file cannot be read, which loading it will explain.
pub fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    if path.is_file() {
        std::fs::File::open(path).and_then(|file| file.take(2048).read_to_end(&mut start)).ok();
    }
    start
}

/// Shows `text` in a window that closes after `frames` draws, or prints the JSON.
pub fn run(source: &Source, text: Option<&str>, json: bool, frames: Option<u64>) -> GameResult {
    let text = text.unwrap_or(SAMPLE).to_owned();
    if json {
        return Ok(writeln!(std::io::stdout(), "{}", report(source, &text)?)?);
    }
    let (options, shown) = (
        GameOptions::new(source.file.to_string_lossy()).size(960, 600).live_reload(true),
        source.clone(),
    );
    let build = move |context: &mut Context| Specimen::new(context.gpu(), &shown, text, frames);
    match spritebatch::run(options, build) {
        Err(error) if error.kind() == ErrorKind::NoDisplay => {
            // A fault in the file matters more than the missing window.
            load(&Gpu::headless()?, source)?;
            Err(format!("{error}. With no window, use --json").into())
        }
        result => Ok(result?),
    }
}

fn load(gpu: &Gpu, source: &Source) -> GameResult<Font> {
    let path = std::path::absolute(&source.file)?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let assets = Assets::new(gpu, path.parent().unwrap_or(&path))?;
    let Some(grid) = source.cell else { return Ok(assets.font(&name)?) };
    // A grid of 128 or 256 cells starts at character 0, and any other at the space.
    let cells = Sheet::grid(&assets.texture(&name)?, grid)?.frames().len();
    let first = if matches!(cells, 128 | 256) { '\0' } else { ' ' };
    Ok(assets.grid_font(&name, grid, &String::from_iter((first..).take(cells)))?)
}

fn report(source: &Source, text: &str) -> GameResult<serde_json::Value> {
    let path = &*source.file;
    let (glyph_count, advance) = if is_ttf(path) || is_picture(path) || !path.is_file() {
        let font = load(&Gpu::headless()?, source)?;
        (font.glyph_count(), text.split('\n').map(|line| font.measure(line).x).sum())
    } else {
        // The descriptor has these numbers, so neither its pages nor a device is needed.
        let named = |error: &dyn std::fmt::Display| format!("{}: {error}", path.display());
        let bytes = std::fs::read(path).map_err(|error| named(&error))?;
        let descriptor = BmFont::from_bytes(&bytes).map_err(|error| named(&error))?;
        (descriptor.glyph_count(), descriptor.advance(text))
    };
    let advance: serde_json::Value =
        if advance.fract() == 0.0 { (advance as i64).into() } else { advance.into() };
    Ok(serde_json::json!({ "glyph_count": glyph_count, "advance": advance }))
}

struct Specimen {
    font: Font,
    label: Font,
    text: String,
    zoom: f32,
    dark: bool,
    frames_left: Option<u64>,
}

impl Specimen {
    fn new(gpu: &Gpu, source: &Source, text: String, frames_left: Option<u64>) -> GameResult<Self> {
        let (font, label) = (load(gpu, source)?, Font::builtin(gpu)?.with_size(20.0));
        let zoom = (40.0 / font.line_height()).floor().clamp(1.0, 8.0);
        Ok(Self { font, label, text, zoom, dark: true, frames_left })
    }
}

impl Game for Specimen {
    fn update(&mut self, context: &mut Context, _: GameTime) -> GameResult {
        let input = context.input();
        let step = f32::from(input.repeated(Key::Up)) - f32::from(input.repeated(Key::Down));
        self.zoom = (self.zoom + step).clamp(1.0, 16.0);
        self.dark ^= input.pressed(Key::B);
        if input.pressed(Key::Escape) || self.frames_left == Some(0) {
            context.exit();
        }
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame, _: GameTime) -> GameResult {
        self.frames_left = self.frames_left.map(|left| left.saturating_sub(1));
        let font = self.font.with_size(self.font.size() * self.zoom);
        let layout = font.layout(Text::new(&self.text).wrap(frame.size().x - 2.0 * MARGIN));
        frame.clear(if self.dark { Color::rgb(40, 44, 56) } else { Color::rgb(150, 156, 168) });

        let mut sprites = frame.begin(BatchOptions::new().sampler(Sampler::SHARP_CLAMP));
        let (count, size) = (font.glyph_count(), self.font.size());
        let status =
            format!("{count} glyphs, {size} px, x{}    ↑ ↓ zoom    B background", self.zoom);
        sprites.draw_text(&self.label, status, Sprite::at(Vec2::splat(MARGIN)).tint(Color::KHAKI));
        let corner = Sprite::at(vec2(MARGIN, 3.5 * MARGIN));
        let measured = Shape::rect(Bounds { min: Vec2::ZERO, max: layout.size() });
        sprites.draw(&measured, corner.tint(Color::BLACK * 0.25));
        sprites.draw(&layout, corner);
        Ok(())
    }
}
