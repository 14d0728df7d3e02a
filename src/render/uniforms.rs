//! The uniforms of one prepare.

use super::pipelines::Pipelines;
use super::staging::Uploader;
use super::stream::{Stream, Writer};
use super::table::Table;
use crate::base::{Error, Result};
use crate::gpu::{GeometryTexture, Gpu, shader};
use wgpu::BindingResource;

/// The offset alignment that every device accepts.
const BLOCK: usize = 256;

#[derive(Default)]
pub(super) struct Uniforms {
    bytes: Vec<u8>,
    stream: Stream,
    /// One for each group's number, buffer, size and retained geometry.
    bindings: Vec<Binding>,
}

struct Binding {
    number: u32,
    buffer: usize,
    size: usize,
    own_geometry: Option<wgpu::TextureView>,
    /// Whether the last prepare needed it.
    is_used: bool,
    /// With the buffer, table and geometry that it was made for, which may since have been outgrown.
    group: Option<(wgpu::BindGroup, wgpu::Buffer, [wgpu::TextureView; 2])>,
}

/// Where some uniforms are.
#[derive(Clone, Copy)]
pub(super) struct Place {
    binding: usize,
    offset: u32,
}

impl Uniforms {
    /// Starts a prepare. A retained batch that the last one did not draw may be gone.
    pub(super) fn start(&mut self) {
        self.bytes.clear();
        self.bindings.retain_mut(|binding| {
            std::mem::take(&mut binding.is_used) || binding.own_geometry.is_none()
        });
    }

    pub(super) fn push(
        &mut self,
        gpu: &Gpu,
        number: u32,
        bytes: &[u8],
        geometry: Option<&wgpu::TextureView>,
    ) -> Result<Place> {
        let size = bytes.len().max(1).next_multiple_of(16);
        let per_buffer = gpu.max_buffer_bytes()? / BLOCK * BLOCK;
        if size > per_buffer {
            return Err(Error::too_large(format!(
                "{size} bytes of uniforms are above the device's max_buffer_size: raise that"
            )));
        }
        let mut start = self.bytes.len().next_multiple_of(BLOCK);
        if start % per_buffer + size > per_buffer {
            start = start.next_multiple_of(per_buffer);
        }
        self.bytes.resize(start + size, 0);
        self.bytes[start..][..bytes.len()].copy_from_slice(bytes);

        let buffer = start / per_buffer;
        let known = self.bindings.iter().rposition(|known| {
            (known.number, known.buffer, known.size, known.own_geometry.as_ref())
                == (number, buffer, size, geometry)
        });
        let binding = known.unwrap_or_else(|| {
            let own_geometry = geometry.cloned();
            self.bindings.push(Binding {
                number,
                buffer,
                size,
                own_geometry,
                is_used: true,
                group: None,
            });
            self.bindings.len() - 1
        });
        self.bindings[binding].is_used = true;
        Ok(Place { binding, offset: (start % per_buffer) as u32 })
    }

    /// Returns the number of bytes uploaded.
    pub(super) fn upload(
        &mut self,
        uploader: &mut Uploader<'_>,
        pipelines: &Pipelines,
        (table, geometry): (&Table, &GeometryTexture),
        epoch: &wgpu::Buffer,
    ) -> Result<usize> {
        let (used, blocks) = (self.bytes.len(), self.bytes.len().div_ceil(BLOCK));
        self.bytes.resize(blocks * BLOCK, 0);
        let mut writer = Writer::new(&mut self.stream, wgpu::BufferUsages::UNIFORM, BLOCK, blocks);
        writer.append(uploader, 0..blocks, |blocks, mut out| {
            out.copy_from_slice(&self.bytes[blocks.start * BLOCK..blocks.end * BLOCK]);
        })?;
        writer.finish(uploader);

        for Binding { number, buffer, size, own_geometry, group, .. } in &mut self.bindings {
            let buffer =
                self.stream.buffers.get(*buffer).filter(|buffer| buffer.size() >= *size as u64);
            // Where there is no geometry, none is read, and any texture will do.
            let views = table.view.as_ref().map(|table| [table, geometry.view().unwrap_or(table)]);
            let wanted = buffer.zip(views);
            if group.as_ref().map(|(_, buffer, views)| (buffer, views.each_ref())) != wanted {
                *group = wanted.map(|(buffer, views @ [table, geometry])| {
                    let size = wgpu::BufferSize::new(*size as u64);
                    let own =
                        BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: 0, size });
                    let new = if *number == shader::group::GLOBALS {
                        let [table, of_quads, of_pass] =
                            [table, own_geometry.as_ref().unwrap_or(geometry), geometry]
                                .map(BindingResource::TextureView);
                        let resources = [own, table, epoch.as_entire_binding(), of_quads, of_pass];
                        shader::bind_group(uploader.gpu, &pipelines.globals_layout, resources)
                    } else {
                        shader::bind_group(uploader.gpu, &pipelines.uniform_layout, [own])
                    };
                    (new, buffer.clone(), views.map(Clone::clone))
                });
            }
        }
        Ok(used)
    }

    pub(super) fn bind(&self, pass: &mut wgpu::RenderPass<'_>, place: Place) {
        let Binding { number, group, .. } = &self.bindings[place.binding];
        pass.set_bind_group(*number, group.as_ref().map(|(group, ..)| group), &[place.offset]);
    }
}
