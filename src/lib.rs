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
//! | Load and draw a level | [`Map`], [`MapLayer`], [`MapObject`] |
//! | Draw triangles and trails | [`Mesh`], [`Ribbon`], [`Warped`] |
//! | Show a large world | [`Camera`], [`VirtualResolution`], [`Retained`] |
//! | Move a crowd at no cost to the CPU | [`Retained`], [`Motion`] |
//! | Draw a type of your own | [`Drawable`], [`Quads`] |
//! | Write a shader, or blur and light a scene | [`Effect`], [`Bloom`], [`Lights`] |
//!
//! The manual comes with the crate's source: `README.md` lists the pages in `docs/`, of which
//! `tutorial.md` builds a small game.
//!
//! ```no_run
#![doc = include_str!("../examples/headless.rs")]
//! ```

#[cfg(not(any(feature = "wgpu-31", feature = "wgpu-30")))]
compile_error!("spritebatch needs a wgpu version: enable its feature `wgpu-31` or `wgpu-30`");

// Named here once, so that every module can say `wgpu`.
#[cfg(all(feature = "wgpu-30", not(feature = "wgpu-31")))]
pub extern crate wgpu30 as wgpu;
#[cfg(feature = "wgpu-31")]
pub extern crate wgpu31 as wgpu;

pub use bytemuck;
pub use glam::{self, Affine2, IVec2, Mat4, UVec2, Vec2, ivec2, uvec2, vec2};
#[cfg(all(feature = "window", target_os = "android"))]
pub use winit::platform::android::activity::AndroidApp;

// docs/architecture.md says what each folder does, and which it may import from.
mod assets;
mod base;
mod batch;
mod draw;
mod formats;
#[cfg(feature = "window")]
mod game;
mod gpu;
#[cfg(feature = "effects")]
mod post;
mod quad;
mod render;

#[cfg(feature = "image")]
pub use assets::Loading;
pub use assets::{Assets, Reloaded};
pub use base::{
    AnimationDirection, Borders, Bounds, Camera, Camera3d, Clock, Color, Error, ErrorKind, Flip,
    GameTime, Image, Placement, Rect, Result, ScaleMode, Screen, Slice, Sprite, Timing, Turn,
    VirtualResolution,
};
pub use batch::{Drawable, Outcome, Quads, Retained, SpriteBatch, Sprites};
pub use draw::{
    Align, Animation, AnimationEvent, AnimationEvents, AnimationPlayer, Fill, Font, FontMetrics,
    Glyph, Grid, Letter, Letters, Mesh, NineSlice, PlacedSlice, Ribbon, RibbonPoint, Shape, Sheet,
    SheetFrame, Text, TextLayout, Tiled, Warped,
};
#[cfg(feature = "maps")]
pub use draw::{Collider, LayerKind, Map, MapLayer, MapView, TileInfo};
#[cfg(feature = "bmfont")]
pub use formats::BmFont;
#[cfg(all(feature = "image", not(target_arch = "wasm32")))]
pub use formats::GifRecorder;
#[cfg(feature = "maps")]
pub use formats::map::{
    Level, MapObject, MapText, ObjectShape, Orientation, Properties, Property, Stagger, Tile,
};
#[cfg(all(feature = "window", not(target_arch = "wasm32")))]
pub use game::Headless;
#[cfg(all(feature = "gamepad", not(target_arch = "wasm32")))]
pub use game::ScriptedGamepad;
#[cfg(feature = "window")]
pub use game::{
    Button, Context, Cursor, Frame, Game, GameOptions, GameResult, Input, Key, KeyEvent, Modifiers,
    MouseButton, Touch, Window, run,
};
#[cfg(feature = "gamepad")]
pub use game::{DeadZone, Gamepad, GamepadButton};
pub use gpu::{
    Address, Alpha, Atlas, AtlasOptions, BatchOptions, BatchTransform, Blend, ColorSpace, Cull,
    DepthStencil, Effect, Filter, Gpu, HostTextureOptions, PendingImage, Region, RenderTarget,
    RenderTargetOptions, Sampler, TargetInfo, Texture, TextureOptions,
};
#[cfg(feature = "effects")]
pub use post::{Bloom, Blur, Light, Lights, Outline, Passes};
pub use quad::{
    DistanceField, EdgeVertex, LineSegment, Motion, Quad, Sampling, Sector, Shader, SortMode,
    Vertex,
};
pub use render::{BreakReason, Prepared, Renderer, RendererUsage, Stats};

/// Compiles the code in the manual.
#[cfg(all(doctest, feature = "window", feature = "maps", feature = "effects", feature = "ttf"))]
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
        demo: "demo.md",
        drawables: "drawables.md",
        drawing: "drawing.md",
        effects: "effects.md",
        embedding: "embedding.md",
        formats: "formats.md",
        game_loop: "game-loop.md",
        input: "input.md",
        kit: "kit.md",
        limits: "limits.md",
        maps: "maps.md",
        meshes: "meshes.md",
        performance: "performance.md",
        platforms: "platforms.md",
        reloading: "reloading.md",
        screen_effects: "screen-effects.md",
        shapes: "shapes.md",
        text: "text.md",
        textures: "textures.md",
        tutorial: "tutorial.md",
        web: "web.md",
        xna: "xna.md",
    }
}
