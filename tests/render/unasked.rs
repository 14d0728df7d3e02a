//! What the renderer saves without being asked, by its counts.

use spritebatch::*;
use support::{assert_same, render_with_stats, solid, texture};

fn draw(record: impl FnOnce(&mut SpriteBatch)) -> (Image, Stats) {
    render_with_stats(256, 256, Color::BLACK, record)
}

fn many(sprites: &mut Sprites<'_>, texture: &Texture) {
    for number in 0..2000 {
        sprites.draw(texture, Sprite::dest(Rect::new(number % 192, number / 11, 64, 64)));
    }
}

#[test]
fn the_clear_margins_of_frames_are_not_drawn() {
    let inked = |x, y| (16..48).contains(&x) && (16..48).contains(&y);
    let frame = texture(64, 64, |x, y| Color::RED * f32::from(inked(x, y)));
    let pixels = |blend| {
        draw(|batch| many(&mut batch.begin(BatchOptions::new().blend(blend)), &frame)).1.pixels()
    };
    assert_eq!(pixels(Blend::OPAQUE) / 2000, 64 * 64);
    assert_eq!((pixels(Blend::ALPHA_BLEND) + 1000) / 2000, 34 * 34);
}

#[test]
fn a_layer_is_drawn_only_down_to_the_next_ones_skyline() {
    let layers =
        [0, 64, 128, 192].map(|top| texture(256, 256, |_, y| Color::RED * f32::from(y >= top)));
    let (_, stats) = draw(|batch| {
        layers.iter().for_each(|layer| batch.begin(BatchOptions::new()).draw(layer, Vec2::ZERO));
    });
    assert!((256 * 256..256 * 272).contains(&stats.pixels()), "{stats:?}");
}

#[test]
fn sprites_off_the_target_are_counted_as_culled() {
    let dot = solid(Color::RED);
    let (_, stats) = draw(|batch| {
        let mut sprites = batch.begin(BatchOptions::new());
        (0..1000).for_each(|number| sprites.draw(&dot, vec2(number as f32 * 10.0, 0.0)));
    });
    assert_eq!((stats.sprites(), stats.culled()), (26, 974));
}

#[test]
fn one_shape_leaves_the_sprites_their_plain_shader() {
    let (_, stats) = draw(|batch| {
        let mut sprites = batch.begin(BatchOptions::new());
        many(&mut sprites, &solid(Color::RED));
        sprites.draw(&Shape::circle(Vec2::ZERO, 9.0), Color::BLUE);
    });
    assert_eq!(Vec::from_iter(stats.shaders()), [(Shader::Plain, 1), (Shader::Rich, 1)]);
}

#[test]
fn health_bars_among_sprites_take_a_small_shader_and_keep_their_pixels() {
    let (red, bar) = (solid(Color::RED), Shape::rect(Bounds::new(0.3, 0.5, 9.4, 1.0)));
    let [(small, stats), (rich, _)] = [BatchOptions::new(), BatchOptions::new().alpha_cutoff(0.0)]
        .map(|options| {
            draw(|batch| {
                let mut sprites = batch.begin(options);
                for place in (0..200).map(|number| vec2(number as f32 * 1.1, number as f32 * 1.25))
                {
                    sprites.draw(&red, Sprite::at(place).scale(5.0));
                    sprites.draw(&bar, Sprite::at(place).tint(Color::BLUE * 0.5));
                }
            })
        });
    assert_eq!(Vec::from_iter(stats.shaders()), [(Shader::Bars, 1)]);
    assert_same(&small, &rich, 0);
}

#[test]
fn a_clip_around_much_becomes_a_scissor_with_the_same_edges() {
    let (red, camera) = (solid(Color::RED), Affine2::from_scale(vec2(1.5, 1.0)));
    for edge in [20.0, 20.25, 20.5, 21.0, 20.75] {
        let under_clip = |record: &dyn Fn(&mut Sprites<'_>)| {
            let clip = Bounds::new(edge, edge, 100.0, 100.0);
            draw(|batch| batch.begin(BatchOptions::new().transform(camera)).clipped(clip, record))
        };
        let (much, stats) = under_clip(&|sprites| many(sprites, &red));
        assert_eq!(Vec::from_iter(stats.shaders()), [(Shader::Plain, 1)]);
        let (little, stats) = under_clip(&|sprites| sprites.draw(&red, Rect::new(0, 0, 200, 200)));
        assert_eq!(Vec::from_iter(stats.shaders()), [(Shader::Extras, 1)]);
        assert_same(&much, &little, 0);
    }
}
