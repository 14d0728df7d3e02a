//! The fifth step: cutting the quads into runs by their texture, shader and material.

use super::pooling::can_read_pool;
use super::state::{BeginState, texels_of};
use super::table::Table;
use super::view::View;
use crate::base::Bounds;
use crate::batch::{Segment, Stored};
use crate::gpu::{Pool, Texture};
use crate::quad::{self, Binding, Instance, Order, Run, RunKey, Shader, Shading};
use std::ops::Range;

/// What each texture of one segment is drawn from, and the least shader that can do it.
#[derive(Default)]
pub(super) struct Bindings {
    by_number: Vec<(Binding<u32>, Shader)>,
    /// The least for any quad under the `begin`'s options.
    least: Shader,
}

impl Bindings {
    /// Starts again with a segment's textures. Returns the first of their rows in the table.
    pub(super) fn choose<'a>(
        &mut self,
        textures: impl ExactSizeIterator<Item = Option<&'a Texture>>,
        state: &BeginState,
        pool: &Pool,
        table: &mut Table,
    ) -> u32 {
        let is_pooled = can_read_pool(state.sampler) && table.has_room(textures.len());
        let first_row = if is_pooled { table.len() as u32 } else { 0 };
        self.least = state.least_shader;
        self.by_number.clear();
        self.by_number.extend(textures.zip(0..).map(|(texture, number)| {
            let corner = texture.filter(|_| is_pooled).and_then(|texture| pool.find(texture));
            if is_pooled {
                table.push(texture.zip(corner));
            }
            match texture {
                None => (Binding::Nothing, Shader::Plain),
                Some(_) if corner.is_some() => (Binding::Pool, Shader::Plain),
                Some(own) => {
                    (Binding::Texture(number), texels_of(own, state.sampler).least_shader())
                }
            }
        }));
        first_row
    }

    #[inline]
    fn key(&self, instance: &Instance, (material, least): (u32, Shader)) -> RunKey {
        let own =
            instance.texture().map_or((Binding::Nothing, Shader::Plain), |n| self.by_number[n]);
        let shader = instance.shader().max(own.1).max(least).max(self.least);
        RunKey { binding: own.0, shader, material }
    }

    /// The key of every quad, if all the textures are drawn from one place.
    fn only_key(&self, (material, least): (u32, Shader)) -> Option<RunKey> {
        let mut used = self.by_number.iter().filter(|(binding, _)| *binding != Binding::Nothing);
        let first @ (binding, shader) = used.next().copied().unwrap_or((Binding::Nothing, least));
        let shader = shader.max(least).max(self.least);
        used.all(|other| *other == first).then_some(RunKey { binding, shader, material })
    }
}

pub(super) fn segment(
    segment: &Segment<'_>,
    order: &Order,
    bindings: &Bindings,
    view: &View,
    runs: &mut Vec<Run>,
) {
    let places = 0..order.len();
    let instance = |place: usize| &segment.instances[order.position(place)];
    let area = |place: usize| view.pixels_in(instance(place).bounds());
    // Fading costs so little that it is not worth telling the quads that need it from the rest.
    let least = segment.shader.min(Shader::Trimmed);
    let with_least = |(material, shader): (u32, Shader)| (material, shader.max(least));

    // Most segments are one run, which their quads need not be read to see.
    let mut styles = segment.styles();
    let style = styles.next().filter(|&first| styles.all(|other| other == first));
    let only = style.and_then(|style| bindings.only_key(with_least(style)));
    match only.filter(|key| key.shader >= segment.shader) {
        Some(_) if places.is_empty() => {}
        Some(key) => {
            runs.push(Run::new(key, places.clone(), Shading::new(key.shader, places.map(area))))
        }
        None => {
            let key = |place| {
                bindings.key(instance(place), with_least(segment.style(order.position(place))))
            };
            quad::cut(places, key, area, runs);
        }
    }
}

/// Its quads all take one shader, since they lie in their buffers at one stride.
pub(super) fn retained(
    segment: &Segment<'_>,
    stored: &Stored,
    visible: &[Range<usize>],
    bindings: &Bindings,
    runs: &mut Vec<Run>,
) {
    // Its clip is a uniform and it takes no value, so no `Extra` is read for them.
    let (material, _) = segment.style(0);
    let is_rich = segment.retained_clip() != Bounds::EVERYWHERE
        || segment.material(material).effect.is_some();
    let style = (material, stored.shader.max(if is_rich { Shader::Rich } else { Shader::Plain }));
    let only = bindings.only_key(style);
    for places in visible.iter().filter(|places| !places.is_empty()).cloned() {
        match only {
            Some(key) => runs.push(Run::new(key, places, Shading::new(key.shader, [].into_iter()))),
            None => quad::cut(
                places,
                |place| bindings.key(&stored.instance(place), style),
                |_| 0.0,
                runs,
            ),
        }
    }
}
