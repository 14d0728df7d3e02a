//! Drives Chromium through its DevTools protocol, over a pipe.

use crate::process::{Process, eventually};
use base64::Engine;
use serde_json::{Value, json};
use spritebatch::Image;
use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

#[derive(Clone, Copy, PartialEq)]
pub enum Api {
    WebGl2,
    WebGpu,
    Neither,
}

pub struct Browser {
    process: Process,
    messages: Receiver<Value>,
    calls: u64,
    api: Api,
    page: Value,
    session: Value,
    logs: VecDeque<String>,
    complaints: Vec<String>,
    _profile: tempfile::TempDir,
}

impl Browser {
    /// Opens a page of 640x360 CSS pixels, on a display of this scale. `CHROMIUM` names the program.
    pub fn open(api: Api, scale: &str, address: &str) -> Self {
        let profile = tempfile::tempdir().unwrap();
        let flags = "--headless --remote-debugging-pipe --no-first-run --disable-background-networking \
                     --disable-component-update --disable-sync --disable-quic --use-angle=swiftshader";
        let api_flags = match api {
            Api::WebGl2 => "--enable-unsafe-swiftshader",
            Api::WebGpu => {
                "--enable-unsafe-webgpu --enable-features=Vulkan --use-vulkan=swiftshader"
            }
            Api::Neither => "--disable-3d-apis",
        };
        // The protocol runs on descriptors 3 and 4. Chromium has no sandbox for root.
        let script = r#"[ "$(id -u)" = 0 ] && set -- --no-sandbox "$@"
            exec "${CHROMIUM:-chromium}" "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#;
        let mut command = Command::new("sh");
        command.args(["-c", script, "sh"]).args(flags.split(' ')).args(api_flags.split(' '));
        command.arg(format!("--force-device-scale-factor={scale}"));
        command.arg(format!("--user-data-dir={}", profile.path().display())).arg("about:blank");
        let mut process = Process::spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()));

        let (output, (sender, messages)) = (process.0.stdout.take().unwrap(), channel());
        std::thread::spawn(move || {
            let mut messages = BufReader::new(output).split(0).map_while(Result::ok);
            messages.try_for_each(|message| sender.send(serde_json::from_slice(&message).unwrap()))
        });
        let (page, session, logs, complaints) = Default::default();
        let mut browser = Self {
            process,
            messages,
            calls: 0,
            api,
            page,
            session,
            logs,
            complaints,
            _profile: profile,
        };
        browser.page = browser.new_tab();
        let attach = json!({ "targetId": browser.page, "flatten": true });
        browser.session = browser.call("Target.attachToTarget", attach)["sessionId"].take();
        browser.call("Runtime.enable", json!({}));
        browser.call("Log.enable", json!({}));
        let metrics =
            json!({ "width": 640, "height": 360, "deviceScaleFactor": 0, "mobile": false });
        browser.call("Emulation.setDeviceMetricsOverride", metrics);
        browser.call("Page.navigate", json!({ "url": address }));
        let loaded = "location.protocol == 'http:' && document.readyState == 'complete'";
        eventually("the page", || (browser.eval(loaded) == true).then_some(()));
        browser
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut message = json!({ "id": self.calls, "method": method, "params": params });
        if !method.starts_with("Target.") {
            message["sessionId"] = self.session.clone();
        }
        write!(self.process.0.stdin.as_ref().unwrap(), "{message}\0").expect("Chromium runs");
        loop {
            let mut reply = self.receive();
            if reply["id"] == self.calls {
                assert!(reply["error"].is_null(), "{method}: {reply}");
                return reply["result"].take();
            }
        }
    }

    pub fn eval(&mut self, script: &str) -> Value {
        let mut result = self.call("Runtime.evaluate", json!({ "expression": script }));
        assert!(result["exceptionDetails"].is_null(), "{script}: {result}");
        result["result"]["value"].take()
    }

    pub fn screenshot(&mut self) -> Image {
        let shot = self.call("Page.captureScreenshot", json!({}));
        self.assert_no_complaints();
        let png = base64::prelude::BASE64_STANDARD.decode(shot["data"].as_str().unwrap());
        Image::from_bytes(&png.unwrap()).unwrap()
    }

    pub fn hold_key(&mut self, code: &str, milliseconds: u64) {
        self.call(
            "Input.dispatchKeyEvent",
            json!({ "type": "keyDown", "code": code, "key": code }),
        );
        std::thread::sleep(Duration::from_millis(milliseconds));
        self.call("Input.dispatchKeyEvent", json!({ "type": "keyUp", "code": code, "key": code }));
    }

    /// Puts another tab in front for a while.
    pub fn hide_for(&mut self, seconds: u64) {
        self.new_tab();
        eventually("the page hidden", || (self.eval("document.hidden") == true).then_some(()));
        // A busy machine may have paused the page before now.
        self.logs.clear();
        std::thread::sleep(Duration::from_secs(seconds));
        self.call("Target.activateTarget", json!({ "targetId": self.page }));
    }

    pub fn next_log(&mut self) -> String {
        loop {
            self.assert_no_complaints();
            match self.logs.pop_front() {
                Some(line) => return line,
                None => drop(self.receive()),
            }
        }
    }

    pub fn await_text(&mut self, part: &str) {
        eventually(part, || {
            self.eval("document.body?.innerText").as_str()?.contains(part).then_some(())
        });
    }

    /// Warnings count: a shader that WebGPU rejects gives no more than that.
    #[track_caller]
    pub fn assert_no_complaints(&self) {
        assert!(self.complaints.is_empty(), "{:#?}", self.complaints);
    }

    fn new_tab(&mut self) -> Value {
        self.call("Target.createTarget", json!({ "url": "about:blank" }))["targetId"].take()
    }

    fn receive(&mut self) -> Value {
        let message =
            self.messages.recv_timeout(Duration::from_secs(120)).expect("Chromium answers");
        let params = &message["params"];
        let (level, text) = match message["method"].as_str() {
            Some("Runtime.consoleAPICalled") => (&params["type"], &params["args"][0]["value"]),
            Some("Log.entryAdded") => (&params["entry"]["level"], &params["entry"]["text"]),
            Some("Runtime.exceptionThrown") => (&Value::Null, params),
            _ => return message,
        };
        let text = text.as_str().map_or(text.to_string(), String::from);
        println!("{level}: {text}");
        match level.as_str() {
            Some("log") => self.logs.push_back(text),
            Some("verbose" | "debug" | "info") => {}
            // Asking for WebGPU is the only way to learn that there is none.
            _ if self.api != Api::WebGpu && text == "No available adapters." => {}
            _ => self.complaints.push(text),
        }
        message
    }
}
