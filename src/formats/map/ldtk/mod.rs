//! LDtk's projects. Old versions lack many members, so only what is used is required.

mod fields;
mod layer;
mod tileset;

use super::element::Element;
use super::{
    CellGrid, Content, Files, Head, ImageData, LayerData, Level, MapData, Orientation, TileData,
    Wanted, with_root,
};
use crate::base::{Bounds, Color, Error, ErrorKind, Image, Result};
use glam::{IVec2, Vec2, vec2};
use std::collections::HashMap;
use tileset::Tileset;

/// What the levels share.
struct Project<'a> {
    file: &'a str,
    grid_size: i32,
    /// Definitions, by uid.
    layers: HashMap<String, Element<'a>>,
    tilesets: HashMap<String, Element<'a>>,
}

/// Reads one level.
struct Reader<'a> {
    project: &'a Project<'a>,
    files: &'a mut dyn Files,
    tiles: Vec<TileData>,
    /// Those that its layers use, by uid.
    tilesets: HashMap<String, Tileset>,
    /// In the layers so far.
    cells: u64,
}

pub(super) fn read(
    file: &str,
    root: &Element<'_>,
    wanted: Wanted<'_>,
    files: &mut dyn Files,
) -> Result<Vec<MapData>> {
    let definitions = root.child("defs")?;
    let by_uid = |name| -> Result<_> {
        let all = definitions.as_ref().map(|all| all.list(name)).transpose()?;
        Ok(all.into_iter().flatten().map(|one| (one.string("uid"), one)).collect())
    };
    let project = Project {
        file,
        grid_size: root.whole("defaultGridSize", 1..=Image::MAX_SIDE as i32)?.unwrap_or(16),
        layers: by_uid("layers")?,
        tilesets: by_uid("tilesets")?,
    };
    let read = |(entry, level): (Element<'_>, Level)| {
        let (tiles, tilesets) = Default::default();
        let reader = Reader { project: &project, files, tiles, tilesets, cells: 0 };
        let map = reader.entry(&entry, level);
        map.map_err(|error| error.at(format_args!("level {:?}", entry.string("identifier"))))
    };
    choose(levels(root)?, wanted)?.into_iter().map(read).collect()
}

/// Those of every world.
fn levels<'a>(root: &Element<'a>) -> Result<Vec<(Element<'a>, Level)>> {
    let mut all = Vec::new();
    for world in [root].into_iter().chain(&root.list("worlds")?) {
        let line = match &*world.string("worldLayout") {
            "LinearHorizontal" => Some(Vec2::X),
            "LinearVertical" => Some(Vec2::Y),
            _ => None,
        };
        let mut end = Vec2::ZERO;
        for entry in world.list("levels")? {
            let neighbour =
                |other: &Element<'_>| (other.string("dir"), id(other, ["levelIid", "levelUid"]));
            let level = Level {
                id: id(&entry, ["iid", "uid"]),
                world: world.text("identifier").unwrap_or("World".into()).into(),
                position: if line.is_some() {
                    end
                } else {
                    entry.pair(["worldX", "worldY"], Vec2::ZERO)?
                },
                depth: entry.whole("worldDepth", i32::MIN..=i32::MAX)?.unwrap_or(0),
                neighbours: entry.list("__neighbours")?.iter().map(neighbour).collect(),
            };
            end += line.unwrap_or_default() * entry.pair(["pxWid", "pxHei"], Vec2::ZERO)?;
            all.push((entry, level));
        }
    }
    Ok(all)
}

/// Before LDtk 1.0, things had numbers in place of `iid`s.
fn id(element: &Element<'_>, [new, old]: [&str; 2]) -> String {
    element.string(if element.has(new) { new } else { old })
}

