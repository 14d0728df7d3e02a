//! One axis of a nine-slice or a tiling: which texels go where.

use std::ops::Range;

/// How the middle of a [`NineSlice`](super::NineSlice) covers its room, on one axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fill {
    /// Once, stretched to fit.
    #[default]
    Stretch,
    /// Again and again at its own size, with the last copy cut short.
    Tile,
}

/// A stretch of whole texels, and the distances from the picture's corner that it is drawn between.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub(super) texels: [i32; 2],
    pub(super) edges: [f64; 2],
    /// If they repeat, the part of their endless row that is shown, counted from the first.
    pub(super) repeats: Option<[f32; 2]>,
}

#[derive(Clone, Copy)]
pub(super) struct Axis<'a> {
    /// The picture's side, in texels.
    pub(super) side: i32,
    /// Together they are at most the side.
    pub(super) borders: [i32; 2],
    /// If there are several, the parts of the middle that stretch. The rest keeps its size.
    pub(super) stretches: &'a [Range<u32>],
    pub(super) fill: Fill,
    /// The texel of the middle that the first tile starts with.
    pub(super) scroll: f64,
    /// The drawn side.
    pub(super) length: f64,
    /// The drawn size of a texel that is not stretched.
    pub(super) texel: f64,
}

impl Axis<'_> {
    /// In order. Where two meet, they have exactly the same edge.
    pub(super) fn spans(self) -> impl Iterator<Item = Span> + Clone {
        let middle = self.middle();
        let before = Span::once([0, self.borders[0]], [0.0, middle.edges[0]]);
        let after =
            Span::once([self.side - self.borders[1], self.side], [middle.edges[1], self.length]);
        let three = [before, middle, after];
        let span =
            move |index| if self.stretches.len() > 1 { self.piece(index) } else { three[index] };
        (0..2 * self.stretches.len().max(1) + 1)
            .map(span)
            .filter(|span| span.edges[0] < span.edges[1])
    }

    /// With several stretches, which are the odd pieces and share the room by their lengths.
    fn piece(self, index: usize) -> Span {
        let texels = [index, index + 1].map(|edge| match edge.checked_sub(1) {
            None => 0,
            Some(edge) => (self.stretches.get(edge / 2))
                .map_or(self.side, |range| [range.start, range.end][edge % 2] as i32),
        });
        let stretching_before = |texel: i32| {
            let part = |range: &Range<u32>| range.end.min(texel as u32).saturating_sub(range.start);
            f64::from(self.stretches.iter().map(part).sum::<u32>())
        };
        let stretching = stretching_before(self.side);
        let fixed = f64::from(self.side) - stretching;
        let fixed_size = self.texel.min(self.length / fixed.max(1.0));
        let stretched_size = (self.length - fixed * fixed_size).max(0.0) / stretching;
        let edges = texels.map(|texel| {
            let before = stretching_before(texel);
            (f64::from(texel) - before) * fixed_size + before * stretched_size
        });
        let repeats = index % 2 == 1 && self.fill == Fill::Tile && texels[1] - texels[0] > 1;
        let repeats = repeats.then(|| [0.0, ((edges[1] - edges[0]) / self.texel) as f32]);
        Span { texels, edges, repeats }
    }

    fn middle(self) -> Span {
        let [before, after] = self.borders.map(|border| f64::from(border) * self.texel);
        let edges = if before + after < self.length {
            [before, self.length - after]
        } else {
            // Too small for its borders, which shrink in proportion.
            [self.length * before / (before + after); 2]
        };
        // Borders that meet leave no middle, so a texel where they meet stands in.
        let first = self.borders[0].min(self.side - self.borders[1] - 1).max(0);
        let last = (self.side - self.borders[1]).max(first + 1);
        // One texel looks the same stretched as repeated.
        let repeats = (self.fill == Fill::Tile && last - first > 1).then(|| {
            let from = self.scroll.rem_euclid((last - first).into());
            [from, from + (edges[1] - edges[0]) / self.texel].map(|texels| texels as f32)
        });
        Span { texels: [first, last], edges, repeats }
    }
}

impl Span {
    fn once(texels: [i32; 2], edges: [f64; 2]) -> Self {
        Self { texels, edges, repeats: None }
    }

    /// The part of it that shows these texels, if any does. One that repeats stays whole.
    pub(super) fn within(self, [low, high]: [i32; 2]) -> Option<Self> {
        let Self { texels: [first, last], edges: [start, end], repeats } = self;
        let texels = [first.max(low), last.min(high)];
        let step = (end - start) / f64::from(last - first);
        let edges =
            [start + f64::from(texels[0] - first) * step, end - f64::from(last - texels[1]) * step];
        (texels[0] < texels[1]).then_some(if repeats.is_some() {
            self
        } else {
            Self::once(texels, edges)
        })
    }
}
