//! A user's own drawables.

use crate::cases::*;
use spritebatch::*;
use support::*;

/// A picture that was cut in three, and is put together as it is drawn.
struct Doll {
    left: Texture,
    /// Stored mirrored, and drawn flipped.
    middle: Texture,
    right: Texture,
}

impl Doll {
    fn new(whole: &Image) -> Self {
        let middle = Image::from_fn(2, 4, |x, y| at(whole, 3 - x, y)).unwrap();
        let [left, right] = [0, 4].map(|x| upload(&crop(whole, Rect::new(x, 0, 2, 4))));
        Self { left, middle: upload(&middle), right }
    }
}

impl Drawable for Doll {
    fn record(&self, quads: &mut Quads<'_>, sprite: &Sprite) {
        let doll = sprite.placement(vec2(6.0, 4.0), Vec2::ZERO);
        quads.draw(&self.left, doll.part(Vec2::ZERO));
        let middle = Sprite::at(vec2(3.0, 1.0)).origin(Vec2::ONE).flip(Flip::Horizontal);
        quads.draw(&self.middle, doll.part(middle));
        quads.push(
            &self.right,
            Quad::part(&doll, vec2(4.0, 0.0), vec2(2.0, 4.0), self.right.rect()),
        );
    }
}

#[test]
fn one_is_placed_and_tinted_as_a_picture_is() {
    let image = pattern(6, 4, 2);
    let (whole, doll) = (upload(&image), Doll::new(&image));
    let flip = pick(&[Flip::None, Flip::Horizontal, Flip::Vertical, Flip::Both]);
    let pose = (flip, any::<bool>(), 0..4u8, pick(&[1.0, 2.0, -3.0]), 0..4);
    check(64, pose, |(flip, mirrors, quarters, scale, placing)| {
        let sprite =
            Sprite::at(Vec2::splat(40.0)).scale_xy(vec2(scale, 2.0)).tint(Color::GOLD * 0.6);
        let sprite = sprite.rotation(f32::from(quarters) * std::f32::consts::FRAC_PI_2);
        let sprite = if mirrors { sprite.mirror(flip) } else { sprite.flip(flip) };
        let sprite = match placing {
            0 => sprite,
            1 => sprite.origin(vec2(1.0, 3.0)),
            2 => sprite.anchor(vec2(0.5, 1.0)),
            _ => sprite.size(vec2(12.0, 4.0)).origin(Vec2::ONE),
        };
        let expected = picture([80, 80], POINT, |sprites| sprites.draw(&whole, sprite));
        assert_same(&picture([80, 80], POINT, |sprites| sprites.draw(&doll, sprite)), &expected, 0);
    });
}

/// Draws as a closure says.
struct Custom<F>(F);

impl<F: Fn(&mut Quads<'_>, &Placement)> Drawable for Custom<F> {
    fn record(&self, quads: &mut Quads<'_>, sprite: &Sprite) {
        self.0(quads, &sprite.placement(vec2(2.0, 4.0), Vec2::ZERO));
    }
}

