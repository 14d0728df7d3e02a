//! TrueType and OpenType files, which are lists of tables.

use super::damage::Damage;
use crate::cases::Index;
use support::files::fonts::{BOLD, EMOJI, OTF, SANS, file};

type Tables = Vec<([u8; 4], Vec<u8>)>;

/// Enough of a table of glyphs for the first hundred or two.
const GLYPH_BYTES: usize = 30_000;

fn tables(font: &[u8]) -> Tables {
    let count = font.get(5).map_or(0, |&count| count.into());
    let records = font.get(12..).unwrap_or_default().as_chunks::<16>().0.iter().take(count);
    let table = |record: &[u8; 16]| {
        let &[tag, _, start, length] = record.as_chunks().0 else { return None };
        let [start, length] = [start, length].map(|number| u32::from_be_bytes(number) as usize);
        Some((tag, font.get(start..)?.get(..length)?.to_vec()))
    };
    records.filter_map(table).collect()
}

fn join(mut tables: Tables) -> Vec<u8> {
    tables.sort_by_key(|(tag, _)| *tag);
    let is_cff = tables.iter().any(|(tag, _)| tag == b"CFF ");
    let mut font = Vec::from(if is_cff { b"OTTO" } else { b"\0\x01\0\0" });
    font.extend([0, tables.len() as u8, 0, 0, 0, 0, 0, 0]);
    let mut start = font.len() + 16 * tables.len();
    for (tag, table) in &tables {
        font.extend(tag);
        font.extend([0, start as u32, table.len() as u32].map(u32::to_be_bytes).as_flattened());
        start += table.len();
    }
    tables.iter().for_each(|(_, table)| font.extend_from_slice(table));
    font
}

/// Without most of its glyphs, a font is quick to copy, and damage falls on those that are drawn.
fn shrunk(font: &[u8]) -> Tables {
    let mut tables = tables(font);
    tables.retain(|(tag, _)| ![b"post", b"name", b"MATH", b"FFTM", b"DSIG"].contains(&tag));
    for (_, table) in tables.iter_mut().filter(|(tag, _)| [b"glyf", b"CBDT"].contains(&tag)) {
        table.truncate(GLYPH_BYTES);
    }
    tables
}

pub fn truetype_seeds() -> Vec<Vec<u8>> {
    // Debian's fonts have no layered colours, so glyph 36, the A, is given two layers.
    let words = |words: &[u16]| words.iter().flat_map(|word| word.to_be_bytes()).collect();
    let mut layered = shrunk(&file(BOLD));
    layered.push((*b"COLR", words(&[0, 1, 0, 14, 0, 20, 2, 36, 0, 2, 37, 0, 38, 0xFFFF])));
    layered.push((*b"CPAL", words(&[0, 1, 1, 1, 0, 14, 0, 0x00FF, 0x80FF])));
    let own = [shrunk(&file(SANS)), layered, shrunk(&file(EMOJI))];
    own.map(join).into()
}

pub fn opentype_seeds() -> Vec<Vec<u8>> {
    vec![join(shrunk(&file(OTF)))]
}

pub fn in_a_table(font: &mut Vec<u8>, damage: &Damage, which: Index) {
    let mut tables = tables(font);
    damage.apply(&mut which.get_mut(&mut tables).1);
    *font = join(tables);
}
