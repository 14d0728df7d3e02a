//! The crate in headless Chromium, on WebGL2 and on WebGPU. `scripts/web` builds what it loads.

mod browser;
#[cfg(target_os = "linux")]
mod firefox;
mod server;

use crate::process::eventually;
use crate::sighting::hero;
use browser::{Api, Browser};
use serde_json::json;

/// SwiftShader places corners to 1/16 of a pixel, and the tolerances allow for 1/256. These scenes
/// miss theirs for that reason, by this many pixels, and must not get worse.
const COARSE: [(&str, u32); 12] = [
    ("draw_dest_rotated", 163),
    ("minify", 452),
    ("origin_flip_rotation_scale", 672),
    ("rotation_angles", 290),
    ("seams", 4),
    ("text_flip_origin", 172),
    ("text_rotated", 140),
    ("text_scaled", 113),
    ("text_spacing", 222),
    ("transform_camera", 109),
    ("transform_perspective", 87),
    ("transform_shear", 249),
];

fn demo_is_played(api: Api, context: &str) {
    let mut browser = Browser::open(api, "1", &server::serve("platformer"));
    let start = eventually("the hero", || hero(&browser.screenshot()));
    assert_eq!(
        browser.eval(&format!("!!document.querySelector('canvas').getContext('{context}')")),
        true
    );
    assert_eq!(browser.eval("document.title.startsWith('Graveyard - 60 updates/s')"), true);

    // A busy machine may fit a whole press into one update, so it is repeated.
    let mut run = |key| {
        browser.hold_key(key, 200);
        hero(&browser.screenshot())
    };
    let moved =
        eventually("the hero move", || run("ArrowRight").filter(|hero| hero.x > start.x + 2.0));
    assert!(!start.faces_left && !moved.faces_left);
    eventually("the hero turn", || run("ArrowLeft").filter(|hero| hero.faces_left));

    // The second of two fingers is on the button for running right. The buttons tint the hero, who
    // is not found until past them.
    let fingers = json!([{ "id": 1, "x": 320, "y": 100 }, { "id": 2, "x": 128, "y": 312 }]);
    eventually("the hero run past the buttons", || {
        for (edge, points) in [("touchStart", &fingers), ("touchEnd", &json!([]))] {
            browser
                .call("Input.dispatchTouchEvent", json!({ "type": edge, "touchPoints": points }));
            std::thread::sleep(std::time::Duration::from_millis(200));
        }
        hero(&browser.screenshot()).filter(|hero| hero.x > 160.0 && !hero.faces_left)
    });

    let downloads = tempfile::tempdir().unwrap();
    browser.call(
        "Page.setDownloadBehavior",
        json!({ "behavior": "allow", "downloadPath": downloads.path() }),
    );
    browser.hold_key("KeyP", 0);
    let saved = eventually("the download", || {
        spritebatch::Image::load(downloads.path().join("platformer.png")).ok()
    });
    let moon = spritebatch::Color::rgb(0xff, 0xf8, 0xdc);
    assert!(saved.pixels().iter().filter(|pixel| **pixel == moon).count() > 1000);
    browser.assert_no_complaints();
}

fn scenes_pass_and_shaders_compile(api: Api, backend: &str) {
    let mut browser =
        Browser::open(api, "1", &format!("{}#scenes", server::serve("browser-checks")));
    assert_checks_pass(|| browser.next_log(), backend, &COARSE);
    browser.assert_no_complaints();
}

/// The page logs one line a scene, and one at the end. `coarse` are the scenes that may miss.
fn assert_checks_pass(mut next_log: impl FnMut() -> String, backend: &str, coarse: &[(&str, u32)]) {
    let mut lines = Vec::new();
    while let Some(line) = Some(next_log()).filter(|line| line != "done") {
        lines.push(line);
    }
    let with =
        |start: &str| lines.iter().filter(|line| line.starts_with(start)).collect::<Vec<_>>();
    assert_eq!(with("backend"), [&format!("backend {backend}")]);
    for line in with("missed") {
        let words: Vec<_> = line.split([' ', '.']).collect();
        let known = coarse.iter().find(|(scene, _)| *scene == words[1]);
        assert!(known.is_some_and(|(_, most)| words[3].parse::<u32>().unwrap() <= *most), "{line}");
    }
    assert_eq!(with("passed").len() + with("missed").len(), 105);
    assert_eq!(with("compiled").len(), 6);
    assert_eq!(with("crowd"), ["crowd true"]);
    assert_eq!(with("preloaded"), ["preloaded true, from 0 to 1"]);
}

