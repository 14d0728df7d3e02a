//! A recorded batch as it is read: one segment at a time.

use super::Retained;
use super::scopes::{Material, Scope, Scopes, Style};
use crate::base::Bounds;
use crate::gpu::{BatchOptions, Texture};
use crate::quad::{Extra, Instance, Shader, Window};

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
    pub(crate) has_trimmed: bool,
    /// It shows the writes to textures that were made before this.
    #[cfg_attr(not(feature = "window"), expect(dead_code))]
    pub(crate) moment: u64,
    /// The windows of the instances that have one, by rising position.
    pub(super) windows: &'a [(usize, Window)],
    /// The scope of each instance up to the last change. The rest have `last_scope`.
    pub(super) marks: &'a [u32],
    pub(super) last_scope: u32,
    pub(super) scopes: &'a Scopes,
}

impl<'a> Segment<'a> {
    #[inline]
    fn extra(&self, position: usize) -> &'a Extra {
        &self.scope(position).extra
    }

    fn window(&self, position: usize) -> Window {
        let found = self.windows.binary_search_by_key(&position, |(position, _)| *position);
        found.map_or(Window::default(), |index| self.windows[index].1)
    }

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
            if style.clip == Bounds::EVERYWHERE { style.shader } else { Shader::Extras }
        };
        self.styles().map(shader).fold(self.shader, Shader::max)
    }

    pub(crate) fn material(&self, number: u32) -> Material<'a> {
        self.scopes.material(number, self.options.blend)
    }

    /// All the bytes that the device may read for a quad. A shader reads the first of them.
    #[inline]
    pub(crate) fn record(
        &self,
        position: usize,
        instance: Instance,
    ) -> [u8; Shader::Windows.stride()] {
        let (mut bytes, extras) = ([0; _], Shader::Plain.stride()..Shader::Extras.stride());
        bytes[..extras.start].copy_from_slice(bytemuck::bytes_of(&instance));
        bytes[extras.clone()].copy_from_slice(bytemuck::bytes_of(self.extra(position)));
        if instance.shader() == Shader::Windows {
            bytes[extras.end..].copy_from_slice(bytemuck::bytes_of(&self.window(position)));
        }
        bytes
    }

    #[inline]
    fn scope(&self, position: usize) -> &'a Scope {
        self.scopes.get(self.marks.get(position).copied().unwrap_or(self.last_scope))
    }
}
