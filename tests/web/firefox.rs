//! The same pages in Firefox, which has WebGL2 only. It runs in a window on Mesa's OpenGL, and prints
//! its console.

use super::server;
use crate::game::desktop::Desktop;
use crate::process::{Process, eventually};
use crate::sighting::hero;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

/// No first-run pages, no name but an address is looked up, and a software driver will do.
const PREFERENCES: [(&str, &str); 8] = [
    ("browser.aboutwelcome.enabled", "false"),
    ("browser.shell.checkDefaultBrowser", "false"),
    ("datareporting.policy.dataSubmissionEnabled", "false"),
    ("devtools.console.stdout.content", "true"),
    ("dom.max_script_run_time", "0"),
    ("network.dns.disabled", "true"),
    ("termsofuse.bypassNotification", "true"),
    ("webgl.force-enabled", "true"),
];

struct Firefox {
    _process: Process,
    desktop: Desktop,
    console: Receiver<String>,
    _profile: tempfile::TempDir,
}

impl Firefox {
    /// `FIREFOX` names the program.
    fn open(address: &str) -> Self {
        let (desktop, profile) = (Desktop::start(), tempfile::tempdir().unwrap());
        let preferences =
            PREFERENCES.map(|(name, value)| format!("user_pref({name:?}, {value});\n"));
        std::fs::write(profile.path().join("user.js"), preferences.concat()).unwrap();
        let mut command = Command::new(std::env::var_os("FIREFOX").unwrap_or("firefox-esr".into()));
        command.args(["--kiosk", "--no-remote", "--profile"]).arg(profile.path()).arg(address);
        command.env("HOME", profile.path()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = Process::spawn(desktop.host(&mut command, "1"));
        let (output, (sender, console)) = (process.0.stdout.take().unwrap(), channel());
        std::thread::spawn(move || {
            BufReader::new(output)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        Self { _process: process, desktop, console, _profile: profile }
    }

    fn next_log(&self) -> String {
        loop {
            let line = self.console.recv_timeout(Duration::from_secs(120)).expect("Firefox logs");
            println!("{line}");
            assert!(
                !line.contains("WebGL warning") && !line.starts_with("console.error"),
                "{line}"
            );
            if let Some(text) = line.strip_prefix("console.log: ") {
                return text.trim_matches('"').into();
            }
        }
    }
}

#[test]
#[ignore = "needs Firefox"]
fn scenes_pass_and_shaders_compile() {
    let firefox = Firefox::open(&format!("{}#scenes", server::serve("browser-checks")));
    super::assert_checks_pass(|| firefox.next_log(), "Gl", &[]);
}

#[test]
#[ignore = "needs Firefox"]
fn the_demo_is_played() {
    let firefox = Firefox::open(&server::serve("platformer"));
    let look = || firefox.desktop.picture(&firefox.desktop.window());
    let start = eventually("the hero", || hero(&look()?));
    firefox.desktop.act("xdotool mousemove 700 200 click 1");
    let run = |key| {
        firefox.desktop.act(&format!("xdotool keydown {key} sleep 0.2 keyup {key}"));
        hero(&look()?)
    };
    eventually("the hero move", || run("Right").filter(|hero| hero.x > start.x + 8.0));
    eventually("the hero turn", || run("Left").filter(|hero| hero.faces_left));
    look().unwrap().save(concat!(env!("CARGO_TARGET_TMPDIR"), "/firefox.png")).unwrap();
}
