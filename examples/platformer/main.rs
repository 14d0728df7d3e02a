//! Graveyard: collect the gems and avoid the zombies. Start reading at `game.rs`.
//!
//! `cargo run --release --example platformer`, or `scripts/web` for the browser.

mod art;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod controls;
mod game;
mod hero;
mod hud;
mod level;
#[cfg(test)]
mod tests;
#[cfg(not(target_arch = "wasm32"))]
mod tour;
mod zombie;

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    cli::main()
}

#[cfg(target_arch = "wasm32")]
fn main() -> spritebatch::Result<()> {
    spritebatch::run(game::options()?, game::Graveyard::new)
}
