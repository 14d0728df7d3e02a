//! Draws a suspect between good sprites, and checks that they are as they would be without it.
//!
//! A huge sprite may rightly cover its neighbours. So a suspect only adds red, and they have none.

use super::wild::{EXTREME, NOT_FINITE};
use crate::properties::art::TEXTURES;
use spritebatch::*;
use std::sync::LazyLock;
use support::{gpu, render};

const SIDE: u32 = 48;
/// With no alpha, it adds to what is under it.
pub const GLOW: Color = Color::new(255, 0, 0, 0);
/// A good sprite, for a suspect picture.
pub const SUSPECT: Sprite = Sprite::at(vec2(8.0, 8.0)).tint(GLOW);
pub const PLAIN: BatchOptions = BatchOptions::new();

/// Enough textures in no order that the renderer regroups them, by bounds that include the suspect's.
fn neighbours(sprites: &mut Sprites<'_>, tint: Color) {
    for number in 0..120 {
        let position = uvec2(number * 29 % SIDE, number * 17 / 5 % SIDE).as_vec2();
        let sprite = Sprite::at(position).size(Vec2::splat(3.0)).depth((number % 3) as f32);
        sprites.draw(&TEXTURES[number as usize * 7 % 24], sprite.tint(tint));
    }
}

fn before(sprites: &mut Sprites<'_>) {
    neighbours(sprites, Color::new(0, 160, 0, 160));
}

fn after(sprites: &mut Sprites<'_>) {
    neighbours(sprites, Color::new(0, 40, 120, 120));
}

/// In one `begin` with the suspect: in call order, sorted, and retained.
fn frame(suspect: &dyn Fn(&mut Sprites<'_>)) -> Image {
    let all = |sprites: &mut Sprites<'_>| {
        before(sprites);
        suspect(sprites);
        after(sprites);
    };
    let retained = Retained::new(&gpu(), SortMode::BackToFront, all).unwrap();
    render(SIDE, SIDE, Color::BLACK, |batch| {
        all(&mut batch.begin(PLAIN));
        let mut sorted = batch.begin(PLAIN.sort(SortMode::DepthThenFoot));
        all(&mut sorted);
        sorted.draw_retained(&retained);
    })
}

/// Returns whether any of the suspect was seen.
#[track_caller]
fn compare(name: &str, actual: &Image, expected: &Image) -> bool {
    for (at, (&actual, &expected)) in actual.pixels().iter().zip(expected.pixels()).enumerate() {
        assert_eq!(Color { r: 0, ..actual }, expected, "{name} disturbed pixel {at}");
    }
    actual.pixels().iter().any(|pixel| pixel.r > 0)
}

/// Returns whether any of the suspect was seen.
#[track_caller]
pub fn between_sprites(name: &str, suspect: impl Fn(&mut Sprites<'_>)) -> bool {
    static UNDISTURBED: LazyLock<Image> = LazyLock::new(|| frame(&|_| {}));
    static LATER: LazyLock<Image> = LazyLock::new(later_frame);
    // Made before the first suspect is drawn.
    let (undisturbed, later) = (&*UNDISTURBED, &*LATER);
    let seen = compare(name, &frame(&suspect), undisturbed);
    assert!(later_frame() == *later, "{name} disturbed the next frame");
    seen
}

fn later_frame() -> Image {
    render(SIDE, SIDE, Color::BLACK, |batch| after(&mut batch.begin(PLAIN)))
}

/// The same for a suspect that makes its own `begin`s.
#[track_caller]
pub fn between_begins(name: &str, suspect: impl Fn(&mut SpriteBatch)) -> bool {
    let frame = |suspect: &dyn Fn(&mut SpriteBatch)| {
        render(SIDE, SIDE, Color::BLACK, |batch| {
            before(&mut batch.begin(PLAIN));
            suspect(batch);
            after(&mut batch.begin(PLAIN));
        })
    };
    compare(name, &frame(&suspect), &frame(&|_| {}))
}

/// Draws it with every wild number. Returns whether it was seen with one that is not finite.
#[track_caller]
pub fn with_each_float(name: &str, suspect: impl Fn(&mut Sprites<'_>, f32)) -> bool {
    let with = |numbers: &[f32]| {
        between_sprites(name, |sprites| numbers.iter().for_each(|&n| suspect(sprites, n)))
    };
    assert!(with(&[7.0]), "{name} is not seen even with a good number");
    with(&EXTREME);
    with(&NOT_FINITE)
}

/// Draws each of them whole, in part and stretched, and asserts that some were seen.
#[track_caller]
pub fn draw_each(name: &str, pictures: &[impl Drawable]) {
    let seen = between_sprites(name, |sprites| {
        for picture in pictures {
            sprites.draw(picture, SUSPECT);
            sprites.draw(picture, SUSPECT.source(Rect::new(-1, 1, 5, 2)));
            sprites.draw(picture, SUSPECT.size(vec2(20.0, 15.0)));
        }
    });
    assert!(seen, "none of {} was seen: {name}", pictures.len());
}
