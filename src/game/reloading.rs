//! Reloading saved files while a game runs.

use super::{Context, Game};
use crate::assets::refresh_all;
use std::time::Duration;

/// A save is loaded at the second look after it.
const INTERVAL: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(super) struct Reloading {
    since_look: Duration,
    /// From the last call of [`Game::reloaded`].
    games_error: Option<String>,
    /// What is to be shown over the game.
    pub(super) errors: Vec<String>,
}

impl Reloading {
    pub(super) fn update(&mut self, game: &mut impl Game, context: &mut Context, passed: Duration) {
        self.since_look = self.since_look.saturating_add(passed);
        if self.since_look < INTERVAL {
            return;
        }
        self.since_look = Duration::ZERO;
        let reloaded = refresh_all(context.gpu());
        if !reloaded.is_empty() {
            self.games_error = game.reloaded(context, &reloaded).err().map(|e| e.to_string());
            context.window.needs_draw = true;
            // Loading is not time to catch up on.
            context.time_was_reset = true;
        }
        let errors = reloaded.errors().map(ToString::to_string).chain(self.games_error.clone());
        let errors: Vec<_> = errors.collect();
        for error in errors.iter().filter(|&error| !self.errors.contains(error)) {
            // The terminal has room for all of it, and one that is closed is no reason to stop.
            use std::io::Write;
            writeln!(std::io::stderr(), "not reloaded: {error}").ok();
        }
        context.window.needs_draw |= errors != self.errors;
        self.errors = errors;
    }
}
