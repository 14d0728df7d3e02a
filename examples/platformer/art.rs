//! The pictures. They are built into the program, so it runs from any folder and in a browser.

use spritebatch::{Animation, Assets, Atlas, Font, Gpu, Image, Region, Result};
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
    /// From the farthest to the nearest.
    pub backdrop: [Region; 5],
    pub tiles: Region,
    pub props: Region,
    pub glow: Region,
    pub font: Font,
}

impl Art {
    pub fn load(gpu: &Gpu) -> Result<Self> {
        let files = embed! {
            "hero.json" "hero.png" "zombie.png" "gem.png" "sparkle.png" "bat.png" "glow.png"
            "sky.png" "clouds.png" "castle.png" "woods.png" "fence.png" "tiles.png" "props.png"
        };
        let assets = Assets::embedded(gpu, &files);
        // On one atlas page, the whole world is one draw call.
        let mut atlas = Atlas::new(gpu);
        // A sheet brings its own clips, frame times and hit boxes.
        let hero = assets.sheet("hero.json")?.copy_into(&mut atlas)?;
        let clip = |name| hero.animation(name).cloned();
        let mut picture = |name| atlas.add(&assets.image(name)?);
        // A strip is a row of square frames, as in XNA: the zombie's 640x64 holds ten.
        let strip =
            |picture, ms, loops| Animation::strip(picture, Duration::from_millis(ms), loops);
        Ok(Self {
            idle: clip("idle")?,
            run: clip("run")?,
            jump: clip("jump")?,
            fall: clip("fall")?,
            cheer: clip("cheer")?,
            die: clip("die")?,
            shamble: strip(picture("zombie.png")?, 80, true)?,
            gem: strip(picture("gem.png")?, 90, true)?,
            sparkle: strip(picture("sparkle.png")?, 60, false)?,
            bat: strip(picture("bat.png")?, 70, true)?,
            backdrop: [
                picture("sky.png")?,
                picture("clouds.png")?,
                picture("castle.png")?,
                picture("woods.png")?,
                picture("fence.png")?,
            ],
            tiles: picture("tiles.png")?,
            props: picture("props.png")?,
            glow: picture("glow.png")?,
            font: Font::builtin(gpu)?,
        })
    }
}

/// The first frame of the gem.
pub fn icon() -> Result<Image> {
    let strip = Image::from_bytes(include_bytes!("../../assets/gem.png"))?.premultiplied();
    Image::from_fn(48, 48, |x, y| strip.pixel(x / 2, y / 2).unwrap_or_default())
}
