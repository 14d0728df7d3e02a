//! The tiles of a layer.

use super::TileInfo;
use super::index::Index;
use super::lining::{self, Cover};
use super::pen::Pen;
use super::stance::Stance;
use super::view::Scene;
use crate::base::{Bounds, Color, Result};
use crate::batch::Quads;
use crate::formats::map::{CellGrid, Tile, TileLayerData};
use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;

/// The most that one draw of a layer may record. They take 400 MB, and are as many as a 4K screen
/// has pixels.
const MAX_DRAWN: usize = 1 << 23;

#[derive(Clone)]
pub(super) struct TileLayer {
    pub data: TileLayerData,
    held: Held,
    loose_by_area: Index,
    /// The loose tiles' numbers, by their cells and then from the bottom up.
    loose_by_cell: Vec<u32>,
}

/// What is known of the tiles that the cells have held.
#[derive(Clone, Default)]
struct Held {
    /// Around them all, from the top left of a cell's box.
    reach: Option<Bounds>,
    /// By their bits, if the cells are diamonds or hexagons.
    covers: FxHashMap<u32, Cover>,
}

impl Held {
    fn add(&mut self, tile: Option<Tile>, tiles: &[TileInfo], grid: &CellGrid) {
        let Some(tile) = tile else { return };
        let own = &tiles[tile.number() as usize];
        let reach = Stance::reach(own, tiles, |frame| {
            Stance::in_cell(tile, [own, frame], Vec2::ZERO, grid)
        });
        self.reach = Some(self.reach.map_or(reach, |old| old.union(reach)));
        if grid.interlocks() {
            self.covers.entry(tile.bits()).or_insert_with(|| Cover::of(tile, tiles, grid));
        }
    }

    fn cover(&self, bits: u32) -> Cover {
        self.covers.get(&bits).copied().unwrap_or(Cover::Part)
    }
}

impl TileLayer {
    pub fn new(data: TileLayerData, tiles: &[TileInfo], grid: &CellGrid) -> Self {
        let mut loose_by_cell: Vec<_> = (0..data.loose.len() as u32).collect();
        loose_by_cell.sort_by_key(|&number| data.loose[number as usize].cell.to_array());
        let loose_by_area = Index::new(data.loose.iter().map(|loose| loose.area));
        // Most cells hold what one of the last few did.
        let (mut held, mut recent) = (Held::default(), [0; 1021]);
        for &bits in data.cells.numbers().flatten() {
            if std::mem::replace(&mut recent[(bits % 1021) as usize], bits) != bits {
                held.add(Tile::from_bits(bits), tiles, grid);
            }
        }
        Self { data, held, loose_by_area, loose_by_cell }
    }

    /// From the bottom up.
    pub fn stack(&self, cell: IVec2) -> impl DoubleEndedIterator<Item = Tile> {
        let loose = self.loose_by_cell[self.loose_in(cell)].iter();
        let loose = loose.filter_map(|&number| self.data.loose[number as usize].tile);
        Tile::from_bits(self.data.cells.get(cell)).into_iter().chain(loose)
    }

    pub fn iter(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        let cells =
            self.data.cells.iter().filter_map(|(cell, bits)| Some((cell, Tile::from_bits(bits)?)));
        cells.chain(self.data.loose.iter().filter_map(|loose| Some((loose.cell, loose.tile?))))
    }

    /// The tile is one of `tiles`.
    pub fn set(
        &mut self,
        cell: IVec2,
        tile: Option<Tile>,
        tiles: &[TileInfo],
        grid: &CellGrid,
    ) -> Result<()> {
        self.data.cells.set(cell, &[tile.map_or(0, Tile::bits)])?;
        self.held.add(tile, tiles, grid);
        for place in self.loose_in(cell) {
            self.data.loose[self.loose_by_cell[place] as usize].tile = None;
        }
        Ok(())
    }

    fn loose_in(&self, cell: IVec2) -> std::ops::Range<usize> {
        let key = |&number: &u32| self.data.loose[number as usize].cell.to_array();
        let before = self.loose_by_cell.partition_point(|number| key(number) < cell.to_array());
        before..self.loose_by_cell.partition_point(|number| key(number) <= cell.to_array())
    }

    /// Visits, in drawing order, the filled cells whose tiles may reach `area`.
    #[inline(always)]
    pub fn cells_near(&self, area: Bounds, grid: &CellGrid, mut visit: impl FnMut(IVec2, Tile)) {
        let Some((extent, reach)) = self.data.cells.extent().zip(self.held.reach) else { return };
        let corners = Bounds { min: area.min - reach.max, max: area.max - reach.min };
        grid.lines(corners, extent, |line| {
            self.data.cells.walk(line, |cell, bits| {
                if let Some(tile) = Tile::from_bits(bits) {
                    visit(cell, tile);
                }
            });
        });
    }

    pub fn record(&self, quads: &mut Quads<'_>, pen: &Pen, scene: &Scene<'_>) {
        let Scene { tiles, grid, visible, nanos } = *scene;
        let has_linings = grid.interlocks() && lining::is_wanted(quads, pen);
        let visible = if has_linings { lining::widen(visible, grid) } else { visible };
        let mut count = 0;
        self.cells_near(visible, grid, |cell, tile| {
            let (own, corner) = (&tiles[tile.number() as usize], grid.corner(cell));
            let frame = own.frame(tiles, nanos);
            let stance = Stance::in_cell(tile, [own, frame], corner, grid);
            if count <= MAX_DRAWN && stance.bounds().reaches(visible) {
                let foot = || pen.point(corner + grid.foot());
                if has_linings && self.held.cover(tile.bits()) == Cover::Exactly {
                    let is_covered =
                        |cell| self.held.cover(self.data.cells.get(cell)) != Cover::Part;
                    let covered = grid.below(cell).map(is_covered);
                    if let Some(part) = lining::part(&frame.region, stance, (grid, corner), covered)
                    {
                        pen.part(quads, &frame.region, part, foot);
                    }
                }
                pen.tile(quads, &frame.region, stance, foot);
                count += 1;
            }
        });
        if count > MAX_DRAWN {
            quads.refuse(format!(
                "a map's layer has more than the limit of {MAX_DRAWN} tiles in view: zoom in"
            ));
        }
        self.loose_by_area.visit(visible, |number| {
            let loose = self.data.loose[number];
            let Some(tile) = loose.tile else { return };
            let (own, area) = (&tiles[tile.number() as usize], loose.area);
            let stance = Stance::new(tile, own, area.min, area.size(), false);
            let pen = pen.tinted(faded(loose.alpha));
            pen.tile(quads, &own.region, stance, || pen.point(area.max.with_x(area.center().x)));
        });
    }
}

pub(super) fn faded(alpha: f32) -> Color {
    Color::from([(alpha * 255.0 + 0.5) as u8; 4])
}
