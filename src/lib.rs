//! XNA's `SpriteBatch`, `AnimationPlayer` and fixed-step game loop on wgpu.
//!
//! | To | Start at |
//! |---|---|
//! | Make a game in a window, or test one without | [`Game`], [`run`], [`Input`], [`Headless`] |
//! | Draw in your own wgpu pass | [`Gpu::new`], [`SpriteBatch`], [`Renderer::prepare`] |
//! | Place, sort and blend pictures | [`Sprites`], [`Sprite`], [`BatchOptions`] |
//! | Load or make them | [`Assets`], [`Texture`], [`Atlas`], [`RenderTarget`] |
//! | Animate | [`Sheet`], [`Animation`], [`AnimationPlayer`] |
//! | Draw text, shapes and panels | [`Font`], [`Text`], [`Shape`], [`NineSlice`] |
//! | Show a large world | [`Camera`], [`VirtualResolution`], [`Retained`] |
//! | Write a shader | [`Effect`] |
//!
//! The manual comes with the crate's source: `README.md` lists the pages in `docs/`.
//!
//! ```no_run
#![doc = include_str!("../examples/headless.rs")]
//! ```

#[cfg(not(any(feature = "wgpu-31", feature = "wgpu-30")))]
compile_error!("spritebatch needs a wgpu version: enable its feature `wgpu-31` or `wgpu-30`");

#[cfg(all(feature = "wgpu-30", not(feature = "wgpu-31")))]
pub use wgpu30 as wgpu;
#[cfg(feature = "wgpu-31")]
pub use wgpu31 as wgpu;

pub use bytemuck;
pub use glam::{self, Affine2, Mat4, UVec2, Vec2, uvec2, vec2};

mod animation;
mod assets;
mod batch;
mod bounds;
mod camera;
mod clock;
mod color;
mod error;
mod files;
mod formats;
#[cfg(feature = "window")]
mod game;
mod gpu;
mod pixels;
mod rect;
mod render;
mod sprite;
mod state;
mod sync;
mod text;

pub use animation::*;
pub use assets::Assets;
pub use batch::*;
pub use bounds::Bounds;
pub use camera::*;
pub use clock::*;
pub use color::Color;
pub use error::{Error, ErrorKind, Result};
#[cfg(feature = "window")]
pub use game::*;
pub use gpu::*;
pub use pixels::Image;
pub use rect::Rect;
pub use render::*;
pub use sprite::{Flip, Sprite};
pub use state::*;
pub use text::*;

/// Compiles the code in the manual.
#[cfg(all(doctest, feature = "window", feature = "sheets", feature = "effects", feature = "ttf"))]
mod manual {
    macro_rules! pages {
        ($($name:ident: $file:literal,)*) => {$(
            #[doc = include_str!(concat!("../docs/", $file))]
            mod $name {}
        )*};
    }

    pages! {
        readme: "../README.md",
        animation: "animation.md",
        architecture: "architecture.md",
        camera: "camera.md",
        drawing: "drawing.md",
        effects: "effects.md",
        embedding: "embedding.md",
        formats: "formats.md",
        game_loop: "game-loop.md",
        input: "input.md",
        limits: "limits.md",
        performance: "performance.md",
        shapes: "shapes.md",
        text: "text.md",
        textures: "textures.md",
        xna: "xna.md",
    }
}
