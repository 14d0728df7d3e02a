//! The command line, for running the game without a player.

use super::game::{self, Graveyard, SCREEN};
use super::tour;
use clap::Parser;
use spritebatch::*;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

const DEFAULT_FRAMES: u64 = 100;

/// Graveyard: collect the gems and avoid the zombies.
#[derive(Clone, Parser)]
#[command(name = "platformer")]
struct Flags {
    /// Play by itself with no window, on simulated time, so that every run is the same
    #[arg(long)]
    headless: bool,
    /// Draw this many frames, then exit [default: 100 if headless or saving a picture]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    frames: Option<u64>,
    /// The length of an update, in milliseconds [default: 16.6667]
    #[arg(long, value_name = "MS", value_parser = milliseconds, allow_negative_numbers = true)]
    target_ms: Option<Duration>,
    /// Save the last frame
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
    /// Record the frames at 640x360; implies --headless
    #[arg(long, value_name = "FILE.gif")]
    gif: Option<PathBuf>,
}

fn milliseconds(text: &str) -> Result<Duration, &'static str> {
    let step = text.parse().ok().and_then(|ms: f64| Duration::try_from_secs_f64(ms / 1000.0).ok());
    step.ok_or("expected a number of milliseconds, such as 50")
}

pub fn main() -> ExitCode {
    match play(Flags::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("platformer: {error}");
            ExitCode::FAILURE
        }
    }
}

fn play(flags: Flags) -> GameResult {
    let options =
        game::options()?.target_elapsed_time(flags.target_ms.unwrap_or(Clock::DEFAULT_STEP));
    if !flags.headless && flags.gif.is_none() {
        let frames_left = flags.frames.or(flags.screenshot.as_ref().map(|_| DEFAULT_FRAMES));
        let screenshot = flags.screenshot.clone();
        let build = move |context: &mut Context| {
            Ok(Limited { game: Graveyard::new(context)?, frames_left, screenshot })
        };
        match run(options.clone(), build) {
            Err(error) if error.kind() == ErrorKind::NoDisplay => {
                eprintln!("{error}\nRunning headless instead.")
            }
            ended => return Ok(ended?),
        }
    }
    headless(options, flags)
}

fn headless(options: GameOptions, flags: Flags) -> GameResult {
    let (width, height) = SCREEN.as_uvec2().into();
    let options = if flags.gif.is_some() { options.size(width, height) } else { options };
    let mut run = Headless::new(options, Graveyard::new)?;
    let mut gif =
        flags.gif.as_ref().map(|path| GifRecorder::create(path, width, height)).transpose()?;
    for _ in 0..flags.frames.unwrap_or(DEFAULT_FRAMES) {
        tour::play(&mut run);
        if let (Some(time), Some(gif)) = (run.step()?, &mut gif) {
            gif.add(&run.image()?, time.elapsed())?;
        }
    }
    let screenshot = flags.screenshot.or_else(|| gif.is_none().then(|| "platformer.png".into()));
    gif.map_or(Ok(()), GifRecorder::finish)?;
    if let Some(path) = &screenshot {
        run.image()?.save(path)?;
    }
    flags.gif.iter().chain(&screenshot).for_each(|path| println!("Wrote {}", path.display()));
    Ok(())
}

/// The game in a window, for as many frames as were asked for.
struct Limited {
    game: Graveyard,
    frames_left: Option<u64>,
    screenshot: Option<PathBuf>,
}

impl Game for Limited {
    fn update(&mut self, context: &mut Context, time: GameTime) -> GameResult {
        match (self.frames_left, &self.screenshot) {
            (Some(0), _) => context.exit(),
            (Some(1), Some(path)) => context.screenshot(path),
            _ => {}
        }
        self.game.update(context, time)
    }

    fn draw(&mut self, frame: &mut Frame, time: GameTime) -> GameResult {
        self.frames_left = self.frames_left.map(|left| left - 1);
        self.game.draw(frame, time)
    }
}
