//! A game with no window, on simulated time.

use super::input::Event;
use super::session::Session;
use super::window::{Request, Window};
use super::{Button, Context, Game, GameOptions, GameResult};
use crate::base::{Color, Error, GameTime, Image, Result, Timing};
use crate::gpu::{Gpu, RenderTarget};
use glam::{UVec2, Vec2, uvec2};
use std::time::Duration;

/// Runs any [`Game`] with no window, with scripted input and simulated time, so that it repeats
/// exactly: for tests and recordings.
///
/// Input waits for an update, as a player's does. Positions are in the units that the game draws
/// in, and one that is not finite is ignored.
///
/// ```
/// # use spritebatch::*;
/// struct Lamp(bool);
///
/// impl Game for Lamp {
///     fn update(&mut self, context: &mut Context, _: GameTime) -> GameResult {
///         self.0 ^= context.input().pressed(Key::Space);
///         Ok(())
///     }
///
///     fn draw(&mut self, frame: &mut Frame, _: GameTime) -> GameResult {
///         frame.clear(if self.0 { Color::YELLOW } else { Color::BLACK });
///         Ok(())
///     }
/// }
///
/// let mut run = Headless::new(GameOptions::new("Lamp"), |_| Ok(Lamp(false)))?;
/// run.press(Key::Space);
/// run.step()?;
/// assert_eq!(run.pixel(Vec2::ZERO)?, Color::YELLOW);
/// # Ok::<(), Error>(())
/// ```
pub struct Headless<G> {
    session: Session<G>,
    target: RenderTarget,
    now: Duration,
    /// What `run_for` was given and has not yet played.
    unplayed: Duration,
}

impl<G: Game> Headless<G> {
    /// Opens a device as [`Gpu::headless`] does, and builds the game. The display's scale is 1.
    ///
    /// # Errors
    /// If an option is out of range, there is no adapter, or `build` fails.
    pub fn new(
        options: GameOptions,
        build: impl FnOnce(&mut Context) -> GameResult<G>,
    ) -> Result<Self> {
        options.check()?;
        let gpu = Gpu::headless()?;
        let target = RenderTarget::new(&gpu, options.size.x, options.size.y)?;
        let context =
            Context::new(gpu, Window::new(&options, target.info().format()), options.clock()?);
        let session = Session::start(context, build)?;
        Ok(Self { session, target, now: Duration::ZERO, unplayed: Duration::ZERO })
    }

    /// Runs a frame with one update, one step long, and its draw.
    ///
    /// # Errors
    /// As for [`advance`](Self::advance).
    pub fn step(&mut self) -> Result<Option<GameTime>> {
        self.advance(self.next_step())
    }

    /// Runs one frame as if `passed` had gone by: it has as many updates as the loop would give it,
    /// up to the 500 ms cap, and at most one draw. Gives the draw's time if there was one.
    ///
    /// # Errors
    /// If the game returns an error, what it draws cannot be drawn, or the device is lost.
    pub fn advance(&mut self, passed: Duration) -> Result<Option<GameTime>> {
        let time = self.update(passed)?;
        self.draw(time)
    }

    /// Plays as many steps as fit in `duration`, unless the game exits. What is left over counts
    /// towards the next call. Only the last frame is drawn, so it is quick.
    ///
    /// # Errors
    /// As for [`advance`](Self::advance), and if `duration` is above 24 hours.
    pub fn run_for(&mut self, duration: Duration) -> Result<Option<GameTime>> {
        if duration > Duration::from_secs(24 * 3600) {
            let message = format!("cannot run for {duration:?}: the limit is 24 hours at a time");
            return Err(Error::too_large(message));
        }
        // The usual steps are rounded up, yet a second should hold 60 of them.
        let mut left = std::mem::take(&mut self.unplayed) + duration + duration / 100_000;
        let mut time = None;
        while !self.has_exited()
            && let Some(rest) = left.checked_sub(self.next_step())
        {
            (left, time) = (rest, self.update(self.next_step())?);
        }
        self.unplayed = left.min(self.next_step());
        self.draw(time)
    }

    /// The last frame that was drawn, as a window would show it: in physical pixels, and opaque.
    ///
    /// # Errors
    /// If the device is lost.
    pub fn image(&self) -> Result<Image> {
        self.target.read().wait().map(Image::without_alpha)
    }

    /// The colour of the last frame at a position in the units that the game draws in. Each call
    /// reads the frame back, so use [`image`](Self::image) for many.
    ///
    /// # Errors
    /// If the position is outside the window, or the device is lost.
    pub fn pixel(&self, position: Vec2) -> Result<Color> {
        let (image, at) = (self.image()?, self.in_window(position));
        image.pixel(at.x as u32, at.y as u32).filter(|_| image.rect().contains(at)).ok_or_else(
            || {
                let size = self.context().screen_size();
                Error::invalid(format!(
                    "{position} is outside the window: give a point within {size}"
                ))
            },
        )
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.session.game
    }

