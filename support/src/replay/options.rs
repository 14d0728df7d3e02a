//! A scene's names for states, as the crate's values.

use super::Result;
use super::format::{Batch, BlendChoice, CustomBlend};
use spritebatch::wgpu::{BlendFactor, BlendOperation, ColorWrites};
use spritebatch::*;

pub fn choose<T: Copy>(what: &str, name: &str, choices: &[(&str, T)]) -> Result<T> {
    let found = choices.iter().find(|(known, _)| *known == name).map(|&(_, value)| value);
    let names = || choices.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
    Ok(found.ok_or_else(|| format!("the {what} {name:?} is unknown: use one of {}", names()))?)
}

pub fn rect([x, y, width, height]: [i32; 4]) -> Rect {
    Rect::new(x, y, width, height)
}

pub fn batch_options(batch: &Batch) -> Result<BatchOptions> {
    let mut options = BatchOptions::xna();
    if let Some(name) = &batch.sort {
        use SortMode::*;
        let sorts = [
            ("deferred", Deferred),
            ("immediate", Immediate),
            ("texture", Texture),
            ("back_to_front", BackToFront),
            ("front_to_back", FrontToBack),
        ];
        options = options.sort(choose("sort", name, &sorts)?);
    }
    match &batch.blend {
        Some(BlendChoice::Stock(name)) => {
            let blends = [
                ("alpha_blend", Blend::ALPHA_BLEND),
                ("non_premultiplied", Blend::NON_PREMULTIPLIED),
                ("additive", Blend::ADDITIVE),
                ("opaque", Blend::OPAQUE),
            ];
            options = options.blend(choose("blend", name, &blends)?);
        }
        Some(BlendChoice::Custom(custom)) => options = options.blend(custom_blend(custom)?),
        None => {}
    }
    if let Some(name) = &batch.sampler {
        let (filter, address) = name.split_once('_').unwrap_or((name, ""));
        let filters = [
            ("point", Filter::Point),
            ("linear", Filter::Linear),
            ("anisotropic", Filter::Anisotropic),
        ];
        let addresses =
            [("clamp", Address::Clamp), ("wrap", Address::Wrap), ("mirror", Address::Mirror)];
        let (filter, address) =
            (choose("filter", filter, &filters)?, choose("address mode", address, &addresses)?);
        options = options.sampler(Sampler::new(filter, address));
    }
    if let Some(name) = &batch.cull {
        let culls = [
            ("none", Cull::None),
            ("clockwise", Cull::Clockwise),
            ("counter_clockwise", Cull::CounterClockwise),
        ];
        options = options.cull(choose("cull mode", name, &culls)?);
    }
    if let Some(name) = &batch.depth_state {
        let states = [
            ("none", DepthStencil::NONE),
            ("default", DepthStencil::DEPTH_WRITE),
            ("depth_read", DepthStencil::DEPTH_READ),
        ];
        options = options.depth_stencil(choose("depth state", name, &states)?);
    }
    if let Some(numbers) = &batch.transform {
        options = match numbers.len() {
            6 => options.transform(Affine2::from_cols_slice(numbers)),
            16 => options.transform(Mat4::from_cols_slice(numbers)),
            count => return Err(format!("a transform has 6 or 16 numbers, not {count}").into()),
        };
    }
    options = batch.viewport.map_or(options, |viewport| options.viewport(rect(viewport)));
    Ok(batch.scissor.map_or(options, |scissor| options.scissor(rect(scissor))))
}

fn custom_blend(custom: &CustomBlend) -> Result<Blend> {
    use {BlendFactor::*, BlendOperation::*};
    let factors = [
        ("zero", Zero),
        ("one", One),
        ("source_color", Src),
        ("source_alpha", SrcAlpha),
        ("destination_color", Dst),
        ("destination_alpha", DstAlpha),
        ("blend_factor", Constant),
        ("inverse_source_color", OneMinusSrc),
        ("inverse_source_alpha", OneMinusSrcAlpha),
        ("inverse_destination_color", OneMinusDst),
        ("inverse_destination_alpha", OneMinusDstAlpha),
        ("inverse_blend_factor", OneMinusConstant),
    ];
    let operations = [
        ("add", Add),
        ("subtract", Subtract),
        ("reverse_subtract", ReverseSubtract),
        ("min", Min),
        ("max", Max),
    ];
    let factor = |name| choose("blend factor", name, &factors);
    let operation = |name| choose("blend operation", name, &operations);
    let channels = [
        ("r", ColorWrites::RED),
        ("g", ColorWrites::GREEN),
        ("b", ColorWrites::BLUE),
        ("a", ColorWrites::ALPHA),
    ];
    let letters = custom.write_mask.as_deref().unwrap_or("rgba").chars();
    let mask = letters
        .map(|letter| choose("channel", &letter.to_string(), &channels))
        .collect::<Result<_>>()?;
    Ok(Blend::new(
        factor(&custom.color_src)?,
        factor(&custom.color_dst)?,
        operation(&custom.color_op)?,
    )
    .alpha(factor(&custom.alpha_src)?, factor(&custom.alpha_dst)?, operation(&custom.alpha_op)?)
    .write_mask(mask)
    .constant(custom.blend_factor.map_or(Color::WHITE, Color::from)))
}
