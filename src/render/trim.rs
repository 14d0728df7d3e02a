//! The step after the cut: shrinking quads to the part of their sources that can show.

use super::hide::Layer;
use super::source::Source;
use super::state::BeginState;
use super::table::{Kept, Table};
use crate::batch::Segment;
use crate::quad::{Instance, Order, Run, sample};
use glam::IVec2;
use rustc_hash::FxHashMap;

/// A segment is trimmed only if a sample of it shows that each quad would lose this many pixels.
const WORTHWHILE: f32 = 64.0;
/// Nor is it worth a look at a texture for fewer pixels than this in all.
const FEW_PIXELS: f32 = 16_384.0;
const SAMPLE: usize = 32;

#[derive(Default)]
pub(super) struct Trim {
    /// The table's row for the quad at each place. Empty if each has its texture's.
    pub(super) rows: Vec<u32>,
    /// For each texture and source, its row and the share of it that is left out.
    known: FxHashMap<(usize, [IVec2; 2]), (u32, f32)>,
}

impl Trim {
    /// `large` has what to keep of some quads, by rising position. The segment's textures start at
    /// `first_row`. Returns the number of pixels saved.
    pub(super) fn run(
        &mut self,
        segment: &Segment<'_>,
        (order, runs): (&Order, &[Run]),
        state: &BeginState,
        large: &[Layer],
        (table, first_row): (&mut Table, u32),
    ) -> f32 {
        self.rows.clear();
        let pays = state.may_trim && pays(segment, order, state);
        if !pays && large.is_empty() {
            return 0.0;
        }
        self.known.clear();
        self.rows.resize(order.len(), first_row);
        let mut saved = 0.0;
        for run in runs {
            let trims = pays && segment.material(run.material).ignores_clear_texels();
            for place in run.places.clone() {
                let position = order.position(place);
                let instance = &segment.instances[position];
                let Some(number) = instance.texture() else { continue };
                let (row, source) = (first_row + number as u32, instance.source());
                let mut add = |kept| (table.trimmed(row, kept), share_left_out(source, kept));
                let (row, share) =
                    match large.binary_search_by_key(&position, |layer| layer.position) {
                        Ok(found) => add(large[found].kept),
                        Err(_) if !trims || instance.has_window() => (row, 0.0),
                        Err(_) => *self
                            .known
                            .entry((number, source))
                            .or_insert_with(|| add(inked(segment, instance))),
                    };
                self.rows[place] = row;
                saved += share * state.view.pixels_in(instance);
            }
        }
        saved
    }
}

fn pays(segment: &Segment<'_>, order: &Order, state: &BeginState) -> bool {
    let count = order.len().div_ceil(16).min(SAMPLE);
    let saved = sample(0..order.len(), count).map(|place| {
        let instance = &segment.instances[order.position(place)];
        let pixels = state.view.pixels_in(instance);
        let is_large = pixels > WORTHWHILE && pixels * order.len() as f32 > FEW_PIXELS;
        if is_large {
            pixels * share_left_out(instance.source(), inked(segment, instance))
        } else {
            0.0
        }
    });
    saved.sum::<f32>() > WORTHWHILE * count as f32
}

fn inked(segment: &Segment<'_>, instance: &Instance) -> Kept {
    let texture = instance.texture().filter(|_| !instance.has_window());
    let source = texture.and_then(|number| {
        Source::of(&segment.textures[number], instance.source(), segment.options)
    });
    source.map_or(Kept::ALL, |source| source.inked)
}

fn share_left_out([a, b]: [IVec2; 2], Kept(min, max): Kept) -> f32 {
    let kept = (a.max(b).min(max.into()) - a.min(b).max(min.into())).max(IVec2::ZERO);
    (1.0 - kept.as_vec2().element_product() / (a - b).abs().as_vec2().element_product()).max(0.0)
}
