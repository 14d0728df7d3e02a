//! Plays a sprite sheet or shows a map in a window, and reloads it when the artist saves. With
//! `--json`, `--export` or `--picture` it needs no window.

mod export;
mod font;
mod map;
mod source;
mod stage;
#[cfg(test)]
mod tests;
mod view;

use clap::Parser;
use source::Source;
use spritebatch::{Alpha, GameOptions, GameResult, Gpu};
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

/// Plays a sprite sheet, an animated picture, a folder or a strip, or shows a picture, a font or a map.
#[derive(Parser)]
#[command(name = "viewer", after_help = format!("A sheet: {}\nA map: {}", stage::KEYS, map::KEYS))]
struct Arguments {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    map: map::Arguments,
    /// Write frame i to DIR/i.png, upright, untrimmed and in straight alpha, with no window
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,
    /// Print the frames and clips, or a font's numbers, as JSON, with no window
    #[arg(long)]
    json: bool,
    /// Start on this clip
    #[arg(long, value_name = "NAME")]
    clip: Option<String>,
    /// The text to show or measure, if the file is a font
    #[arg(long, value_name = "STRING", allow_hyphen_values = true, conflicts_with = "export")]
    text: Option<String>,
    /// Close the window after drawing this many times
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: Arguments) -> GameResult {
    let Arguments { source, map, export, json, clip, text, frames } = arguments;
    if map.are_given() || map::is_map(&source.file) {
        if export.is_some() || json {
            return Err(
                format!("{}: for a map, use --picture OUT.png", source.file.display()).into()
            );
        }
        return map::run(source, map, frames);
    }
    if export.is_none() && (text.is_some() || font::is_font(&source.file)) {
        return font::run(&source, text.as_deref(), json, frames);
    }
    if export.is_none() && !json {
        return show(source, clip, frames);
    }
    let gpu = Gpu::headless()?;
    // Premultiplying would round away the colour of faint pixels.
    let sheet = source.load(&source.open(&gpu)?, Alpha::KeepStraight)?;
    if let Some(folder) = export {
        export::frames(&gpu, &sheet, &folder)?;
    }
    if json {
        writeln!(std::io::stdout(), "{}", export::json(&sheet))?;
    }
    Ok(())
}

fn show(source: Source, clip: Option<String>, frames: Option<u64>) -> GameResult {
    let options = GameOptions::new(source.file.to_string_lossy()).size(960, 600).live_reload(true);
    let shown = source.clone();
    let result = spritebatch::run(options, move |context| {
        stage::Stage::new(context.gpu(), shown, clip.as_deref(), frames)
    });
    match result {
        Err(error) if error.kind() == spritebatch::ErrorKind::NoDisplay => {
            // A fault in the file matters more than the missing window.
            source.load(&source.open(&Gpu::headless()?)?, Alpha::Premultiply)?;
            Err(format!("{error}. With no window, use --json or --export DIR").into())
        }
        result => Ok(result?),
    }
}
