//! The step after the sort: cutting the quads into runs by their texture, shader and material.

use super::bindings::Bindings;
use super::state::BeginState;
use crate::base::{Bounds, Rect};
use crate::batch::{Retained, Segment, Stored, Style};
use crate::quad::{self, Binding, Order, Run, RunKey, Shader, Shading};
use std::ops::Range;

pub(super) fn segment(
    segment: &Segment<'_>,
    order: &Order,
    bindings: &Bindings,
    state: &BeginState,
    runs: &mut Vec<Run>,
) {
    let instance = |place: usize| &segment.instances[order.position(place)];
    let style = |place: usize| segment.style(order.position(place));
    let area = |place: usize| state.view.pixels_in(instance(place));
    // Fading and leaning cost so little that it is not worth telling which quads need them.
    let least = state.least_shader.max(segment.picture_shader);

    let mut styles = segment.styles();
    let only_style = styles.next().filter(|first| styles.all(|other| other == *first));
    let has_one_clip =
        only_style.is_some() || segment.styles().all(|style| style.clip == Bounds::EVERYWHERE);
    let additive_quads_differ = segment.additive_quads_differ();
    let mut rest = 0..order.len();
    while !rest.is_empty() {
        let clip = style(rest.start).clip;
        let change =
            if has_one_clip { None } else { rest.clone().find(|&place| style(place).clip != clip) };
        let places = rest.start..change.unwrap_or(rest.end);
        rest.start = places.end;

        // A scissor takes a draw call, so it is for a clip around much.
        let scissor = state
            .scissor_for(clip)
            .filter(|_| !Shading::new(least, places.clone(), area).is_cheap());
        let key = |style: Style| key_for(style, least, Shader::Extras, scissor);
        let key_at = |place| {
            let mut style = style(place);
            if additive_quads_differ {
                style.material = segment.material_for(instance(place), style.material);
            }
            bindings.key(instance(place), &state.view, key(style))
        };
        // Most segments are one run, which their quads need not be read to see.
        match only_style.and_then(|style| bindings.only_key(key(style))) {
            Some(key) if key.shader >= segment.shader && !additive_quads_differ => {
                runs.push(Run::new(key, places, area))
            }
            _ => quad::cut(places, key_at, area, runs),
        }
    }
}

/// Its quads all take one shader, since they lie in their buffers at one stride.
pub(super) fn retained(
    segment: &Segment<'_>,
    (stored, visible): (&Stored, &[Range<usize>]),
    bindings: &Bindings,
    state: &BeginState,
    runs: &mut Vec<Run>,
) {
    // Its clip is a uniform, so no `Extra` is read for that.
    let (mut style, least) = (segment.style(0), stored.shader.max(state.least_shader));
    (style.shader, style.material) = (style.shader.min(Shader::Rich), 0);
    let materials =
        segment.retained.map(Retained::materials).filter(|own| !own.distinct().is_empty());
    let key = key_for(style, least, Shader::Rich, state.scissor_for(style.clip));
    let instance = |place: usize| stored.instance_at(place, segment.time);
    let area = |place: usize| state.view.pixels_in(&instance(place));
    let additive_quads_differ = segment.additive_quads_differ();
    let key_at = |place| {
        let (instance, mut material) =
            (instance(place), materials.map_or(0, |own| own.number_at(place)));
        if additive_quads_differ {
            material = segment.material_for(&instance, material);
        }
        bindings.key(&instance, &state.view, RunKey { material, ..key })
    };
    let only = bindings.only_key(key).filter(|_| materials.is_none() && !additive_quads_differ);
    for places in visible.iter().filter(|places| !places.is_empty()).cloned() {
        match only {
            Some(key) => runs.push(Run::new(key, places, area)),
            None => quad::cut(places, key_at, area, runs),
        }
    }
}

/// All of a key but the texture's part. `clipping` is the shader for a clip that has no scissor.
#[inline]
fn key_for(style: Style, least: Shader, clipping: Shader, scissor: Option<Rect>) -> RunKey {
    let clips = scissor.is_none() && style.clip != Bounds::EVERYWHERE;
    let shader = style.shader.max(least).max(if clips { clipping } else { Shader::Plain });
    RunKey { binding: Binding::Nothing, shader, material: style.material, scissor }
}