fn canvas_follows_the_page(api: Api) {
    let mut browser =
        Browser::open(api, "2", &format!("{}#element", server::serve("browser-checks")));
    assert_eq!(browser.next_log(), "600x400 at 2");
    browser.eval("document.getElementById('game').style.width = '123px'");
    assert_eq!(browser.next_log(), "246x400 at 2");
    // With no height of its own, the element takes the game's shape, and must not grow frame by frame.
    browser.eval("document.getElementById('game').style.height = ''");
    assert_eq!(browser.next_log(), "246x246 at 2");
    eventually("the canvas drawn at that size", || {
        let red = browser
            .screenshot()
            .pixels()
            .iter()
            .filter(|pixel| pixel.to_array() == [200, 40, 20, 255])
            .count();
        (red == 246 * 246 && browser.eval("document.querySelector('canvas').width") == 246)
            .then_some(())
    });

    browser.hide_for(3);
    assert_eq!(browser.next_log(), "after a pause, updates: 1");
    browser.assert_no_complaints();

    browser.eval("document.querySelector('canvas').getContext('webgl2')?.getExtension('WEBGL_lose_context').loseContext()");
    browser.eval("document.querySelector('canvas')?.getContext('webgpu')?.getConfiguration().device.destroy()");
    browser.await_text("device was lost");
}

#[test]
#[ignore = "needs Chromium"]
fn the_demo_is_played_on_webgl2() {
    demo_is_played(Api::WebGl2, "webgl2");
}

#[test]
#[ignore = "needs Chromium"]
fn the_demo_is_played_on_webgpu() {
    demo_is_played(Api::WebGpu, "webgpu");
}

#[test]
#[ignore = "needs Chromium"]
fn scenes_pass_and_shaders_compile_on_webgl2() {
    scenes_pass_and_shaders_compile(Api::WebGl2, "Gl");
}

#[test]
#[ignore = "needs Chromium"]
fn scenes_pass_and_shaders_compile_on_webgpu() {
    scenes_pass_and_shaders_compile(Api::WebGpu, "BrowserWebGpu");
}

#[test]
#[ignore = "needs Chromium"]
fn the_canvas_follows_the_page_on_webgl2() {
    canvas_follows_the_page(Api::WebGl2);
}

#[test]
#[ignore = "needs Chromium"]
fn the_canvas_follows_the_page_on_webgpu() {
    canvas_follows_the_page(Api::WebGpu);
}

#[test]
#[ignore = "needs Chromium"]
fn with_neither_api_the_page_says_so() {
    Browser::open(Api::Neither, "1", &server::serve("platformer"))
        .await_text("neither WebGPU nor WebGL2");
}

#[test]
#[ignore = "needs Chromium"]
fn text_is_pasted_from_the_page_and_copied_to_it() {
    let address = format!("{}#clipboard", server::serve("browser-checks"));
    let mut browser = Browser::open(Api::WebGl2, "1", &address);
    assert_eq!(browser.next_log(), "300x200 at 1");
    let shortcut = |browser: &mut Browser, focus: &str, letter: char| {
        browser.eval(&format!("document.querySelector('{focus}').focus()"));
        let control = json!({ "code": "ControlLeft", "key": "Control" });
        let key = json!({ "code": format!("Key{letter}"), "key": letter.to_ascii_lowercase(),
            "windowsVirtualKeyCode": u32::from(letter) });
        let (down, up) = ("rawKeyDown", "keyUp");
        for (edge, key, held) in
            [(down, &control, 2), (down, &key, 2), (up, &key, 2), (up, &control, 0)]
        {
            let mut event = key.clone();
            (event["type"], event["modifiers"]) = (edge.into(), held.into());
            browser.call("Input.dispatchKeyEvent", event);
        }
    };
    browser
        .eval("document.body.insertAdjacentHTML('beforeend', '<input value=\"from the page\">')");
    "AX".chars().for_each(|letter| shortcut(&mut browser, "input", letter));
    shortcut(&mut browser, "canvas", 'V');
    assert_eq!(browser.next_log(), "pasted from the page");
    shortcut(&mut browser, "canvas", 'C');
    assert_eq!(browser.next_log(), "copied");
    eventually("the copy", || {
        "AV".chars().for_each(|letter| shortcut(&mut browser, "input", letter));
        (browser.eval("document.querySelector('input').value") == "from the game").then_some(())
    });
    browser.assert_no_complaints();
}
