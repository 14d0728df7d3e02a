//! From the characters of a word to glyph ids, with cosmic-text.

use super::file::{FontFile, damaged};
use crate::base::Result;
use cosmic_text::fontdb::{Database, FaceInfo, ID, Language, Source};
use cosmic_text::{Attrs, AttrsList, Family, FeatureTag, FontFeatures, FontSystem};
use cosmic_text::{ShapeGlyph, ShapeWord, Shaping, Weight};
use unicode_bidi::Level;
use unicode_normalization::char::decompose_canonical;

pub(super) struct Shaper {
    system: FontSystem,
    files: Vec<FontFile>,
    /// Of the files, in their order.
    ids: Vec<ID>,
    pub(super) weight: u16,
}

/// Whether a font may draw several letters as one.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ligatures {
    On,
    Off,
}

impl Shaper {
    pub(super) fn new(files: &[FontFile], weight: u16) -> Result<Self> {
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
            weight: Weight(weight),
            stretch: Default::default(),
            monospaced: false,
        };
        let faces = files.iter().enumerate().map(describe);
        let ids: Vec<_> = faces.map(|face| database.push_face_info(face)).collect();
        let mut system = FontSystem::new_with_locale_and_db("en-US".into(), database);
        if ids.iter().any(|&id| system.get_font(id, Weight(weight)).is_none()) {
            return Err(damaged("its tables cannot be read"));
        }
        let mut shaper = Self { system, files: files.to_vec(), ids, weight };
        // Damage that would lose every line is better found now, while it can be an error.
        shaper.shape("Waffle, 10 AV", Level::ltr(), Ligatures::On);
        Ok(shaper)
    }

    /// Which of the files a shaped glyph is from.
    pub(super) fn file_of(&self, id: ID) -> usize {
        self.ids.iter().position(|&known| known == id).unwrap_or(0)
    }

    /// The word's glyphs, in reading order and in ems. The time is quadratic in its length.
    pub(super) fn shape(
        &mut self,
        word: &str,
        level: Level,
        ligatures: Ligatures,
    ) -> Vec<ShapeGlyph> {
        let mut features = FontFeatures::new();
        if ligatures == Ligatures::Off {
            for tag in [b"liga", b"clig", b"rlig", b"calt"] {
                features.disable(FeatureTag::new(tag));
            }
        }
        let family = self.first_file_for(word).to_string();
        let weighted = || Attrs::new().weight(Weight(self.weight));
        let plain = weighted().family(Family::Name(&family)).font_features(features);
        let mut attributes = AttrsList::new(&plain);
        for (at, character) in word.char_indices() {
            let end = at + character.len_utf8();
            // Text fonts have black and white emoji of their own, which would be found first.
            if is_emoji(character, &word[end..])
                && let Some(number) =
                    self.files.iter().position(|file| file.has_color && file.has_glyph(character))
            {
                attributes.add_span(at..end, &weighted().family(Family::Name(&number.to_string())));
            }
        }
        let (system, whole) = (&mut self.system, 0..word.len());
        let ShapeWord { mut glyphs, .. } =
            ShapeWord::new(system, word, &attributes, whole, level, false, Shaping::Advanced);
        // Each font's run of a word is in order from left to right.
        if level.is_rtl() {
            glyphs.reverse();
        }
        glyphs.sort_by_key(|glyph| glyph.start);
        glyphs
    }

    /// The first file that has any of the word. cosmic-text would shape it with each one before that,
    /// and is very slow once it has more than six in use.
    fn first_file_for(&self, word: &str) -> usize {
        let has_some = |file: &FontFile| {
            word.chars().any(|character| {
                let mut has_parts = true;
                decompose_canonical(character, |part| has_parts &= file.has_glyph(part));
                has_parts || file.has_glyph(character)
            })
        };
        if self.files.len() == 1 { 0 } else { self.files.iter().position(has_some).unwrap_or(0) }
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
