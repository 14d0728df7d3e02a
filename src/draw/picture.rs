//! Turning a texture or a region, and a sprite, into quads.

use crate::base::{Rect, Sprite};
use crate::batch::{Drawable, Record, SpriteBatch, Traits};
use crate::gpu::{Region, Texture};
use crate::quad::instance::{Instance, flag};
use glam::{Vec2, vec2};

impl Drawable for Texture {}

impl Record for Texture {
    #[inline(always)]
    fn record(&self, batch: &mut SpriteBatch, sprite: &Sprite) {
        let Some(source) = sprite.source else {
            batch.hold(self);
            let instance =
                whole_quad(sprite, self.size(), Vec2::ZERO, Rect::default(), self.flags());
            return batch.instances.push(Instance { source: self.source(), ..instance });
        };
        batch.use_texture(self);
        let instance = whole_quad(sprite, source.size(), Vec2::ZERO, source, self.flags());
        let Rect { x, y, width, height } = source;
        if [x, y, width, height].iter().all(|&n| i32::from(n as i16) == n) {
            batch.instances.push(instance);
        } else {
            push_wide(batch, instance, source);
        }
    }
}

impl Drawable for Region {}

impl Record for Region {
    #[inline(always)]
    fn record(&self, batch: &mut SpriteBatch, sprite: &Sprite) {
        batch.hold(&self.texture);
        if self.partial {
            batch.require(Traits::REGION);
            if !self.extruded {
                batch.require(Traits::NEIGHBOURS);
            }
        }
        if self.simple && sprite.source.is_none() {
            let pivot = self.pivot.unwrap_or_default();
            let flags = self.texture.flags();
            batch.instances.push(whole_quad(sprite, self.size, pivot, self.area, flags));
        } else if sprite.source.is_none() {
            let (low, size) = (self.content.position(), self.content.size());
            let frame = Frame::new(self, sprite, self.size);
            batch.instances.push(frame.quad(sprite, low, size, self.area, 0));
        } else {
            push_part(batch, self, *sprite);
        }
    }
}

/// The quad that shows all of a source.
#[inline(always)]
fn whole_quad(
    sprite: &Sprite,
    source_size: Vec2,
    pivot: Vec2,
    source: Rect,
    flags: u32,
) -> Instance {
    Instance {
        position: sprite.position,
        size: sprite.size.unwrap_or(source_size) * sprite.scale,
        origin: sprite.origin_for(source_size, pivot) * sprite.scale_for(source_size),
        angle: sprite.rotation,
        depth: sprite.depth,
        source: [source.x, source.y, source.width, source.height].map(|n| n as i16),
        tint: sprite.tint,
        flags: flags | sprite.flip as u32,
    }
}

/// Pushes a quad whose source does not fit 16 bits, as that of a background which has scrolled far.
#[cold]
fn push_wide(batch: &mut SpriteBatch, instance: Instance, source: Rect) {
    let high = [source.x, source.y, source.width, source.height].map(|n| (n >> 16) as i16);
    batch.instances.push(Instance {
        position: instance.position - Vec2::from_angle(instance.angle).rotate(instance.origin),
        origin: bytemuck::cast(high),
        flags: instance.flags | flag::KIND_WIDE,
        ..instance
    });
    batch.require(Traits::RICH);
    batch.set_foot(batch.len() - 1, instance.position.y);
}

/// The quad that a region's source would fill if nothing were trimmed.
struct Frame {
    size: Vec2,
    origin: Vec2,
    scale: Vec2,
    flags: u32,
}

impl Frame {
    #[inline(always)]
    fn new(region: &Region, sprite: &Sprite, size: Vec2) -> Self {
        let corner = sprite.source.unwrap_or_default().position();
        Self {
            size,
            origin: sprite
                .origin_for(size, region.pivot.map_or(Vec2::ZERO, |pivot| pivot - corner)),
            scale: sprite.scale_for(size),
            flags: region.texture.flags() | flag::turned(region.turn) | sprite.flip as u32,
        }
    }

    /// The part of it from `low`, before any flip, that shows `stored`.
    #[inline(always)]
    fn quad(&self, sprite: &Sprite, low: Vec2, size: Vec2, stored: Rect, flags: u32) -> Instance {
        let low = Vec2::select(sprite.flip.axes(), self.size - low - size, low);
        Instance {
            size: size * self.scale,
            origin: (self.origin - low) * self.scale,
            flags: self.flags | flags,
            ..whole_quad(sprite, size, Vec2::ZERO, stored, 0)
        }
    }
}

/// A stretch of a source along one axis, and the stored pixels that fill it.
#[derive(Clone, Copy)]
struct Span {
    low: f32,
    length: f32,
    first_texel: i32,
    texels: i32,
    is_smear: bool,
}

/// Cuts a source along one axis into what is stored and, where the source overhangs the picture,
/// the edge that a clamping sampler would smear over it.
fn spans(
    start: i32,
    length: i32,
    content: i32,
    content_length: i32,
    side: f32,
) -> impl Iterator<Item = Span> + Clone {
    let [start, length, content, content_length] =
        [start, length, content, content_length].map(i64::from);
    let (low, high) = (start.min(start + length), start.max(start + length));
    let (end, side) = (content + content_length, side as i64);
    let (from, to) = (low.max(content), high.min(end));
    [
        (content == 0, low, high.min(0), 0, 1, true),
        (true, from, to, from - content, to - from, false),
        (end == side, low.max(side), high, content_length - 1, 1, true),
    ]
    .into_iter()
    .filter(move |&(exists, from, to, ..)| exists && from < to && content_length > 0)
    .map(move |(_, from, to, first, texels, is_smear)| {
        // A negative source runs backwards, on screen and in the texture.
        let (from, to, first, texels) = if length < 0 {
            (to, from, first + texels, -texels)
        } else {
            (from, to, first, texels)
        };
        let (low, length) = ((from - start) as f32, (to - from) as f32);
        Span { low, length, first_texel: first as i32, texels: texels as i32, is_smear }
    })
}

/// Pushes the quads for a source rectangle of a region: at least one, so that counts stay simple.
fn push_part(batch: &mut SpriteBatch, region: &Region, sprite: Sprite) {
    let (source, content) = (sprite.source.unwrap_or_default(), region.content);
    if !region.partial {
        // All of a texture can repeat, which only the sampler can do.
        let origin = sprite.origin.or(region.pivot.map(|pivot| pivot - source.position()));
        return region.texture.record(batch, &Sprite { origin, ..sprite });
    }
    batch.require(Traits::NEIGHBOURS);
    let frame = Frame::new(region, &sprite, source.size());
    let columns = spans(source.x, source.width, content.x, content.width, region.size.x);
    let start = batch.len();
    for row in spans(source.y, source.height, content.y, content.height, region.size.y) {
        for column in columns.clone() {
            let piece = Rect::new(column.first_texel, row.first_texel, column.texels, row.texels);
            let flags = if row.is_smear || column.is_smear { flag::CONFINE } else { 0 };
            let (low, size) = (vec2(column.low, row.low), vec2(column.length, row.length));
            batch.instances.push(frame.quad(&sprite, low, size, region.stored(piece), flags));
        }
    }
    if batch.len() == start {
        batch.instances.push(frame.quad(&sprite, Vec2::ZERO, Vec2::ZERO, Rect::default(), 0));
    }
}
