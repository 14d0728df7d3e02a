//! A host's 3D camera, for sprites that stand in its world.

use crate::base::Sprite;
use glam::{Mat4, Vec3, vec3};

/// A 3D camera, from a view and a projection: XNA's `BasicEffect` given to `Begin`.
///
/// Give it to [`BatchOptions::transform`](crate::BatchOptions::transform), and draw at the sprites
/// that [`billboard`](Self::billboard) makes. The matrices are the host's own, for wgpu's depths
/// from 0 to 1: of either hand, perspective or orthographic.
///
/// ```
/// # use spritebatch::{*, glam::Vec3};
/// # fn example(batch: &mut SpriteBatch, tree: &Texture, trees: &[Vec3], view: Mat4, projection: Mat4) {
/// let camera = Camera3d::new(view, projection).pixels_per_unit(32.0);
/// let options = BatchOptions::new().transform(&camera).sort(SortMode::BackToFront);
/// let mut sprites = batch.begin(options.depth_stencil(DepthStencil::DEPTH_READ));
/// for &root in trees {
///     sprites.draw(tree, camera.billboard(root).anchor(vec2(0.5, 1.0)));
/// }
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Camera3d {
    view: Mat4,
    projection: Mat4,
    pixels_per_unit: f32,
    plane: Option<Mat4>,
}

impl Camera3d {
    /// A camera in which a sprite's pixel is one unit of the world.
    pub fn new(view: Mat4, projection: Mat4) -> Self {
        Self { view, projection, pixels_per_unit: 1.0, plane: None }
    }

    /// How many of a sprite's pixels make a unit of the world.
    pub fn pixels_per_unit(self, pixels: f32) -> Self {
        Self { pixels_per_unit: pixels, ..self }
    }

    /// For sprites that lie flat, as a sign or a decal does, and do not face the camera. They are
    /// drawn at 2D positions on the plane z = 0 of this model matrix, with their y running down its
    /// y, and their depth is then only a sort key.
    pub fn plane(self, model: Mat4) -> Self {
        Self { plane: Some(model), ..self }
    }

    /// A sprite that faces the camera, with its origin at a point of the world. Its depth is its
    /// distance in front of the camera.
    pub fn billboard(&self, position: Vec3) -> Sprite {
        let point = self.view.transform_point3(position) / self.axes();
        Sprite::at(point.truncate()).depth(point.z)
    }

    /// From a sprite's x, y and depth.
    pub(crate) fn to_clip_space(self) -> Mat4 {
        match self.plane {
            None => self.projection * Mat4::from_scale(self.axes()),
            Some(model) => {
                self.projection * self.view * model * Mat4::from_scale(self.axes().with_z(0.0))
            }
        }
    }

    /// What a sprite's x, y and depth are multiplied by in the camera's own space.
    fn axes(&self) -> Vec3 {
        // In front is where w grows or, with no perspective, where depth does.
        let z = self.projection.z_axis;
        let ahead = if z.w != 0.0 { z.w } else { z.z };
        vec3(self.pixels_per_unit.recip(), -self.pixels_per_unit.recip(), ahead.signum())
    }
}
