//! The sort modes, as keys.

use super::{Instance, Order};

/// The order in which the sprites of one `begin` are drawn: XNA's `SpriteSortMode`.
///
/// Every sort is stable: sprites with equal keys keep their call order. -0.0 equals 0.0, and NaN
/// counts as larger than any number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SortMode {
    /// Call order. The fastest.
    #[default]
    Deferred,
    /// The same as `Deferred`, for programs ported from XNA.
    Immediate,
    /// Grouped by texture, in the order in which the textures were first drawn. Shapes come first.
    Texture,
    /// The largest depth first, so that 0 is on top.
    BackToFront,
    /// The smallest depth first, so that the largest is on top.
    FrontToBack,
    /// As `BackToFront`, and at equal depths the smallest [foot](crate::Sprite::foot) first, so
    /// that what stands lower on the screen is on top, however the camera is turned.
    DepthThenFoot,
}

impl SortMode {
    /// Sorts what `order` has of `instances`. `feet` is read only by the mode that sorts by them.
    pub(crate) fn sort(self, instances: &[Instance], feet: &[f32], order: &mut Order) {
        let depth = |position: usize| float_key(instances[position].depth());
        let texture = |position: usize| instances[position].texture().map_or(0, |n| n as u32 + 1);
        match self {
            Self::Deferred | Self::Immediate => {}
            Self::Texture => order.sort_by(texture),
            Self::FrontToBack => order.sort_by(depth),
            Self::BackToFront => order.sort_by(|position| !depth(position)),
            Self::DepthThenFoot => {
                // Asked first, while memory is still read in order.
                let has_one_depth = order.positions(0..order.len()).all(|at| depth(at) == depth(0));
                order.sort_by(|position| float_key(feet[position]));
                if !has_one_depth {
                    order.sort_by(|position| !depth(position));
                }
            }
        }
    }
}

/// A key that rises with the number. -0.0 equals 0.0, and every NaN is above infinity.
#[inline(always)]
fn float_key(number: f32) -> u32 {
    let bits = (number + 0.0).to_bits();
    let key = bits ^ ((bits as i32 >> 31) as u32 | 1 << 31);
    if number.is_nan() { u32::MAX } else { key }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn float_keys_rise_with_their_numbers() {
        let rising = [f32::NEG_INFINITY, -1.0, -1e-40, 0.0, 1e-40, 0.5, f32::INFINITY, f32::NAN];
        assert!(rising.map(float_key).is_sorted_by(|a, b| a < b));
        assert_eq!(float_key(-0.0), float_key(0.0));
        assert_eq!(float_key(-f32::NAN), float_key(f32::NAN));
    }
}
