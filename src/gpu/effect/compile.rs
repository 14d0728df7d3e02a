//! Checks an effect's source, so that wgpu never sees a bad one, and fits it into the shader.

use super::bindings::Bindings;
use super::source::Source;
use super::{Declaration, Effect, Program, portable, with_stack_for};
use crate::base::{Error, ErrorKind, Result};
use crate::gpu::compat::naga::front::wgsl::parse_str;
use crate::gpu::compat::naga::{self, Function, Handle, Module, Span, TypeInner, valid};
use crate::gpu::registry::Id;
use crate::gpu::shader::{self, Slot, Variant};
use crate::gpu::{Gpu, Sampler};
use std::collections::HashSet;
use std::sync::Arc;

const MAX_SOURCE_BYTES: usize = 256 << 10;
const SIGNATURE: &str = "fn effect(input: EffectInput) -> vec4f";
/// All that an effect may use of the shader around it.
const SURROUNDINGS: &str = concat!(
    "\n",
    include_str!("../../../shaders/effect_input.wgsl"),
    "fn sample_sprite(uv: vec2f) -> vec4f { return uv.xyxy; }"
);

impl Effect {
    /// Compiles WGSL source. An effect that compiles runs on every backend.
    ///
    /// # Errors
    /// If the source is wrong, is past a limit, or uses something that some backend lacks. The
    /// message has the line and the column.
    pub fn new(gpu: &Gpu, wgsl: &str) -> Result<Self> {
        Self::named(gpu, "effect", wgsl)
    }

    pub(crate) fn named(gpu: &Gpu, name: &str, wgsl: &str) -> Result<Self> {
        if wgsl.len() > MAX_SOURCE_BYTES {
            return Err(Error::too_large(format!(
                "{name}: {} bytes of WGSL are above the limit of {MAX_SOURCE_BYTES}: move tables \
                 of data into a texture",
                wgsl.len()
            )));
        }
        // `include_str!` keeps a byte order mark.
        let source = Source::new(name, wgsl.trim_start_matches('\u{feff}'));
        let compiled = with_stack_for(wgsl, || compile(source)).map_err(|error| error.at(name))?;
        let (source, Bindings { uniforms, textures, samplers }, without_mipmaps, displaces) =
            compiled?;
        let (unset, defaults) =
            (vec![None; textures.len()], vec![Sampler::default(); samplers.len()]);
        let slots =
            (textures.iter().map(|_| Slot::Texture)).chain(samplers.iter().map(|_| Slot::Sampler));
        let layout = shader::layout(gpu, slots);
        let (id, gpu) = (Id::new(), gpu.clone());
        let program = Program {
            id,
            gpu,
            source,
            displaces,
            uniforms,
            textures,
            samplers,
            without_mipmaps,
            layout,
            next: Default::default(),
        };
        Ok(Self::bind(Arc::new(program), unset, defaults))
    }
}

/// Also returns the textures that must have no mipmaps, and whether it moves vertices.
fn compile(mut source: Source<'_>) -> Result<(String, Bindings, Vec<Declaration>, bool)> {
    check_names(&source)?;
    // The user's text comes first, so that naga's lines are its author's own.
    let checked = format!("{}{SURROUNDINGS}", source.text);
    let mut module = parse(&source, &checked)?;
    let [effect, displace] = find_hooks(&source, &module)?;
    let shadowed = shadowed_names(&checked, &module);
    let bindings = Bindings::assign(&mut source, &mut module)?;
    // This bounds the nesting, so it comes before the validator, which takes much stack a level.
    let without_mipmaps = portable::check_flow(&mut source, &module)?;
    let info = validate(&source, &module, &checked)?;
    let hooks = [effect, displace].map(|hook| hook.map(|hook| &info[hook]));
    if let Some(hook) =
        displace.filter(|&hook| !info[hook].available_stages.contains(valid::ShaderStages::VERTEX))
    {
        let message = "`displace` runs for vertices, which have no derivatives and cannot be \
                       discarded: use textureSampleLevel in place of textureSample";
        return Err(source.error(module.functions.get_span(hook), message));
    }
    portable::check_features(&source, &module, hooks)?;

    let name = source.name();
    let mut text = rename(&source.edited(), &shadowed);
    if !without_mipmaps.is_empty() {
        text += portable::FIRST_LEVEL;
    }
    if effect.is_none() {
        text += concat!("\n", include_str!("../../../shaders/no_effect.wgsl"));
    }
    text += match displace {
        Some(_) => "\nfn sb_displace(vertex: EffectVertex) -> vec2f { return displace(vertex); }",
        None => concat!("\n", include_str!("../../../shaders/no_displace.wgsl")),
    };
    // What wgpu will get is not quite what was checked.
    let whole = Variant::FULLEST.source(Some(&text));
    let fitted = Source::new(name, &text);
    validate(&fitted, &parse(&fitted, &whole)?, &whole)?;
    Ok((text, bindings, without_mipmaps, displace.is_some()))
}

