//! Textures and regions as drawables.

use crate::base::{Bounds, Placement, Rect, Sprite};
use crate::batch::{Drawable, Quads};
use crate::gpu::{Region, RenderTarget, Texture};
use crate::quad::{Quad, Sampling};
use glam::Vec2;

impl Drawable for Texture {
    #[inline(always)]
    fn record(&self, quads: &mut Quads<'_>, sprite: &Sprite) {
        if sprite.has_fractional_source() {
            return Region::from(self).record(quads, sprite);
        }
        let size = sprite.get_source().map_or_else(|| self.size(), Rect::size);
        let source = sprite.get_source().unwrap_or_else(|| self.rect());
        let quad = Quad::whole(&sprite.placement(size, Vec2::ZERO), source);
        if Quad::fits(source) {
            quads.push(self, quad);
        } else {
            push_window(quads, &self.into(), quad);
        }
    }

    fn placement(&self, sprite: &Sprite) -> Option<Placement> {
        Some(sprite.placement(sprite.shown_of(self.size()).1, Vec2::ZERO))
    }
}

impl Drawable for RenderTarget {
    #[inline(always)]
    fn record(&self, quads: &mut Quads<'_>, sprite: &Sprite) {
        Texture::record(self, quads, &in_pixels(self, sprite));
    }

    fn placement(&self, sprite: &Sprite) -> Option<Placement> {
        Some(sprite.placement(sprite.shown_of(self.units()).1, Vec2::ZERO))
    }
}

/// The sprite for a target's texture, given one that is measured in the target's units.
#[inline(always)]
fn in_pixels(target: &RenderTarget, sprite: &Sprite) -> Sprite {
    if target.units() == target.size() {
        return *sprite;
    }
    let (scale, (corner, size)) = (target.scale(), sprite.shown_of(target.units()));
    let mut own = sprite.size(sprite.get_size().unwrap_or(size));
    if sprite.get_source().is_some() {
        own = own.fractional_source(Bounds::from_position_size(corner * scale, size * scale));
    }
    // A destination's corner must stay what it is, so that a mirror still fills it.
    sprite
        .get_origin()
        .filter(|&origin| origin != Vec2::ZERO)
        .map_or(own, |origin| own.origin(origin * scale))
}

impl Drawable for Region {
    #[inline(always)]
    fn record(&self, quads: &mut Quads<'_>, sprite: &Sprite) {
        if sprite.get_source().is_none() && !quads.options().get_sampler().repeats() {
            let placement = sprite.placement(self.size(), self.pivot().unwrap_or_default());
            quads.push(self.texture(), self.quad(&placement));
        } else if let Some(source) =
            sprite.get_exact_source().filter(|_| sprite.has_fractional_source())
        {
            quads.push_window(
                self,
                Quad::whole(&place(self, sprite), Rect::default()),
                source,
                None,
            );
        } else {
            push_source(
                quads,
                self,
                sprite.get_source().unwrap_or(upright(self)),
                place(self, sprite),
            );
        }
    }

    fn placement(&self, sprite: &Sprite) -> Option<Placement> {
        Some(place(self, sprite))
    }
}

#[inline(always)]
fn place(region: &Region, sprite: &Sprite) -> Placement {
    let (corner, size) = sprite.shown_of(region.size());
    sprite.placement(size, region.pivot().map_or(Vec2::ZERO, |pivot| pivot - corner))
}

/// Pushes exactly one quad, even a blank one, so that a retained batch's numbering stays simple.
fn push_source(quads: &mut Quads<'_>, region: &Region, source: Rect, placement: Placement) {
    // A negative size runs backwards, on screen and in the texture.
    let forwards = source.with_positive_size();
    let stays_inside =
        upright(region).contains_rect(forwards) && !quads.options().get_sampler().repeats();
    if region.is_whole_texture() && Quad::fits(source) {
        return quads.push(region.texture(), Quad::whole(&placement, source));
    } else if !stays_inside {
        return push_window(quads, region, Quad::whole(&placement, source));
    }
    let Some(mut kept) = forwards.intersection(region.content()) else {
        let blank = Quad::part(&placement, Vec2::ZERO, Vec2::ZERO, Rect::default());
        return quads.push(region.texture(), blank);
    };
    let mut trimmed = forwards.sides_beyond(kept);
    if source.width < 0 {
        (kept.x, kept.width) = (kept.right(), -kept.width);
        trimmed.swap(0, 2);
    }
    if source.height < 0 {
        (kept.y, kept.height) = (kept.bottom(), -kept.height);
        trimmed.swap(1, 3);
    }
    let corner = kept.position() - source.position();
    let quad = Quad::part(&placement, corner, kept.size(), region.locate(kept));
    quads.push(
        region.texture(),
        quad.turned(region.turn()).trimmed(trimmed).sampling(Sampling::Region),
    );
}

/// For a source, in `quad`, that only the shader can fill: it repeats a region, or is huge.
#[cold]
fn push_window(quads: &mut Quads<'_>, region: &Region, quad: Quad) {
    let Rect { x, y, width, height } = quad.source;
    let corner = Vec2::new(nearer(x, width, region.width()), nearer(y, height, region.height()));
    quads.push_window(region, quad, Bounds::from_position_size(corner, quad.source.size()), None);
}

/// The start of a source that has scrolled far, moved towards the picture so that a float can hold
/// it. It moves by pairs of pictures and stays outside, so that no address mode sees a change.
fn nearer(start: i32, length: i32, side: u32) -> f32 {
    let (start, end, side) =
        (i64::from(start), i64::from(start) + i64::from(length), i64::from(side.max(1)));
    let distance = (start.min(end) - 2 * side).max(0) + (start.max(end) + side).min(0);
    (start - distance / (2 * side) * (2 * side)) as f32
}

fn upright(region: &Region) -> Rect {
    Rect::new(0, 0, region.width() as i32, region.height() as i32)
}
