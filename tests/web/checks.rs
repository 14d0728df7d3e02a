//! The browser's half of the browser tests. What follows `#` in its address says what to do, and
//! it reports to the console.

use spritebatch::*;
use std::collections::BTreeMap;
use support::replay::{self, Result};
use wasm_bindgen::prelude::*;
use web_sys::js_sys::Uint8Array;
use web_time::{Duration, Instant};

#[wasm_bindgen]
extern "C" {
    type Response;
    async fn fetch(address: &str) -> JsValue;
    #[wasm_bindgen(method, js_name = arrayBuffer)]
    async fn array_buffer(this: &Response) -> JsValue;
    #[wasm_bindgen(js_namespace = console)]
    fn log(line: &str);
    #[wasm_bindgen(thread_local_v2, js_namespace = location, js_name = hash)]
    static HASH: String;
}

/// Reports changes of size, pauses and the clipboard. Its frames also keep WebGL2's reads moving.
#[derive(Default)]
struct Watcher {
    reports: bool,
    size: UVec2,
    last_draw: Option<Instant>,
    updates: u32,
}

impl Game for Watcher {
    fn update(&mut self, context: &mut Context, _: GameTime) -> GameResult {
        self.updates += 1;
        for event in context.input().key_events() {
            match event {
                KeyEvent::Shortcut('v', _) => log(&format!("pasted {}", context.clipboard())),
                KeyEvent::Shortcut('c', _) => {
                    context.set_clipboard("from the game");
                    log("copied");
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame, _: GameTime) -> GameResult {
        // The white element must not show through.
        frame.clear(Color::new(200, 40, 20, 200));
        let (window, updates) = (frame.context().window(), std::mem::take(&mut self.updates));
        let paused = self
            .last_draw
            .replace(Instant::now())
            .is_some_and(|last| last.elapsed().as_secs() >= 3);
        if self.reports && std::mem::replace(&mut self.size, window.physical_size()) != self.size {
            log(&format!("{}x{} at {}", self.size.x, self.size.y, window.scale_factor()));
        } else if self.reports && paused {
            log(&format!("after a pause, updates: {updates}"));
        }
        Ok(())
    }
}

pub fn start() -> spritebatch::Result<()> {
    let body = web_sys::window().and_then(|window| window.document()?.body()).expect("a page");
    body.set_inner_html(
        r#"<div id="game" style="width: 300px; height: 200px; background: white"></div>"#,
    );
    run(GameOptions::new("Checks").size(50, 50).element("game"), |context| {
        let (gpu, scenes) = (context.gpu().clone(), HASH.with(|hash| hash == "#scenes"));
        if scenes {
            wasm_bindgen_futures::spawn_local(async move {
                log(&format!("backend {:?}", gpu.device().adapter_info().backend));
                replay_scenes(&gpu).await.unwrap();
                compile_shaders(&gpu).await.unwrap();
                play_a_crowd(&gpu).await.unwrap();
                preload(&gpu).unwrap();
                log("done");
            });
        }
        Ok(Watcher { reports: !scenes, ..Watcher::default() })
    })
}

async fn download(name: &str) -> &'static [u8] {
    let response: Response = fetch(name).await.unchecked_into();
    Uint8Array::new(&response.array_buffer().await).to_vec().leak()
}

async fn replay_scenes(gpu: &Gpu) -> Result<()> {
    let mut files = BTreeMap::new();
    for name in std::str::from_utf8(download("list").await)?.lines() {
        files.insert(name, download(name).await);
    }
    let assets = Assets::embedded(gpu, &files.clone().into_iter().collect::<Vec<_>>());
    let mut renderer = Renderer::new(gpu);
    for (path, json) in &files {
        let Some(name) = path.strip_prefix("scenes/") else { continue };
        let picture = replay::draw(&mut renderer, &assets, json)?.read().await?;
        let expected =
            Image::from_bytes(files[&*format!("expected/{}", name.replace(".json", ".png"))])?;
        let json: serde_json::Value = serde_json::from_slice(json)?;
        let [channel, share] =
            ["channel", "share"].map(|key| json["tolerance"][key].as_f64().unwrap());
        let pairs = picture.as_rgba().chunks(4).zip(expected.as_rgba().chunks(4));
        let distances: Vec<u8> =
            pairs.map(|(a, b)| (0..4).map(|i| a[i].abs_diff(b[i])).fold(0, u8::max)).collect();
        let outliers = distances.iter().filter(|&&distance| distance > channel as u8).count();
        let allowed = (share * expected.pixels().len() as f64) as usize;
        let verdict = if picture.rect() == expected.rect() && outliers <= allowed {
            "passed"
        } else {
            "missed"
        };
        let worst = distances.into_iter().fold(0, u8::max);
        log(&format!(
            "{verdict} {name}: {outliers} outliers, {allowed} allowed; off by {worst}, {channel} allowed"
        ));
    }
    Ok(())
}

/// `compile` covers every shader and every way to read a texture. That leaves the three outputs, with and
/// without an effect.
async fn compile_shaders(gpu: &Gpu) -> Result<()> {
    let effect = Effect::new(gpu, include_str!("effect.wgsl"))?;
    let target = RenderTarget::new(gpu, 1, 1)?;
    let linear = target.info().color_space(ColorSpace::Linear);
    let outputs = [
        (target.info(), Blend::ALPHA_BLEND),
        (linear, Blend::ALPHA_BLEND),
        (linear, Blend::NON_PREMULTIPLIED),
    ];
    for (info, blend) in outputs {
        for effect in [None, Some(&effect)] {
            let mut renderer = Renderer::new(gpu);
            renderer.compile(BatchOptions::new().blend(blend), effect, &info)?;
            // The browser has dealt with all that came before a read.
            target.read().await?;
            log(&format!("compiled {} pipelines", renderer.usage().pipelines()));
        }
    }
    Ok(())
}

/// Two sprites that are a nanosecond apart, at the end of a frame ten hours on.
async fn play_a_crowd(gpu: &Gpu) -> Result<()> {
    let strip = Texture::from_rgba(gpu, 2, 1, &[255, 0, 0, 255, 0, 0, 255, 255])?;
    let clip = Animation::strip(&strip, Duration::from_millis(100), true)?;
    let crowd = Retained::new(gpu, SortMode::Deferred, |sprites| {
        for x in 0..2 {
            let motion = Motion::new().start(Duration::from_nanos(x as u64));
            sprites.draw_moving(&clip, Rect::new(x, 0, 1, 1), motion);
        }
    })?;
    let (target, mut batch) = (RenderTarget::new(gpu, 2, 1)?, SpriteBatch::new());
    batch.begin(BatchOptions::new()).draw_retained_at(&crowd, Duration::new(36_000, 1));
    Renderer::new(gpu).draw([&batch], &target, None)?;
    log(&format!("crowd {}", target.read().await?.pixels() == [Color::RED, Color::BLUE]));
    Ok(())
}

fn preload(gpu: &Gpu) -> Result<()> {
    let png = Image::new(2, 2, Color::RED)?.to_png()?.leak();
    let assets = Assets::embedded(gpu, &[("a.png", png), ("b.png", png)]);
    let mut loading = assets.preload(["a", "b"]);
    let before = loading.progress();
    // Each poll loads at least one.
    let is_done = loading.poll()? || loading.poll()?;
    log(&format!("preloaded {is_done}, from {before} to {}", loading.progress()));
    Ok(())
}
