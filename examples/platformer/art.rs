//! The pictures and the map. They are built into the program, so it runs from any folder and in a browser.

use spritebatch::{Animation, Assets, Font, Gpu, Image, Result, Texture};
use std::time::Duration;

macro_rules! embed {
    ($($name:literal)*) => {
        [$(($name, include_bytes!(concat!("../../assets/", $name)).as_slice())),*]
    };
}

pub struct Art {
    pub idle: Animation,
    pub run: Animation,
    pub jump: Animation,
    pub fall: Animation,
    pub cheer: Animation,
    pub die: Animation,
    pub shamble: Animation,
    pub gem: Animation,
    pub sparkle: Animation,
    pub bat: Animation,
    pub glow: Texture,
    pub sky: Texture,
    pub font: Font,
}

pub fn assets(gpu: &Gpu) -> Assets {
    let files = embed! {
        "hero.json" "hero.png" "zombie.png" "gem.png" "sparkle.png" "bat.png" "glow.png"
        "graveyard.tmx" "tiles.tsx" "tiles.png" "props.tsx" "props.png"
        "sky.png" "clouds.png" "castle.png" "woods.png" "fence.png"
    };
    Assets::embedded(gpu, &files)
}

impl Art {
    pub fn load(assets: &Assets) -> Result<Self> {
        // A sheet brings its own clips, frame times and hit boxes.
        let hero = assets.sheet("hero.json")?;
        let clip = |name| hero.animation(name).cloned();
        // A strip is a row of square frames, as in XNA: the zombie's 640x64 holds ten.
        let strip = |name, ms, loops| {
            Animation::strip(assets.texture(name)?, Duration::from_millis(ms), loops)
        };
        Ok(Self {
            idle: clip("idle")?,
            run: clip("run")?,
            jump: clip("jump")?,
            fall: clip("fall")?,
            cheer: clip("cheer")?,
            die: clip("die")?,
            shamble: strip("zombie.png", 80, true)?,
            gem: strip("gem.png", 90, true)?,
            sparkle: strip("sparkle.png", 60, false)?,
            bat: strip("bat.png", 70, true)?,
            glow: assets.texture("glow.png")?,
            sky: assets.texture("sky.png")?,
            font: Font::builtin(assets.gpu())?,
        })
    }
}

/// The first frame of the gem.
pub fn icon() -> Result<Image> {
    let strip = Image::from_bytes(include_bytes!("../../assets/gem.png"))?.premultiplied();
    Image::from_fn(48, 48, |x, y| strip.pixel(x / 2, y / 2).unwrap_or_default())
}
