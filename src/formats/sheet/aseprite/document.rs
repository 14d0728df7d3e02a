//! The chunks of a file, with their pixels still compressed.

use super::super::pack;
use super::super::timeline::{Key, SliceKeys, Tag};
use super::blend::Mode;
use super::cel::{Cel, Content, Tileset};
use crate::base::frames::DEFAULT_FRAME_TIME;
use crate::base::{AnimationDirection, Color, Error, Rect, Result};
use crate::formats::cursor::Cursor;
use glam::vec2;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::Duration;

const MAX_GROUP_DEPTH: usize = 64;

pub(super) struct Document<'a> {
    pub canvas: Rect,
    /// 4 for RGBA, 2 for grey and alpha, 1 for indexed.
    pub bytes_per_pixel: usize,
    pub transparent_index: u8,
    /// Whether a group is flattened by itself, and then blended with its own opacity and mode.
    pub composes_groups: bool,
    pub layers: Vec<Layer>,
    pub frames: Vec<Frame<'a>>,
    pub tilesets: HashMap<u32, Tileset<'a>>,
    pub tags: Vec<Tag>,
    pub slices: Vec<SliceKeys>,
    has_layer_opacity: bool,
    has_new_palette: bool,
    /// The groups that the next layer could belong to, outermost first.
    open_groups: Vec<usize>,
    group_sizes: HashMap<Option<usize>, usize>,
}

pub(super) struct Layer {
    pub name: Arc<str>,
    pub parent: Option<usize>,
    /// How many layers lie under it in its own group.
    pub position_in_group: usize,
    /// False also inside a hidden group, and for a reference layer, which is never exported.
    pub visible: bool,
    pub background: bool,
    pub mode: Mode,
    pub opacity: u8,
    pub tileset: Option<u32>,
}

pub(super) struct Frame<'a> {
    pub duration: Duration,
    /// By layer.
    pub cels: BTreeMap<usize, Cel<'a>>,
    /// The entries that change at this frame.
    pub palette: Vec<(u8, Color)>,
}

/// What the next chunk of user data belongs to.
#[derive(Clone, Copy)]
enum Owner {
    Other,
    Slice,
    /// On this layer.
    Cel(usize),
    Tag(usize),
}

