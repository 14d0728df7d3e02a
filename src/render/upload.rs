//! The last step: copying each run's instances to the device, in drawing order.

use super::staging::Uploader;
use super::stream::{Stream, Writer};
use crate::base::{Bounds, Result};
use crate::batch::{Record, Segment, Style};
use crate::gpu::GeometryTexture;
use crate::quad::geometry::TEXEL_BYTES;
use crate::quad::{Instance, Order, Run, Shader, best_chunk};
use std::ops::Range;

/// A shader of each stride. Each stride has buffers of its own.
pub(super) const STRIDES: [Shader; 4] =
    [Shader::Plain, Shader::Extras, Shader::Windows, Shader::Meshes];

/// How many places before it is copied a sorted quad is asked for.
const AHEAD: usize = 24;

/// Which of [`STRIDES`] a shader has.
pub(super) fn stream_of(shader: Shader) -> usize {
    STRIDES.partition_point(|other| other.stride() < shader.stride())
}

/// Where a run's instances lie in the stream of their stride.
pub(super) struct Uploaded {
    pub(super) instances: Range<usize>,
    /// The triangles that each of them draws.
    pub(super) triangles: u32,
    /// Whether they are all ordinary meshes and pictures, in a run of meshes.
    pub(super) is_lean: bool,
}

