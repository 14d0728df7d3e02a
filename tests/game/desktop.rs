//! A private X server with a window manager.

use crate::process::{Process, eventually};
use spritebatch::{Color, Image};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

pub struct Desktop {
    display: String,
    _manager: Process,
    _server: Process,
}

impl Desktop {
    pub fn start() -> Self {
        let arguments = "-displayfd 1 -screen 0 1400x900x24 -nolisten tcp -noreset".split(' ');
        let mut server = Process::spawn(
            Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()),
        );
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next();
        let display = format!(":{}", number.expect("Xvfb did not start").unwrap());
        let manager = Process::spawn(
            Command::new("openbox")
                .arg("--sm-disable")
                .env("DISPLAY", &display)
                .stdout(Stdio::null())
                .stderr(Stdio::null()),
        );
        let desktop = Self { display, _manager: manager, _server: server };
        eventually("the window manager", || desktop.tool("wmctrl -m"));
        desktop
    }

    /// Makes a program open its window here, on a display of this scale.
    pub fn host<'a>(&self, command: &'a mut Command, scale: &str) -> &'a mut Command {
        command.env("DISPLAY", &self.display).env("WINIT_X11_SCALE_FACTOR", scale);
        command.env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET")
    }

    /// The id of the window that has the keyboard, once there is one.
    pub fn window(&self) -> String {
        eventually("a window", || self.text("xdotool getactivewindow"))
    }

    /// What a command prints, if it succeeds.
    pub fn text(&self, line: &str) -> Option<String> {
        self.tool(line).map(|bytes| String::from_utf8_lossy(&bytes).trim().into())
    }

    #[track_caller]
    pub fn act(&self, line: &str) {
        assert!(self.tool(line).is_some(), "{line} failed");
    }

    #[track_caller]
    pub fn await_title(&self, window: &str, part: &str) {
        let mut last = None;
        eventually(part, || {
            let title = self.text(&format!("xdotool getwindowname {window}"))?;
            if last.replace(title.clone()).as_ref() != Some(&title) {
                println!("title: {title}");
            }
            title.contains(part).then_some(())
        });
    }

    /// What the X server shows in the window.
    pub fn picture(&self, window: &str) -> Option<Image> {
        let dump = self.tool(&format!("xwd -silent -nobdrs -id {window}"))?;
        let field = |index: usize| u32::from_be_bytes(dump[index * 4..][..4].try_into().unwrap());
        let (start, depth, pitch) = (field(0) + field(19) * 12, field(11) / 8, field(12));
        let pixel = |x, y| {
            let bgr = &dump[(start + y * pitch + x * depth) as usize..];
            Color::rgb(bgr[2], bgr[1], bgr[0])
        };
        Image::from_fn(field(4), field(5), pixel).ok()
    }

    fn tool(&self, line: &str) -> Option<Vec<u8>> {
        let mut words = line.split(' ');
        let output = Command::new(words.next()?).args(words).env("DISPLAY", &self.display).output();
        let output =
            output.unwrap_or_else(|error| panic!("{line}: {error}; scripts/test installs it"));
        output.status.success().then_some(output.stdout)
    }
}
