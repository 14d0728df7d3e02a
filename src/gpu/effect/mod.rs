//! Custom shader functions.

#[cfg(feature = "effects")]
mod bindings;
#[cfg(feature = "effects")]
mod compile;
#[cfg(feature = "effects")]
mod portable;
#[cfg(feature = "effects")]
mod reload;
#[cfg(feature = "effects")]
mod source;
mod stack;
mod uniforms;

pub(crate) use stack::with_stack_for;
pub(crate) use uniforms::RustType;
use uniforms::Uniforms;

use super::registry::Id;
use super::{Gpu, Texture, shader};
use crate::base::{Error, ErrorKind, Result, lock};
use crate::gpu::Sampler;
use std::sync::{Arc, Mutex, OnceLock};

/// A WGSL function that colours the pixels of sprites: XNA's `Effect`.
///
/// The source defines `fn effect(input: EffectInput) -> vec4f`, which returns a premultiplied
/// colour, or `fn displace(vertex: EffectVertex) -> vec2f`, which returns how far a vertex moves,
/// or both. It may declare one `var<uniform>` of any type, up to eight `texture_2d<f32>` and up to eight
/// `sampler` variables, without `@group` or `@binding`. Use it with
/// [`Sprites::with_effect`](crate::Sprites::with_effect). The manual's page on effects lists the
/// members of both inputs.
///
/// It is a cheap handle. Making one needs the cargo feature `effects`.
#[derive(Clone)]
pub struct Effect(Arc<Bound>);

/// A program with its textures and samplers.
struct Bound {
    program: Arc<Program>,
    textures: Vec<Option<Texture>>,
    samplers: Vec<Sampler>,
    /// `None` until every texture has been given.
    group: Option<wgpu::BindGroup>,
    /// In its place once a reload has moved a texture, with the sum of the textures' ids.
    later_group: Mutex<(u64, Option<wgpu::BindGroup>)>,
}

/// Checked source, and what it declares.
pub(crate) struct Program {
    pub(crate) id: Id,
    pub(crate) gpu: Gpu,
    /// With the bindings filled in.
    pub(crate) source: String,
    /// Whether it moves vertices.
    pub(crate) displaces: bool,
    uniforms: Option<Uniforms>,
    /// Textures are bound first, in this order, and then samplers.
    pub(crate) textures: Vec<Declaration>,
    samplers: Vec<Declaration>,
    /// The textures that `textureSample` reads where no mip level can be chosen, each with the
    /// place of the call.
    without_mipmaps: Vec<Declaration>,
    pub(crate) layout: wgpu::BindGroupLayout,
    /// What its file was reloaded as, which declares the same textures and samplers.
    next: OnceLock<Arc<Program>>,
}

impl Program {
    fn latest(mut self: &Arc<Self>) -> &Arc<Self> {
        while let Some(next) = self.next.get() {
            self = next;
        }
        self
    }
}

pub(crate) struct Declaration {
    name: String,
    /// As "file:line:column".
    place: String,
}

impl Effect {
    /// The same effect, with a texture for its variable `name`. The shader reads the texels as they
    /// are stored. Effects made this way share their pipelines.
    ///
    /// # Errors
    /// If there is no such variable, the texture is from another `Gpu`, or it has mipmaps and the
    /// effect reads it with `textureSample` inside a branch or a loop.
    pub fn with_texture(&self, name: &str, texture: &Texture) -> Result<Self> {
        let Bound { program, textures, samplers, .. } = &*self.0;
        program.gpu.check_owns(texture.gpu(), texture)?;
        let call = self.program().without_mipmaps.iter().find(|call| call.name == name);
        if let Some(Declaration { place, .. }) = call.filter(|_| texture.has_mipmaps()) {
            let message = format!(
                "`{name}` has mipmaps, among which textureSample cannot choose inside a branch or \
                 a loop: use textureSampleLevel or textureSampleGrad"
            );
            return Err(Error::new(ErrorKind::Shader, message).at(place));
        }
        let mut textures = textures.clone();
        textures[position(&program.textures, "texture", name)?] = Some(texture.clone());
        Ok(Self::bind(program.clone(), textures, samplers.clone()))
    }

