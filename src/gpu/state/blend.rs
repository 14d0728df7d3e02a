//! How a sprite's colour meets what is already there.

use crate::base::{Color, Error, Result};
use wgpu::{BlendComponent, BlendFactor, BlendOperation, ColorWrites};

/// How a sprite's colour (the source) meets the target's (the destination): XNA's `BlendState`.
///
/// ```
/// # use spritebatch::{Blend, wgpu::{BlendFactor, BlendOperation}};
/// let darken = Blend::new(BlendFactor::One, BlendFactor::One, BlendOperation::ReverseSubtract)
///     .alpha(BlendFactor::Zero, BlendFactor::One, BlendOperation::Add);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Blend {
    pub(crate) state: wgpu::BlendState,
    pub(crate) write_mask: ColorWrites,
    pub(crate) constant: Color,
}

impl Blend {
    /// Ordinary transparency, for premultiplied colours. The default.
    pub const ALPHA_BLEND: Self = Self::adding(BlendFactor::One, BlendFactor::OneMinusSrcAlpha);
    /// Transparency for textures loaded with [`Alpha::KeepStraight`](crate::Alpha::KeepStraight).
    pub const NON_PREMULTIPLIED: Self =
        Self::adding(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);
    /// Adds light.
    pub const ADDITIVE: Self = Self::adding(BlendFactor::SrcAlpha, BlendFactor::One);
    /// Replaces the target's pixels, alpha included.
    pub const OPAQUE: Self = Self::adding(BlendFactor::One, BlendFactor::Zero);
    /// Multiplies the target's colour by the sprite's, as a light map or a shadow does. Where the
    /// sprite is transparent nothing changes, and the target keeps its alpha.
    pub const MULTIPLY: Self = Self::adding(BlendFactor::Dst, BlendFactor::OneMinusSrcAlpha);

    /// `operation(source * source_factor, destination * destination_factor)` in all four channels.
    /// `Min` and `Max` ignore the factors.
    pub const fn new(
        source: BlendFactor,
        destination: BlendFactor,
        operation: BlendOperation,
    ) -> Self {
        let both = component(source, destination, operation);
        Self {
            state: wgpu::BlendState { color: both, alpha: both },
            write_mask: ColorWrites::ALL,
            constant: Color::WHITE,
        }
    }

    /// Blends the alpha channel by a rule of its own.
    pub const fn alpha(
        mut self,
        source: BlendFactor,
        destination: BlendFactor,
        operation: BlendOperation,
    ) -> Self {
        self.state.alpha = component(source, destination, operation);
        self
    }

    /// Writes only these channels.
    pub const fn write_mask(mut self, channels: ColorWrites) -> Self {
        self.write_mask = channels.intersection(ColorWrites::ALL);
        self
    }

    /// The colour that `BlendFactor::Constant` stands for. The default is white.
    pub const fn constant(mut self, color: Color) -> Self {
        self.constant = color;
        self
    }

    const fn adding(source: BlendFactor, destination: BlendFactor) -> Self {
        Self::new(source, destination, BlendOperation::Add)
    }

    /// What an additive sprite is drawn with in place of this.
    pub(crate) fn for_additive(self) -> Self {
        // Straight texels are what XNA's blend is right for.
        if self == Self::NON_PREMULTIPLIED { Self::ADDITIVE } else { Self::ALPHA_BLEND }
    }

    /// Whether a source of zeros leaves the target as it is.
    pub(crate) fn ignores_clear_pixels(&self) -> bool {
        use {BlendFactor::*, BlendOperation::*};
        [self.state.color, self.state.alpha].iter().all(|blend| {
            matches!(
                (blend.dst_factor, blend.operation),
                (One | OneMinusSrc | OneMinusSrcAlpha, Add | ReverseSubtract)
            )
        })
    }

    /// Whether nothing is left of what the target had, under any source or under an opaque one.
    pub(crate) fn replaces(&self, is_opaque: bool) -> bool {
        use BlendFactor::*;
        self.write_mask == ColorWrites::ALL
            && [self.state.color, self.state.alpha].iter().all(|blend| {
                matches!((blend.src_factor, blend.operation), (One | SrcAlpha, BlendOperation::Add))
                    && (blend.dst_factor == Zero
                        || is_opaque && blend.dst_factor == OneMinusSrcAlpha)
            })
    }

    /// The constant, if a factor stands for it.
    pub(crate) fn used_constant(&self) -> Option<Color> {
        (self.state.color.uses_constant() || self.state.alpha.uses_constant())
            .then_some(self.constant)
    }

    /// The same blend, equal to all others that give the same pixels by the same factors.
    pub(crate) fn effective(self) -> Self {
        self.constant(self.used_constant().unwrap_or(Color::WHITE))
    }

    pub(crate) fn check(&self) -> Result<()> {
        for BlendComponent { src_factor, dst_factor, .. } in [self.state.color, self.state.alpha] {
            if [src_factor, dst_factor].iter().any(|factor| {
                use BlendFactor::*;
                matches!(factor, Src1 | OneMinusSrc1 | Src1Alpha | OneMinusSrc1Alpha)
            }) {
                return Err(Error::invalid(format!(
                    "the blend factors {src_factor:?} and {dst_factor:?} need a second source \
                     colour, which sprites do not have: use the factors without a 1 in their names"
                )));
            }
            if dst_factor == BlendFactor::SrcAlphaSaturated {
                return Err(Error::invalid(
                    "SrcAlphaSaturated cannot be a destination factor: use it for the source",
                ));
            }
        }
        Ok(())
    }
}

impl Default for Blend {
    fn default() -> Self {
        Self::ALPHA_BLEND
    }
}

const fn component(
    src_factor: BlendFactor,
    dst_factor: BlendFactor,
    operation: BlendOperation,
) -> BlendComponent {
    match operation {
        // Hardware ignores the factors here, and wgpu refuses any but One.
        BlendOperation::Min | BlendOperation::Max => {
            BlendComponent { src_factor: BlendFactor::One, dst_factor: BlendFactor::One, operation }
        }
        _ => BlendComponent { src_factor, dst_factor, operation },
    }
}
