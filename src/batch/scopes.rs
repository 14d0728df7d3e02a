//! What a quad gets from the calls around it: clips, a value, colours and a material.

use crate::base::Bounds;
use crate::gpu::{Blend, Effect, RustType};
use crate::quad::{Extra, Shader};
use std::ops::Range;

/// How quads are coloured and blended. It can differ from quad to quad.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Material<'a> {
    pub(crate) blend: Blend,
    /// With its uniforms.
    pub(crate) effect: Option<(&'a Effect, &'a [u8])>,
    pub(crate) uniform_type: RustType,
}

impl Material<'_> {
    /// Whether its quads may be drawn elsewhere than they say.
    pub(crate) fn displaces(&self) -> bool {
        self.effect.is_some_and(|(effect, _)| effect.program().displaces)
    }

    /// Whether a clear texel changes no pixel.
    pub(crate) fn ignores_clear_texels(&self) -> bool {
        self.effect.is_none() && self.blend.ignores_clear_pixels()
    }
}

/// What a scope asks of a run.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Style {
    pub(crate) material: u32,
    /// The least that can draw in it, leaving the clip aside.
    pub(crate) shader: Shader,
    pub(crate) clip: Bounds,
}

#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub(super) extra: Extra,
    pub(super) grade: Grade,
    material: u32,
    pub(super) shader: Shader,
}

/// What a scope puts in a quad's `Free`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Grade {
    pub(super) intensity: f32,
    pub(super) gradient: u32,
    pub(super) clips: u32,
}

impl Grade {
    const NONE: Self = Self { intensity: 1.0, gradient: 0, clips: 0 };
}

impl Scope {
    #[inline]
    pub(super) fn style(&self) -> Style {
        let [min, max] = self.extra.clip;
        Style { material: self.material, shader: self.shader, clip: Bounds { min, max } }
    }
}

/// One way in which a scope differs from the one around it.
pub(super) enum Change<'a> {
    Clip(Bounds),
    /// In place of all the outer clips: an upright one, and the end of a chain of turned ones.
    Clips(Bounds, u32),
    Intensity(f32),
    Gradient(u32),
    /// Its quads have a `Free`, which only the shader for meshes reads.
    Free,
    Value([f32; 4]),
    Blend(Blend),
    Effect(&'a Effect, &'a [u8], RustType),
}

impl<'a> Change<'a> {
    pub(super) fn effect(effect: &'a Effect, uniforms: &'a impl bytemuck::NoUninit) -> Self {
        Self::Effect(effect, bytemuck::bytes_of(uniforms), RustType::of(uniforms))
    }
}

#[derive(Clone, Default)]
struct StoredMaterial {
    /// `None` is the `begin`'s.
    blend: Option<Blend>,
    /// With where its uniforms are.
    effect: Option<(Effect, Range<usize>)>,
    uniform_type: RustType,
}

/// Scopes and materials are numbered from 1. Number 0 is what a `begin` starts with.
#[derive(Default)]
pub(super) struct Scopes {
    scopes: Vec<Scope>,
    materials: Vec<StoredMaterial>,
    uniforms: Vec<u8>,
    /// For each segment, the scope of each quad that was drawn before the scope last changed.
    pub(super) marks: Vec<u32>,
    /// Where the open segment's marks start.
    first_mark: usize,
    /// The scope of what is drawn next.
    pub(super) current: u32,
}

impl Scopes {
    pub(super) fn clear(&mut self) {
        self.scopes.clear();
        self.materials.clear();
        self.uniforms.clear();
        self.marks.clear();
        (self.first_mark, self.current) = (0, 0);
    }

    pub(super) fn start_segment(&mut self) {
        self.first_mark = self.marks.len();
    }

    /// Opens a scope for the quads from `position` on. Returns the outer one, to
    /// [`enter`](Self::enter) afterwards.
    pub(super) fn open(&mut self, position: usize, change: Change<'_>) -> u32 {
        let outer = self.current;
        let Scope { mut extra, mut grade, mut material, .. } = *self.get(outer);
        let has_free = matches!(change, Change::Free);
        match change {
            Change::Free => {}
            Change::Clip(clip) => {
                let [min, max] = extra.clip;
                let both = Bounds { min, max }.intersection(clip).unwrap_or(Bounds::NOWHERE);
                extra.clip = [both.min, both.max];
            }
            Change::Clips(clip, chain) => (extra.clip, grade.clips) = ([clip.min, clip.max], chain),
            Change::Intensity(factor) => grade.intensity *= factor,
            Change::Gradient(gradient) => grade.gradient = gradient,
            Change::Value(value) if value == extra.value => return outer,
            Change::Value(value) => extra.value = value,
            Change::Blend(blend) => {
                material = self.add_material(material, |m| m.blend = Some(blend))
            }
            Change::Effect(effect, uniforms, kind) => {
                let range = self.uniforms.len()..self.uniforms.len() + uniforms.len();
                self.uniforms.extend_from_slice(uniforms);
                material = self.add_material(material, |m| {
                    (m.effect, m.uniform_type) = (Some((effect.clone(), range)), kind)
                });
            }
        }
        let shader = match self.stored(material) {
            _ if has_free || grade != Grade::NONE => Shader::Meshes,
            _ if extra.value != Extra::NONE.value => Shader::Extras,
            Some(StoredMaterial { effect: Some(_), .. }) => Shader::Rich,
            _ => Shader::Plain,
        };
        self.scopes.push(Scope { extra, grade, material, shader });
        self.enter(position, self.scopes.len() as u32);
        outer
    }

    /// Gives the quads from `position` on this scope.
    pub(super) fn enter(&mut self, position: usize, scope: u32) {
        if scope != self.current {
            self.marks.resize(self.first_mark + position, self.current);
            self.current = scope;
        }
    }

    #[inline]
    pub(super) fn get(&self, number: u32) -> &Scope {
        const OUTERMOST: &Scope =
            &Scope { extra: Extra::NONE, grade: Grade::NONE, material: 0, shader: Shader::Plain };
        self.scopes.get((number as usize).wrapping_sub(1)).unwrap_or(OUTERMOST)
    }

    /// Whether two materials are the same under every `begin`.
    pub(super) fn are_equal(&self, a: u32, b: u32) -> bool {
        [Blend::ALPHA_BLEND, Blend::OPAQUE]
            .into_iter()
            .all(|blend| self.material(a, blend) == self.material(b, blend))
    }

    /// `blend` is the `begin`'s.
    pub(super) fn material(&self, number: u32, blend: Blend) -> Material<'_> {
        let stored = self.stored(number);
        let effect = stored.and_then(|stored| stored.effect.as_ref());
        Material {
            blend: stored.and_then(|stored| stored.blend).unwrap_or(blend),
            effect: effect.map(|(effect, range)| (effect, &self.uniforms[range.clone()])),
            uniform_type: stored.map(|stored| stored.uniform_type).unwrap_or_default(),
        }
    }

    #[inline]
    fn stored(&self, material: u32) -> Option<&StoredMaterial> {
        self.materials.get((material as usize).wrapping_sub(1))
    }

    fn add_material(&mut self, outer: u32, change: impl FnOnce(&mut StoredMaterial)) -> u32 {
        let mut material = self.stored(outer).cloned().unwrap_or_default();
        change(&mut material);
        self.materials.push(material);
        self.materials.len() as u32
    }
}
