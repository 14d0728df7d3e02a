//! A recorded batch as it is read: one segment at a time.

use super::Retained;
use super::scopes::{Material, Scope, Scopes, Style};
use crate::base::Bounds;
use crate::gpu::{BatchOptions, Blend, Texture};
use crate::quad::{Extra, Free, Instance, Shader, Window};
use bytemuck::{Pod, Zeroable};

/// Set in a material's number, it stands for that material with the blend that additive quads need.
const ADDING: u32 = 1 << 31;

/// All that the device may read for a quad. A shader reads the first of it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Record {
    pub(crate) instance: Instance,
    extra: Extra,
    window: Window,
    pub(crate) free: Free,
}

/// Quads that share a `begin`'s options and are sorted together, or one retained batch.
#[derive(Clone)]
pub(crate) struct Segment<'a> {
    pub(crate) options: &'a BatchOptions,
    pub(crate) retained: Option<&'a Retained>,
    /// What the retained batch is drawn at, in nanoseconds.
    pub(crate) time: u64,
    pub(crate) instances: &'a [Instance],
    /// By their numbers in the instances.
    pub(crate) textures: &'a [Texture],
    /// One for each instance, if the options sort by them.
    pub(crate) feet: &'a [f32],
    /// The least shader that can draw any of the instances, leaving their scopes aside.
    pub(crate) shader: Shader,
    /// The same for its ordinary pictures alone.
    pub(crate) picture_shader: Shader,
    pub(super) has_additive: bool,
    /// That of its whole batch.
    pub(crate) geometry: &'a [u8],
    /// It shows the writes to textures that were made before this.
    #[cfg_attr(not(feature = "window"), expect(dead_code))]
    pub(crate) moment: u64,
    /// The windows of the instances that have one, by rising position.
    pub(super) windows: &'a [(usize, Window)],
    pub(super) frees: &'a [(usize, Free)],
    /// The scope of each instance up to the last change. The rest have `last_scope`.
    pub(super) marks: &'a [u32],
    pub(super) last_scope: u32,
    pub(super) scopes: &'a Scopes,
}

impl<'a> Segment<'a> {
    #[inline]
    pub(crate) fn style(&self, position: usize) -> Style {
        self.scope(position).style()
    }

    /// The style of every quad, less those that are in the scope of the one before.
    pub(crate) fn styles(&self) -> impl Iterator<Item = Style> {
        let marked = self.marks.chunk_by(|a, b| a == b).map(|same| same[0]);
        let rest = (self.marks.len() < self.instances.len().max(1)).then_some(self.last_scope);
        marked.chain(rest).map(|scope| self.scopes.get(scope).style())
    }

    /// The least shader that can draw any of its quads.
    pub(crate) fn largest_shader(&self) -> Shader {
        let shader = |style: Style| {
            style.shader.max(if style.clip == Bounds::EVERYWHERE {
                Shader::Plain
            } else {
                Shader::Extras
            })
        };
        self.styles().map(shader).fold(self.shader, Shader::max)
    }

    /// In a retained batch, the number is that batch's own.
    pub(crate) fn material(&self, number: u32) -> Material<'a> {
        let material = |number| self.scopes.material(number, self.options.blend);
        let plain = number & !ADDING;
        let found = match self.retained {
            Some(retained) => retained.materials().get(plain, material(self.style(0).material)),
            None => material(plain),
        };
        if number == plain {
            found
        } else {
            Material { blend: found.blend.for_additive(), ..found }
        }
    }

    /// The material that a quad is drawn with, given that of its scope. A retained batch does not
    /// know its blend until it is drawn, so this is not settled in recording.
    #[inline]
    pub(crate) fn material_for(&self, instance: &Instance, number: u32) -> u32 {
        let differs = instance.is_additive() && self.material(number).blend != Blend::ALPHA_BLEND;
        if differs { number | ADDING } else { number }
    }

    /// Whether [`material_for`](Self::material_for) may depend on the quad.
    pub(crate) fn additive_quads_differ(&self) -> bool {
        self.has_additive && self.materials().any(|material| material.blend != Blend::ALPHA_BLEND)
    }

    /// Whether the material is for additive quads, and its blend reads their alpha.
    pub(crate) fn adds_by_alpha(&self, number: u32) -> bool {
        number & ADDING != 0 && self.material(number).blend == Blend::ADDITIVE
    }

    /// Every material that its quads have, some perhaps more than once.
    pub(crate) fn materials(&self) -> impl Iterator<Item = Material<'a>> {
        let own = self.styles().map(|style| style.material).filter(|_| self.retained.is_none());
        let retained = self
            .retained
            .into_iter()
            .flat_map(|retained| [0].iter().chain(retained.materials().distinct()));
        let mut last = None;
        let changes = own
            .chain(retained.copied())
            .filter(move |&number| last.replace(number) != Some(number));
        let forms =
            |number| [number, number | ADDING].into_iter().take(1 + usize::from(self.has_additive));
        changes.flat_map(forms).map(|number| self.material(number))
    }

    /// The end of the chain of turned clips around a retained batch, or 0.
    pub(crate) fn outer_clips(&self) -> u32 {
        self.scope(0).grade.clips
    }

    /// As much of a quad's record as `shader` reads. The geometry starts at `first_texel`.
    #[inline]
    pub(crate) fn record(
        &self,
        position: usize,
        instance: Instance,
        shader: Shader,
        first_texel: u32,
    ) -> Record {
        let Scope { extra, grade, .. } = *self.scope(position);
        let mut record = Record { instance, extra, window: Window::default(), free: Free::NONE };
        if instance.shader() >= Shader::Windows {
            record.window = find(self.windows, position).unwrap_or_default();
        }
        if shader == Shader::Meshes {
            let mut free = find(self.frees, position).unwrap_or(Free::NONE);
            (free.intensity, free.gradient, free.clips) =
                (grade.intensity, grade.gradient, grade.clips);
            record.free = free.after_texels(first_texel);
        }
        record
    }

    #[inline]
    fn scope(&self, position: usize) -> &'a Scope {
        self.scopes.get(self.marks.get(position).copied().unwrap_or(self.last_scope))
    }
}

fn find<T: Copy>(list: &[(usize, T)], position: usize) -> Option<T> {
    list.binary_search_by_key(&position, |(position, _)| *position).ok().map(|index| list[index].1)
}