fn custom(record: impl Fn(&mut Quads<'_>, &Placement)) -> impl Drawable {
    Custom(record)
}

#[test]
fn its_parts_sort_as_one_unless_they_have_feet_of_their_own() {
    let white = solid(Color::WHITE);
    let bar = |y: i32, tint| Sprite::dest(Rect::new(0, y, 1, 9)).tint(tint);
    for (foot, top) in [(None, Color::BLUE), (Some(5.0), Color::LIME)] {
        let pair = custom(|quads, placement| {
            quads.draw(&white, placement.part(bar(0, Color::RED)));
            let lower = placement.part(bar(3, Color::LIME));
            quads.draw(&white, foot.map_or(lower, |y| lower.foot(y)));
        });
        let drawn = picture([1, 9], POINT.sort(SortMode::DepthThenFoot), |sprites| {
            sprites.draw(&white, bar(2, Color::BLUE));
            sprites.draw(&pair, vec2(0.0, 1.0));
        });
        assert_eq!([at(&drawn, 0, 1), at(&drawn, 0, 6)], [Color::RED, top]);
    }
}

#[test]
fn its_blend_effect_value_and_clip_stay_in_the_sort() {
    let white = solid(Color::WHITE);
    let source = "fn effect(input: EffectInput) -> vec4f { return input.value; }";
    let effect = Effect::new(&gpu(), source).unwrap();
    let special = custom(|quads, placement| {
        quads.clipped(placement.bounds(Rect::new(0, 0, 2, 1)), |quads| {
            quads.with_effect(&effect, &(), |quads| {
                quads.draw(&white, placement.part(Rect::new(0, 0, 1, 4)))
            });
        });
        quads.with_blend(Blend::ADDITIVE, |quads| {
            quads.draw(&white, placement.part(Rect::new(1, 0, 2, 1)))
        });
    });
    let (drawn, stats) = render_with_stats(3, 2, Color::BLACK, |batch| {
        let mut sprites = batch.begin(POINT.sort(SortMode::FrontToBack));
        sprites.draw(&white, Sprite::at(vec2(2.0, 0.0)).tint(Color::NAVY).depth(2.0));
        sprites
            .draw(&special, Sprite::from(Color::RED).effect_value(Color::GOLD.to_f32()).depth(1.0));
        sprites.draw(&white, Sprite::dest(Rect::new(0, 0, 3, 2)).tint(Color::BLUE));
    });
    assert_eq!(drawn.pixels()[..4], [Color::GOLD, Color::MAGENTA, Color::NAVY, Color::BLUE]);
    assert_eq!(
        [BreakReason::Effect, BreakReason::Blend].map(|reason| stats.ended_by(reason)),
        [2, 1]
    );
}

#[test]
fn particles_go_in_at_once_and_a_bad_one_spoils_no_other() {
    let dots = upload(&pattern(8, 1, 0));
    let particles = custom(|quads, placement| {
        let source = |x| Rect::new(if x == 5 { 1 << 20 } else { x }, 0, 1, 1);
        let dot = |x| Quad::part(placement, vec2(x as f32, 0.0), Vec2::ONE, source(x));
        quads.extend(&dots, (0..8).map(dot));
    });
    let drawn = picture([8, 1], POINT.sort(SortMode::DepthThenFoot), |sprites| {
        sprites.draw(&particles, Vec2::ZERO)
    });
    let mut expected = pattern(8, 1, 0);
    expected.pixels_mut()[5] = Color::TRANSPARENT;
    assert_eq!(drawn, expected);

    let refusing = custom(|quads, _| quads.refuse("too many sparks"));
    assert_error(
        try_draw(|batch| batch.begin(POINT).draw(&refusing, Vec2::ZERO)),
        &["too many sparks"],
    );
}

#[test]
fn a_mirrored_sprite_fills_its_destination() {
    let (image, area) = (pattern(6, 4, 2), Rect::new(20, 24, 12, 16));
    let (whole, doll) = (upload(&image), Doll::new(&image));
    let animation = Animation::from_pictures([&whole], ms(100)).unwrap();
    let draw = |drawable: &dyn Drawable, sprite: Sprite| {
        picture([64, 64], POINT, |sprites| sprites.draw(drawable, sprite))
    };
    for flip in [Flip::Horizontal, Flip::Vertical, Flip::Both] {
        let expected = draw(&whole, Sprite::dest(area).flip(flip));
        assert_eq!(ink(&expected), area);
        for sprite in [Sprite::dest(area), area.into()].map(|sprite| sprite.mirror(flip)) {
            for drawable in [&whole as &dyn Drawable, &doll, &AnimationPlayer::new(&animation)] {
                assert_same(&draw(drawable, sprite), &expected, 0);
            }
            let kept = Retained::new(&gpu(), SortMode::Deferred, |s| s.draw(&animation, sprite));
            let carried = picture([64, 64], POINT, |s| s.draw_retained(&kept.unwrap()));
            assert_same(&carried, &expected, 0);
        }
        // A part that fills a mirrored whole is mirrored back.
        let part = Sprite::dest(Rect::new(0, 0, 2, 4)).mirror(flip);
        let panel = custom(|quads, placement| quads.draw(&whole, placement.part(part)));
        assert_same(&draw(&panel, Sprite::dest(area).mirror(flip)), &draw(&whole, area.into()), 0);
        // An origin that is given is still turned about.
        let placed = Sprite::at(area.position()).size(area.size()).origin(Vec2::ONE).mirror(flip);
        let given = Sprite::dest(area).mirror(flip).origin(Vec2::ONE);
        assert_same(&draw(&whole, given), &draw(&whole, placed), 0);
    }
}
