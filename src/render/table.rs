//! The table that tells the vertex shader where each quad's texture lies, and how much of it to draw.

use super::check::Counts;
use super::staging::Uploader;
use crate::base::{Error, Result};
use crate::gpu::geometry::create_data_texture;
use crate::gpu::shader::TABLE_WIDTH;
use crate::gpu::{Gpu, Texture};
use crate::quad::flag::MAX_TEXTURES;
use bytemuck::{Pod, Zeroable};
use glam::{I16Vec2, IVec2, UVec2};

const WIDTH: usize = TABLE_WIDTH as usize;
const MAX_LINES: u32 = 8192;

/// The texels that are drawn of a quad's source, as min and max in its own texture.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Kept(pub(super) I16Vec2, pub(super) I16Vec2);

impl Kept {
    pub(super) const ALL: Self = Self(I16Vec2::MIN, I16Vec2::MAX);
    pub(super) const NOTHING: Self = Self(I16Vec2::ZERO, I16Vec2::ZERO);

    /// Whether it can name any part of a source. A scrolling background's may end past 16 bits.
    pub(super) fn can_divide([a, b]: [IVec2; 2]) -> bool {
        a.abs().max(b.abs()).max_element() < i32::from(i16::MAX)
    }

    pub(super) fn intersection(self, other: Self) -> Self {
        let both = Self(self.0.max(other.0), self.1.min(other.1));
        if both.0.cmplt(both.1).all() { both } else { Self::NOTHING }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Row {
    /// x, y, width and height in the texture that is bound.
    place: [u16; 4],
    kept: Kept,
}

/// It has a row for each texture of each segment, and one for each source that is trimmed.
///
/// It is a texture, because WebGL2 has no storage buffers and uniforms are too small.
#[derive(Default)]
pub(super) struct Table {
    rows: Vec<Row>,
    /// The rows that are left for trimmed sources.
    spare: usize,
    /// The rows of animations so far. An instance's number has too few bits to count them too.
    skipped: u32,
    pub(super) view: Option<wgpu::TextureView>,
}

impl Table {
    /// Empties it for a prepare.
    pub(super) fn start(&mut self, gpu: &Gpu, counts: &Counts) -> Result<()> {
        let Counts { textures, reel_rows, .. } = *counts;
        let limit = (WIDTH << gpu.max_side().min(MAX_LINES).ilog2()).saturating_sub(reel_rows);
        let limit = limit.min(MAX_TEXTURES);
        self.rows.clear();
        self.skipped = 0;
        self.spare = limit.checked_sub(textures).ok_or_else(|| {
            Error::too_large(format!(
                "{textures} textures, counted once in each `begin`, are above the limit of \
                 {limit} for this pass, which retained animations can lower: use fewer `begin`s, \
                 or an Atlas"
            ))
        })?;
        Ok(())
    }

    /// The row that number 0 stands for, from now on.
    pub(super) fn first_row(&self) -> u32 {
        self.skipped
    }

    /// The number that the next row will have.
    pub(super) fn next(&self) -> u32 {
        self.rows.len() as u32 - self.skipped
    }

    /// Adds a texture, which has this corner in the one that is bound.
    pub(super) fn push(&mut self, texture: Option<&Texture>, corner: UVec2) {
        let [width, height] = texture.map_or([1; 2], |texture| [texture.width(), texture.height()]);
        let place = [corner.x, corner.y, width, height].map(|texels| texels as u16);
        self.rows.push(Row { place, kept: Kept::ALL });
    }

    /// Adds the rows of a retained batch's animations, and returns the first of them.
    pub(super) fn push_reels(&mut self, rows: &[[u32; 4]]) -> u32 {
        self.rows.extend_from_slice(bytemuck::cast_slice(rows));
        self.skipped += rows.len() as u32;
        (self.rows.len() - rows.len()) as u32
    }

    /// The number of a row that is like another but keeps less. If there is no room, it is that other.
    pub(super) fn trimmed(&mut self, row: u32, kept: Kept) -> u32 {
        if kept == Kept::ALL || self.spare == 0 {
            return row;
        }
        self.spare -= 1;
        self.rows.push(Row { kept, ..self.rows[(self.skipped + row) as usize] });
        self.next() - 1
    }

    /// Returns the number of bytes uploaded.
    pub(super) fn upload(&mut self, uploader: &mut Uploader<'_>) -> Result<usize> {
        let lines = (self.rows.len().div_ceil(WIDTH) as u32).next_power_of_two();
        let view = match self.view.take().filter(|view| view.texture().height() >= lines) {
            Some(view) => view,
            None => create_data_texture(uploader.gpu, TABLE_WIDTH, lines)?,
        };
        uploader.write_texels(self.view.insert(view), 0, bytemuck::cast_slice(&self.rows))?;
        Ok(size_of_val(&self.rows[..]))
    }
}
