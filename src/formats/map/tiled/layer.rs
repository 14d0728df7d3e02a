//! Layers of each kind.

use super::encoding::{self, Numbers};
use super::{Origin, Reader};
use crate::base::{Error, Result};
use crate::formats::map::cells::MAX_COORDINATE;
use crate::formats::map::data::check_cells;
use crate::formats::map::element::Element;
use crate::formats::map::{BlendMode, Cells, Content, Head, ImageData, LayerData, TileLayerData};
use glam::{BVec2, IVec2, Vec2, Vec4, ivec2};

const MAX_DEPTH: usize = 64;

impl Reader<'_> {
    /// The layers of a map or a group, from the bottom up.
    pub(super) fn layers(
        &mut self,
        group: &Element<'_>,
        head: &Head,
        origin: Origin<'_>,
        depth: usize,
    ) -> Result<Vec<LayerData>> {
        if depth > MAX_DEPTH {
            let message = format!("groups lie more than {MAX_DEPTH} deep: move some out");
            return Err(group.locate(Error::too_large(message)));
        }
        let layers = group.children(&["layer", "objectgroup", "imagelayer", "group"], "layers")?;
        let read = |layer: &Element<'_>| {
            let name = layer.string("name");
            let read = self.layer(layer, head.child(&name), origin, depth);
            read.map_err(|error| error.at(format_args!("layer {name:?}")))
        };
        layers.iter().map(read).collect()
    }

    fn layer(
        &mut self,
        layer: &Element<'_>,
        mut head: Head,
        origin: Origin<'_>,
        depth: usize,
    ) -> Result<LayerData> {
        let kind = layer.kind();
        let has_offset = layer.has("offsetx") || layer.has("offsety");
        // Image layers had an x and a y before all layers had offsets.
        let offset =
            if kind == "imagelayer" && !has_offset { ["x", "y"] } else { ["offsetx", "offsety"] };
        head.offset += layer.pair(offset, Vec2::ZERO)?;
        head.parallax *= layer.pair(["parallaxx", "parallaxy"], Vec2::ONE)?;
        head.tint *= layer.color("tintcolor")?.map_or(Vec4::ONE, |tint| tint.to_f32().into());
        head.tint *= layer.number("opacity", 1.0)?.clamp(0.0, 1.0);
        head.is_visible = layer.flag("visible", true)?;
        head.class = layer.string("class");
        head.properties = self.properties(layer, origin.file)?;
        head.mode = match &*layer.string("mode") {
            "add" => BlendMode::Add,
            "multiply" => BlendMode::Multiply,
            "screen" => BlendMode::Screen,
            "lighten" => BlendMode::Lighten,
            "exclusion" => BlendMode::Exclusion,
            _ => BlendMode::Normal,
        };
        let content = match &*kind {
            "layer" | "tilelayer" => Content::Tiles(TileLayerData {
                cells: self.cells(layer, origin)?,
                ..Default::default()
            }),
            "objectgroup" => Content::Objects {
                objects: self.objects(layer, origin, &head.grid, head.offset)?,
                is_sorted_by_y: layer
                    .choice("draworder", &[("topdown", true), ("index", false)])?,
            },
            "imagelayer" => {
                let repeats =
                    BVec2::new(layer.flag("repeatx", false)?, layer.flag("repeaty", false)?);
                let picture = self.picture(layer, origin.file)?;
                Content::Image(
                    picture.map(|picture| ImageData { repeats, ..ImageData::whole(picture) }),
                )
            }
            "group" => Content::Group(self.layers(layer, &head, origin, depth + 1)?),
            _ => return Err(layer.wrong("type", "tilelayer, objectgroup, imagelayer or group")),
        };
        Ok(LayerData { head, content })
    }

    fn cells(&mut self, layer: &Element<'_>, origin: Origin<'_>) -> Result<Cells> {
        let own = if layer.is_xml() { layer.child("data")? } else { None };
        let data = own.as_ref().unwrap_or(layer);
        let (chunks, corner) = (data.children(&["chunk"], "chunks")?, position(layer)?);
        let (mut cells, mut declared) = (Cells::default(), 0);
        let mut read = |sized: &Element<'_>, part: &Element<'_>, corner: IVec2| -> Result<()> {
            let side = |name| sized.required(name, 0..=i32::MAX);
            let size = ivec2(side("width")?, side("height")?);
            declared += size.as_u64vec2().element_product();
            check_cells(self.cells + declared).map_err(|error| sized.locate(error))?;
            // An infinite map's empty layer has a size, and no data.
            let Some(numbers) = encoding::numbers(data, part)? else { return Ok(()) };
            self.fill(&mut cells, [corner, size], (part, numbers), origin)
        };
        if chunks.is_empty() && !layer.has("chunks") {
            read(layer, data, corner)?;
        }
        chunks.iter().try_for_each(|chunk| read(chunk, chunk, corner + position(chunk)?))?;
        self.cells += declared.max(cells.held() as u64);
        Ok(cells)
    }

    /// Fills a rectangle of cells with the numbers of a layer or a chunk.
    fn fill(
        &self,
        cells: &mut Cells,
        [corner, size]: [IVec2; 2],
        (part, mut numbers): (&Element<'_>, Numbers<'_>),
        origin: Origin<'_>,
    ) -> Result<()> {
        let miscounted = |found: String| {
            let count = size.element_product();
            part.error(format!("its size needs {count} cells, but its data has {found}: save the map again in Tiled"))
        };
        let (mut row, mut last) = (Vec::new(), (0, 0));
        for y in (0..size.y).take_while(|_| size.x > 0) {
            row.clear();
            for x in 0..size.x {
                let number =
                    numbers.next().ok_or_else(|| miscounted((y * size.x + x).to_string()))??;
                if number != last.0 {
                    let tile = self.tile(number, origin.numbering).map_err(|error| {
                        part.locate(error.at(format_args!(
                            "cell ({}, {})",
                            corner.x + x,
                            corner.y + y
                        )))
                    })?;
                    last = (number, tile.map_or(0, |tile| tile.bits()));
                }
                row.push(last.1);
            }
            let set = cells.set(corner + ivec2(0, y), &row);
            set.and_then(|()| check_cells(self.cells + cells.held() as u64))
                .map_err(|error| part.locate(error))?;
        }
        numbers.next().transpose()?.map_or(Ok(()), |_| Err(miscounted("more".into())))
    }
}

/// In cells.
fn position(element: &Element<'_>) -> Result<IVec2> {
    let axis = |name| element.whole(name, -MAX_COORDINATE..=MAX_COORDINATE);
    Ok(ivec2(axis("x")?.unwrap_or(0), axis("y")?.unwrap_or(0)))
}
