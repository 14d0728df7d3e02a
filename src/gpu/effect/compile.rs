//! Checks an effect's source, so that wgpu never sees a bad one, and gives it its bindings.

use super::depth::{MAX_DEPTH, too_deep};
use super::{Declaration, Effect, Program, Uniforms};
use crate::base::{Error, ErrorKind, Result};
use crate::gpu::compat::naga::{self, AddressSpace, Span, TypeInner, valid};
use crate::gpu::registry::Id;
use crate::gpu::shader::{Level, Output, Variant, group};
use crate::gpu::{Gpu, Sampler};
use std::sync::Arc;

const MAX_SOURCE_BYTES: usize = 256 << 10;
/// WebGL2's limit.
const MAX_UNIFORM_BYTES: u32 = 16 << 10;
/// Half of the 16 that every device has. Sprites get the other half.
const MAX_TEXTURES: usize = 8;
const SIGNATURE: &str = "fn effect(input: EffectInput) -> vec4f";

impl Effect {
    /// Compiles WGSL source.
    ///
    /// # Errors
    /// If the source is wrong, with the line and column in it. The limits are 256 KiB of source,
    /// 16 KiB of uniforms, and a depth of 48, where a bracket is 2 and an operator in a chain is 1.
    pub fn new(gpu: &Gpu, wgsl: &str) -> Result<Self> {
        Self::named(gpu, "effect", wgsl)
    }

    pub(crate) fn check_length(bytes: usize) -> Result<()> {
        if bytes > MAX_SOURCE_BYTES {
            return Err(Error::too_large(format!(
                "{bytes} bytes of WGSL are above the limit of {MAX_SOURCE_BYTES}: move tables of \
                 data into a texture"
            )));
        }
        Ok(())
    }

    pub(crate) fn named(gpu: &Gpu, name: &str, wgsl: &str) -> Result<Self> {
        Self::check_length(wgsl.len()).map_err(|error| error.at(name))?;
        let source = Source { name, text: wgsl.trim_start_matches('\u{feff}') };
        if let Some(position) = too_deep(source.text).map(|position| position as u32) {
            let message = format!(
                "this is nested past the limit of {MAX_DEPTH} levels: split it up with `let`"
            );
            return Err(source.too_large(Span::new(position, position + 1), message));
        }
        let mut module = source.parse()?;
        source.check_portable(&module)?;
        let found = source.declarations(&mut module)?;
        source.validate(&module)?;

        let mut text = source.text.to_owned();
        for (position, insertion) in found.insertions.iter().rev() {
            text.insert_str(*position, insertion);
        }
        // What wgpu will get is not quite what was checked.
        let bound = Source { name, text: &text };
        bound.validate(&bound.parse()?)?;

        let Found { uniforms, textures, samplers, .. } = found;
        let (unset, defaults) =
            (vec![None; textures.len()], vec![Sampler::default(); samplers.len()]);
        let layout =
            crate::gpu::shader::texture_layout(gpu, textures.len() as u32, samplers.len() as u32);
        let program = Program {
            id: Id::new(),
            gpu: gpu.clone(),
            source: text,
            uniforms,
            textures,
            samplers,
            layout,
        };
        Ok(Self::bind(Arc::new(program), unset, defaults))
    }
}

struct Source<'a> {
    name: &'a str,
    text: &'a str,
}

#[derive(Default)]
struct Found {
    uniforms: Option<Uniforms>,
    textures: Vec<Declaration>,
    samplers: Vec<Declaration>,
    /// Text to add to the source, by rising position.
    insertions: Vec<(usize, String)>,
}

