//! Pictures that cover a rectangle of any size: nine-slices and tilings.

mod spans;
mod tiled;

pub use spans::Fill;
pub use tiled::Tiled;

use crate::base::live::{Link, Live};
use crate::base::{Borders, Bounds, Error, Placement, Rect, Result, Sprite};
use crate::batch::{Drawable, Quads};
use crate::gpu::{Address, Region};
use crate::quad::{Quad, Sampling};
use glam::{DVec2, Vec2, vec2};
use spans::{Axis, Span};
use std::ops::Range;
use std::sync::Arc;

/// A panel whose corners keep their size while its edges and centre stretch or repeat.
///
/// [`Sprites::draw`](crate::Sprites::draw) takes it with a destination rectangle, or with a
/// [`Sprite`] that has a size. The sprite's origin is in pixels of the drawn panel, its scale
/// applies to the borders too, and its source is not used. Where the panel is smaller than two
/// borders, they shrink in proportion.
///
/// ```
/// # use spritebatch::*;
/// # let gpu = Gpu::headless()?;
/// # let frame = Texture::from_image(&gpu, &Image::new(12, 12, Color::GRAY)?, TextureOptions::new())?;
/// # let mut batch = SpriteBatch::new();
/// let panel = NineSlice::new(Region::from(&frame).with_borders(Borders::all(4)))?.pixel_size(2.0);
/// batch.begin(BatchOptions::new()).draw(&panel, Rect::new(10, 10, 200, 80));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct NineSlice {
    region: Region,
    borders: Borders,
    padding: Borders,
    /// The columns and the rows that stretch, if an Android nine-patch marked them.
    stretches: Option<Arc<[Vec<Range<u32>>; 2]>>,
    fill: [Fill; 2],
    pixel_size: f32,
    scroll: Vec2,
    link: Link<Self>,
}

impl NineSlice {
    /// A stretching nine-slice with the region's borders, which come from its sheet or from
    /// [`Region::with_borders`].
    ///
    /// # Errors
    /// If the region has no borders, or two of them overlap.
    pub fn new(region: impl Into<Region>) -> Result<Self> {
        let region = region.into();
        let (width, height) = (region.width(), region.height());
        let Some(borders @ Borders { left, top, right, bottom }) = region.borders() else {
            return Err(Error::invalid(format!(
                "the {width}x{height} picture has no nine-slice borders: export them with its sheet, \
                 or call `with_borders`"
            )));
        };
        if left.saturating_add(right) > width || top.saturating_add(bottom) > height {
            return Err(Error::invalid(format!(
                "{borders:?} overlap in a {width}x{height} picture: give each border's own width"
            )));
        }
        let (fill, scroll) = ([Fill::Stretch; 2], Vec2::ZERO);
        Ok(Self {
            region,
            borders,
            padding: borders,
            stretches: None,
            fill,
            pixel_size: 1.0,
            scroll,
            link: Link::default(),
        })
    }

    #[cfg(feature = "image")]
    pub(crate) fn from_nine_patch(
        texture: &crate::gpu::Texture,
        patch: crate::formats::nine_patch::NinePatch,
    ) -> Result<Self> {
        let plain = Self::new(Region::from(texture).with_borders(patch.borders()))?;
        Ok(Self { padding: patch.padding, stretches: Some(patch.stretches.into()), ..plain })
    }

    /// The picture, with its borders.
    pub fn region(&self) -> &Region {
        &self.now().region
    }

    /// The space to leave around its content, in the picture's pixels: what a `.9.png` marks on
    /// its right and bottom, or else the borders.
    pub fn padding(&self) -> Borders {
        self.now().padding
    }

    /// How the edges and the centre fill their room, across and down.
    pub fn fill(mut self, x: Fill, y: Fill) -> Self {
        self.catch_up();
        self.fill = [x, y];
        self
    }

    /// How large a pixel of the borders and tiles is drawn. The default is 1, and with a size that
    /// is not a positive number nothing is drawn.
    pub fn pixel_size(mut self, size: f32) -> Self {
        self.catch_up();
        self.pixel_size = size;
        self
    }

    pub(crate) fn linked(self, link: Link<Self>) -> Self {
        Self { link, ..self }
    }

