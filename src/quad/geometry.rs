//! What quads point to: vertices, indices, gradients and turned clips. `shaders/mesh.wgsl` reads it
//! from a texture, since WebGL2 has no storage buffers.

use super::Vertex;
use crate::base::{Bounds, Color};
use glam::{Affine2, Vec2, Vec4, Vec4Swizzles};

pub(crate) const TEXEL_BYTES: usize = 16;
const WORDS_A_TEXEL: usize = TEXEL_BYTES / size_of::<u16>();
/// Indices are kept in 16 bits.
pub(crate) const MAX_VERTICES: usize = 1 << 16;

/// Everything in it starts a texel.
#[derive(Default)]
pub(crate) struct Geometry(Vec<u16>);

impl Geometry {
    pub(crate) const MAX_BYTES: usize = 128 << 20;

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }

    /// Adds at most [`MAX_VERTICES`], and whole triangles whose indices count from `first`. Returns their bounds, and the
    /// first vertex and index as a `Free` has them. If an index is out of range or a number is not
    /// finite, it adds nothing.
    pub(crate) fn push_mesh(
        &mut self,
        vertices: &[Vertex],
        (indices, first): (&[u32], u32),
        has_uv: bool,
    ) -> Option<(Bounds, [u32; 2])> {
        let (start, first_vertex) = (self.0.len(), self.texels());
        let bounds = finite_bounds(vertices, has_uv)?;
        self.0.extend_from_slice(bytemuck::cast_slice(vertices));
        // The sign bit of either is set by an index that is out of range.
        let (first_index, last, mut bad) = (self.0.len() as u32, vertices.len() as u32 - 1, 0);
        self.0.extend(indices.iter().map(|&index| {
            let index = index.wrapping_sub(first);
            bad |= last.wrapping_sub(index) | index;
            index as u16
        }));
        let is_good = bad as i32 >= 0;
        self.0
            .resize(if is_good { self.0.len().next_multiple_of(WORDS_A_TEXEL) } else { start }, 0);
        is_good.then_some((bounds, [first_vertex, first_index]))
    }

    /// Makes the triangles of `count` indices run the other way round.
    pub(crate) fn reverse_triangles(&mut self, first_index: u32, count: usize) {
        let (triangles, _) = self.0[first_index as usize..][..count].as_chunks_mut::<3>();
        triangles.iter_mut().for_each(|triangle| triangle.reverse());
    }

    /// Adds a gradient to the chain that ends with `outer`. Its frame is still to be
    /// [set](Self::set_frame). Returns its last texel.
    pub(crate) fn push_gradient(&mut self, colors: [Color; 4], outer: u32) -> u32 {
        self.0.extend_from_slice(&bytemuck::cast::<_, [u16; WORDS_A_TEXEL]>(colors));
        self.push_frame(outer)
    }

    /// Adds a clip to the chain that ends with `outer`. It keeps what `frame` makes of the unit
    /// square. Returns its last texel.
    pub(crate) fn push_clip(&mut self, frame: Affine2, outer: u32) -> u32 {
        let clip = self.push_frame(outer);
        self.set_frame(clip, frame);
        clip
    }

    /// The frame of a clip, and the clip before it in its chain.
    pub(crate) fn clip(&self, last: u32) -> (Affine2, u32) {
        let bytes = &self.bytes()[(last as usize - 1) * TEXEL_BYTES..][..2 * TEXEL_BYTES];
        let (numbers, back) = bytes.split_at(24);
        let [x, y, corner]: [Vec2; 3] = bytemuck::pod_read_unaligned(numbers);
        let back: u32 = bytemuck::pod_read_unaligned(&back[..4]);
        (Affine2::from_cols(x, y, corner), if back == 0 { 0 } else { last - back })
    }

    pub(crate) fn set_frame(&mut self, last: u32, frame: Affine2) {
        let words: [u16; 12] = bytemuck::cast(frame.to_cols_array());
        self.0[(last as usize - 1) * WORDS_A_TEXEL..][..words.len()].copy_from_slice(&words);
    }

    /// Two texels: a frame, and then how many texels back `outer`, the next in its chain, is.
    fn push_frame(&mut self, outer: u32) -> u32 {
        let back = if outer == 0 { 0 } else { self.texels() + 1 - outer };
        self.0.extend_from_slice(bytemuck::cast_slice(&[0, 0, 0, 0, 0, 0, back, 0]));
        self.texels() - 1
    }

    fn texels(&self) -> u32 {
        (self.0.len() / WORDS_A_TEXEL) as u32
    }
}

/// `None` if there are no vertices, or one has a number that is not finite.
pub(crate) fn finite_bounds(vertices: &[Vertex], has_uv: bool) -> Option<Bounds> {
    let (mut min, mut max, mut nans) = (Vec4::INFINITY, Vec4::NEG_INFINITY, Vec4::ZERO);
    let numbers = |vertex: &Vertex| Vec4::from((vertex.position, vertex.uv));
    // Two at a time, so that each step need not wait for the last.
    let (pairs, odd) = vertices.as_chunks::<2>();
    for [a, b] in pairs.iter().chain(&odd.first().map(|&last| [last; 2])) {
        let (a, b) = (numbers(a), numbers(b));
        (min, max, nans) = (min.min(a.min(b)), max.max(a.max(b)), nans + (a * 0.0 + b * 0.0));
    }
    let is_finite = if has_uv { nans.is_finite() } else { nans.xy().is_finite() };
    (is_finite && !vertices.is_empty()).then(|| Bounds { min: min.xy(), max: max.xy() })
}
