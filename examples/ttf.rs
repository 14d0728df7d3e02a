//! TrueType text with fallback fonts: `cargo run --features ttf --example ttf -- ttf.png [FONT...]`
//!
//! With no fonts named it uses Debian's fonts-dejavu-core, fonts-droid-fallback and
//! fonts-noto-color-emoji.

use spritebatch::*;

const DEBIAN_FONTS: [&str; 3] = [
    "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
    "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf",
    "/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf",
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let gpu = Gpu::headless()?;
    let load = |path: &String| {
        let bytes = std::fs::read(path).map_err(|error| format!("{path}: {error}"))?;
        Font::from_ttf(&gpu, &bytes).map_err(|error| format!("{path}: {error}"))
    };
    let mut paths: Vec<_> = std::env::args().skip(2).collect();
    if paths.is_empty() {
        paths = DEBIAN_FONTS.map(String::from).into();
    }
    let mut font = load(&paths[0])?.with_size(24.0);
    for path in &paths[1..] {
        font = font.with_fallback(&load(path)?)?;
    }

    let mut batch = SpriteBatch::new();
    let mut sprites = batch.begin(BatchOptions::new());
    let lines = Text::new("AVATAR To Wave, office, déjà vu, Привет\n")
        .span("日本語の文章と中文", Color::SKY_BLUE)
        .then(" 😀 👩‍🚀 🇯🇵 👍🏽 ❤️\n")
        .span("مرحبا بالعالم", Color::GOLD)
        .then(" 2026 שלום עולם");
    sprites.draw_text(&font, lines.wrap(608.0), vec2(16.0, 12.0));
    let mut left = 16.0;
    for size in [10.0, 13.0, 18.0, 28.0, 44.0, 72.0] {
        let sized = font.with_size(size);
        sprites.draw_text(&sized, "Sharp", vec2(left, 176.0 - sized.baseline()));
        left += sized.measure("Sharp ").x;
    }

    let target = RenderTarget::new(&gpu, 640, 204)?;
    Renderer::new(&gpu).draw([&batch], &target, Some(Color::rgb(40, 44, 56)))?;
    Ok(target.read().wait()?.save(std::env::args().nth(1).unwrap_or("ttf.png".into()))?)
}