impl<'a> Document<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let mut file = Cursor::new(bytes, "save it again from Aseprite");
        file.take(6)?;
        let (frame_count, width, height) = (file.u16()?, file.u16()?, file.u16()?);
        pack::check_canvas(width.into(), height.into())?;
        let depth = file.u16()?;
        if !matches!(depth, 8 | 16 | 32) || frame_count == 0 {
            return Err(file.damaged(format_args!("{frame_count} frames of colour depth {depth}")));
        }
        let (flags, speed) = (file.u32()?, file.u16()?);
        file.take(8)?;
        let mut document = Self {
            canvas: Rect::new(0, 0, width.into(), height.into()),
            bytes_per_pixel: usize::from(depth / 8),
            transparent_index: file.u8()?,
            composes_groups: flags & 2 != 0,
            layers: Vec::new(),
            frames: Vec::new(),
            tilesets: HashMap::new(),
            tags: Vec::new(),
            slices: Vec::new(),
            has_layer_opacity: flags & 1 != 0,
            has_new_palette: false,
            open_groups: Vec::new(),
            group_sizes: HashMap::new(),
        };
        file.take(99)?;
        for index in 0..frame_count {
            let frame = file.sized().and_then(|frame| document.frame(frame, speed));
            document.frames.push(frame.map_err(|error| error.at(format_args!("frame {index}")))?);
        }
        Ok(document)
    }

    fn frame(&mut self, mut data: Cursor<'a>, speed: u16) -> Result<Frame<'a>> {
        if data.u16()? != 0xF1FA {
            return Err(data.damaged("no frame starts here"));
        }
        let (old_count, ms) = (data.u16()?, data.u16()?);
        data.take(2)?;
        let count = Some(data.u32()?).filter(|&count| count != 0).unwrap_or(old_count.into());
        // The oldest files have only the header's speed.
        let ms = [ms, speed].into_iter().find(|&ms| ms != 0);
        let duration = ms.map_or(DEFAULT_FRAME_TIME, |ms| Duration::from_millis(ms.into()));
        let mut frame = Frame { duration, cels: BTreeMap::new(), palette: Vec::new() };
        let mut next_owner = Owner::Other;
        for _ in 0..count {
            if data.is_empty() {
                break;
            }
            let mut chunk = data.sized()?;
            let kind = chunk.u16()?;
            let owner = std::mem::replace(&mut next_owner, Owner::Other);
            match kind {
                0x0004 if !self.has_new_palette => old_palette(chunk, 255, &mut frame.palette)?,
                0x0011 if !self.has_new_palette => old_palette(chunk, 63, &mut frame.palette)?,
                0x2004 => self.layer(chunk)?,
                0x2005 => next_owner = self.cel(chunk, &mut frame)?,
                // A cel's exact bounds come between it and its user data.
                0x2006 => next_owner = owner,
                0x2018 => {
                    next_owner = Owner::Tag(self.tags.len());
                    self.tags(chunk)?;
                }
                0x2019 => {
                    self.has_new_palette = true;
                    palette(chunk, &mut frame.palette)?;
                }
                0x2020 => next_owner = self.user_data(chunk, owner, &mut frame)?,
                0x2022 => {
                    self.slices.push(slice(chunk)?);
                    next_owner = Owner::Slice;
                }
                // Cels keep their tileset's size, so the first of an id must stay.
                0x2023 => {
                    self.tilesets.entry(chunk.u32()?).or_insert(Tileset::parse(chunk)?);
                }
                _ => {}
            }
        }
        Ok(frame)
    }

    /// Returns the owner of any user data that comes next.
    fn user_data(
        &mut self,
        mut chunk: Cursor<'_>,
        owner: Owner,
        frame: &mut Frame<'_>,
    ) -> Result<Owner> {
        let mut text = || if chunk.u32()? & 1 != 0 { chunk.string() } else { Ok(String::new()) };
        match owner {
            Owner::Slice if let Some(slice) = self.slices.last_mut() => slice.user_data = text()?,
            Owner::Cel(layer) if let Some(cel) = frame.cels.get_mut(&layer) => {
                cel.user_data = text()?.into();
            }
            // The tags are in one chunk, and one of these follows for each.
            Owner::Tag(index) if let Some(tag) = self.tags.get_mut(index) => {
                tag.user_data = text()?.into();
                return Ok(Owner::Tag(index + 1));
            }
            _ => {}
        }
        Ok(Owner::Other)
    }

    fn layer(&mut self, mut chunk: Cursor<'_>) -> Result<()> {
        let (flags, kind, level) = (chunk.u16()?, chunk.u16()?, chunk.u16()?);
        chunk.take(4)?;
        let (mode, opacity) = (chunk.u16()?, chunk.u8()?);
        chunk.take(3)?;
        let name = chunk.string()?;
        self.open_groups.truncate(level.into());
        let parent = self.open_groups.last().copied();
        let visible = flags & 1 != 0
            && flags & 64 == 0
            && parent.is_none_or(|parent| self.layers[parent].visible);
        let (background, group) = (flags & 8 != 0, kind == 1);
        let blends = visible && !background && (!group || self.composes_groups);
        let Some(mode) = Mode::from_number(if blends { mode } else { 0 }) else {
            return Err(Error::format(format!(
                "the layer {name:?} has the unknown blend mode {mode}: choose another, or merge \
                 the layer down"
            )));
        };
        let siblings = self.group_sizes.entry(parent).or_default();
        let position_in_group = std::mem::replace(siblings, *siblings + 1);
        if group {
            if self.open_groups.len() == MAX_GROUP_DEPTH {
                return Err(Error::too_large(format!(
                    "the group {name:?} is nested deeper than the limit of {MAX_GROUP_DEPTH}: \
                     flatten some groups"
                )));
            }
            self.open_groups.push(self.layers.len());
        }
        self.layers.push(Layer {
            name: name.into(),
            parent,
            position_in_group,
            visible,
            background,
            mode: if self.bytes_per_pixel == 2 { mode.for_grey() } else { mode },
            opacity: if blends && self.has_layer_opacity { opacity } else { 255 },
            tileset: if kind == 2 { Some(chunk.u32()?) } else { None },
        });
        Ok(())
    }

    fn cel(&self, mut chunk: Cursor<'a>, frame: &mut Frame<'a>) -> Result<Owner> {
        let index = usize::from(chunk.u16()?);
        let Some(layer) = self.layers.get(index) else {
            return Err(chunk.damaged(format_args!("a cel is on layer {index}, which is missing")));
        };
        if !layer.visible {
            return Ok(Owner::Other);
        }
        let (x, y, opacity) = (chunk.i16()?, chunk.i16()?, chunk.u8()?);
        let (kind, z_index) = (chunk.u16()?, chunk.i16()?);
        chunk.take(5)?;
        let (content, user_data) = if kind == 1 {
            let source = usize::from(chunk.u16()?);
            let cel = self.frames.get(source).and_then(|frame| frame.cels.get(&index));
            let fault = format_args!("a cel links to frame {source}, which has none");
            let cel = cel.ok_or_else(|| chunk.damaged(fault))?;
            (cel.content, cel.user_data.clone())
        } else {
            let tileset = layer.tileset.and_then(|id| self.tilesets.get(&id));
            let content = Content::parse(chunk, kind, tileset)
                .map_err(|error| error.at(format_args!("layer {:?}", layer.name)))?;
            (content, Arc::default())
        };
        frame.cels.insert(index, Cel { x, y, opacity, z_index, content, user_data });
        Ok(Owner::Cel(index))
    }

    fn tags(&mut self, mut chunk: Cursor<'_>) -> Result<()> {
        let count = chunk.u16()?;
        chunk.take(8)?;
        for _ in 0..count {
            let (from, to) = (chunk.u16()?.into(), chunk.u16()?.into());
            let direction = match chunk.u8()? {
                1 => AnimationDirection::Reverse,
                2 => AnimationDirection::PingPong,
                3 => AnimationDirection::PingPongReverse,
                _ => AnimationDirection::Forward,
            };
            let repeat = chunk.u16()?.into();
            chunk.take(10)?;
            self.tags.push(Tag {
                name: chunk.string()?,
                from,
                to,
                direction,
                repeat,
                user_data: Arc::default(),
            });
        }
        Ok(())
    }
}

