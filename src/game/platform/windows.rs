//! Keeps a game running while Windows is in a loop of its own.
//!
//! While the title bar is held or its menu is open, winit's timer does not fire. Messages are still
//! delivered, so a thread posts one whenever a frame is late.

use super::Message;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::Instant;
use winit::event_loop::EventLoopProxy;

/// Its thread ends when it is dropped.
pub(super) struct Alarm(Sender<Instant>);

impl Alarm {
    pub(super) fn new(proxy: EventLoopProxy<Message>) -> Self {
        let (sender, times) = channel::<Instant>();
        let ring = move || {
            while let Ok(mut time) = times.recv() {
                loop {
                    match times.recv_timeout(time.saturating_duration_since(Instant::now())) {
                        Ok(newer) => time = newer,
                        Err(RecvTimeoutError::Timeout)
                            if proxy.send_event(Message::Late).is_ok() =>
                        {
                            break;
                        }
                        Err(_) => return,
                    }
                }
            }
        };
        // With no thread, the game only pauses as any other winit program does.
        std::thread::Builder::new().name("spritebatch alarm".into()).spawn(ring).ok();
        Self(sender)
    }

    /// Replaces the last time.
    pub(super) fn set(&self, time: Instant) {
        self.0.send(time).ok();
    }
}
