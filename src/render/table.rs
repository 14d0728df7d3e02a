//! The table that tells the vertex shader where each quad's texture lies, and how much of it to draw.

use super::staging::Uploader;
use crate::base::{Error, Result};
use crate::gpu::shader::TABLE_WIDTH;
use crate::gpu::{Gpu, Texture, compat};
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
    pub(super) view: Option<wgpu::TextureView>,
}

impl Table {
    /// Empties it for a prepare that has this many textures, counted in each segment.
    pub(super) fn start(&mut self, gpu: &Gpu, textures: usize) -> Result<()> {
        let limit = WIDTH << gpu.max_side().min(MAX_LINES).ilog2();
        self.rows.clear();
        self.spare = limit.checked_sub(textures).ok_or_else(|| {
            Error::too_large(format!(
                "{textures} textures, counted once in each `begin`, are above the limit of \
                 {limit} for one pass, where a frame of a retained animation counts as three: \
                 use fewer `begin`s, or an Atlas"
            ))
        })?;
        Ok(())
    }

    pub(super) fn len(&self) -> u32 {
        self.rows.len() as u32
    }

    /// Adds a texture, which has this corner in the one that is bound.
    pub(super) fn push(&mut self, texture: Option<&Texture>, corner: UVec2) {
        let [width, height] = texture.map_or([1; 2], |texture| [texture.width(), texture.height()]);
        let place = [corner.x, corner.y, width, height].map(|texels| texels as u16);
        self.rows.push(Row { place, kept: Kept::ALL });
    }

    /// Adds the rows of a retained batch's animations, and returns the number of the first.
    pub(super) fn push_reels(&mut self, rows: &[[u32; 4]]) -> u32 {
        self.rows.extend_from_slice(bytemuck::cast_slice(rows));
        self.len() - rows.len() as u32
    }

    /// The number of a row that is like another but keeps less. If there is no room, it is that other.
    pub(super) fn trimmed(&mut self, row: u32, kept: Kept) -> u32 {
        if kept == Kept::ALL || self.spare == 0 {
            return row;
        }
        self.spare -= 1;
        self.rows.push(Row { kept, ..self.rows[row as usize] });
        self.len() - 1
    }

    /// Returns the number of bytes uploaded.
    pub(super) fn upload(&mut self, uploader: &mut Uploader<'_>) -> Result<usize> {
        let width = self.rows.len().clamp(1, WIDTH);
        self.rows.resize(self.rows.len().next_multiple_of(width), Row::zeroed());
        let height = ((self.rows.len() / width) as u32).next_power_of_two();
        let view = match self.view.take().filter(|view| view.texture().height() >= height) {
            Some(view) => view,
            None => {
                let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
                let format = wgpu::TextureFormat::Rgba32Uint;
                let descriptor = compat::texture_descriptor(TABLE_WIDTH, height, format, usage);
                uploader.gpu.create_texture(&descriptor)?.create_view(&Default::default())
            }
        };
        let texture = self.view.insert(view).texture();
        let (mut rest, line_bytes) = (bytemuck::cast_slice(&self.rows), width * size_of::<Row>());
        let mut origin = wgpu::Origin3d::ZERO;
        while !rest.is_empty() {
            let (mut chunk, lines) = uploader.open(line_bytes, rest.len() / line_bytes)?;
            let (now, later) = <[u8]>::split_at(rest, lines * line_bytes);
            chunk.view.slice(..now.len()).copy_from_slice(now);
            let bytes_per_row = (lines > 1).then_some(line_bytes as u32);
            let layout = wgpu::TexelCopyBufferLayout {
                offset: chunk.offset,
                bytes_per_row,
                rows_per_image: None,
            };
            let to = wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() };
            let size =
                wgpu::Extent3d { width: width as u32, height: lines as u32, ..Default::default() };
            let from = wgpu::TexelCopyBufferInfo { buffer: &chunk.buffer, layout };
            uploader.encoder.copy_buffer_to_texture(from, to, size);
            (rest, origin.y) = (later, origin.y + size.height);
        }
        Ok(size_of_val(&self.rows[..]))
    }
}
