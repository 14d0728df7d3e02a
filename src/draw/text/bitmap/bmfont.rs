//! From a BMFont descriptor and its pages to a font.

use super::layout::Pen;
use super::{BitmapFace, Cell, Page};
use crate::base::{Error, Image, Result};
use crate::draw::Font;
use crate::formats::bmfont::{BmGlyph, Field, REPLACEMENT_ID, describe};
use crate::formats::{BmFont, MAX_HELD_PIXELS};
use crate::gpu::Gpu;
use crate::quad::DistanceField;
use std::collections::BTreeMap;

/// How far a glyph may overhang its page. Some exporters let a glyph's padding do so.
const OVERHANG: i32 = 2;

impl Font {
    /// A font from a BMFont descriptor. `page` is asked for the picture of each page that has
    /// glyphs, by the name in the descriptor. [`Assets::font`](crate::Assets::font) does all this
    /// for a file.
    ///
    /// A grey page with no alpha is used as coverage, and packed channels are taken apart. A
    /// distance field is drawn sharp at any scale.
    ///
    /// # Errors
    /// If `page` fails, a glyph is outside its page, a page is too large for the device, or the
    /// font is past a limit.
    pub fn from_bmfont(
        gpu: &Gpu,
        descriptor: &BmFont,
        mut page: impl FnMut(&str) -> Result<Image>,
    ) -> Result<Self> {
        let mut face = BitmapFace::blank(descriptor);
        let mut by_page: BTreeMap<u32, BTreeMap<Option<usize>, Vec<_>>> = BTreeMap::new();
        for (&id, glyph) in descriptor.glyphs.iter().filter(|(_, glyph)| !glyph.source.is_empty()) {
            let layer = descriptor.channels.layer(glyph.channel);
            by_page.entry(glyph.page).or_default().entry(layer).or_default().push((id, glyph));
        }
        let (mut replacement, mut texels) = (None, 0);
        let mut field = descriptor.field;
        for (id, layers) in by_page {
            let name = &descriptor.pages[&id];
            let image = page(name)?;
            texels += (image.pixels().len() * layers.len()) as u64;
            if texels > MAX_HELD_PIXELS {
                return Err(Error::too_large(format!(
                    "with {name} the pages pass the limit of {MAX_HELD_PIXELS} pixels: export fewer characters"
                )));
            }
            if descriptor.may_be_field && face.pages.is_empty() {
                field = field.or_else(|| Field::in_page(&image));
            }
            for (layer, glyphs) in layers {
                for (id, glyph) in glyphs {
                    let cell = cell(id, glyph, face.pages.len(), &image).map_err(|e| e.at(name))?;
                    match char::from_u32(id) {
                        Some(character) => face.insert(character, cell),
                        None if id == REPLACEMENT_ID => replacement = Some(cell),
                        None => {}
                    }
                }
                let made = match field {
                    Some(field) => {
                        let read =
                            DistanceField { grow: field.middle, ..DistanceField::new(field.range) };
                        Page::of_field(gpu, &field.unpack(&image, layer), read)
                    }
                    None => Page::new(gpu, &descriptor.channels.unpack(&image, layer)),
                };
                face.pages.push(made.map_err(|error| error.at(name))?);
            }
        }
        face.set_replacement(gpu, replacement)?;
        Self::of_bitmap(face)
    }
}

impl BmFont {
    /// How far the text moves the pen: the sum of its glyphs' advances and of the kerning between
    /// them. On one line it is the width that [`Font::measure`] gives.
    pub fn advance(&self, text: &str) -> f32 {
        let face = BitmapFace::blank(self);
        text.split('\n').map(|line| face.width(Pen::default(), line)).sum()
    }
}

impl BitmapFace {
    /// The descriptor's metrics with no pictures, which is enough to measure.
    fn blank(descriptor: &BmFont) -> Self {
        let mut face = Self::new(Vec::new(), descriptor.line_height);
        for (&id, glyph) in &descriptor.glyphs {
            if let Some(character) = char::from_u32(id) {
                face.insert(character, Cell { advance: glyph.advance, ..Cell::default() });
            }
        }
        let pairs = descriptor.kerning.iter().filter_map(|(&(first, second), &amount)| {
            Some(((char::from_u32(first)?, char::from_u32(second)?), amount))
        });
        face.kerning = pairs.collect();
        face.glyph_count = descriptor.glyph_count();
        face.baseline = descriptor.base;
        if descriptor.size >= Font::MIN_SIZE {
            face.size = descriptor.size;
        }
        let stand_ins = [REPLACEMENT_ID, 0xFFFD, '?'.into()].map(|id| descriptor.glyphs.get(&id));
        let stand_in = stand_ins.into_iter().flatten().find(|glyph| !glyph.source.is_empty());
        face.replacement.advance =
            stand_in.map_or(face.hollow_box().advance, |glyph| glyph.advance);
        face
    }
}

fn cell(id: u32, glyph: &BmGlyph, page: usize, image: &Image) -> Result<Cell> {
    if !image.rect().inflate(OVERHANG, OVERHANG).contains_rect(glyph.source) {
        return Err(Error::format(format!(
            "{} is {}, outside this {}x{} page: the descriptor and the picture must come from one export",
            describe(id),
            glyph.source,
            image.width(),
            image.height()
        )));
    }
    let source = glyph.source.intersection(image.rect()).unwrap_or_default();
    let offset = glyph.offset + source.position() - glyph.source.position();
    Ok(Cell {
        page,
        source,
        offset,
        size: source.size(),
        advance: glyph.advance,
        ..Cell::default()
    })
}
