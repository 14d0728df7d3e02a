//! Draws the current frame on a checkerboard, with its slices and pivots.

use spritebatch::*;

pub const SLICE: Color = Color::new(90, 220, 255, 255);
pub const PIVOT: Color = Color::new(255, 90, 120, 255);
const CENTER: Color = Color::new(255, 210, 90, 255);
pub const EDGE: Color = Color::new(125, 128, 145, 255);
pub const PANEL: Color = Color::new(22, 23, 30, 255);
const SQUARES: [Color; 2] = [Color::new(56, 58, 70, 255), Color::new(66, 68, 81, 255)];
/// The height of the captions above and below.
pub const BAR: f32 = 32.0;

pub struct View {
    checker: Texture,
    pub font: Font,
    /// What the clip's frames cover, measured from their origins.
    extent: Bounds,
    /// In doublings, from the scale that fits.
    zoom: f32,
    pub mirrored: bool,
    pub marks: bool,
}

impl View {
    pub fn new(gpu: &Gpu, animation: &Animation) -> Result<Self> {
        let squares = Image::from_fn(2, 2, |x, y| SQUARES[(x ^ y) as usize])?;
        let checker = Texture::from_image(gpu, &squares, TextureOptions::new())?;
        let (font, extent) = (Font::builtin(gpu)?, extent(animation));
        Ok(Self { checker, font, extent, zoom: 0.0, mirrored: false, marks: true })
    }

    pub fn fit(&mut self, animation: &Animation) {
        self.extent = extent(animation);
    }

    pub fn zoom_by(&mut self, notches: f32) {
        self.zoom = (self.zoom + notches / 2.0).clamp(-6.0, 6.0);
    }

    /// Puts the clip in the middle, with its origin on a whole pixel.
    fn sprite(&self, window: Vec2) -> Sprite {
        let room = (window - vec2(BAR, 4.0 * BAR)).max(Vec2::ONE);
        let scale = (room / self.extent.size()).min_element().min(16.0) * self.zoom.exp2();
        let scale = if scale >= 1.0 { scale.floor() } else { scale };
        let side = vec2(if self.mirrored { -1.0 } else { 1.0 }, 1.0);
        let origin = (window / 2.0 - self.extent.center() * side * scale).round();
        Sprite::at(origin).scale(scale).mirror(Flip::horizontal_if(self.mirrored))
    }

    pub fn draw(&self, frame: &mut Frame, player: &AnimationPlayer) {
        let (window, sprite) = (frame.size(), self.sprite(frame.size()));
        let squares = (window / 16.0).ceil().as_ivec2();
        let board =
            Sprite::at(Vec2::ZERO).source(Rect::new(0, 0, squares.x, squares.y)).scale(16.0);
        frame.begin(BatchOptions::new().sampler(Sampler::POINT_WRAP)).draw(&self.checker, board);

        let mut sprites = frame.begin(BatchOptions::new().sampler(Sampler::SHARP_CLAMP));
        sprites.draw(player, sprite);
        if self.marks {
            self.mark(&mut sprites, player, sprite);
        }
    }

    fn mark(&self, sprites: &mut Sprites<'_>, player: &AnimationPlayer, sprite: Sprite) {
        let transform = player.transform(sprite);
        let outline = |sprites: &mut Sprites<'_>, Bounds { min, max }, color| {
            let [min, max] = [min, max].map(|corner| transform.transform_point2(corner));
            sprites.draw(&Shape::rect(Bounds { min, max }).outline(1.0), color);
        };
        let size = player.frame_size();
        outline(sprites, Bounds { min: Vec2::ZERO, max: size }, EDGE);
        if let Some(Borders { left, top, right, bottom }) = player.frame().region().borders() {
            let (min, inset) = (uvec2(left, top).as_vec2(), uvec2(right, bottom).as_vec2());
            outline(sprites, Bounds { min, max: size - inset }, CENTER);
        }
        for placed in player.slices(sprite) {
            let slice = placed.slice();
            outline(sprites, slice.rect().into(), SLICE);
            if let Some(center) = slice.stretch_rect() {
                outline(sprites, center.into(), CENTER);
            }
            if slice.pivot().is_some() {
                cross(sprites, placed.point(), SLICE);
            }
            let label = Sprite::at(placed.bounds().min.round() - vec2(0.0, 11.0)).tint(SLICE);
            sprites.draw_text(&self.font, slice.name(), label);
        }
        cross(sprites, transform.transform_point2(player.origin()), PIVOT);
    }
}

pub fn caption(frame: &mut Frame, font: &Font, status: &str, keys: &str) {
    let window = frame.size();
    let mut sprites = frame.begin(BatchOptions::new().sampler(Sampler::SHARP_CLAMP));
    let mut bar = |y, height, text: Text<'_>, scale, color| {
        sprites.draw(&Shape::rect(Bounds::new(0.0, y, window.x, height)), PANEL);
        sprites.draw_text(font, text, Sprite::at(vec2(8.0, y + 6.0)).scale(scale).tint(color));
    };
    bar(0.0, BAR, status.into(), 2.0, Color::WHITE);
    let scale = ((window.x - 16.0) / font.measure(keys).x).clamp(1.0, 2.0).floor();
    bar(window.y - BAR, BAR, keys.into(), scale, EDGE);
}

fn extent(animation: &Animation) -> Bounds {
    let mut player = AnimationPlayer::new(animation);
    let frames = (0..animation.frame_count()).map(|index| {
        player.seek_frame(index);
        Bounds { min: -player.origin(), max: player.frame_size() - player.origin() }
    });
    frames.fold(Bounds::default(), Bounds::union)
}

fn cross(sprites: &mut Sprites<'_>, point: Vec2, color: Color) {
    for arm in [vec2(7.0, 0.0), vec2(0.0, 7.0)] {
        sprites.draw(&Shape::line(point - arm, point + arm, 2.0), color);
    }
}
