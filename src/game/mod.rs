//! A window, input and XNA's loop around a [`Game`].

mod area;
mod clipboard;
mod context;
mod frame;
#[cfg(not(target_arch = "wasm32"))]
mod headless;
mod health;
mod input;
mod options;
mod overlay;
mod painter;
mod platform;
mod reloading;
mod schedule;
mod session;
mod smoothing;
mod window;

pub use context::Context;
pub use frame::Frame;
#[cfg(not(target_arch = "wasm32"))]
pub use headless::Headless;
#[cfg(all(feature = "gamepad", not(target_arch = "wasm32")))]
pub use input::gamepad::ScriptedGamepad;
#[cfg(feature = "gamepad")]
pub use input::gamepad::{DeadZone, Gamepad, GamepadButton};
pub use input::{Button, Input, Key, KeyEvent, Modifiers, MouseButton, Touch};
pub use options::GameOptions;
pub use window::{Cursor, Window};

use crate::assets::Reloaded;
use crate::base::{GameTime, Result};

/// What a game's own code returns. Any error converts into it with `?`, and ends the game.
pub type GameResult<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// A game: XNA's `Game`. [`run`] gives it a window, and `Headless` runs it without one.
pub trait Game {
    /// Moves the game on by `time.elapsed()`.
    ///
    /// # Errors
    /// Any error ends the game, and is returned by [`run`].
    fn update(&mut self, context: &mut Context, time: GameTime) -> GameResult {
        let _ = (context, time);
        Ok(())
    }

    /// Draws the game as it is. It is skipped while updates catch up, and while the window is hidden.
    ///
    /// # Errors
    /// Any error ends the game, and is returned by [`run`].
    fn draw(&mut self, frame: &mut Frame, time: GameTime) -> GameResult;

    /// Called between updates when saved files have been [reloaded](GameOptions::live_reload). Their
    /// handles show them already, so this is for what the game worked out from them itself.
    ///
    /// # Errors
    /// An error is shown over the game, which goes on, until a later call succeeds.
    fn reloaded(&mut self, context: &mut Context, files: &Reloaded) -> GameResult {
        let _ = (context, files);
        Ok(())
    }

    /// Called when the player tries to close the window, or to quit. Return `false` to keep it open,
    /// to ask "save first?" for example, and call [`Context::exit`] later.
    fn may_close(&mut self, context: &mut Context) -> bool {
        let _ = context;
        true
    }
}

/// Opens a window, builds the game, and runs it until it exits or the window is closed.
///
/// A process can call it once, and on macOS only from the main thread. In a browser it returns at
/// once while the game goes on, and an error is shown on the page.
///
/// ```no_run
/// use spritebatch::{Color, Frame, Game, GameOptions, GameResult, GameTime};
///
/// struct Sky;
///
/// impl Game for Sky {
///     fn draw(&mut self, frame: &mut Frame, _: GameTime) -> GameResult {
///         frame.clear(Color::CORNFLOWER_BLUE);
///         Ok(())
///     }
/// }
///
/// fn main() -> spritebatch::Result<()> {
///     spritebatch::run(GameOptions::new("Sky"), |_context| Ok(Sky))
/// }
/// ```
///
/// # Errors
/// If an option is out of range, there is no [display](crate::ErrorKind::NoDisplay) or no
/// [adapter](crate::ErrorKind::NoAdapter), or the device is lost. Also the first error from the
/// game: one of this crate's as it is, and any other as [`ErrorKind::Game`](crate::ErrorKind::Game).
pub fn run<G: Game + 'static>(
    options: GameOptions,
    build: impl FnOnce(&mut Context) -> GameResult<G> + 'static,
) -> Result<()> {
    platform::run(options, Box::new(build))
}
