//! A zombie, which patrols and turns round.

use super::art::Art;
use super::level::{Level, depth};
use spritebatch::{AnimationPlayer, Bounds, Flip, Sprite, Sprites, Vec2, vec2};
use std::time::Duration;

/// In pixels a second. It matches the feet in the strip, so that they do not slide.
const SPEED: f32 = 31.0;
/// How far a zombie strays to each side.
const REACH: f32 = 64.0;

pub struct Zombie {
    pub feet: Vec2,
    pub player: AnimationPlayer,
    home: f32,
    heading: f32,
}

impl Zombie {
    pub fn new(feet: Vec2, art: &Art) -> Self {
        Self { feet, player: AnimationPlayer::new(&art.shamble), home: feet.x, heading: -1.0 }
    }

    pub fn update(&mut self, elapsed: Duration, level: &Level) {
        let stride = self.heading * SPEED * elapsed.as_secs_f32();
        let toes = self.feet + vec2(stride + self.heading * 12.0, 1.0);
        if level.is_floor(toes) && (self.feet.x + stride - self.home).abs() <= REACH {
            self.feet.x += stride;
        } else {
            self.heading = -self.heading;
        }
        self.player.update(elapsed);
    }

    pub fn body(&self) -> Bounds {
        Bounds::new(self.feet.x - 7.0, self.feet.y - 42.0, 14.0, 42.0)
    }

    pub fn draw(&self, sprites: &mut Sprites) {
        // The strip faces right.
        let facing = Flip::horizontal_if(self.heading < 0.0);
        sprites.draw(&self.player, Sprite::at(self.feet).flip(facing).depth(depth::ACTORS));
    }
}