impl Source<'_> {
    fn parse(&self) -> Result<naga::Module> {
        let whole = Variant { level: Level::HostTexels, slots: 1, output: Output::Linear }
            .source(Some(self.text));
        naga::front::wgsl::parse_str(&whole).map_err(|error| {
            let spans = || error.labels().map(|(span, _)| span);
            if let Some(span) = spans().find(|&span| self.start(span).is_some()) {
                let labels = error
                    .labels()
                    .map(|(_, label)| label)
                    .filter(|label| !error.message().contains(label));
                let words: Vec<_> =
                    [error.message()].into_iter().chain(labels).chain(error.notes()).collect();
                return self.error(span, words.join("; "));
            }
            // The fault showed only in our part, which follows the user's.
            let about_the_call =
                spans().filter_map(|span| whole.get(span.to_range()?)).any(|text| {
                    text.starts_with("effect")
                        || text.starts_with("EffectInput(")
                        || text.contains("color")
                });
            if about_the_call {
                return self.signature_error();
            }
            let end = self.text.trim_end().len().saturating_sub(1) as u32;
            let message = format!(
                "the source ends inside a declaration, or redefines a built-in name ({})",
                error.message()
            );
            self.error(Span::new(end, end + 1), message)
        })
    }

    fn validate(&self, module: &naga::Module) -> Result<()> {
        // No optional capability, so that an effect which compiles here runs everywhere.
        let mut validator =
            valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::empty());
        let info = validator.validate(module).map_err(|error| {
            let causes =
                std::iter::successors(Some(error.as_inner() as &dyn std::error::Error), |e| {
                    e.source()
                });
            let words: Vec<_> = causes.map(ToString::to_string).collect();
            let innermost = error
                .spans()
                .map(|(span, _)| *span)
                .filter(|&span| self.start(span).is_some())
                .last();
            innermost
                .map_or_else(|| self.signature_error(), |span| self.error(span, words.join(": ")))
        })?;
        if let Some(entry) = module.entry_points.iter().find(|entry| !entry.name.starts_with("sb_"))
        {
            let message =
                format!("`{}` is an entry point: an effect is just `{SIGNATURE}`", entry.name);
            return Err(self.error(self.span_of(&entry.name), message));
        }
        for index in 0..module.entry_points.len() {
            let pairs = &info.get_entry_point(index).sampling_set;
            let twice = |image| pairs.iter().filter(|pair| pair.image == image).count() > 1;
            if let Some(pair) = pairs.iter().find(|pair| twice(pair.image)) {
                let message =
                    "this texture is read with two samplers, which OpenGL forbids: use one";
                return Err(self.error(module.global_variables.get_span(pair.image), message));
            }
        }
        Ok(())
    }

    /// Refuses what would compile here, but not in another variant or on another backend.
    fn check_portable(&self, module: &naga::Module) -> Result<()> {
        let starts_a_name = |&(start, _): &(usize, &str)| {
            !self.text[..start].ends_with(|c: char| c.is_alphanumeric() || c == '_')
        };
        let taken =
            ["sb_", "SB_"].map(|prefix| self.text.match_indices(prefix).find(starts_a_name));
        if let Some((start, prefix)) = taken.into_iter().flatten().min() {
            let message = format!("names that start with `{prefix}` are taken: rename this one");
            return Err(self.error(Span::new(start as u32, start as u32 + 1), message));
        }
        for (_, naga::Function { expressions, .. }) in module.functions.iter() {
            for (handle, expression) in expressions.iter() {
                if let naga::Expression::ImageQuery { query: naga::ImageQuery::NumLevels, .. } =
                    expression
                {
                    let message = "WebGL2 has no textureNumLevels: pass the count as a uniform";
                    return Err(self.error(expressions.get_span(handle), message));
                }
            }
        }
        Ok(())
    }

    /// Finds the user's resources, and binds them in the module.
    fn declarations(&self, module: &mut naga::Module) -> Result<Found> {
        if let Some((handle, _)) = module.overrides.iter().next() {
            let message = "an effect cannot have an `override`: use a `const` or a uniform";
            return Err(self.error(module.overrides.get_span(handle), message));
        }
        let mut found = Found::default();
        let mut variables: Vec<_> = (module.global_variables.iter())
            .filter(|(_, variable)| variable.space != AddressSpace::Private)
            .filter_map(|(handle, variable)| {
                let is_sampler =
                    matches!(module.types[variable.ty].inner, TypeInner::Sampler { .. });
                Some((is_sampler, self.start(module.global_variables.get_span(handle))?, handle))
            })
            .collect();
        variables.sort_by_key(|&(is_sampler, start, _)| (is_sampler, start));
        for (_, start, handle) in variables {
            let (variable, span) =
                (&module.global_variables[handle], module.global_variables.get_span(handle));
            let name = variable.name.clone().unwrap_or_default();
            let refuse = |reason: &str| Err(self.error(span, format!("`{name}` {reason}")));
            let declaration = Declaration { name: name.clone(), place: self.place(span) };
            let next = (found.textures.len() + found.samplers.len()) as u32;
            let (group, binding) = match (variable.space, &module.types[variable.ty].inner) {
                _ if variable.binding.is_some() => {
                    return refuse("is bound for you: remove its @group and @binding");
                }
                (AddressSpace::Uniform, _) if found.uniforms.is_some() => {
                    return refuse("is a second uniform: put them all in one struct");
                }
                (AddressSpace::Uniform, _) => {
                    found.uniforms =
                        Some(self.uniforms(module, handle, declaration, &mut found.insertions)?);
                    (group::EFFECT_UNIFORMS, 0)
                }
                (_, TypeInner::Sampler { comparison: false }) => {
                    found.samplers.push(declaration);
                    (group::EFFECT_TEXTURES, next)
                }
                (_, inner) if is_plain_texture(inner) => {
                    found.textures.push(declaration);
                    (group::EFFECT_TEXTURES, next)
                }
                _ => return refuse("must be a var<uniform>, a texture_2d<f32> or a sampler"),
            };
            if found.textures.len().max(found.samplers.len()) > MAX_TEXTURES {
                let message =
                    format!("`{name}` is past the limit of 8 textures and 8 samplers: merge some");
                return Err(self.too_large(span, message));
            }
            module.global_variables[handle].binding =
                Some(naga::ResourceBinding { group, binding });
            found.insertions.push((start, format!("@group({group}) @binding({binding}) ")));
        }
        found.insertions.sort();
        Ok(found)
    }

    fn uniforms(
        &self,
        module: &naga::Module,
        variable: naga::Handle<naga::GlobalVariable>,
        declaration: Declaration,
        insertions: &mut Vec<(usize, String)>,
    ) -> Result<Uniforms> {
        let (kind, span) =
            (module.global_variables[variable].ty, module.global_variables.get_span(variable));
        let size_of =
            |kind: naga::Handle<naga::Type>| module.types[kind].inner.size(module.to_ctx());
        let size = size_of(kind);
        if size > MAX_UNIFORM_BYTES {
            let message = format!(
                "{size} bytes of uniforms are above the limit of {MAX_UNIFORM_BYTES}: move tables \
                 of data into a texture"
            );
            return Err(self.too_large(span, message));
        }
        let (mut end, mut layout) = (size, format!("those {size} bytes"));
        if let TypeInner::Struct { members, .. } = &module.types[kind].inner {
            end = members.last().map_or(size, |last| last.offset + size_of(last.ty));
            let offsets: Vec<_> = (members.iter())
                .map(|member| {
                    format!("`{}` at byte {}", member.name.as_deref().unwrap_or("_"), member.offset)
                })
                .collect();
            layout = offsets.join(", ");
        }
        if size % 16 != 0 {
            // WebGL2 wants a multiple of 16 bytes. Aligning the first member pads the struct's end.
            let brace = (self.start(module.types.get_span(kind)))
                .filter(|_| matches!(module.types[kind].inner, TypeInner::Struct { .. }))
                .and_then(|start| Some(start + self.text.get(start..)?.find('{')?));
            let message =
                format!("`{}` is smaller than a vec4f: put it in a struct", declaration.name);
            let first = brace.ok_or_else(|| self.error(span, message))? + 1;
            let attributes = self.text[first..].split(':').next().unwrap_or_default();
            insertions.push(match attributes.find("@align(") {
                // The attribute cannot be repeated, so its value is replaced.
                Some(own) => (first + own + "@align(".len(), "16 + 0 * ".into()),
                None => (first, "@align(16) ".into()),
            });
        }
        Ok(Uniforms {
            declaration,
            sizes: end as usize..=size.next_multiple_of(16) as usize,
            layout,
        })
    }

    /// Where a span starts, if that is in the user's text.
    fn start(&self, span: Span) -> Option<usize> {
        span.to_range().map(|range| range.start).filter(|&start| start < self.text.len())
    }

    fn span_of(&self, function: &str) -> Span {
        let start = self.text.find(&format!("fn {function}")).unwrap_or(0) as u32;
        Span::new(start, start + 1)
    }

    fn place(&self, span: Span) -> String {
        let before = &self.text[..self.text.floor_char_boundary(self.start(span).unwrap_or(0))];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        format!("{}:{line}:{column}", self.name)
    }

    fn error(&self, span: Span, message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Shader, message).at(self.place(span))
    }

    fn too_large(&self, span: Span, message: impl Into<String>) -> Error {
        Error::too_large(message).at(self.place(span))
    }

    fn signature_error(&self) -> Error {
        self.error(self.span_of("effect"), format!("the source must define `{SIGNATURE}`"))
    }
}

fn is_plain_texture(kind: &TypeInner) -> bool {
    let class = naga::ImageClass::Sampled { kind: naga::ScalarKind::Float, multi: false };
    *kind == TypeInner::Image { dim: naga::ImageDimension::D2, arrayed: false, class }
}
