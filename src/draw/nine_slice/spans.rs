//! One axis of a nine-slice or a tiling: which texels go where.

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

/// A run of whole texels, and the distances from the picture's corner that it is drawn between.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub(super) texels: [i32; 2],
    pub(super) edges: [f64; 2],
}

#[derive(Clone, Copy)]
pub(super) struct Axis {
    /// The picture's side, in texels.
    pub(super) side: i32,
    /// Together they are at most the side.
    pub(super) borders: [i32; 2],
    pub(super) fill: Fill,
    /// The texel of the middle that the first tile starts with.
    pub(super) scroll: f64,
    /// The drawn side.
    pub(super) length: f64,
    /// The drawn size of a texel that is not stretched.
    pub(super) texel: f64,
}

impl Axis {
    /// How many tiles it has, to within one.
    pub(super) fn tiles(self) -> f64 {
        let Span { texels: [first, last], edges: [start, end] } = self.middle();
        match self.fill {
            Fill::Stretch => 1.0,
            Fill::Tile => ((end - start) / self.texel / f64::from(last - first)).ceil().max(1.0),
        }
    }

    /// In order. Where two meet, they have exactly the same edge.
    pub(super) fn spans(self) -> impl Iterator<Item = Span> + Clone {
        let middle = self.middle();
        let before = Span { texels: [0, self.borders[0]], edges: [0.0, middle.edges[0]] };
        let after = Span {
            texels: [self.side - self.borders[1], self.side],
            edges: [middle.edges[1], self.length],
        };
        let stretched = (self.fill == Fill::Stretch).then_some(middle);
        let tiles = if self.fill == Fill::Tile { self.tiles() as u32 + 1 } else { 0 };
        [before]
            .into_iter()
            .chain(stretched)
            .chain((0..tiles).flat_map(move |index| self.tile(middle, index)))
            .chain([after])
            .filter(|span| span.edges[0] < span.edges[1])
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
        Span { texels: [first, (self.side - self.borders[1]).max(first + 1)], edges }
    }

    /// A source is whole texels, so a texel that is cut at either end is a span of its own.
    fn tile(self, middle: Span, index: u32) -> [Span; 3] {
        let Span { texels: [first, last], edges: [start, end] } = middle;
        let period = f64::from(last - first);
        // These count texels along the endless row of tiles.
        let from = self.scroll.rem_euclid(period);
        let to = from + (end - start) / self.texel;
        let corner = f64::from(index) * period;
        let (low, high) = (corner.max(from).min(to), (corner + period).min(to));
        let whole_low = low.ceil().min(high);
        let whole_high = high.floor().max(whole_low);
        [[low, whole_low], [whole_low, whole_high], [whole_high, high]].map(|[low, high]| Span {
            texels: [low.floor(), high.ceil()].map(|at| first + (at - corner) as i32),
            edges: [low, high]
                .map(|at| if at == to { end } else { start + (at - from) * self.texel }),
        })
    }
}

impl Span {
    /// The part of it that shows these texels, if any does.
    pub(super) fn within(self, [low, high]: [i32; 2]) -> Option<Self> {
        let Self { texels: [first, last], edges: [start, end] } = self;
        let texels = [first.max(low), last.min(high)];
        let step = (end - start) / f64::from(last - first);
        let edges =
            [start + f64::from(texels[0] - first) * step, end - f64::from(last - texels[1]) * step];
        (texels[0] < texels[1]).then_some(Self { texels, edges })
    }
}