pub(super) struct Instances<'a> {
    writers: [Writer<'a>; STRIDES.len()],
    texture: &'a GeometryTexture,
    /// The last geometry that was uploaded, and its first texel.
    geometry: (&'a [u8], usize),
}

impl<'a> Instances<'a> {
    /// Nearly all of the `quads` are expected to be plain.
    pub(super) fn new(
        streams: &'a mut [Stream; STRIDES.len()],
        texture: &'a GeometryTexture,
        quads: usize,
    ) -> Self {
        let mut shaders = STRIDES.into_iter();
        let writers = streams.each_mut().map(|stream| {
            let shader = shaders.next().unwrap_or_default();
            let expected = if shader == Shader::Plain { quads } else { 0 };
            Writer::new(stream, wgpu::BufferUsages::VERTEX, shader.stride(), expected)
        });
        Self { writers, texture, geometry: (&[], 0) }
    }

    /// Uploads the geometry of a segment's batch, unless the last segment's was that. Returns its
    /// first texel.
    pub(super) fn upload_geometry(
        &mut self,
        uploader: &mut Uploader<'_>,
        segment: &Segment<'a>,
    ) -> Result<u32> {
        let (last, first) = self.geometry;
        if let Some(view) = self.texture.view().filter(|_| !std::ptr::eq(last, segment.geometry)) {
            self.geometry = (segment.geometry, first + last.len() / TEXEL_BYTES);
            uploader.write_texels(view, self.geometry.1, segment.geometry)?;
        }
        Ok(self.geometry.1 as u32)
    }

    /// The segment's textures start at number `first_row` of the table, unless `rows` has one for each place.
    pub(super) fn upload(
        &mut self,
        uploader: &mut Uploader<'_>,
        segment: &Segment<'_>,
        order: &Order,
        run: &Run,
        (first_row, rows): (u32, &[u32]),
    ) -> Result<Uploaded> {
        const PLAIN: usize = Shader::Plain.stride();
        const EXTRAS: usize = Shader::Extras.stride();
        const WINDOWS: usize = Shader::Windows.stride();
        let (shader, instances) = (run.shading.shader, segment.instances);
        let numbered = |instance: &Instance| instance.after_textures(first_row);
        let at = |place: usize| {
            let instance = &instances[order.position(place)];
            rows.get(place).map_or_else(|| numbered(instance), |&row| instance.with_texture(row))
        };
        let first_texel = self.geometry.1 as u32;
        let record =
            |place: usize| segment.record(order.position(place), at(place), shader, first_texel);
        let writer = &mut self.writers[stream_of(shader)];
        if shader == Shader::Meshes {
            let instance = |place| &instances[order.position(place)];
            let (uploaded, triangles) =
                upload_chunks(writer, uploader, run.places.clone(), instance, record)?;
            let is_lean = order.positions(run.places.clone()).all(|position| {
                let Style { shader, clip, .. } = segment.style(position);
                let is_clipped = clip != Bounds::EVERYWHERE && run.scissor.is_none();
                shader == Shader::Plain && !is_clipped && instances[position].is_ordinary()
            });
            return Ok(Uploaded { instances: uploaded, triangles, is_lean });
        }
        let instances = writer.append(uploader, run.places.clone(), |places, mut out| {
            match (shader.stride(), order.moved(places.clone())) {
                (PLAIN, _) if !rows.is_empty() => fill::<PLAIN, _>(out, places.map(at)),
                (PLAIN, None) if first_row == 0 => {
                    out.copy_from_slice(bytemuck::cast_slice(&instances[places]));
                }
                (PLAIN, None) => fill::<PLAIN, _>(out, instances[places].iter().map(numbered)),
                (PLAIN, Some(moved)) => {
                    let mut ahead =
                        order.positions((places.start + AHEAD).min(order.len())..order.len());
                    let gather = |at: usize| {
                        ahead.next().inspect(|&soon| prefetch(&instances[soon]));
                        numbered(&instances[at])
                    };
                    fill::<PLAIN, _>(out, moved.map(gather));
                }
                (EXTRAS, _) => fill::<EXTRAS, _>(out, places.map(record)),
                _ => fill::<WINDOWS, _>(out, places.map(record)),
            }
        })?;
        Ok(Uploaded { instances, triangles: 2, is_lean: false })
    }

    /// Returns the number of bytes uploaded for instances, and for geometry.
    pub(super) fn finish(self, uploader: &mut Uploader<'_>) -> (usize, usize) {
        let instances = self.writers.into_iter().map(|writer| writer.finish(uploader)).sum();
        (instances, self.geometry.1 * TEXEL_BYTES + self.geometry.0.len())
    }
}

/// Writes each mesh as several instances, each of which draws the next few of its triangles.
/// Returns where they are, and that number.
fn upload_chunks<'a>(
    writer: &mut Writer<'_>,
    uploader: &mut Uploader<'_>,
    places: Range<usize>,
    instance: impl Fn(usize) -> &'a Instance,
    record: impl Fn(usize) -> Record,
) -> Result<(Range<usize>, u32)> {
    const MESHES: usize = Shader::Meshes.stride();
    let triangles = best_chunk(places.clone().map(&instance));
    let count =
        places.clone().map(|place| instance(place).triangles().div_ceil(triangles) as usize).sum();
    let mut chunks = places.map(record).flat_map(|whole| {
        let all = whole.instance.triangles();
        (0..all).step_by(triangles as usize).map(move |first| {
            let mut chunk = whole;
            if whole.instance.is_mesh() {
                chunk.instance = whole.instance.with_triangles(triangles.min(all - first));
                chunk.free.first_index += 3 * first;
            }
            chunk
        })
    });
    let write = |some: Range<usize>, out: wgpu::WriteOnly<'_, [u8]>| {
        fill::<MESHES, _>(out, chunks.by_ref().take(some.len()))
    };
    Ok((writer.append(uploader, 0..count, write)?, triangles))
}

/// Starts to load both cache lines of an instance. It takes a third off the copy of a million.
#[inline(always)]
fn prefetch(instance: &Instance) {
    let bytes = bytemuck::bytes_of(instance);
    for _byte in [&bytes[0], &bytes[bytes.len() - 1]] {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
        #[expect(unsafe_code)]
        // SAFETY: the instruction needs only SSE, which the `cfg` proves, and changes no memory.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_byte).cast());
        }
    }
}

/// Writes the first `SIZE` bytes of each item.
#[inline(always)]
fn fill<const SIZE: usize, T: bytemuck::Pod>(
    mut out: wgpu::WriteOnly<'_, [u8]>,
    items: impl Iterator<Item = T>,
) {
    // Writing arrays through `into_chunks` compiles to misaligned pieces, at twice the cost.
    for (number, item) in items.enumerate() {
        out.slice(number * SIZE..(number + 1) * SIZE)
            .copy_from_slice(&bytemuck::bytes_of(&item)[..SIZE]);
    }
}
