//! Lights, which may fall on normal maps.

use super::passes::{Passes, pixels_of};
use crate::base::{Bounds, Color, Result, Sprite};
use crate::draw::Shape;
use crate::gpu::{BatchOptions, Effect, Gpu, RenderTarget, Texture};
use glam::{Affine2, Vec2};
use std::f32::consts::{PI, TAU};

/// A lamp or a torch, in the world's coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Light {
    position: Vec2,
    radius: f32,
    color: Color,
    intensity: f32,
    height: f32,
    direction: f32,
    spread: f32,
}

impl Light {
    /// A light that shines all round, and fades to nothing at its radius.
    pub fn new(position: Vec2, radius: f32, color: Color) -> Self {
        Self {
            position,
            radius,
            color,
            intensity: 1.0,
            height: radius / 3.0,
            direction: 0.0,
            spread: TAU,
        }
    }

    /// Multiplies its colour. The default is 1.
    pub fn intensity(self, intensity: f32) -> Self {
        Self { intensity, ..self }
    }

    /// How far above the scene it is. A low light brings out bumps. The default is a third of its radius.
    pub fn height(self, height: f32) -> Self {
        Self { height, ..self }
    }

    /// Makes it a cone of this whole width, which points clockwise from the right. Both are in radians.
    pub fn cone(self, direction: f32, spread: f32) -> Self {
        Self { direction, spread, ..self }
    }
}

/// Lights a scene that was drawn into a target, with any number of lights in one draw call.
///
/// For bumps, draw the scene's normal maps into a second target, at the same sprites, with the
/// effect [`normals`](Self::normals).
#[derive(Clone, Debug)]
pub struct Lights {
    /// The light that is everywhere. The default is a dark grey.
    pub ambient: Color,
    normals: Effect,
    light: Effect,
    /// Stands in for a target of normals.
    flat: Texture,
}

impl Lights {
    /// The colour of a flat surface in a normal map. Draw a picture that has no normal map among
    /// those that do with `.flash(Lights::FLAT, 1.0)`, and it hides the bumps behind it.
    pub const FLAT: Color = Color::rgb(128, 128, 255);

    /// Compiles its effects.
    ///
    /// # Errors
    /// If the device cannot.
    pub fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self {
            ambient: Color::rgb(48, 48, 48),
            normals: Effect::new(gpu, include_str!("../../shaders/post/normals.wgsl"))?,
            light: Effect::new(gpu, include_str!("../../shaders/post/light.wgsl"))?,
            flat: Texture::from_rgba(gpu, 1, 1, &[0; 4])?,
        })
    }

    /// The effect to draw normal maps with, whose uniforms are `&()`. It turns their normals with
    /// every flip, rotation and transform, and with a packer's turn. Green is up, as in OpenGL. For
    /// a map in which green is down, give the sprite an `effect_value` of `[1.0; 4]`.
    pub fn normals(&self) -> &Effect {
        &self.normals
    }

    /// A lit copy of `scene`, of the same size and units. `transform` takes the lights' coordinates
    /// to those units, as a camera's does. Where `normals` has nothing, the scene is flat.
    ///
    /// # Errors
    /// As [`Passes::pass`], or if a target is from another `Gpu`.
    pub fn apply(
        &self,
        passes: &mut impl Passes,
        scene: &RenderTarget,
        normals: Option<&RenderTarget>,
        transform: Affine2,
        lights: impl IntoIterator<Item = Light>,
    ) -> Result<RenderTarget> {
        let effect = self.light.with_texture("scene", scene)?;
        let effect = effect.with_texture("normals", normals.map_or(&self.flat, |target| target))?;
        let result = passes.pass(pixels_of(scene), |batch| {
            let unlit = Sprite::dest(scene.rect()).tint(Color { a: u8::MAX, ..self.ambient });
            batch.begin(BatchOptions::new()).draw(scene as &Texture, unlit);
            let options =
                BatchOptions::new().transform(Affine2::from_scale(scene.scale()) * transform);
            batch.begin(options).with_effect(&effect, &(), |sprites| {
                for Light { position, radius, color, intensity, height, direction, spread } in
                    lights
                {
                    let half = if spread >= TAU { 2.0 * PI } else { spread / 2.0 };
                    let value = [height / radius, half, intensity.max(0.0), 0.0];
                    if radius > 0.0 && value.iter().all(|number| number.is_finite()) {
                        let reach = Shape::rect(Bounds::from_center_size(
                            Vec2::ZERO,
                            Vec2::splat(2.0 * radius),
                        ));
                        sprites.draw(
                            &reach,
                            Sprite::at(position)
                                .rotation(direction)
                                .tint(color)
                                .effect_value(value),
                        );
                    }
                }
            });
        });
        Ok(result?.with_units(scene.units()))
    }
}
