//! The hero and the zombies.

use super::art::Art;
use super::scenery::SHADOWS;
use spritebatch::*;

/// In seconds.
const SWING: f32 = 0.25;
const REST: f32 = 0.6;

pub struct Hero {
    pub feet: Vec2,
    player: AnimationPlayer,
    faces_left: bool,
    /// The seconds since the last swing began.
    swung: f32,
    cape: Mesh,
}

impl Hero {
    pub fn new(art: &Art) -> Self {
        let (player, cape) = (AnimationPlayer::new(&art.idle), Mesh::textured(&art.stripes));
        Self { feet: vec2(236.0, 150.0), player, faces_left: false, swung: REST, cape }
    }

    pub fn update(&mut self, input: &Input, art: &Art, time: GameTime) {
        let [left, right, up, down] =
            [Key::Left, Key::Right, Key::Up, Key::Down].map(|key| f32::from(input.held(key)));
        let way = vec2(right - left, down - up).normalize_or_zero();
        self.feet += way * 90.0 * time.elapsed_secs();
        self.faces_left = if way.x == 0.0 { self.faces_left } else { way.x < 0.0 };
        self.swung = if input.pressed(Key::Space) && self.swung >= REST {
            0.0
        } else {
            self.swung + time.elapsed_secs()
        };
        self.player.play(if way == Vec2::ZERO { &art.idle } else { &art.run });
        self.player.update(time.elapsed());
    }

    pub fn readiness(&self) -> f32 {
        (self.swung / REST).min(1.0)
    }

    /// Where the sword's tip is, during a swing.
    pub fn blade(&self) -> Option<Vec2> {
        (self.swung < SWING).then(|| self.body().transform_point2(tip(self.swung)))
    }

    fn body(&self) -> Affine2 {
        Affine2::from_scale_angle_translation(
            vec2(if self.faces_left { -1.0 } else { 1.0 }, 1.0),
            0.0,
            self.feet,
        )
    }

    pub fn draw(&mut self, sprites: &mut Sprites, seconds: f32) {
        self.cape.clear();
        for step in 0..=8_u8 {
            let t = f32::from(step) / 8.0;
            let middle =
                vec2(-3.0 - 22.0 * t, -28.0 + 10.0 * t + 3.0 * t * (seconds * 9.0 - t * 6.0).sin());
            self.cape.vertices.extend([0.0, 1.0].map(|v| {
                Vertex::new(middle + vec2(0.0, (v - 0.5) * (5.0 + 12.0 * t)), vec2(t, v))
            }));
        }
        self.cape
            .indices
            .extend((0..8).flat_map(|step| [0, 1, 2, 1, 3, 2].map(|corner| 2 * step + corner)));

        sprites.transformed(self.body(), |sprites| {
            sprites.draw(
                &Shape::ellipse(Vec2::ZERO, vec2(12.0, 4.0)),
                Sprite::from(Color::BLACK * 0.4).depth(SHADOWS),
            );
            sprites.draw(&self.cape, Vec2::ZERO);
            sprites.draw(&self.player, Vec2::ZERO);
            let trail: [_; 20] = std::array::from_fn(|step| {
                let fresh = step as f32 / 19.0;
                RibbonPoint::new(
                    tip(self.swung - 0.2 * (1.0 - fresh)),
                    9.0 * fresh,
                    Color::AQUA.lerp(Color::WHITE, fresh) * fresh,
                )
            });
            sprites.draw(&Ribbon::new(&trail), Sprite::at(Vec2::ZERO).additive());
        });
    }
}

/// From the hero's feet, this many seconds into a swing.
fn tip(seconds: f32) -> Vec2 {
    vec2(0.0, -22.0)
        + Vec2::from_angle(-1.8 + 3.2 * (seconds / SWING).clamp(0.0, 1.0)) * vec2(40.0, 30.0)
}

pub struct Zombie {
    feet: Vec2,
    player: AnimationPlayer,
    gaze: f32,
    hurt: f32,
    is_ghost: bool,
}

impl Zombie {
    pub fn new(art: &Art, number: u8) -> Self {
        let feet = vec2(282.0, 146.0)
            + ((vec2(0.7549, 0.5698) * f32::from(number) + vec2(0.45, 0.8)).fract()
                - vec2(0.45, 0.8))
                * vec2(280.0, 100.0);
        let mut player = AnimationPlayer::new(&art.shamble);
        player.seek(std::time::Duration::from_millis(130) * number.into());
        Self { feet, player, gaze: f32::from(number), hurt: 0.0, is_ghost: number == 4 }
    }

    pub fn update(&mut self, blade: Option<Vec2>, time: GameTime) {
        let is_hit = blade.is_some_and(|tip| tip.distance(self.feet - vec2(0.0, 22.0)) < 20.0);
        self.hurt = if is_hit { 1.0 } else { (self.hurt - 3.0 * time.elapsed_secs()).max(0.0) };
        self.gaze += 0.5 * time.elapsed_secs();
        self.player.update(time.elapsed());
    }

    pub fn draw(&self, sprites: &mut Sprites, art: &Art) {
        let sprite = Sprite::at(self.feet).flip(Flip::horizontal_if(self.gaze.cos() < 0.0));
        if self.is_ghost {
            return sprites
                .with_effect(&art.ghost, &(), |sprites| sprites.draw(&self.player, sprite));
        }
        let sight = Shape::pie(Vec2::ZERO, 44.0, self.gaze - 0.4..self.gaze + 0.4);
        sprites.draw(
            &sight,
            Sprite::at(self.feet)
                .scale_xy(vec2(1.0, 0.6))
                .tint(Color::YELLOW * 0.12)
                .depth(SHADOWS),
        );
        let shadow =
            sprite.skew(vec2(-0.6, 0.0)).scale_xy(vec2(1.0, 0.4)).tint(Color::BLACK * 0.35);
        sprites.draw(&self.player, shadow.depth(SHADOWS));
        sprites.draw(&self.player, sprite.flash(Color::WHITE, self.hurt));
    }
}
