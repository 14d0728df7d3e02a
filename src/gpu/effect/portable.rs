//! What naga accepts, but some backend would refuse or get wrong.

use super::Declaration;
use super::source::Source;
use crate::base::Result;
use crate::gpu::compat::naga::{
    AddressSpace, Block, Expression, Function, Handle, ImageQuery, MathFunction, Module,
    SampleLevel, Statement, TypeInner, valid,
};
use std::collections::HashSet;

/// Direct3D's limit. Each `else if` is a level.
const MAX_BRANCH_DEPTH: u32 = 64;
/// Under the 256 of WebGL2 and Metal. Each operator of a sum is a level.
const MAX_EXPRESSION_DEPTH: u32 = 240;

/// What [`check_flow`] calls in place of `textureSample`.
pub(super) const FIRST_LEVEL: &str = "
fn sb_first_level(picture: texture_2d<f32>, how: sampler, uv: vec2f) -> vec4f {
    return textureSampleLevel(picture, how, uv, 0.0);
}";

/// Refuses what WebGL2's shading language lacks.
pub(super) fn check_features(
    source: &Source<'_>,
    module: &Module,
    hooks: [Option<&valid::FunctionInfo>; 2],
) -> Result<()> {
    let pairs: HashSet<_> = hooks.iter().flatten().flat_map(|hook| &hook.sampling_set).collect();
    let twice = |image| pairs.iter().filter(|pair| pair.image == image).count() > 1;
    if let Some(pair) = pairs.iter().find(|pair| twice(pair.image)) {
        let message = "this texture is read with two samplers, which OpenGL forbids: use one";
        return Err(source.error(module.global_variables.get_span(pair.image), message));
    }
    for (_, kind) in module.types.iter() {
        if let TypeInner::Array { base, .. } = kind.inner
            && let TypeInner::Array { .. } = module.types[base].inner
        {
            let message = "WebGL2 has no arrays of arrays: use one array, a matrix or vectors";
            return Err(source.error(module.types.get_span(base), message));
        }
    }
    for (_, Function { expressions, .. }) in module.functions.iter() {
        for (handle, expression) in expressions.iter() {
            if let Some(cure) = lacking_in_webgl2(expression) {
                let message = format!("WebGL2 does not have this function: {cure}");
                return Err(source.error(expressions.get_span(handle), message));
            }
        }
    }
    Ok(())
}

/// What to write in its place.
fn lacking_in_webgl2(expression: &Expression) -> Option<&'static str> {
    use MathFunction::*;
    Some(match expression {
        Expression::ImageQuery { query: ImageQuery::NumLevels, .. } => {
            "pass the count as a uniform"
        }
        Expression::ImageSample { gather: Some(_), .. } => "use four calls of textureLoad",
        Expression::Math { fun: Frexp | Ldexp, .. } => "use log2 and exp2",
        Expression::Math {
            fun:
                CountOneBits | CountTrailingZeros | FirstLeadingBit | FirstTrailingBit | ReverseBits
                | ExtractBits | InsertBits | Pack4x8snorm | Pack4x8unorm | Unpack4xI8 | Unpack4xU8
                | Dot4I8Packed | Dot4U8Packed,
            ..
        } => "use shifts and masks",
        _ => return None,
    })
}

/// Derivatives compare neighbouring pixels, so browsers refuse them where those may have parted
/// ways, and Direct3D's FXC does in a loop. There a `textureSample` is changed to read the first
/// mip level, and the others are errors. Returns the textures that are read so.
pub(super) fn check_flow(source: &mut Source<'_>, module: &Module) -> Result<Vec<Declaration>> {
    let (called_apart, without_mipmaps, values) = Default::default();
    let mut flow = Flow { source, module, called_apart, without_mipmaps, values };
    // A function comes after those that it calls.
    for (handle, function) in module.functions.iter().rev() {
        flow.study_values(function)?;
        flow.walk(function, &function.body, flow.called_apart.contains(&handle), 0)?;
    }
    Ok(flow.without_mipmaps)
}

struct Flow<'a, 'b> {
    source: &'a mut Source<'b>,
    module: &'a Module,
    /// The functions that a pixel may call without its neighbours.
    called_apart: HashSet<Handle<Function>>,
    without_mipmaps: Vec<Declaration>,
    /// For each expression of the function in hand.
    values: Vec<Value>,
}

#[derive(Clone, Copy, Default)]
struct Value {
    /// Whether it may differ between pixels.
    varies: bool,
    depth: u32,
}