fn palette(mut chunk: Cursor<'_>, changes: &mut Vec<(u8, Color)>) -> Result<()> {
    let (_, first, last) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
    chunk.take(8)?;
    // A palette may be longer, but a pixel cannot name the rest.
    for entry in first..=last.min(255) {
        let (flags, [r, g, b, a]) = (chunk.u16()?, chunk.array()?);
        if flags & 1 != 0 {
            chunk.string()?;
        }
        changes.push((entry as u8, Color::new(r, g, b, a)));
    }
    Ok(())
}

fn old_palette(mut chunk: Cursor<'_>, max: u8, changes: &mut Vec<(u8, Color)>) -> Result<()> {
    let widen = |value: u8| if max == 63 { (value << 2) | ((value & 63) >> 4) } else { value };
    let mut entry = 0u8;
    for _ in 0..chunk.u16()? {
        entry = entry.wrapping_add(chunk.u8()?);
        // A count of 0 means 256.
        for _ in 0..=chunk.u8()?.wrapping_sub(1) {
            let [r, g, b] = chunk.array()?.map(widen);
            changes.push((entry, Color::new(r, g, b, 255)));
            entry = entry.wrapping_add(1);
        }
    }
    Ok(())
}

fn slice(mut chunk: Cursor<'_>) -> Result<SliceKeys> {
    let (count, flags, _) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
    let mut slice = SliceKeys { name: chunk.string()?, user_data: String::new(), keys: Vec::new() };
    for _ in 0..count {
        let (frame, bounds) = (chunk.u32()?, chunk.rect()?);
        let center = if flags & 1 != 0 { Some(chunk.rect()?) } else { None };
        let pivot = if flags & 2 != 0 { Some((chunk.i32()?, chunk.i32()?)) } else { None };
        slice.keys.push(Key {
            frame,
            bounds,
            center: center.filter(|center| !center.is_empty()),
            // Aseprite marks the keys that have no pivot with the lowest number.
            pivot: pivot.filter(|&(x, _)| x != i32::MIN).map(|(x, y)| vec2(x as f32, y as f32)),
        });
    }
    Ok(slice)
}
