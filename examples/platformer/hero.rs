//! The player's character.

use super::art::Art;
use super::controls::Controls;
use super::level::{Level, depth};
use spritebatch::{AnimationPlayer, Bounds, Flip, Sprite, Vec2, vec2};

// In pixels and seconds.
const RUN_SPEED: f32 = 170.0;
const JUMP_SPEED: f32 = 550.0;
const GRAVITY: f32 = 1400.0;
const HALF_WIDTH: f32 = 7.0;

pub struct Hero {
    pub feet: Vec2,
    pub player: AnimationPlayer,
    pub on_ground: bool,
    velocity: Vec2,
    faces_left: bool,
}

impl Hero {
    pub fn new(feet: Vec2, art: &Art) -> Self {
        let player = AnimationPlayer::new(&art.idle);
        Self { feet, player, on_ground: true, velocity: Vec2::ZERO, faces_left: false }
    }

    pub fn steer(&mut self, controls: Controls, seconds: f32, level: &Level) {
        self.velocity.x = controls.run * RUN_SPEED;
        if controls.run != 0.0 {
            self.faces_left = controls.run < 0.0;
        }
        if controls.jump && self.on_ground {
            self.velocity.y = -JUMP_SPEED;
        }
        // In short moves, so that a slow game rate cannot carry the hero through a floor.
        let moves = (seconds * 50.0).ceil();
        (0..moves as u32).for_each(|_| self.travel(seconds / moves, level));
    }

    fn travel(&mut self, seconds: f32, level: &Level) {
        let mut next = self.feet + (self.velocity + vec2(0.0, GRAVITY * seconds / 2.0)) * seconds;
        self.velocity.y += GRAVITY * seconds;
        let ahead = next.x + HALF_WIDTH.copysign(self.velocity.x);
        if level.is_wall(vec2(ahead, self.feet.y - 1.0)) {
            next.x = self.feet.x;
        }
        let floor = level.ground.cell_bounds(level.ground.cell_at(next)).min.y;
        let supported = |side: f32| level.is_floor(next + vec2(side * HALF_WIDTH, 0.0));
        self.on_ground = self.feet.y <= floor && (supported(-1.0) || supported(1.0));
        if self.on_ground {
            (next.y, self.velocity.y) = (floor, 0.0);
        }
        self.feet = next;
    }

    /// Picks the clip that fits. Playing the one that is already playing does not restart it.
    pub fn animate(&mut self, art: &Art) {
        self.player.play(match self.on_ground {
            true if self.velocity.x == 0.0 => &art.idle,
            true => &art.run,
            false if self.velocity.y < 0.0 => &art.jump,
            false => &art.fall,
        });
    }

    pub fn sprite(&self) -> Sprite {
        let facing = Flip::horizontal_if(self.faces_left);
        Sprite::at(self.feet).mirror(facing).depth(depth::ACTORS)
    }

    /// The sheet's "hitbox" slice for this frame, placed as the sprite is.
    pub fn touches(&self, thing: Bounds) -> bool {
        let hit_box = self.player.slice("hitbox", self.sprite());
        hit_box.is_some_and(|hit_box| hit_box.bounds().intersects(thing))
    }
}
