//! The picture of an image layer.

use super::pen::Pen;
use super::stance::Stance;
use crate::base::Bounds;
use crate::batch::Quads;
use crate::formats::map::ImageData;
use crate::gpu::{Address, Region};
use glam::{BVec2, Vec2, vec2};

/// More copies than this are one quad, which takes a slower shader.
const MAX_COPIES: f32 = 256.0;

#[derive(Clone)]
pub(super) struct Backdrop {
    pub picture: Region,
    pub data: ImageData,
}

impl Backdrop {
    pub fn record(&self, quads: &mut Quads<'_>, pen: &Pen, visible: Bounds) {
        let ImageData { area, window, wraps, repeats, .. } = self.data;
        let (size, whole) =
            (area.size(), Bounds::from_position_size(Vec2::ZERO, self.picture.size()));
        let first = Vec2::select(repeats, ((visible.min - area.min) / size).floor(), Vec2::ZERO);
        let count =
            Vec2::select(repeats, ((visible.max - area.min) / size).ceil(), Vec2::ONE) - first;
        let all = Bounds::from_position_size(area.min + first * size, count * size);
        if !all.intersects(visible) {
            return;
        }
        if window != whole || count.element_product() > MAX_COPIES {
            let window = Bounds::from_position_size(window.min, window.size() * count);
            let address = [repeats.x, repeats.y].map(|repeats| match repeats || wraps {
                true => Address::Wrap,
                // Clamping would also keep half a texel inside the window.
                false => Address::Mirror,
            });
            return quads.push_window(
                &self.picture,
                pen.quad(all, BVec2::FALSE),
                window,
                Some(address),
            );
        }
        for y in 0..count.y as u32 {
            for x in 0..count.x as u32 {
                let area = area.offset((first + vec2(x as f32, y as f32)) * size);
                let stance = Stance { area, is_transposed: false, flip: BVec2::FALSE, angle: 0.0 };
                pen.tile(quads, &self.picture, stance, || pen.point(area.max));
            }
        }
    }
}