    /// The same effect, with a sampler for its variable `name`. The default is
    /// [`Sampler::LINEAR_CLAMP`].
    ///
    /// # Errors
    /// If there is no such variable.
    pub fn with_sampler(&self, name: &str, sampler: Sampler) -> Result<Self> {
        let Bound { program, textures, samplers, .. } = &*self.0;
        let mut samplers = samplers.clone();
        samplers[position(&program.samplers, "sampler", name)?] = sampler;
        Ok(Self::bind(program.clone(), textures.clone(), samplers))
    }

    fn bind(program: Arc<Program>, textures: Vec<Option<Texture>>, samplers: Vec<Sampler>) -> Self {
        let bound =
            Bound { program, textures, samplers, group: None, later_group: Mutex::default() };
        Self(Arc::new(Bound { group: bound.new_group(), ..bound }))
    }

    pub(crate) fn program(&self) -> &Arc<Program> {
        self.0.program.latest()
    }

    pub(crate) fn textures(&self) -> impl Iterator<Item = &Texture> {
        self.0.textures.iter().flatten()
    }

    /// `None` only if [`check`](Self::check) fails.
    pub(crate) fn group(&self) -> Option<wgpu::BindGroup> {
        if !self.textures().any(Texture::has_moved) {
            return self.0.group.clone();
        }
        let (ids, mut later) = (self.textures().map(Texture::id).sum(), lock(&self.0.later_group));
        if later.0 != ids {
            *later = (ids, self.0.new_group());
        }
        later.1.clone()
    }

    /// Refuses to draw with a texture missing, or with the wrong uniforms.
    pub(crate) fn check(&self, given: usize, kind: RustType) -> Result<()> {
        let program = self.program();
        if let Some(missing) = self.0.textures.iter().position(Option::is_none) {
            let Declaration { name, place } = &program.textures[missing];
            let message =
                format!("the texture `{name}` was not given: call with_texture({name:?}, ..)");
            return Err(Error::new(ErrorKind::Shader, message).at(place));
        }
        match &program.uniforms {
            Some(uniforms) => uniforms.check(given, kind),
            None if given > 0 => Err(Error::new(
                ErrorKind::Shader,
                format!(
                    "{given} bytes of uniforms were given to an effect with no var<uniform>: pass &()"
                ),
            )),
            None => Ok(()),
        }
    }
}

impl Bound {
    fn new_group(&self) -> Option<wgpu::BindGroup> {
        let Self { program, textures, samplers, .. } = self;
        let device = program.gpu.device();
        textures.iter().all(Option::is_some).then(|| {
            let samplers: Vec<_> = samplers
                .iter()
                .map(|sampler| device.create_sampler(&sampler.descriptor()))
                .collect();
            let views = textures.iter().flatten().map(Texture::own_view);
            let resources = (views.map(wgpu::BindingResource::TextureView))
                .chain(samplers.iter().map(wgpu::BindingResource::Sampler));
            shader::bind_group(&program.gpu, &program.layout, resources)
        })
    }
}

fn position(declarations: &[Declaration], kind: &str, name: &str) -> Result<usize> {
    declarations.iter().position(|declaration| declaration.name == name).ok_or_else(|| {
        let names: Vec<_> = declarations.iter().map(|declaration| &declaration.name).collect();
        Error::new(
            ErrorKind::NotFound,
            format!("the effect has no {kind} {name:?}: it declares {names:?}"),
        )
    })
}

/// Clones of one `Effect` are equal.
impl PartialEq for Effect {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Effect {}

impl std::fmt::Debug for Effect {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Effect").finish_non_exhaustive()
    }
}