    /// The game, to change.
    pub fn game_mut(&mut self) -> &mut G {
        &mut self.session.game
    }

    /// The context.
    pub fn context(&self) -> &Context {
        &self.session.context
    }

    /// The context, to change.
    pub fn context_mut(&mut self) -> &mut Context {
        &mut self.session.context
    }

    /// Whether the game has ended. Further frames do nothing.
    pub fn has_exited(&self) -> bool {
        self.context().exiting
    }

    /// Presses a key or a mouse button, and holds it. Pressing a held key repeats it.
    pub fn press(&mut self, button: impl Into<Button>) {
        self.send(Event::Press(button.into()));
    }

    /// Releases a key or a mouse button.
    pub fn release(&mut self, button: impl Into<Button>) {
        self.send(Event::Release(button.into()));
    }

    /// Presses and releases a key or a mouse button, between two updates.
    pub fn tap(&mut self, button: impl Into<Button>) {
        let button = button.into();
        self.press(button);
        self.release(button);
    }

    /// Types text, without pressing keys. It ends any composition, as an input method does.
    pub fn type_text(&mut self, text: &str) {
        self.session.context.input.commit(text);
    }

    /// Composes text as an input method does, with these bytes of it selected. "" abandons it.
    pub fn compose(&mut self, text: &str, selection: std::ops::Range<usize>) {
        self.send(Event::Compose(text.into(), selection));
    }

    /// Moves the mouse.
    pub fn move_mouse(&mut self, position: Vec2) {
        self.send(Event::MouseMove(self.in_window(position)));
    }

    /// Turns the wheel.
    pub fn scroll(&mut self, notches: Vec2) {
        self.send(Event::Wheel(notches));
    }

    /// Puts a finger down, or moves it.
    pub fn touch(&mut self, id: u64, position: Vec2) {
        self.send(Event::Touch(id, self.in_window(position)));
    }

    /// Lifts a finger.
    pub fn lift(&mut self, id: u64) {
        self.send(Event::Lift(id));
    }

    /// Gives the window the keyboard, or takes it away, which releases everything.
    pub fn set_focus(&mut self, focused: bool) {
        self.session.context.set_focus(focused);
    }

    /// Gives the window this size in physical pixels, on a display of this scale. A side of 0
    /// minimises it, so that it is not drawn.
    ///
    /// # Errors
    /// If the size is too large for the device, or the scale is not from 0.1 to 100.
    pub fn resize(&mut self, width: u32, height: u32, scale_factor: f32) -> Result<()> {
        if !(0.1..=100.0).contains(&scale_factor) {
            let message = format!("the scale factor is {scale_factor}: it must be from 0.1 to 100");
            return Err(Error::invalid(message));
        }
        self.context().gpu().check_size(width.max(1), height.max(1))?;
        let window = &mut self.session.context.window;
        window.scale_factor = scale_factor;
        window.resized(uvec2(width, height));
        Ok(())
    }

    /// Tries to close the window, which [the game may refuse](Game::may_close).
    pub fn request_close(&mut self) {
        self.session.request_close();
    }

    fn next_step(&self) -> Duration {
        let clock = &self.context().clock;
        if clock.timing() == Timing::Variable {
            clock.target_elapsed_time()
        } else {
            clock.until_update()
        }
    }

    fn update(&mut self, passed: Duration) -> Result<Option<GameTime>> {
        self.follow_requests()?;
        self.now = self.now.saturating_add(passed);
        let time = self.session.update(passed)?;
        self.follow_requests().map(|()| time)
    }

    fn follow_requests(&mut self) -> Result<()> {
        while let Some(request) = self.session.context.window.requests.pop() {
            let window = self.context().window();
            match request {
                Request::Size(size) => {
                    let size = (size.as_vec2() * window.unit()).round().as_uvec2().max(UVec2::ONE);
                    self.resize(size.x, size.y, window.scale_factor())?;
                }
                Request::InputMethod if window.input_method().is_none() => self.type_text(""),
                Request::Focus => self.set_focus(true),
                _ => {}
            }
        }
        Ok(())
    }

    fn draw(&mut self, time: Option<GameTime>) -> Result<Option<GameTime>> {
        let window = self.context().window();
        let Some(time) = time.filter(|_| window.is_visible()) else { return Ok(None) };
        let size = window.physical_size();
        if self.target.size() != size.as_vec2() {
            self.target = RenderTarget::new(self.context().gpu(), size.x, size.y)?;
        }
        self.session.draw(self.target.view().clone(), time, self.now)?;
        #[cfg(feature = "image")]
        while let Some(path) = self.session.context.screenshots.pop() {
            self.image()?.save(path)?;
        }
        Ok(Some(time))
    }

    fn in_window(&self, position: Vec2) -> Vec2 {
        self.context().window().screen().screen_to_window(position)
    }

    fn send(&mut self, event: Event) {
        self.session.context.input.push(event);
    }
}

impl<G> std::fmt::Debug for Headless<G> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Headless").field("context", &self.session.context).finish_non_exhaustive()
    }
}
