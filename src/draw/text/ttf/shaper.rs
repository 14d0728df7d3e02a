//! From characters to glyph ids in lines, with cosmic-text.

use super::file::{FontFile, damaged};
use crate::base::{Color, Result};
use crate::draw::text::{TAB_SPACES, Text};
use cosmic_text::fontdb::{Database, FaceInfo, ID, Language, Source};
use cosmic_text::{Align, Attrs, AttrsList, Family, FontSystem, Hinting, LayoutGlyph, LayoutLine};
use cosmic_text::{ShapeLine, Shaping, Weight, Wrap};
use unicode_linebreak::{BreakClass, break_property};

/// Shaping is quadratic in a word's length, so a longer one is given a place to break.
const MAX_WORD: usize = 256;

pub(super) struct Shaper {
    system: FontSystem,
    /// Of the files, in their order.
    ids: Vec<ID>,
}

/// A shaped paragraph. Its glyphs' `start`s are not offsets into the original text.
pub(super) struct Paragraph {
    pub(super) lines: Vec<LayoutLine>,
    pub(super) right_to_left: bool,
    colors: Vec<(usize, Color)>,
}

impl Paragraph {
    pub(super) fn color_at(&self, start: usize) -> Color {
        let started = self.colors.partition_point(|&(from, _)| from <= start);
        self.colors[..started].last().map_or(Color::WHITE, |&(_, color)| color)
    }
}

impl Shaper {
    pub(super) fn new(files: &[FontFile]) -> Result<Self> {
        let mut database = Database::new();
        // Described alike and named by number, the faces are tried in the caller's order on every
        // platform, and never slanted or passed over for their weight.
        let describe = |(number, file): (usize, &FontFile)| FaceInfo {
            id: ID::dummy(),
            source: Source::Binary(file.bytes.clone()),
            index: file.index,
            families: vec![(number.to_string(), Language::English_UnitedStates)],
            post_script_name: number.to_string(),
            style: Default::default(),
            weight: Weight::NORMAL,
            stretch: Default::default(),
            monospaced: false,
        };
        let faces = files.iter().enumerate().map(describe);
        let ids: Vec<_> = faces.map(|face| database.push_face_info(face)).collect();
        let mut system = FontSystem::new_with_locale_and_db("en-US".into(), database);
        if ids.iter().any(|&id| system.get_font(id, Weight::NORMAL).is_none()) {
            return Err(damaged("its tables cannot be read"));
        }
        let mut shaper = Self { system, ids };
        // Damage that would lose every line is better found now, while it can be an error.
        shaper.shape(files, &Text::default(), (0, "Waffle, 10 AV"), 16.0);
        Ok(shaper)
    }

    /// Which of the files a shaped glyph is from.
    pub(super) fn file_of(&self, id: ID) -> usize {
        self.ids.iter().position(|&known| known == id).unwrap_or(0)
    }

    /// Shapes the paragraph that is at `offset` in `text`.
    pub(super) fn shape(
        &mut self,
        files: &[FontFile],
        text: &Text<'_>,
        (offset, paragraph): (usize, &str),
        size: f32,
    ) -> Paragraph {
        let mut clean = String::with_capacity(paragraph.len());
        let mut attributes = AttrsList::new(&Attrs::new().family(Family::Name("0")));
        let (mut colors, mut color, mut word) = (Vec::new(), Color::WHITE, 0);
        for (at, character) in paragraph.char_indices().filter(|&(_, character)| character != '\r')
        {
            word = match break_property(character.into()) {
                BreakClass::Space | BreakClass::Ideographic => 0,
                _ => word + 1,
            };
            if word > MAX_WORD {
                clean.push('\u{200b}');
                word = 0;
            }
            let start = clean.len();
            clean.push(match character {
                '\t' => character,
                // cosmic-text panics on a line with a paragraph separator in it.
                '\u{85}' | '\u{2028}' | '\u{2029}' => ' ',
                _ if character.is_control() => '\u{fffd}',
                _ => character,
            });
            if text.color_at(offset + at) != color {
                color = text.color_at(offset + at);
                colors.push((start, color));
            }
            // Text fonts have black and white emoji of their own, which would be found first.
            if is_emoji(character, &paragraph[at + character.len_utf8()..])
                && let Some(number) =
                    files.iter().position(|file| file.has_color && file.has_glyph(character))
            {
                let family = number.to_string();
                attributes
                    .add_span(start..clean.len(), &Attrs::new().family(Family::Name(&family)));
            }
        }
        let line =
            ShapeLine::new(&mut self.system, &clean, &attributes, Shaping::Advanced, TAB_SPACES);
        // Widths are summed in another order when wrapping, and a measured width must still fit.
        let width = text.wrap.map(|width| width * (1.0 + 1e-5));
        let wrap = if width.is_some() { Wrap::WordOrGlyph } else { Wrap::None };
        let mut lines = line.layout(size, width, wrap, Some(Align::Left), None, Hinting::Disabled);
        // Spaces that fit before a break are kept, and would push an aligned line off its mark.
        let is_space = |glyph: &mut LayoutGlyph| {
            matches!(clean.get(glyph.start..glyph.end), Some(" " | "\t" | "\u{3000}"))
        };
        for line in lines.iter_mut().rev().skip(1) {
            while let Some(space) = line.glyphs.pop_if(is_space) {
                line.w -= space.w;
            }
        }
        Paragraph { lines, right_to_left: line.rtl, colors }
    }
}

/// Whether Unicode shows the character as a colour emoji, given what follows it.
fn is_emoji(character: char, rest: &str) -> bool {
    let by_default = matches!(u32::from(character),
        0x231A..=0x231B | 0x23E9..=0x23EC | 0x23F0 | 0x23F3 | 0x25FD..=0x25FE | 0x2614..=0x2615
        | 0x2648..=0x2653 | 0x267F | 0x2693 | 0x26A1 | 0x26AA..=0x26AB | 0x26BD..=0x26BE
        | 0x26C4..=0x26C5 | 0x26CE | 0x26D4 | 0x26EA | 0x26F2..=0x26F3 | 0x26F5 | 0x26FA | 0x26FD
        | 0x2705 | 0x270A..=0x270B | 0x2728 | 0x274C | 0x274E | 0x2753..=0x2755 | 0x2757
        | 0x2795..=0x2797 | 0x27B0 | 0x27BF | 0x2B1B..=0x2B1C | 0x2B50 | 0x2B55
        | 0x1F000..=0x1FAFF);
    match rest.chars().next() {
        Some('\u{fe0e}') => false,
        Some('\u{fe0f}' | '\u{1f3fb}'..='\u{1f3ff}') => true,
        _ => by_default,
    }
}