    fn axes(&self, size: Vec2) -> [Axis<'_>; 2] {
        let Borders { left, top, right, bottom } = self.borders;
        [(0, [left, right]), (1, [top, bottom])].map(|(axis, borders)| Axis {
            side: self.region.size()[axis] as i32,
            borders: borders.map(|border| border as i32),
            stretches: self.stretches.as_ref().map_or(&[], |both| &both[axis]),
            fill: self.fill[axis],
            scroll: self.scroll[axis].into(),
            length: size[axis].into(),
            texel: self.pixel_size.into(),
        })
    }

    /// Pushes one of the nine pieces, whose place is in `quad`.
    fn push_piece(&self, quads: &mut Quads<'_>, mut quad: Quad, spans: [Span; 2]) {
        let [[left, right], [top, bottom]] = spans.map(|span| span.texels);
        let piece = Rect::new(left, top, right - left, bottom - top);
        if spans.iter().all(|span| span.repeats.is_none()) {
            quad.source = self.region.locate(piece);
            let quad = quad.turned(self.region.turn()).sampling(Sampling::Source);
            return quads.push(self.region.texture(), quad);
        }
        let [x, y] = spans
            .map(|span| span.repeats.unwrap_or([0.0, (span.texels[1] - span.texels[0]) as f32]));
        let window = Bounds { min: vec2(x[0], y[0]), max: vec2(x[1], y[1]) };
        let address = spans.map(|span| span.repeats.map_or(Address::Clamp, |_| Address::Wrap));
        if let Ok(picture) = self.region.part(piece) {
            quads.push_window(&picture, quad, window, Some(address));
        }
    }
}

impl Live for NineSlice {
    type Whole = Self;

    #[inline(always)]
    fn link(&self) -> &Link<Self> {
        &self.link
    }

    fn remade(&self, new: Option<Self>, link: Link<Self>) -> Self {
        let Self { fill, pixel_size, .. } = *self;
        Self { fill, pixel_size, link, ..new.unwrap_or_else(|| self.clone()) }
    }
}

impl Drawable for NineSlice {
    fn placement(&self, sprite: &Sprite) -> Option<Placement> {
        let size = sprite.get_size().unwrap_or(self.region().size() * self.pixel_size);
        Some(sprite.placement(size.abs(), Vec2::ZERO))
    }

    fn record(&self, quads: &mut Quads<'_>, sprite: &Sprite) {
        if self.link.is_behind() {
            return self.now().record(quads, sprite);
        }
        let content = self.region.content();
        let signed = sprite.get_size().unwrap_or(self.region.size() * self.pixel_size);
        let (size, scale) = (signed.abs(), sprite.get_scale() * signed.signum());
        let placement = sprite.placement(size, Vec2::ZERO);
        let finite = [size, scale, placement.origin, self.scroll, Vec2::splat(self.pixel_size)]
            .iter()
            .all(|pair| pair.is_finite());
        if !finite || size.min_element() == 0.0 || self.pixel_size <= 0.0 || content.is_empty() {
            return;
        }
        let [size, scale, origin] = [size, scale, placement.origin].map(|pair| pair.as_dvec2());
        // The shader finds a quad's far edge by adding its size to its near one. On this grid that
        // sum is exact in an f32, so neighbours meet to the bit.
        let grid =
            ((size + origin.abs()) * scale).abs().map(|reach| (reach.log2().ceil() - 23.0).exp2());
        let flipped = placement.flip.axes();
        let place = |point: DVec2| {
            let point = DVec2::select(flipped, size - point, point);
            (((point - origin) * scale / grid).round() * grid).as_vec2()
        };
        let [columns, rows] = self.axes(signed.abs());
        let columns = columns.spans().filter_map(|span| span.within([content.x, content.right()]));
        for row in rows.spans().filter_map(|span| span.within([content.y, content.bottom()])) {
            for column in columns.clone() {
                let [a, b] = [0, 1].map(|end| place(DVec2::new(column.edges[end], row.edges[end])));
                let (near, far) = (Vec2::select(flipped, b, a), Vec2::select(flipped, a, b));
                let mut quad = Quad::whole(&placement, Rect::default());
                (quad.size, quad.origin) = (far - near, -near);
                self.push_piece(quads, quad, [column, row]);
            }
        }
    }
}
