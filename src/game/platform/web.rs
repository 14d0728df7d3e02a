//! The browser: it starts each frame, owns the canvas's size, and has a page to show errors on.

use super::running::Running;
use super::{App, Message, window_error};
use crate::base::{Error, ErrorKind, Result};
use crate::game::health::Health;
use crate::game::{Game, GameOptions};
use std::time::Duration;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Document, HtmlCanvasElement};
use winit::event_loop::EventLoop;
use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys, WindowExtWebSys};
use winit::window::{Window, WindowAttributes};

/// A browser that leaves us idle for longer than this had put the tab in the background.
const PAUSE: Duration = Duration::from_millis(250);
/// Marks the canvas of a game that has the page to itself.
const WHOLE_PAGE: &str = "data-spritebatch-page";

pub(super) struct State {
    idle_since: Duration,
}

impl State {
    pub(super) fn new(window: &Window, health: &Health) -> Self {
        if let Some(canvas) = window.canvas() {
            // wgpu reports a lost device on WebGPU only.
            let health = health.clone();
            let lost = Closure::<dyn Fn()>::new(move || health.lose("its WebGL context is gone"));
            let _ = canvas.add_event_listener_with_callback(
                "webglcontextlost",
                lost.into_js_value().unchecked_ref(),
            );
        }
        window.request_redraw();
        Self { idle_since: Duration::ZERO }
    }
}

pub(super) fn event_loop(_: &GameOptions) -> Result<EventLoop<Message>> {
    // A panic's message is otherwise lost.
    let earlier = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        web_sys::console::error_1(&panic.to_string().into());
        earlier(panic);
    }));
    document()?;
    EventLoop::with_user_event().build().map_err(window_error)
}

pub(super) fn run<G: Game + 'static>(event_loop: EventLoop<Message>, app: App<G>) -> Result<()> {
    event_loop.spawn_app(app);
    Ok(())
}

fn document() -> Result<Document> {
    let document = web_sys::window().and_then(|window| window.document());
    document.ok_or_else(|| {
        Error::new(ErrorKind::NoDisplay, "there is no page: call `run` outside a worker")
    })
}

/// Puts a canvas on the page, whose size comes from the page's layout and not from the options.
pub(super) fn attributes(
    options: &GameOptions,
    mut attributes: WindowAttributes,
) -> Result<WindowAttributes> {
    let failed = |error| window_error(format_args!("{error:?}"));
    let document = document()?;
    let parent = match &options.element {
        Some(id) => document.get_element_by_id(id),
        None => document.body().map(Into::into),
    };
    let parent = parent.ok_or_else(|| {
        let name = options
            .element
            .as_ref()
            .map_or("<body>".into(), |id| format!("element with the id {id:?}"));
        Error::new(ErrorKind::NotFound, format!("the page has no {name}: add it before the script"))
    })?;
    let canvas = parent.dyn_into::<HtmlCanvasElement>().or_else(|parent| {
        let canvas = document.create_element("canvas")?;
        let place = if options.element.is_some() { "" } else { "position: fixed; inset: 0;" };
        canvas.set_attribute(
            "style",
            &format!("display: block; width: 100%; height: 100%; {place}"),
        )?;
        parent.append_child(&canvas).map(JsCast::unchecked_into)
    });
    let canvas = canvas.map_err(failed)?;
    // Left to itself, a canvas is laid out by its count of pixels, which would feed back and grow.
    let size = format!("{}px {}px", options.size.x, options.size.y);
    let shape = format!("{} / {}", options.size.x, options.size.y);
    let styles = [
        ("aspect-ratio", &*shape),
        ("contain", "size"),
        ("contain-intrinsic-size", &size),
        ("outline", "none"),
        ("touch-action", "none"),
    ];
    for (name, value) in styles {
        canvas.style().set_property(name, value).map_err(failed)?;
    }
    if options.element.is_none() {
        canvas.set_attribute(WHOLE_PAGE, "").map_err(failed)?;
        document.set_title(&options.title);
    }
    attributes.inner_size = None;
    Ok(attributes.with_canvas(Some(canvas)))
}

