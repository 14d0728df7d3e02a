//! The last step: copying each run's instances to the device, in drawing order.

use super::staging::Uploader;
use super::stream::{Stream, Writer};
use crate::base::Result;
use crate::batch::Segment;
use crate::quad::{Instance, Order, Run, Shader};
use std::ops::Range;

/// A shader of each stride. Each stride has buffers of its own.
pub(super) const STRIDES: [Shader; 3] = [Shader::Plain, Shader::Extras, Shader::Windows];

/// How many places before it is copied a sorted quad is asked for.
const AHEAD: usize = 24;

/// Which of [`STRIDES`] a shader has.
pub(super) fn stream_of(shader: Shader) -> usize {
    STRIDES.partition_point(|other| other.stride() < shader.stride())
}

pub(super) struct Instances<'a> {
    writers: [Writer<'a>; STRIDES.len()],
}

impl<'a> Instances<'a> {
    /// Nearly all of the `quads` are expected to be plain.
    pub(super) fn new(
        [plain, extras, windows]: &'a mut [Stream; STRIDES.len()],
        quads: usize,
    ) -> Self {
        let writer = |stream, shader: Shader, expected| {
            Writer::new(stream, wgpu::BufferUsages::VERTEX, shader.stride(), expected)
        };
        Self {
            writers: [
                writer(plain, STRIDES[0], quads),
                writer(extras, STRIDES[1], 0),
                writer(windows, STRIDES[2], 0),
            ],
        }
    }

    /// Returns where the run lies in the stream of its stride. The segment's textures start at
    /// `first_row` of the table, unless `rows` has one for each place.
    pub(super) fn upload(
        &mut self,
        uploader: &mut Uploader<'_>,
        segment: &Segment<'_>,
        order: &Order,
        run: &Run,
        (first_row, rows): (u32, &[u32]),
    ) -> Result<Range<usize>> {
        const PLAIN: usize = Shader::Plain.stride();
        const EXTRAS: usize = Shader::Extras.stride();
        const WINDOWS: usize = Shader::Windows.stride();
        let (shader, instances) = (run.shading.shader, segment.instances);
        let numbered = |instance: &Instance| instance.after_textures(first_row);
        let at = |place: usize| {
            let instance = &instances[order.position(place)];
            rows.get(place).map_or_else(|| numbered(instance), |&row| instance.with_texture(row))
        };
        let record = |place: usize| segment.record(order.position(place), at(place));
        self.writers[stream_of(shader)].append(uploader, run.places.clone(), |places, mut out| {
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
        })
    }

    /// Returns the number of bytes uploaded.
    pub(super) fn finish(self, uploader: &mut Uploader<'_>) -> usize {
        self.writers.into_iter().map(|writer| writer.finish(uploader)).sum()
    }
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
