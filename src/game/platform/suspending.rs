//! Suspends and resumes a real window, as only a phone does by itself.

use super::{App, Message, host};
use crate::base::{Color, GameTime};
use crate::game::{Context, Frame, Game, GameOptions, GameResult};
use std::time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Counts {
    updates: u32,
    draws: u32,
}

impl Game for Counts {
    fn update(&mut self, _: &mut Context, _: GameTime) -> GameResult {
        self.updates += 1;
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame, _: GameTime) -> GameResult {
        frame.clear(Color::RED);
        self.draws += 1;
        Ok(())
    }
}

struct Phone {
    app: App<Counts>,
    /// The counts at each suspension, and at each resumption.
    seen: Vec<Counts>,
    resume_at: Instant,
}

impl ApplicationHandler<Message> for Phone {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.app.resumed(event_loop);
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, message: Message) {
        self.app.user_event(event_loop, message);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        self.app.window_event(event_loop, id, event);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.app.about_to_wait(event_loop);
        let Some(running) = &self.app.running else { return };
        let counts = running.session.game;
        if self.seen.len() == 5 {
            self.app.end(event_loop, None);
        } else if !self.app.is_suspended
            && counts.draws >= self.seen.last().map_or(0, |last| last.draws) + 3
        {
            // A redraw that is on its way must find nothing to draw on.
            running.surface.window.request_redraw();
            self.app.suspended(event_loop);
            self.seen.push(counts);
            self.resume_at = Instant::now() + Duration::from_millis(200);
        } else if self.app.is_suspended && Instant::now() >= self.resume_at {
            self.app.resumed(event_loop);
            self.seen.push(counts);
        }
        event_loop.set_control_flow(ControlFlow::Poll);
    }
}

#[test]
#[ignore = "needs a display"]
fn a_game_pauses_while_it_is_suspended_and_then_draws_on_a_new_surface() {
    let options = GameOptions::new("Phone").size(64, 64);
    let event_loop = host::event_loop(&options).unwrap();
    let app = App::new(options, event_loop.create_proxy(), Box::new(|_| Ok(Counts::default())));
    let mut phone = Phone { app, seen: Vec::new(), resume_at: Instant::now() };
    event_loop.run_app(&mut phone).unwrap();
    assert!(phone.app.error.is_none(), "{:?}", phone.app.error);
    let [first, resumed, second, again, third] = phone.seen[..] else { panic!("{:?}", phone.seen) };
    assert_eq!((first, second), (resumed, again));
    assert!(third.draws >= 9 && third.updates >= 9, "{third:?}");
}