/// `whole` starts with the source.
fn parse(source: &Source<'_>, whole: &str) -> Result<Module> {
    parse_str(whole).map_err(|error| {
        let is_own = error.labels().any(|(span, _)| source.range(span).is_some());
        // A text that stops inside a declaration runs on into ours, so it is parsed alone.
        let (error, text) = match if is_own { None } else { parse_str(source.text).err() } {
            Some(alone) => (alone, source.text),
            None => (error, whole),
        };
        let span = error.labels().map(|(span, _)| span).find(|&span| source.range(span).is_some());
        report(source, span, &error.emit_to_string_with_path(text, source.name()))
    })
}

fn validate(source: &Source<'_>, module: &Module, whole: &str) -> Result<valid::ModuleInfo> {
    // No optional capability, so that an effect which compiles here runs everywhere.
    let mut validator =
        valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::empty());
    validator.validate(module).map_err(|error| {
        let spans = error.spans().map(|(span, _)| *span);
        let innermost = spans.filter(|&span| source.range(span).is_some()).last();
        report(source, innermost, &error.emit_to_string_with_path(whole, source.name()))
    })
}

fn report(source: &Source<'_>, span: Option<Span>, diagnostic: &str) -> Error {
    let message = diagnostic.trim_start_matches("error: ").trim_end();
    match span {
        Some(span) => source.error(span, message),
        None => Error::new(ErrorKind::Shader, message).at(source.name()),
    }
}

/// The functions `effect` and `displace`, of which there is at least one.
fn find_hooks(source: &Source<'_>, module: &Module) -> Result<[Option<Handle<Function>>; 2]> {
    if let Some(entry) = module.entry_points.first() {
        let start = source.text.find(&format!("fn {}", entry.name)).unwrap_or(0) as u32;
        let message =
            format!("`{}` is an entry point: an effect is just `{SIGNATURE}`", entry.name);
        return Err(source.error(Span::new(start, start + 1), message));
    }
    let takes = |function: &Function, input: &str| matches!(&function.arguments[..], [only] if module.types[only.ty].name.as_deref() == Some(input));
    let returns = |function: &Function, size| {
        let wanted = TypeInner::Vector { size, scalar: naga::Scalar::F32 };
        function.result.as_ref().is_some_and(|result| module.types[result.ty].inner == wanted)
    };
    let named =
        |name| module.functions.iter().find(|(_, function)| function.name.as_deref() == Some(name));
    let refuse = |hook: Option<_>, signature| {
        let span = hook.map(|hook| module.functions.get_span(hook));
        Err(source.error(span.unwrap_or_default(), format!("the source must define `{signature}`")))
    };
    // A helper of the effect's own may have this name.
    let displace = named("displace").filter(|(_, function)| takes(function, "EffectVertex"));
    match (named("effect"), displace) {
        (_, Some((hook, function))) if !returns(function, naga::VectorSize::Bi) => {
            refuse(Some(hook), "fn displace(vertex: EffectVertex) -> vec2f")
        }
        (Some((hook, function)), _)
            if !takes(function, "EffectInput") || !returns(function, naga::VectorSize::Quad) =>
        {
            refuse(Some(hook), SIGNATURE)
        }
        (None, None) => refuse(None, SIGNATURE),
        (effect, displace) => Ok([effect, displace].map(|found| found.map(|(hook, _)| hook))),
    }
}

/// The built-in names, such as `saturate`, that the effect gives a meaning of its own. WGSL
/// would give them that meaning in our half of the shader too.
fn shadowed_names(checked: &str, module: &Module) -> Vec<&'static str> {
    let declared: HashSet<_> = (module.functions.iter().map(|(_, item)| &item.name))
        .chain(module.global_variables.iter().map(|(_, item)| &item.name))
        .chain(module.types.iter().map(|(_, item)| &item.name))
        .filter_map(Option::as_deref)
        .collect();
    // The module has no trace of a `const` without a type, so the parser is asked.
    let words: Vec<_> = checked.split(ends_word).filter(|word| !word.is_empty()).collect();
    let is_constant = |name: &str| {
        words.windows(2).any(|pair| pair == ["const", name])
            && parse_str(&format!("{checked} const sb_probe = {name};")).is_ok()
    };
    let built_in = naga::keywords::wgsl::BUILTIN_IDENTIFIERS.iter().copied();
    built_in.filter(|name| declared.contains(name) || is_constant(name)).collect()
}

fn check_names(source: &Source<'_>) -> Result<()> {
    let text = source.text;
    let starts_word =
        |&(at, _): &(usize, &str)| text[..at].chars().next_back().is_none_or(ends_word);
    let taken = ["sb_", "SB_"].map(|prefix| text.match_indices(prefix).find(starts_word));
    if let Some((at, prefix)) = taken.into_iter().flatten().min() {
        let message = format!("names that start with `{prefix}` are taken: rename this one");
        return Err(source.error(Span::new(at as u32, at as u32 + 1), message));
    }
    Ok(())
}

fn ends_word(character: char) -> bool {
    !character.is_alphanumeric() && character != '_'
}

/// Changing a word wherever it stands keeps the meaning of the text.
fn rename(text: &str, names: &[&str]) -> String {
    let pieces = text.split_inclusive(ends_word).flat_map(|piece| {
        let is_named = names.contains(&piece.trim_end_matches(ends_word));
        [if is_named { "sb_own_" } else { "" }, piece]
    });
    pieces.collect()
}