fn choose<'a>(
    mut all: Vec<(Element<'a>, Level)>,
    wanted: Wanted<'_>,
) -> Result<Vec<(Element<'a>, Level)>> {
    const SHOWN: usize = 12;
    let names: Vec<_> = all.iter().map(|(entry, _)| entry.string("identifier")).collect();
    match wanted {
        _ if all.is_empty() => Err(Error::format("the project has no levels: add one in LDtk")),
        Wanted::All => Ok(all),
        Wanted::First => Ok(vec![all.swap_remove(0)]),
        Wanted::Named(wanted) => {
            let is_it = |((_, level), name): (&(_, Level), &String)| {
                name == wanted
                    || level.id == wanted
                    || wanted.split_once('/') == Some((&level.world, name))
            };
            let found = all.iter().zip(&names).position(is_it).ok_or_else(|| {
                let more = if names.len() > SHOWN { " or the others" } else { "" };
                let shown = &names[..names.len().min(SHOWN)];
                let message = format!("there is no level {wanted:?}: use one of {shown:?}{more}");
                Error::new(ErrorKind::NotFound, message)
            })?;
            Ok(vec![all.swap_remove(found)])
        }
    }
}

impl Reader<'_> {
    /// `entry` is the level, or names the file that has it.
    fn entry(self, entry: &Element<'_>, level: Level) -> Result<MapData> {
        let Some(path) = entry.text("externalRelPath").filter(|_| !entry.has("layerInstances"))
        else {
            return self.level(entry, level);
        };
        let read = self.files.read(self.project.file, &path);
        let (file, bytes) = read.map_err(|error| entry.locate(error.at("its file")))?;
        with_root(&bytes, |own| self.level(own, level)).map_err(|error| error.at(file))
    }

    fn level(mut self, element: &Element<'_>, level: Level) -> Result<MapData> {
        if !element.has("layerInstances") {
            return Err(element.error("it has no layerInstances: save the project again in LDtk"));
        }
        let side = |name| element.required(name, 0..=1_000_000_000).map(|side| side as f32);
        let size = vec2(side("pxWid")?, side("pxHei")?);
        let grid = CellGrid::new(Orientation::Orthogonal, IVec2::splat(self.project.grid_size), 0)?;
        let head = Head {
            name: element.string("identifier"),
            properties: self.fields(element)?,
            ..Head::new(grid, Some(Bounds::from_position_size(Vec2::ZERO, size)))
        };
        let mut layers = Vec::new();
        if let Some(image) = self.background(element, size)? {
            layers.push(LayerData {
                head: head.child("__background"),
                content: Content::Image(Some(image)),
            });
        }
        for layer in element.list("layerInstances")?.iter().rev() {
            let name = layer.string("__identifier");
            let read = self.layer(layer, head.child(&name), size);
            layers.push(read.map_err(|error| error.at(format_args!("layer {name:?}")))?);
        }
        Ok(MapData {
            root: LayerData { head, content: Content::Group(layers) },
            tiles: self.tiles,
            background: element.color("__bgColor")?.unwrap_or(Color::TRANSPARENT),
            level: Some(level),
        })
    }

    fn background(&mut self, level: &Element<'_>, size: Vec2) -> Result<Option<ImageData>> {
        let Some(path) = level.text("bgRelPath").filter(|path| !path.is_empty()) else {
            return Ok(None);
        };
        let picture = self.files.picture(self.project.file, &path, None);
        let whole =
            ImageData::whole(picture.map_err(|error| level.locate(error.at("its background")))?);
        if level.string("bgPos") == "Repeat" {
            let pivot = level.pair(["bgPivotX", "bgPivotY"], Vec2::splat(0.5))?;
            let start = (pivot * (whole.area.size() - size)).round();
            let [area, window] =
                [Vec2::ZERO, start].map(|min| Bounds::from_position_size(min, size));
            return Ok(Some(ImageData { area, window, wraps: true, ..whole }));
        }
        let Some(place) = level.child("__bgPos")? else { return Ok(Some(whole)) };
        let crop = place.member("cropRect")?;
        let window = crop.map_or(whole.window, |[x, y, width, height]: [f32; 4]| {
            Bounds::new(x, y, width, height)
        });
        let size = window.size() * vector(&place, "scale", Vec2::ONE)?;
        let area = Bounds::from_position_size(vector(&place, "topLeftPx", Vec2::ZERO)?, size);
        Ok(Some(ImageData { area, window, ..whole }))
    }
}

fn vector(element: &Element<'_>, name: &str, default: Vec2) -> Result<Vec2> {
    let vector = element.member::<[f32; 2]>(name)?.map_or(default, Vec2::from);
    vector.is_finite().then_some(vector).ok_or_else(|| element.wrong(name, "two numbers"))
}
