//! The program that the browser tests load.

#[cfg(target_arch = "wasm32")]
mod checks;

#[cfg(target_arch = "wasm32")]
fn main() -> spritebatch::Result<()> {
    checks::start()
}

#[cfg(not(target_arch = "wasm32"))]
fn main() -> Result<(), &'static str> {
    Err("this program is for the browser: build it with `scripts/web browser-checks`")
}
