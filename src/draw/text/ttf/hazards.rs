//! Damage that would make the font libraries panic or take minutes, found before they meet it.

use super::file::damaged;
use crate::base::Result;
use cosmic_text::skrifa::raw::tables::cmap::CmapSubtable;
use cosmic_text::skrifa::raw::{FontData, TableProvider};
use cosmic_text::skrifa::{FontRef, Tag};

const MAX_CHARACTER_MAPS: usize = 64;
/// The glyphs and ligatures that the shaper indexes. Its tables share their parts, so a few
/// kilobytes can list billions.
const MAX_SHAPING_ENTRIES: usize = 10_000_000;
/// Indexing a subtable takes as long as this many entries.
const SUBTABLE_COST: usize = 50;
// Kinds of lookup.
const GSUB_LIGATURES: usize = 4;
const GSUB_CONTEXT: usize = 5;
const GPOS_CONTEXT: usize = 7;

pub(super) fn check(font: &FontRef<'_>) -> Result<()> {
    check_ranges(font)?;
    for (tag, context) in [(b"GSUB", GSUB_CONTEXT), (b"GPOS", GPOS_CONTEXT)] {
        let (tag, mut left) = (Tag::new(tag), MAX_SHAPING_ENTRIES);
        if let Some(data) = font.table_data(tag) {
            Lookups { data, context }.spend(&mut left).ok_or_else(|| {
                damaged(format_args!("its `{tag}` table has over {MAX_SHAPING_ENTRIES} entries"))
            })?;
        }
    }
    Ok(())
}

/// Refuses numbers that the shaper and the rasteriser would panic at.
fn check_ranges(font: &FontRef<'_>) -> Result<()> {
    let descenders = [
        font.hhea().map(|table| table.descender().to_i16()),
        font.vhea().map(|table| table.descender().to_i16()),
        font.os2().map(|table| table.s_typo_descender()),
    ];
    if descenders.into_iter().flatten().any(|units| units == i16::MIN) {
        return Err(damaged("its descender is -32768"));
    }
    let cmap = font.cmap().map_err(damaged)?;
    // A font has a handful. Many could all name one large table, and take long to check.
    let records = cmap.encoding_records();
    if records.len() > MAX_CHARACTER_MAPS {
        return Err(damaged(format_args!("it has {} character maps", records.len())));
    }
    for record in records {
        let highest = match record.subtable(cmap.offset_data()) {
            Ok(CmapSubtable::Format12(map)) => (map.groups().iter())
                .map(|group| {
                    let more = group.end_char_code().saturating_sub(group.start_char_code());
                    group.start_glyph_id().saturating_add(more)
                })
                .max(),
            Ok(CmapSubtable::Format13(map)) => {
                map.groups().iter().map(|group| group.glyph_id()).max()
            }
            _ => None,
        };
        if let Some(glyph @ 0x1_0000..) = highest {
            return Err(damaged(format_args!("a character is mapped to glyph {glyph}")));
        }
    }
    Ok(())
}

/// A substitution or positioning table. Whatever lies past its end reads as 0.
struct Lookups<'a> {
    data: FontData<'a>,
    /// The kind of a contextual lookup. The chained kind and the extension follow it.
    context: usize,
}

impl Lookups<'_> {
    /// Takes the cost of each entry from `left`. It is `None` if that runs out.
    fn spend(&self, left: &mut usize) -> Option<()> {
        let list = self.word(8);
        for lookup in self.children(list, list).filter(|_| list > 0) {
            for mut subtable in self.children(lookup, lookup + 4) {
                let mut kind = self.word(lookup);
                if kind == self.context + 2 {
                    let offset = self.data.read_at::<u32>(subtable + 4).unwrap_or(0);
                    kind = self.word(subtable + 2);
                    subtable = subtable.saturating_add(offset as usize).min(self.data.len());
                }
                let coverage_at = match (kind.wrapping_sub(self.context), self.word(subtable)) {
                    (0, 3) => subtable + 6,
                    (1, 3) => subtable + 6 + 2 * self.word(subtable + 2),
                    _ => subtable + 2,
                };
                let covered = self.word(subtable + self.word(coverage_at) + 2);
                *left = left.checked_sub(SUBTABLE_COST + covered)?;
                if (kind, self.context) == (GSUB_LIGATURES, GSUB_CONTEXT) {
                    for set in self.children(subtable, subtable + 4) {
                        *left = left.checked_sub(1 + self.word(set))?;
                    }
                }
            }
        }
        Some(())
    }

    /// The places that a count at `at`, and the offsets from `base` after it, stand for.
    fn children(&self, base: usize, at: usize) -> impl Iterator<Item = usize> {
        (1..=self.word(at)).map(move |index| base + self.word(at + 2 * index))
    }

    fn word(&self, at: usize) -> usize {
        self.data.read_at::<u16>(at).map_or(0, usize::from)
    }
}