/// wgpu's WebGL2 context would have alpha, through which the page shows. A canvas keeps the options
/// of its first context, so we make that one.
pub(super) async fn make_opaque(window: &Window) {
    if !wgpu::util::is_browser_webgpu_supported().await
        && let Some(canvas) = window.canvas()
        && let Ok(options) = web_sys::js_sys::JSON::parse(r#"{"alpha": false, "antialias": false}"#)
    {
        // If it fails, so does wgpu, which says why.
        let _ = canvas.get_context_with_context_options("webgl2", &options);
    }
}

pub(super) fn spawn(task: impl Future<Output = ()> + 'static) {
    wasm_bindgen_futures::spawn_local(task);
}

/// The desktop's advice about drivers is no use to a player with a browser.
pub(super) fn explain(error: Error) -> Error {
    if error.kind() == ErrorKind::Device {
        return error;
    }
    let message = "this browser offers neither WebGPU nor WebGL2: turn on its hardware acceleration, or try another";
    Error::new(ErrorKind::NoAdapter, message).caused_by(error)
}

pub(super) fn set_title(window: &Window, title: &str) {
    window.set_title(title);
    if window.canvas().is_some_and(|canvas| canvas.has_attribute(WHOLE_PAGE))
        && let Ok(document) = document()
    {
        document.set_title(title);
    }
}

/// A browser reports errors later, to the device's handler.
pub(super) fn catch(_: &wgpu::Device, act: impl FnOnce()) -> Result<()> {
    act();
    Ok(())
}

/// Shows the error in the console, and in place of the game.
pub(super) fn show_error(options: &GameOptions, error: &Error) {
    let text = format!("{} cannot run: {error}", options.title);
    web_sys::console::error_1(&text.as_str().into());
    let show = || {
        let document = document().ok()?;
        let note = document.create_element("p").ok()?;
        note.set_text_content(Some(&text));
        note.set_attribute("role", "alert").ok()?;
        let style =
            "margin: 0; padding: 2em; font: 16px sans-serif; color: white; background: #301020";
        note.set_attribute("style", style).ok()?;
        let canvas = match options.element.as_ref().and_then(|id| document.get_element_by_id(id)) {
            Some(element) if element.has_type::<HtmlCanvasElement>() => Some(element),
            Some(element) => element.query_selector(":scope > canvas:last-of-type").ok()?,
            None => document.query_selector(&format!("[{WHOLE_PAGE}]")).ok()?,
        };
        match canvas {
            Some(canvas) => canvas.replace_with_with_node_1(&note).ok(),
            None => document.body()?.append_child(&note).ok().map(drop),
        }
    };
    show();
}

/// Runs a frame. The browser calls it once a refresh, and not at all in a background tab.
pub(super) fn redraw<G: Game>(running: &mut Running<G>) -> Result<()> {
    let (now, clock) = (running.now(), &running.session.context.clock);
    if now.saturating_sub(running.host.idle_since) > PAUSE {
        // One step and no more, so that the game goes on where it was left.
        let step = clock.target_elapsed_time().min(PAUSE);
        running.schedule.restart(now.saturating_sub(step));
    }
    running.update()?;
    if running.draw()? {
        #[cfg(feature = "image")]
        for path in running.session.context.screenshots.drain(..) {
            download(&running.surface.window, &path)?;
        }
    }
    running.host.idle_since = running.now();
    running.surface.window.request_redraw();
    Ok(())
}

/// Offers the frame that was just presented as a download.
#[cfg(feature = "image")]
fn download(window: &Window, path: &std::path::Path) -> Result<()> {
    let failed = |error| window_error(format_args!("cannot save {}: {error:?}", path.display()));
    let Some(canvas) = window.canvas() else { return Ok(()) };
    let link = document()?.create_element("a").map_err(failed)?;
    let name = path.with_extension("png");
    link.set_attribute("download", &name.file_name().unwrap_or_default().to_string_lossy())
        .map_err(failed)?;
    link.set_attribute("href", &canvas.to_data_url().map_err(failed)?).map_err(failed)?;
    link.unchecked_into::<web_sys::HtmlElement>().click();
    Ok(())
}
