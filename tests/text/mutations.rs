//! Damaged font files load or fail with a message. None panics, and what loads can be drawn.

use crate::bmfont_files::{TEXT, binary, xml};
use crate::common::{Random, gpu};
use crate::picture::*;
use spritebatch::*;

/// Set `FONT_MUTATIONS` to multiply the rounds for a longer search.
fn rounds(quick: usize) -> usize {
    quick * std::env::var("FONT_MUTATIONS").map_or(1, |times| times.parse().unwrap())
}

/// Counts the fonts that load, and draws each.
fn survivors(fonts: impl Iterator<Item = Result<Font>>, text: &str) -> usize {
    let mut batch = SpriteBatch::new();
    let mut loaded = 0;
    for font in fonts {
        match font {
            Ok(font) => {
                let text = Text::new(text).wrap(60.0).align(Align::Center);
                assert!(font.measure(&text).is_finite());
                batch.begin(BatchOptions::new()).draw_text(&font, text, Vec2::ZERO);
                loaded += 1;
                if loaded % 16 == 0 {
                    flush([16, 16], &mut batch);
                }
            }
            Err(error) => assert!(error.to_string().contains(": "), "no cure in: {error}"),
        }
    }
    flush([16, 16], &mut batch);
    loaded
}

#[test]
fn damaged_descriptors() {
    const WORDS: [&[u8]; 12] = [
        b"-",
        b"65535",
        b"99999999999",
        b"nan",
        b"\"",
        b"=",
        b" ",
        b"\n",
        b"<",
        b"\xff\xff",
        b"\0",
        "é".as_bytes(),
    ];
    let (mut random, page) = (Random(1), coordinates(16, 8));
    for original in [TEXT.into(), xml().into_bytes(), binary()] {
        let mut mutate = |_| {
            let mut bytes: Vec<u8> = original.clone();
            for _ in 0..=random.below(3) {
                let at = random.below(bytes.len());
                let end = bytes.len().min(at + random.below(12));
                match random.below(4) {
                    0 => drop(bytes.splice(at..at, WORDS[random.below(WORDS.len())].to_vec())),
                    1 => drop(bytes.drain(at..end)),
                    _ => bytes[at] = random.below(256) as u8,
                }
            }
            bytes
        };
        let cut = (0..original.len()).step_by(3).map(|length| original[..length].to_vec());
        let fonts = (0..rounds(400)).map(&mut mutate).chain(cut).map(|bytes| {
            Font::from_bmfont(&gpu(), &BmFont::from_bytes(&bytes)?, |_| Ok(page.clone()))
        });
        let loaded = survivors(fonts, "AV A\té\nVA");
        assert!((rounds(20)..rounds(400)).contains(&loaded), "{loaded} loaded");
    }
}

#[cfg(feature = "ttf")]
#[test]
fn damaged_font_files() {
    use crate::ttf::{EMOJI, OTF, SANS, file};
    let mut random = Random(2);
    for (name, text, quick) in [(SANS, "fi é AV سلام", 40), (OTF, "fi é AV", 40), (EMOJI, "#😀", 6)]
    {
        let original = file(name);
        let number =
            |at: usize| u32::from_be_bytes(*original[at..].first_chunk().unwrap()) as usize;
        let mut mutate = |_| {
            let mut bytes = original.clone();
            for _ in 0..4 {
                // Damage counts for most in the directory, and near the start of a table.
                let record = 12 + 16 * random.below(original[5].into());
                let (start, length) = match random.below(8) {
                    0 => (record, 16),
                    _ => (number(record + 8), number(record + 12).min(32 << random.below(10))),
                };
                for _ in 0..=length / 64 {
                    bytes[start + random.below(length.max(1))] =
                        [0, 0x7f, 0xff, random.below(256) as u8][random.below(4)];
                }
            }
            bytes
        };
        let cut = [3, 11, 100, 5000, original.len() / 2].map(|length| original[..length].to_vec());
        assert!(cut.iter().all(|bytes| Font::from_ttf(&gpu(), bytes).is_err()));
        let fonts = (0..rounds(quick)).map(&mut mutate).map(|bytes| Font::from_ttf(&gpu(), &bytes));
        assert!(survivors(fonts, text) > 0);
    }
}
