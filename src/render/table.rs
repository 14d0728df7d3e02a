//! The table that tells the vertex shader where each texture of a prepare lies in the pool.

use super::staging::Uploader;
use crate::base::Result;
use crate::gpu::shader::{self, TABLE_WIDTH};
use crate::gpu::{Gpu, Page, Sampler, Texture, compat};
use glam::UVec2;
use std::sync::Arc;
use wgpu::BindingResource;

const WIDTH: usize = TABLE_WIDTH as usize;
/// What the smallest texture limit holds. Segments past it are drawn without the pool.
const MAX_ROWS: usize = WIDTH * 2048;

/// x, y, width and height.
type Row = [u16; 4];

/// It is a texture, because WebGL2 has no storage buffers and uniforms are too small.
#[derive(Default)]
pub(super) struct Table {
    rows: Vec<Row>,
    /// The most rows that this prepare may have.
    room: usize,
    view: Option<wgpu::TextureView>,
    /// Holding it keeps writes reaching its copies, after the pool has moved on.
    page: Option<Arc<Page>>,
    groups: Vec<(Sampler, wgpu::BindGroup)>,
}

impl Table {
    /// Empties it, and makes room for this many rows on the pool's present page.
    pub(super) fn start(&mut self, gpu: &Gpu, page: Option<&Arc<Page>>, rows: usize) {
        self.rows.clear();
        self.room = page.map_or(0, |_| rows.min(MAX_ROWS));
        if self.page.as_ref().map(Arc::as_ptr) != page.map(Arc::as_ptr) {
            self.page = page.cloned();
            self.groups.clear();
        }
        let lines = self.room.div_ceil(WIDTH) as u32;
        if lines > self.view.as_ref().map_or(0, |view| view.texture().height()) {
            let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
            let (height, format) = (lines.next_power_of_two(), wgpu::TextureFormat::Rgba16Uint);
            let descriptor = compat::texture_descriptor(TABLE_WIDTH, height, format, usage);
            match gpu.check_size(TABLE_WIDTH, height).and_then(|()| gpu.create_texture(&descriptor))
            {
                Ok(texture) => self.view = Some(texture.create_view(&Default::default())),
                // Without the pool, the same pixels take more draw calls.
                Err(_) => self.room = 0,
            }
            self.groups.clear();
        }
    }

    pub(super) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn has_room(&self, rows: usize) -> bool {
        self.rows.len() + rows <= self.room
    }

    /// Adds a texture and the corner of its copy, or a blank row for one that has none.
    pub(super) fn push(&mut self, copy: Option<(&Texture, UVec2)>) {
        let row =
            copy.map(|(texture, corner)| [corner.x, corner.y, texture.width(), texture.height()]);
        self.rows.push(row.unwrap_or_default().map(|texels| texels as u16));
    }

    /// The bind group of the page and the table, and whether it is new. `None` if there is no page.
    pub(super) fn group(
        &mut self,
        gpu: &Gpu,
        layout: &wgpu::BindGroupLayout,
        (key, sampler): (Sampler, &wgpu::Sampler),
    ) -> Option<(wgpu::BindGroup, bool)> {
        if let Some((_, group)) = self.groups.iter().find(|(known, _)| *known == key) {
            return Some((group.clone(), false));
        }
        let resources = [
            BindingResource::TextureView(&self.page.as_ref()?.view),
            BindingResource::Sampler(sampler),
            BindingResource::TextureView(self.view.as_ref()?),
        ];
        Some((
            self.groups.push_mut((key, shader::bind_group(gpu, layout, resources))).1.clone(),
            true,
        ))
    }

    /// Returns the number of bytes uploaded.
    pub(super) fn upload(&mut self, uploader: &mut Uploader<'_>) -> Result<usize> {
        let Some(view) = self.view.as_ref().filter(|_| !self.rows.is_empty()) else { return Ok(0) };
        let width = self.rows.len().min(WIDTH);
        self.rows.resize(self.rows.len().next_multiple_of(width), Row::default());
        let (mut rest, line_bytes) = (bytemuck::cast_slice(&self.rows), width * size_of::<Row>());
        let mut origin = wgpu::Origin3d::ZERO;
        while !rest.is_empty() {
            let (mut chunk, lines) = uploader.open(line_bytes, rest.len() / line_bytes)?;
            let (now, later) = <[u8]>::split_at(rest, lines * line_bytes);
            chunk.view.slice(..now.len()).copy_from_slice(now);
            let bytes_per_row = (lines > 1).then_some(line_bytes as u32);
            let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
            let to = wgpu::TexelCopyTextureInfo { origin, ..view.texture().as_image_copy() };
            let size =
                wgpu::Extent3d { width: width as u32, height: lines as u32, ..Default::default() };
            uploader.close(chunk, |encoder, buffer| {
                encoder.copy_buffer_to_texture(
                    wgpu::TexelCopyBufferInfo { buffer, layout },
                    to,
                    size,
                );
            });
            (rest, origin.y) = (later, origin.y + size.height);
        }
        Ok(size_of_val(&self.rows[..]))
    }
}