impl Flow<'_, '_> {
    fn study_values(&mut self, function: &Function) -> Result<()> {
        self.values.clear();
        for (handle, expression) in function.expressions.iter() {
            let varies = match *expression {
                Expression::GlobalVariable(variable) => {
                    self.module.global_variables[variable].space != AddressSpace::Uniform
                }
                Expression::FunctionArgument(_)
                | Expression::LocalVariable(_)
                | Expression::CallResult(_)
                | Expression::Derivative { .. } => true,
                _ => false,
            };
            let operands = operands(expression).into_iter().map(|at| self.values[at.index()]);
            let value = operands.fold(Value { varies, depth: 0 }, |value, operand| Value {
                varies: value.varies || operand.varies,
                depth: value.depth.max(operand.depth + 1),
            });
            if value.depth > MAX_EXPRESSION_DEPTH {
                let message = format!(
                    "this expression is past the limit of {MAX_EXPRESSION_DEPTH} levels: split it \
                     up with `let`"
                );
                return Err(self.source.too_large(function.expressions.get_span(handle), message));
            }
            let is_named = function.named_expressions.contains_key(&handle);
            self.values.push(if is_named { Value { depth: 0, ..value } } else { value });
        }
        Ok(())
    }

    /// `apart` is whether a pixel may be here without its neighbours. Returns whether one may have
    /// left the function without them.
    fn walk(
        &mut self,
        function: &Function,
        block: &Block,
        apart: bool,
        depth: u32,
    ) -> Result<bool> {
        let mut left = false;
        for (statement, &span) in block.span_iter() {
            let apart = apart || left;
            let (inner, inner_apart): (Vec<&Block>, _) = match statement {
                Statement::If { condition, accept, reject } => {
                    (vec![accept, reject], apart || self.values[condition.index()].varies)
                }
                Statement::Switch { cases, .. } => (cases.iter().map(|c| &c.body).collect(), true),
                Statement::Loop { body, continuing, .. } => (vec![body, continuing], true),
                Statement::Block(inner) => {
                    left |= self.walk(function, inner, apart, depth)?;
                    continue;
                }
                _ if !apart => continue,
                Statement::Return { .. } => {
                    left = true;
                    continue;
                }
                Statement::Call { function, .. } => {
                    self.called_apart.insert(*function);
                    continue;
                }
                Statement::Emit(range) => {
                    range.clone().try_for_each(|at| self.avoid_derivative(function, at))?;
                    continue;
                }
                _ => continue,
            };
            if depth == MAX_BRANCH_DEPTH {
                let message = format!(
                    "branches and loops are nested past the limit of {MAX_BRANCH_DEPTH}: return \
                     from each `if` and leave out the `else`, or use an array"
                );
                return Err(self.source.too_large(span, message));
            }
            for inner in inner {
                left |= self.walk(function, inner, inner_apart, depth + 1)?;
            }
        }
        Ok(left)
    }

    fn avoid_derivative(&mut self, function: &Function, at: Handle<Expression>) -> Result<()> {
        const NAME: &str = "textureSample";
        let span = function.expressions.get_span(at);
        let cure = match function.expressions[at] {
            Expression::ImageSample { level: SampleLevel::Auto, offset: None, image, .. }
                if let Some(call) = self.source.range(span) =>
            {
                self.source.replace(call.start..call.start + NAME.len(), "sb_first_level");
                // A texture that is passed as an argument could be any of them.
                let variables = self.module.global_variables.iter();
                let read = variables.filter(|&(variable, _)| match function.expressions[image] {
                    Expression::GlobalVariable(named) => variable == named,
                    _ => true,
                });
                let place = self.source.place(span);
                let names = read.filter_map(|(_, variable)| variable.name.clone());
                let calls = names.map(|name| Declaration { name, place: place.clone() });
                self.without_mipmaps.extend(calls);
                return Ok(());
            }
            Expression::ImageSample { level: SampleLevel::Auto | SampleLevel::Bias(_), .. } => {
                "use textureSampleLevel or textureSampleGrad"
            }
            Expression::Derivative { .. } => "take it beforehand, with `let`",
            _ => return Ok(()),
        };
        let message = format!(
            "browsers and Direct3D allow no derivative inside a branch or a loop, or after a \
             `return` in one: {cure}"
        );
        Err(self.source.error(span, message))
    }
}

fn operands(expression: &Expression) -> Vec<Handle<Expression>> {
    use Expression::*;
    match *expression {
        Compose { ref components, .. } => components.clone(),
        Access { base, index } => vec![base, index],
        Binary { left, right, .. } => vec![left, right],
        Select { condition, accept, reject } => vec![condition, accept, reject],
        Math { arg, arg1, arg2, arg3, .. } => {
            [Some(arg), arg1, arg2, arg3].into_iter().flatten().collect()
        }
        ImageSample { image, coordinate, .. } | ImageLoad { image, coordinate, .. } => {
            vec![image, coordinate]
        }
        AccessIndex { base: one, .. }
        | Splat { value: one, .. }
        | Swizzle { vector: one, .. }
        | Load { pointer: one }
        | ImageQuery { image: one, .. }
        | Unary { expr: one, .. }
        | Derivative { expr: one, .. }
        | Relational { argument: one, .. }
        | As { expr: one, .. } => vec![one],
        _ => Vec::new(),
    }
}
