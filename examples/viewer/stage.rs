//! The window: which clip is playing, the keys, and reloading.

use super::source::Source;
use super::view::{View, caption};
use super::watch::Watch;
use spritebatch::*;
use std::time::Duration;

pub const KEYS: &str = "Left/Right clip   Space pause   ,/. step   R restart   M mirror   \
    S slices   Up/Down zoom   Esc quit";

/// How long a clip that has ended is held before it plays again.
const REST: Duration = Duration::from_millis(700);

pub struct Stage {
    source: Source,
    watch: Watch,
    sheet: Sheet,
    /// An index into the sheet's animations. One past the last is the whole timeline.
    clip: usize,
    pub player: AnimationPlayer,
    rested: Duration,
    view: View,
    /// Why the last reload failed.
    pub fault: Option<String>,
    draws_left: Option<u64>,
}

impl Stage {
    pub fn new(
        gpu: &Gpu,
        source: Source,
        clip: Option<&str>,
        draws: Option<u64>,
    ) -> GameResult<Self> {
        let sheet = source.load(gpu, Alpha::Premultiply)?;
        if let Some(name) = clip {
            sheet.animation(name)?;
        }
        let clip = clip.and_then(|name| position(&sheet, name)).unwrap_or(0);
        Ok(Self {
            watch: Watch::new(source.files(sheet.files())),
            player: AnimationPlayer::new(animation(&sheet, clip)),
            view: View::new(gpu, animation(&sheet, clip))?,
            source,
            sheet,
            clip,
            rested: Duration::ZERO,
            fault: None,
            draws_left: draws,
        })
    }

    fn show(&mut self, clip: usize) {
        self.clip = clip;
        self.player.play(animation(&self.sheet, clip));
        self.view.fit(self.player.animation());
    }

    /// A file that cannot be loaded is probably half written, so the last good one stays.
    fn reload(&mut self, gpu: &Gpu) {
        match self.source.load(gpu, Alpha::Premultiply) {
            Ok(sheet) => {
                let (old, time) = (self.player.animation().clone(), self.player.time());
                let index = self.player.frame_index();
                let was_timeline = self.clip > 0 && self.clip == self.sheet.animations().len();
                let fallback = if was_timeline { sheet.animations().len() } else { 0 };
                self.watch.follow(self.source.files(sheet.files()));
                (self.sheet, self.fault) = (sheet, None);
                self.show(position(&self.sheet, old.name()).unwrap_or(fallback));
                match self.player.is_paused() {
                    true => self.player.seek_frame(index),
                    false => self.player.seek(time),
                }
            }
            Err(error) => {
                eprintln!("keeping the last good version: {error}");
                self.fault = Some(error.to_string());
                // The file may name a new picture, which is not there yet.
                self.watch.follow(
                    [self.source.files(self.sheet.files()), self.source.neighbours()].concat(),
                );
            }
        }
    }

    fn follow_keys(&mut self, input: &Input) {
        let axis =
            |less, more| isize::from(input.repeated(more)) - isize::from(input.repeated(less));
        let turn = |index: usize, by: isize, count: usize| {
            (index as isize + by).rem_euclid(count as isize) as usize
        };
        if let by @ (-1 | 1) = axis(Key::Left, Key::Right) {
            self.show(turn(self.clip, by, self.sheet.animations().len() + 1));
        }
        if let by @ (-1 | 1) = axis(Key::Comma, Key::Period) {
            self.player.set_paused(true);
            self.player.seek_frame(turn(self.player.frame_index(), by, self.player.frame_count()));
        }
        if input.pressed(Key::Space) {
            self.player.set_paused(!self.player.is_paused());
        }
        if input.pressed(Key::R) {
            self.player.restart();
        }
        self.view.mirrored ^= input.pressed(Key::M);
        self.view.marks ^= input.pressed(Key::S);
        self.view.zoom_by(axis(Key::Down, Key::Up) as f32 + input.wheel().y);
    }

    fn status(&self) -> String {
        let (player, clips) = (&self.player, self.sheet.animations());
        let clip = match clips.get(self.clip) {
            Some(clip) => format!("{} ({} of {})", clip.name(), self.clip + 1, clips.len()),
            None => "all frames".into(),
        };
        let (index, count) = (player.frame_index(), player.frame_count());
        let (name, time) = (player.frame().name(), player.animation().frame_times()[index]);
        let paused = if player.is_paused() { "   paused" } else { "" };
        format!("{clip}   frame {} of {count}: {name}, {time:?}{paused}", index + 1)
    }
}

fn animation(sheet: &Sheet, clip: usize) -> &Animation {
    sheet.animations().get(clip).unwrap_or(sheet.timeline())
}

fn position(sheet: &Sheet, name: &str) -> Option<usize> {
    sheet.animations().iter().position(|clip| clip.name() == name)
}

impl Game for Stage {
    fn update(&mut self, context: &mut Context, time: GameTime) -> GameResult {
        if context.input().pressed(Key::Escape) || self.draws_left == Some(0) {
            context.exit();
        }
        if self.watch.saved(time.elapsed()) {
            self.reload(context.gpu());
        }
        self.follow_keys(&context.input());
        self.player.update(time.elapsed());
        let resting = self.player.is_finished() && !self.player.is_paused();
        self.rested = if resting { self.rested + time.elapsed() } else { Duration::ZERO };
        if self.rested > REST {
            self.player.restart();
        }
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame, _: GameTime) -> GameResult {
        self.draws_left = self.draws_left.map(|left| left.saturating_sub(1));
        self.view.draw(frame, &self.player);
        caption(frame, &self.view.font, &self.status(), KEYS, self.fault.as_deref());
        Ok(())
    }
}
