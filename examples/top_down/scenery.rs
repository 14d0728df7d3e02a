//! The ground and what stands on it. Depth picks the layer, and feet sort what stands.

use super::art::Art;
use spritebatch::*;

pub const FIRE: Vec2 = vec2(392.0, 176.0);
/// The depths of what lies flat, from the bottom up.
const GROUND: f32 = 3.0;
const GRASS: f32 = 2.0;
pub const SHADOWS: f32 = 1.0;

pub fn draw(sprites: &mut Sprites, art: &Art, seconds: f32) {
    let flat = Sprite::at(Vec2::ZERO).depth(GROUND);
    sprites.draw(&Tiled::new(&art.turf), flat.size(vec2(480.0, 270.0)));
    // The water scrolls by fractions of a texel in a quad that stays still.
    let flow = Bounds::new(0.0, 8.0 - (seconds * 3.0) % 8.0, 64.0, 44.0);
    sprites.draw(
        &art.ripples,
        Sprite::dest(Rect::new(28, 150, 96, 66)).fractional_source(flow).foot(0.0).depth(GROUND),
    );
    let bank = [
        vec2(14.0, 144.0),
        vec2(80.0, 138.0),
        vec2(136.0, 146.0),
        vec2(132.0, 224.0),
        vec2(18.0, 222.0),
    ];
    let pond = [
        vec2(34.0, 172.0),
        vec2(62.0, 154.0),
        vec2(118.0, 162.0),
        vec2(96.0, 186.0),
        vec2(112.0, 210.0),
        vec2(46.0, 206.0),
    ];
    sprites.draw(&Shape::polygon_with_holes(&bank, &[&pond]), flat.tint(Color::rgb(150, 126, 84)));

    let blade = [0.0, 0.25, 0.5, 0.75, 1.0].map(|t| {
        RibbonPoint::new(
            vec2(0.0, -16.0 * t),
            3.0 - 3.0 * t,
            Color::GREEN.lerp(Color::YELLOW_GREEN, t),
        )
    });
    sprites.with_effect(&art.wind, &seconds, |sprites| {
        for number in 0..160_u8 {
            let root = vec2(150.0, 196.0)
                + (vec2(0.7549, 0.5698) * f32::from(number)).fract() * vec2(200.0, 36.0);
            sprites.draw(&Ribbon::new(&blade), Sprite::at(root).depth(GRASS));
        }
    });

    draw_boulders(sprites, &art.boulder);
    let poles = Sprite::at(vec2(40.0, 100.0));
    for x in [0, 90] {
        sprites.draw(&Shape::rect(Rect::new(x - 2, -60, 4, 60)), poles.tint(Color::SADDLE_BROWN));
    }
    let sag = |t: f32| vec2(90.0 * t, 40.0 * t * (1.0 - t) - 58.0);
    let rope: [_; 11] =
        std::array::from_fn(|n| RibbonPoint::new(sag(n as f32 / 10.0), 3.0, Color::WHITE));
    sprites.draw(&Ribbon::new(&rope).picture(&art.stripes).repeat(6.0), poles);
    let gust = vec2((seconds * 2.0).sin() * 5.0, 26.0);
    sprites.draw(
        &Warped::new(&art.stripes, [sag(0.35), sag(0.65), sag(0.42) + gust, sag(0.62) + gust]),
        poles,
    );

    let flame =
        Sprite::at(FIRE).anchor(Vec2::splat(0.5)).scale(0.6 + 0.05 * (seconds * 11.0).sin());
    sprites.draw(&art.glow, flame.tint(Color::ORANGE).additive());
    sprites.draw(
        &Shape::pie(Vec2::ZERO, 12.0, 0.9..2.24),
        Sprite::at(FIRE - vec2(0.0, 7.0)).tint(Color::YELLOW),
    );
}

/// With their picture, or with its normal map.
pub fn draw_boulders(sprites: &mut Sprites, picture: &Texture) {
    let at = |x, y| Sprite::at(vec2(x, y)).anchor(Vec2::splat(0.5));
    sprites.draw(picture, at(438.0, 200.0).rotation(2.0));
    sprites.draw(picture, at(372.0, 212.0).flip(Flip::Horizontal).scale(0.7));
}
