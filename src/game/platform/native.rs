//! Everywhere but in a browser: the loop keeps its own time, and sleeps between frames.

use super::running::Running;
use super::{App, Message, window_error};
use crate::base::{Error, ErrorKind, Result, Timing};
use crate::game::health::Health;
use crate::game::{Game, GameOptions};
use std::time::Duration;
use winit::error::EventLoopError;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowAttributes};

/// The event loop's timer is coarse, so it is set this early and a precise sleep does the rest.
const TIMER_MARGIN: Duration = Duration::from_millis(1);
/// How often to ask for what no event reports: minimising, and the display's rate.
const POLL_PERIOD: Duration = Duration::from_millis(250);
/// Where the display's rate is unknown, a cap must not hold back a fast one.
const UNKNOWN_MILLIHERTZ: u32 = 240_000;

pub(super) struct State {
    refresh_period: Duration,
    next_poll: Duration,
}

impl State {
    pub(super) fn new(window: &Window, _: &Health) -> Self {
        Self { refresh_period: refresh_period(window), next_poll: Duration::ZERO }
    }
}

fn refresh_period(window: &Window) -> Duration {
    let rate = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
    Duration::from_secs(1000) / rate.filter(|rate| *rate >= 10_000).unwrap_or(UNKNOWN_MILLIHERTZ)
}

#[cfg_attr(not(target_os = "android"), expect(unused_variables))]
pub(super) fn event_loop(options: &GameOptions) -> Result<EventLoop<Message>> {
    let mut builder = EventLoop::with_user_event();
    #[cfg(target_os = "android")]
    winit::platform::android::EventLoopBuilderExtAndroid::with_android_app(
        &mut builder,
        options.android_app.clone().ok_or_else(|| {
            window_error("on Android, give `android_main`'s argument to GameOptions::android_app")
        })?,
    );
    #[cfg(target_os = "linux")]
    winit::platform::x11::EventLoopBuilderExtX11::with_any_thread(&mut builder, true);
    #[cfg(target_os = "windows")]
    winit::platform::windows::EventLoopBuilderExtWindows::with_any_thread(&mut builder, true);
    // winit panics where a keyboard library is missing, and off macOS's main thread.
    let cause = match std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| builder.build())) {
        Ok(Ok(event_loop)) => return Ok(event_loop),
        Ok(Err(EventLoopError::RecreationAttempt)) => {
            return Err(window_error("a process can call `run` only once"));
        }
        Ok(Err(error)) => error.to_string(),
        Err(panic) => panic.downcast_ref::<String>().cloned().unwrap_or("winit panicked".into()),
    };
    // winit puts the place in its own source before the reason.
    let cause = cause
        .strip_prefix("os error at ")
        .and_then(|rest| rest.split_once(": "))
        .map_or(&*cause, |parts| parts.1);
    let cure = if cfg!(target_vendor = "apple") {
        "call `run` from the main thread"
    } else {
        "run it on a desktop (X11 needs libxkbcommon-x11, libXcursor and libXi), or headless"
    };
    Err(Error::new(
        ErrorKind::NoDisplay,
        format!("no display to open a window on ({cause}): {cure}"),
    ))
}

pub(super) fn run<G: Game>(event_loop: EventLoop<Message>, mut app: App<G>) -> Result<()> {
    // The wheel turns over a window that has no focus too, and its raw events are needed then.
    #[cfg(target_os = "linux")]
    event_loop.listen_device_events(winit::event_loop::DeviceEvents::Always);
    let ended = event_loop.run_app(&mut app).map_err(window_error);
    app.error.map_or(ended, Err)
}

pub(super) fn attributes(
    _: &GameOptions,
    attributes: WindowAttributes,
) -> Result<WindowAttributes> {
    // Wayland finds the desktop entry, and so the icon, by this id. On X11 it is the default class.
    #[cfg(target_os = "linux")]
    if let Some(program) = std::env::args_os().next()
        && let Some(name) = std::path::Path::new(&program).file_name()
    {
        use winit::platform::wayland::WindowAttributesExtWayland;
        return Ok(attributes.with_name(name.to_string_lossy(), name.to_string_lossy()));
    }
    Ok(attributes)
}

pub(super) fn spawn(task: impl Future<Output = ()>) {
    pollster::block_on(task);
}

pub(super) fn explain(error: Error) -> Error {
    error
}

pub(super) fn set_title(window: &Window, title: &str) {
    window.set_title(title);
}

/// Gives the wgpu error that `act` raises to the caller, instead of ending the game with it.
pub(super) fn catch(device: &wgpu::Device, act: impl FnOnce()) -> Result<()> {
    let scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
    act();
    pollster::block_on(scope.pop()).map_or(Ok(()), |error| Err(window_error(error)))
}

/// Runs the next frame's updates if they are due, and sets the timer. Updates are driven from here
/// because a hidden window may get no redraws.
pub(super) fn wait<G: Game>(running: &mut Running<G>, event_loop: &ActiveEventLoop) -> Result<()> {
    if running.suspended {
        event_loop.set_control_flow(ControlFlow::Wait);
        return Ok(());
    }
    if running.now() >= running.host.next_poll {
        running.check_visibility();
        running.host.refresh_period = refresh_period(&running.surface.window);
        running.host.next_poll = running.now() + POLL_PERIOD;
    }
    if running.now() + TIMER_MARGIN >= due(running) {
        spin_sleep::sleep_until(running.start + due(running));
        running.update()?;
        if running.pending.is_some() {
            running.surface.window.request_redraw();
        }
    }
    let wake = running.start + due(running).saturating_sub(TIMER_MARGIN);
    event_loop.set_control_flow(ControlFlow::WaitUntil(wake));
    Ok(())
}

pub(super) fn redraw<G: Game>(running: &mut Running<G>) -> Result<()> {
    // One that we did not ask for means that the window has lost its picture.
    running.session.context.window.needs_draw |= running.pending.is_none();
    // A window that is being resized may get redraws and nothing else.
    if running.pending.is_none() && !running.suspended && running.now() >= due(running) {
        running.update()?;
    }
    running.draw().map(drop)
}

pub(super) fn due<G: Game>(running: &Running<G>) -> Duration {
    let (context, period) = (&running.session.context, running.host.refresh_period);
    let shortest = match (context.window.vsync(), context.timing()) {
        // Just under the display's period, so that a vsync which does block sets the pace.
        (true, _) => period * 15 / 16,
        (false, Timing::Interpolated) => period,
        (false, _) => Duration::ZERO,
    };
    running.schedule.due(&context.clock, shortest)
}
