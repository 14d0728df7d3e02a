//! The window: which clip is playing, the keys, and reloading.

use super::source::Source;
use super::view::{View, caption};
use spritebatch::*;
use std::time::Duration;

pub const KEYS: &str = "Left/Right clip   Space pause   ,/. step   R restart   M mirror   \
    S slices   Up/Down zoom   Esc quit";

/// How long a clip that has ended is held before it plays again.
const REST: Duration = Duration::from_millis(700);

pub struct Stage {
    source: Source,
    file: (Assets, String),
    sheet: Sheet,
    /// An index into the sheet's animations. One past the last is the whole timeline.
    clip: usize,
    pub player: AnimationPlayer,
    rested: Duration,
    view: View,
    draws_left: Option<u64>,
}

impl Stage {
    pub fn new(
        gpu: &Gpu,
        source: Source,
        clip: Option<&str>,
        draws: Option<u64>,
    ) -> GameResult<Self> {
        let file = source.open(gpu)?;
        let sheet = source.load(&file, Alpha::Premultiply)?;
        if let Some(name) = clip {
            sheet.animation(name)?;
        }
        let clip = clip.and_then(|name| position(&sheet, name)).unwrap_or(0);
        Ok(Self {
            player: AnimationPlayer::new(animation(&sheet, clip)),
            view: View::new(gpu, animation(&sheet, clip))?,
            source,
            file,
            sheet,
            clip,
            rested: Duration::ZERO,
            draws_left: draws,
        })
    }

    fn show(&mut self, clip: usize) {
        self.clip = clip;
        self.player.play(animation(&self.sheet, clip));
        self.view.fit(self.player.animation());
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
    /// Clips may have come and gone, and a plain picture's cells depend on its size.
    fn reloaded(&mut self, _: &mut Context, _: &Reloaded) -> GameResult {
        let old = self.player.clone();
        self.sheet = self.source.load(&self.file, Alpha::Premultiply)?;
        let fallback =
            if old.animation().name().is_empty() { self.sheet.animations().len() } else { 0 };
        self.show(position(&self.sheet, old.animation().name()).unwrap_or(fallback));
        if self.player.animation() != old.animation() {
            self.player.seek_frame(old.frame_index());
        }
        Ok(())
    }

    fn update(&mut self, context: &mut Context, time: GameTime) -> GameResult {
        if context.input().pressed(Key::Escape) || self.draws_left == Some(0) {
            context.exit();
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
        caption(frame, &self.view.font, &self.status(), KEYS);
        Ok(())
    }
}
