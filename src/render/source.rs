//! What a texture's ink says about one quad's source, once filtering is allowed for.

use super::table::Kept;
use crate::gpu::{Address, BatchOptions, Texture};
use glam::{BVec2, I16Vec2, IVec2, ivec2};

pub(super) struct Source {
    /// The rest shows only clear texels.
    pub(super) inked: Kept,
    /// This part shows only opaque ones.
    pub(super) opaque: Kept,
}

impl Source {
    /// `None` if the texture's ink is not known. The source is given by two opposite corners.
    pub(super) fn of(
        texture: &Texture,
        [a, b]: [IVec2; 2],
        options: &BatchOptions,
    ) -> Option<Self> {
        let size = texture.size().as_ivec2();
        let repeats = BVec2::from(options.sampler.address.map(|address| address != Address::Clamp));
        // All the texels that filtering can read.
        let reach = IVec2::from(repeats | BVec2::splat(options.samples_as_xna));
        let (min, max) = (a.min(b) - reach, a.max(b) + reach);
        let goes_round = repeats & (min.cmplt(IVec2::ZERO) | max.cmpgt(size));
        let min = IVec2::select(goes_round, IVec2::ZERO, min.clamp(IVec2::ZERO, size - 1));
        let max = IVec2::select(goes_round, size, max.clamp(min + 1, size));
        let extent = texture.extent(min, max)?;

        // Each part ends a texel from the next, since the filter mixes them. At a side of what is
        // read it does not end, because a clamping sampler repeats what is there.
        let ends = |low: IVec2, high: IVec2, open: [BVec2; 2]| {
            Kept(
                I16Vec2::select(open[0], I16Vec2::MIN, low.as_i16vec2()),
                I16Vec2::select(open[1], I16Vec2::MAX, high.as_i16vec2()),
            )
        };
        let inked = extent.ink.map_or(Kept::NOTHING, |ink| {
            let (low, high) = (ivec2(ink.x, ink.y), ivec2(ink.right(), ink.bottom()));
            ends(low - 1, high + 1, [goes_round | low.cmpeq(min), goes_round | high.cmpeq(max)])
        });
        let rows = extent.opaque_rows;
        let may_be_open = !goes_round.y || rows == (min.y..max.y);
        let open =
            [rows.start == min.y, rows.end == max.y].map(|y| BVec2::new(true, y && may_be_open));
        let opaque = match rows.is_empty() {
            true => Kept::NOTHING,
            false => {
                ends(ivec2(0, rows.start + 1), ivec2(0, rows.end - 1), open).intersection(Kept::ALL)
            }
        };
        (a.cmpne(b).all() && Kept::can_divide([a, b])).then_some(Self { inked, opaque })
    }
}
