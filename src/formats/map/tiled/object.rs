//! Objects, and the templates that they start from.

use super::{Origin, Reader, class};
use crate::base::{Color, Error, Result};
use crate::formats::map::element::{Element, number};
use crate::formats::map::{CellGrid, MapObject, MapText, ObjectShape, Orientation, with_root};
use glam::{Vec2, vec2};

impl Reader<'_> {
    /// Those of a layer, in the map's pixels.
    pub(super) fn objects(
        &mut self,
        group: &Element<'_>,
        origin: Origin<'_>,
        grid: &CellGrid,
        offset: Vec2,
    ) -> Result<Vec<MapObject>> {
        let read = |element: &Element<'_>| {
            let template = match element.text("template") {
                Some(path) => {
                    self.template(origin.file, &path).map_err(|error| element.locate(error))
                }
                None => Ok(MapObject::new(Vec2::ZERO, Vec2::ZERO)),
            };
            let object = template.and_then(|template| self.object(element, origin, template));
            let object = object.map_err(|error| error.at(name(element)))?;
            Ok(self.placed(object, grid, offset))
        };
        group.children(&["object"], "objects")?.iter().map(read).collect()
    }

    /// A tile's collision shapes. They take no templates, which could name their own tileset.
    pub(super) fn shapes(
        &self,
        group: &Element<'_>,
        origin: Origin<'_>,
        grid: &CellGrid,
        offset: Vec2,
    ) -> Result<Vec<MapObject>> {
        let read = |element: &Element<'_>| {
            let shape = self.object(element, origin, MapObject::new(Vec2::ZERO, Vec2::ZERO));
            Ok(self.placed(shape.map_err(|error| error.at(name(element)))?, grid, offset))
        };
        let all = group.children(&["object"], "objects")?;
        all.iter().filter(|element| !element.has("gid")).map(read).collect()
    }

    fn template(&mut self, from: &str, path: &str) -> Result<MapObject> {
        let key = self.files.name_of(from, path);
        if let Some(known) = self.templates.get(&key) {
            return Ok(known.clone());
        }
        let (file, bytes) =
            self.files.read(from, path).map_err(|error| error.at("its template"))?;
        let template = with_root(&bytes, |root| {
            let object = root.child("object")?;
            let object = object
                .ok_or_else(|| Error::format("this is not a template: name a .tx or .tj file"))?;
            let numbering = self.numbering(root.child("tileset")?.as_slice(), &file)?;
            let origin = Origin { file: &file, numbering: &numbering };
            self.object(&object, origin, MapObject::new(Vec2::ZERO, Vec2::ZERO))
        });
        let template = template.map_err(|error| error.at(&file))?;
        self.templates.insert(key, template.clone());
        Ok(template)
    }

    /// What an element says, over what its template does.
    fn object(
        &self,
        element: &Element<'_>,
        origin: Origin<'_>,
        template: MapObject,
    ) -> Result<MapObject> {
        let mut properties = self.properties(element, origin.file)?;
        properties.inherit(&template.properties);
        let tile = self.tile(element.whole("gid", 0..=u32::MAX)?.unwrap_or(0), origin.numbering);
        let tile = tile.map_err(|error| element.locate(error))?;
        Ok(MapObject {
            id: element.string("id"),
            name: Some(element.string("name"))
                .filter(|name| !name.is_empty())
                .unwrap_or(template.name),
            class: class(element).unwrap_or(template.class),
            position: element.pair(["x", "y"], Vec2::ZERO)?,
            size: element.pair(["width", "height"], template.size)?,
            rotation: match element.has("rotation") {
                true => (element.number("rotation", 0.0)? % 360.0).to_radians(),
                false => template.rotation,
            },
            shape: tile.map(ObjectShape::Tile).or(shape(element)?).unwrap_or(template.shape),
            is_visible: element.flag("visible", template.is_visible)?,
            opacity: element.number("opacity", template.opacity)?.clamp(0.0, 1.0),
            properties,
            ..template
        })
    }

    /// Takes an object from the grid's units to pixels, and gives it what its tile has.
    fn placed(&self, mut object: MapObject, grid: &CellGrid, offset: Vec2) -> MapObject {
        let (projection, shift) = grid.projection();
        let key = f64::from(object.position.y) + grid.along_y(shift + offset);
        object.position = projection * object.position + shift + offset;
        object.as_read = Some((object.position, key));
        if let Some(tile) = object.tile().map(|tile| &self.tiles[tile.number() as usize]) {
            let across = if grid.orientation == Orientation::Isometric { 0.5 } else { 0.0 };
            object.anchor = tile.tileset.anchor.unwrap_or(vec2(across, 1.0));
            object.size =
                Vec2::select(object.size.cmpeq(Vec2::ZERO), tile.area.size(), object.size);
            object.properties.inherit(&tile.properties);
            if object.class.is_empty() {
                object.class.clone_from(&tile.class);
            }
        } else if !matches!(object.shape, ObjectShape::Text(_)) {
            object.projection = projection;
        }
        object
    }
}

fn name(object: &Element<'_>) -> String {
    format!("object {}", object.text("id").unwrap_or("with no id".into()))
}

fn shape(object: &Element<'_>) -> Result<Option<ObjectShape>> {
    let plain = [
        ("ellipse", ObjectShape::Ellipse),
        ("capsule", ObjectShape::Capsule),
        ("point", ObjectShape::Point),
    ];
    for (name, shape) in plain {
        if if object.is_xml() { object.child(name)?.is_some() } else { object.flag(name, false)? } {
            return Ok(Some(shape));
        }
    }
    let polygon = points(object, "polygon")?.map(ObjectShape::Polygon);
    let polyline = points(object, "polyline")?.map(ObjectShape::Polyline);
    let text = object.child("text")?.as_ref().map(text).transpose()?;
    Ok(polygon.or(polyline).or(text))
}

fn points(object: &Element<'_>, name: &str) -> Result<Option<Vec<Vec2>>> {
    if !object.is_xml() {
        let all =
            || object.list(name)?.iter().map(|point| point.pair(["x", "y"], Vec2::ZERO)).collect();
        return object.has(name).then(all).transpose();
    }
    let Some(outline) = object.child(name)? else { return Ok(None) };
    let point =
        |pair: &str| pair.split_once(',').and_then(|(x, y)| Some(vec2(number(x)?, number(y)?)));
    let all: Option<_> = outline.string("points").split_whitespace().map(point).collect();
    all.map(Some).ok_or_else(|| outline.wrong("points", "pairs of numbers, as in \"0,0 8,16\""))
}

fn text(text: &Element<'_>) -> Result<ObjectShape> {
    let across = [("left", 0.0), ("center", 0.5), ("right", 1.0), ("justify", 0.0)];
    let down = [("top", 0.0), ("center", 0.5), ("bottom", 1.0)];
    Ok(ObjectShape::Text(Box::new(MapText {
        text: text.text("text").unwrap_or(text.content().into()).into(),
        font: text.text("fontfamily").unwrap_or("sans-serif".into()).into(),
        size: text.number("pixelsize", 16.0)?,
        color: text.color("color")?.unwrap_or(Color::BLACK),
        wraps: text.flag("wrap", false)?,
        align: vec2(text.choice("halign", &across)?, text.choice("valign", &down)?),
    })))
}
