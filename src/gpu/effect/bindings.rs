//! An effect's uniforms, textures and samplers.

use super::source::Source;
use super::{Declaration, Uniforms};
use crate::base::Result;
use crate::gpu::compat::naga::{
    self, AddressSpace, Expression, GlobalVariable, Handle, Module, ScalarKind, Type, TypeInner,
    VectorSize,
};
use crate::gpu::shader::group;

/// WebGL2's limit.
const MAX_UNIFORM_BYTES: u32 = 16 << 10;
/// Half of the 16 that every device has.
const MAX_TEXTURES: usize = 8;

#[derive(Default)]
pub(super) struct Bindings {
    pub uniforms: Option<Uniforms>,
    pub textures: Vec<Declaration>,
    pub samplers: Vec<Declaration>,
}

impl Bindings {
    /// Finds the user's resources, and binds them in the module and in the source.
    pub fn assign(source: &mut Source<'_>, module: &mut Module) -> Result<Self> {
        if let Some((handle, _)) = module.overrides.iter().next() {
            let message = "an effect cannot have an `override`: use a `const` or a uniform";
            return Err(source.error(module.overrides.get_span(handle), message));
        }
        let mut found = Self::default();
        let mut variables: Vec<_> = (module.global_variables.iter())
            .filter(|(_, variable)| variable.space != AddressSpace::Private)
            .filter_map(|(handle, variable)| {
                let is_sampler =
                    matches!(module.types[variable.ty].inner, TypeInner::Sampler { .. });
                let range = source.range(module.global_variables.get_span(handle))?;
                Some((is_sampler, range.start, handle))
            })
            .collect();
        variables.sort();
        for (_, start, handle) in variables {
            let (variable, span) =
                (&module.global_variables[handle], module.global_variables.get_span(handle));
            let name = variable.name.clone().unwrap_or_default();
            let refuse = |reason: &str| Err(source.error(span, format!("`{name}` {reason}")));
            let declaration = Declaration { name: name.clone(), place: source.place(span) };
            let next = (found.textures.len() + found.samplers.len()) as u32;
            let (group, binding) = match (variable.space, &module.types[variable.ty].inner) {
                _ if variable.binding.is_some() => {
                    return refuse("is bound for you: remove its @group and @binding");
                }
                (AddressSpace::Uniform, _) if found.uniforms.is_some() => {
                    return refuse("is a second uniform: put them all in one struct");
                }
                (AddressSpace::Uniform, _) => {
                    found.uniforms = Some(uniforms(source, module, handle, declaration)?);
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
                let message = format!(
                    "`{name}` is past the limit of {MAX_TEXTURES} textures and as many samplers: \
                     merge some"
                );
                return Err(source.too_large(span, message));
            }
            module.global_variables[handle].binding =
                Some(naga::ResourceBinding { group, binding });
            source.replace(start..start, format!("@group({group}) @binding({binding}) "));
        }
        Ok(found)
    }
}

fn is_plain_texture(kind: &TypeInner) -> bool {
    let class = naga::ImageClass::Sampled { kind: ScalarKind::Float, multi: false };
    *kind == TypeInner::Image { dim: naga::ImageDimension::D2, arrayed: false, class }
}

fn uniforms(
    source: &mut Source<'_>,
    module: &Module,
    variable: Handle<GlobalVariable>,
    declaration: Declaration,
) -> Result<Uniforms> {
    let (kind, span) =
        (module.global_variables[variable].ty, module.global_variables.get_span(variable));
    let size_of = |kind: Handle<Type>| module.types[kind].inner.size(module.to_ctx());
    let size = size_of(kind);
    if size > MAX_UNIFORM_BYTES {
        let message = format!(
            "{size} bytes of uniforms are above the limit of {MAX_UNIFORM_BYTES}: move tables of \
             data into a texture"
        );
        return Err(source.too_large(span, message));
    }
    opengl_layout(module, kind, &declaration.name).map_err(|why| source.error(span, why))?;
    let (mut end, mut layout) = (size, format!("those {size} bytes"));
    if let TypeInner::Struct { members, .. } = &module.types[kind].inner {
        end = members.last().map_or(size, |last| last.offset + size_of(last.ty));
        let offsets = members.iter().map(|member| {
            format!("`{}` at byte {}", member.name.as_deref().unwrap_or("_"), member.offset)
        });
        layout = offsets.collect::<Vec<_>>().join(", ");
    }
    if size % 16 != 0 {
        pad(source, module, variable);
    }
    let (end, size) = (end as usize, size as usize);
    let has_floats = holds(module, kind, |number| number == ScalarKind::Float);
    let has_integers = holds(module, kind, |number| number != ScalarKind::Float);
    Ok(Uniforms { declaration, end, size, layout, has_floats, has_integers })
}

fn holds(module: &Module, kind: Handle<Type>, is_wanted: fn(ScalarKind) -> bool) -> bool {
    match &module.types[kind].inner {
        TypeInner::Array { base, .. } => holds(module, *base, is_wanted),
        TypeInner::Struct { members, .. } => members.iter().any(|m| holds(module, m.ty, is_wanted)),
        other => other.scalar_kind().is_some_and(is_wanted),
    }
}

/// WebGL2 wants a multiple of 16 bytes, so the variable becomes a struct of that size, and each use
/// of it names the one member.
fn pad(source: &mut Source<'_>, module: &Module, variable: Handle<GlobalVariable>) {
    let Some(whole) = source.range(module.global_variables.get_span(variable)) else { return };
    let (before, kind) = source.text[whole.clone()].rsplit_once(':').unwrap_or_default();
    let kind = kind.trim_end_matches(';');
    let padded = format!(": sb_Padded; struct sb_Padded {{ @align(16) sb_value: {kind} }}");
    source.replace(whole.start + before.len()..whole.end, padded);
    for (_, naga::Function { expressions, .. }) in module.functions.iter() {
        let uses = expressions.iter().filter(|&(_, e)| *e == Expression::GlobalVariable(variable));
        for (handle, _) in uses {
            if let Some(name) = source.range(expressions.get_span(handle)) {
                source.replace(name.end..name.end, ".sb_value");
            }
        }
    }
}

/// A type's alignment and size under OpenGL's rules, std140, or why they would put a part of it
/// elsewhere than WGSL's do. naga does not make up for the difference.
fn opengl_layout(module: &Module, kind: Handle<Type>, name: &str) -> Result<(u32, u32), String> {
    let inner = &module.types[kind].inner;
    let size = inner.size(module.to_ctx());
    match inner {
        TypeInner::Matrix { rows: VectorSize::Bi, .. } => Err(format!(
            "`{name}` is a matrix of two rows, which OpenGL lays out differently: declare its \
             columns as vectors, and make the matrix in the function"
        )),
        TypeInner::Array { base, stride, .. } => {
            match opengl_layout(module, *base, name)?.1.next_multiple_of(16) {
                expected if expected == *stride => Ok((16, size)),
                expected => Err(format!(
                    "the elements of `{name}` are {stride} bytes apart, and OpenGL wants \
                     {expected}: use an array of vec4f"
                )),
            }
        }
        TypeInner::Struct { members, .. } => {
            let mut end = 0u32;
            for member in members {
                let name = member.name.as_deref().unwrap_or(name);
                let (alignment, size) = opengl_layout(module, member.ty, name)?;
                let offset = end.next_multiple_of(alignment);
                if offset != member.offset {
                    return Err(format!(
                        "`{name}` is at byte {}, but OpenGL would read it at {offset}: add \
                         members as padding, in place of @align and @size",
                        member.offset
                    ));
                }
                end = offset + size;
            }
            Ok((16, end.next_multiple_of(16)))
        }
        _ => Ok((size.next_power_of_two().min(16), size)),
    }
}
