//! Stacks a frame's cels into one picture.

use super::super::pack::{self, Patch, check_held};
use super::blend::{self, Mode};
use super::cel::Colors;
use super::document::{Document, Frame};
use crate::base::{Color, Rect, Result};
use std::collections::{HashMap, HashSet};

/// Linked cels and tiles let a small file ask for a great deal of drawing.
pub(super) fn check_work(document: &Document<'_>) -> Result<()> {
    let tiles = document.tilesets.values().map(|tileset| tileset.pixel_count());
    check_held(tiles.fold(0, u64::saturating_add))?;
    let mut work = 0;
    for frame in &document.frames {
        let plan = Plan::of(document, frame);
        check_held(pixel_count(plan.area) * plan.depth)?;
        work += pixel_count(plan.area) * plan.stacks.len() as u64;
        for cel in frame.cels.values() {
            let shown = cel.rect().intersection(document.canvas);
            work += shown.map_or(0, |area| pixel_count(area).max(cel.content.count()));
        }
        pack::check_work(work)?;
    }
    Ok(())
}

fn pixel_count(area: Rect) -> u64 {
    area.width as u64 * area.height as u64
}

pub(super) fn flatten(
    document: &Document<'_>,
    frame: &Frame<'_>,
    palette: &[Color; 256],
) -> Result<Patch> {
    Plan::of(document, frame).draw(document, frame, palette, None)
}

/// The order in which one frame's layers are drawn.
struct Plan {
    /// The part of the canvas that any cel touches.
    area: Rect,
    /// The layers of the root, and of each group that is composed apart, from the bottom.
    stacks: HashMap<Option<usize>, Vec<usize>>,
    /// The most canvases that are open at once.
    depth: u64,
}

impl Plan {
    fn of(document: &Document<'_>, frame: &Frame<'_>) -> Self {
        let areas = frame.cels.values().filter_map(|cel| cel.rect().intersection(document.canvas));
        let area = areas.reduce(Rect::union).unwrap_or_default();
        let parent =
            |&layer: &usize| document.layers[layer].parent.filter(|_| document.composes_groups);
        let (mut stacks, mut depth) = (HashMap::<_, Vec<_>>::new(), 1);
        let mut placed = HashSet::new();
        for &layer in frame.cels.keys() {
            let chain = std::iter::successors(Some(layer), parent);
            depth = depth.max(chain.clone().count() as u64);
            for layer in chain.take_while(|&layer| placed.insert(layer)) {
                stacks.entry(parent(&layer)).or_default().push(layer);
            }
        }
        for stack in stacks.values_mut() {
            // A z-index moves a cel by that many layers, and breaks the ties that it makes. None
            // goes under the background.
            stack.sort_by_key(|&layer| {
                let z = frame.cels.get(&layer).map_or(0, |cel| i64::from(cel.z_index));
                let position = match document.composes_groups {
                    true => document.layers[layer].position_in_group,
                    false => layer,
                };
                (!document.layers[layer].background, position as i64 + z, z)
            });
        }
        Self { area, stacks, depth }
    }

    fn draw(
        &self,
        document: &Document<'_>,
        frame: &Frame<'_>,
        palette: &[Color; 256],
        group: Option<usize>,
    ) -> Result<Patch> {
        let mut canvas = Patch::clear(self.area);
        for &index in self.stacks.get(&group).into_iter().flatten() {
            let layer = &document.layers[index];
            if self.stacks.contains_key(&Some(index)) {
                let children = self.draw(document, frame, palette, Some(index))?;
                stack(&mut canvas, &children, layer.mode, layer.opacity);
                continue;
            }
            let Some(cel) = frame.cels.get(&index) else { continue };
            let Some(area) = cel.rect().intersection(document.canvas) else { continue };
            let colors = Colors {
                bytes_per_pixel: document.bytes_per_pixel,
                palette,
                transparent_index: (!layer.background).then_some(document.transparent_index),
            };
            let tileset = layer.tileset.and_then(|id| document.tilesets.get(&id));
            let patch = cel
                .decode(area, &colors, tileset)
                .map_err(|error| error.at(format_args!("layer {:?}", layer.name)))?;
            let opacity = blend::multiply(cel.opacity.into(), layer.opacity.into()) as u8;
            stack(&mut canvas, &patch, layer.mode, opacity);
        }
        Ok(canvas)
    }
}

fn stack(canvas: &mut Patch, top: &Patch, mode: Mode, opacity: u8) {
    for (below, above) in canvas.rows_mut(top.rect).zip(top.rows(top.rect)) {
        for (below, &above) in below.iter_mut().zip(above).filter(|(_, above)| above.a != 0) {
            *below = mode.blend(*below, above, opacity);
        }
    }
}
