//! The skeleton that the hero and the zombie share. Both face right.

use crate::shape::{Shape, turned};
use glam::{Vec2, vec2};

/// The side of a frame.
pub const FRAME: u32 = 64;
/// Where an ankle is when it stands in the middle of the frame.
const STANDING: Vec2 = vec2(32.0, 60.0);
const THIGH: f32 = 9.0;
const UPPER_ARM: f32 = 6.5;
const SPINE: f32 = 14.0;

/// Pairs are the near limb and then the far one.
#[derive(Clone, Copy)]
pub struct Pose {
    /// From the standing place.
    pub hip: (f32, f32),
    /// Of the spine, in degrees forward.
    pub lean: f32,
    /// From the standing place, with the degrees that the toe points down.
    pub feet: [(f32, f32, f32); 2],
    /// From the shoulder.
    pub hands: [(f32, f32); 2],
}

/// A root, a joint and an end.
#[derive(Clone, Copy)]
pub struct Limb(pub Vec2, pub Vec2, pub Vec2);

impl Pose {
    /// A point on the torso, measured forward and up from the hip.
    pub fn torso(&self, forward: f32, up: f32) -> Vec2 {
        STANDING + Vec2::from(self.hip) + turned(vec2(forward, -up), self.lean)
    }

    pub fn neck(&self) -> Vec2 {
        self.torso(0.5, SPINE)
    }

    pub fn leg(&self, side: usize) -> Limb {
        let (x, y, _) = self.feet[side];
        Limb::reaching(self.torso([-1.0, 1.0][side], 0.0), STANDING + vec2(x, y), THIGH, -1.0)
    }

    pub fn foot(&self, side: usize) -> Shape {
        let ankle = self.leg(side).2;
        let along = |x, y| ankle + turned(vec2(x, y), self.feet[side].2);
        Shape::limb(along(-0.3, 0.8), along(4.0, 1.3), 2.3, 1.8)
    }

    pub fn arm(&self, side: usize) -> Limb {
        let shoulder = self.torso([-1.5, 1.5][side], SPINE - 3.5);
        Limb::reaching(shoulder, shoulder + Vec2::from(self.hands[side]), UPPER_ARM, 1.0)
    }
}

impl Limb {
    /// Two bones of one length, from `root` as far towards `target` as they go.
    fn reaching(root: Vec2, target: Vec2, bone: f32, bend: f32) -> Self {
        let span = (target - root).clamp_length_max(bone * 2.0);
        let height = (bone * bone - span.length_squared() / 4.0).max(0.0).sqrt();
        Self(root, root + span / 2.0 + span.normalize().perp() * height * bend, root + span)
    }

    /// The limb from its root to `share` of the way down the second bone.
    pub fn upper(self, share: f32, [root, joint, end]: [f32; 3]) -> Shape {
        Shape::limb(self.0, self.1, root, joint).or(Shape::limb(
            self.1,
            self.1.lerp(self.2, share),
            joint,
            end,
        ))
    }

    /// The rest of the second bone.
    pub fn lower(self, share: f32, from_radius: f32, to_radius: f32) -> Shape {
        Shape::limb(self.1.lerp(self.2, share), self.2, from_radius, to_radius)
    }
}
