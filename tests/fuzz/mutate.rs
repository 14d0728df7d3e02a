//! Changes to bytes and to text that know no format.

use std::ops::Range;
use support::Random;

/// The edges of integer types and of the crate's limits.
const INTEGERS: [u32; 24] = [
    0,
    1,
    2,
    3,
    4,
    8,
    16,
    32,
    64,
    0x7F,
    0x80,
    0xFF,
    0x100,
    0x400,
    0x1000,
    0x2000,
    0x4000,
    0x4001,
    0x7FFF,
    0x8000,
    0xFFFF,
    0x7FFF_FFFF,
    0x8000_0000,
    0xFFFF_FFFF,
];
const NUMBERS: &str = "0 1 -1 -0 2 3 90 270 .5 0.49 1e-40 255 256 16384 16385 32767 32768 -32769 \
    65535 65536 99999999 -99999999 100000000 2147483647 -2147483648 4294967295 4294967296 \
    18446744073709551616 1e38 1e999 NaN inf 0x7fffffff 1u 1f";
const WORDS: &str = "\" ' = : , ; \n \r \t \0 \\ / .. < > </ /> <a> <!-- --> <![CDATA[ <? &amp; &#0; \
    &a; { } [ ] ( ) /* */ // - ! * & . @ null true false é \u{feff} \u{2028} \u{85} 😀 \\ud800";
/// The most that one change adds.
const MAX_GROWTH: usize = 60_000;

/// A short stretch, which is empty only if the file is.
pub fn span(random: &mut Random, length: usize) -> Range<usize> {
    // Headers come first, and say the most.
    let reach = if random.below(4) == 0 { length.min(64) } else { length };
    let start = random.below(reach.max(1));
    let longest = random.pick(&[2, 4, 16, 64, 256]);
    start..length.min(start + 1 + random.below(longest))
}

/// Changes a byte or a number, and moves nothing.
pub fn in_place(random: &mut Random, bytes: &mut [u8]) {
    let at = span(random, bytes.len()).start;
    let rest = &mut bytes[at..];
    let Some(first) = rest.first_mut() else { return };
    match random.below(6) {
        0 => *first ^= 1 << random.below(8),
        1 => *first = random.below(256) as u8,
        2 => *first = first.wrapping_add(random.below(9) as u8).wrapping_sub(4),
        _ => {
            let width = random.pick(&[1, 2, 2, 4]).min(rest.len());
            let field = &mut rest[..width];
            field.copy_from_slice(&random.pick(&INTEGERS).to_le_bytes()[..width]);
            if random.below(2) == 0 {
                field.reverse();
            }
        }
    }
}

pub fn binary(random: &mut Random, bytes: &mut Vec<u8>, other: &[u8]) {
    match random.below(4) {
        0 => {
            let (here, there) = (span(random, bytes.len()), span(random, other.len()));
            rearrange(random, bytes, here, &other[there]);
        }
        _ => in_place(random, bytes),
    }
}

fn rearrange(random: &mut Random, bytes: &mut Vec<u8>, here: Range<usize>, foreign: &[u8]) {
    let start = here.start..here.start;
    let (place, new) = match random.below(24) {
        0 => (here.start..bytes.len(), Vec::new()),
        // Many copies make deep nesting and long lists.
        1 => {
            let times = random.pick(&[10, 40, 300, 20_000]).min(MAX_GROWTH / here.len().max(1));
            (start, bytes[here].repeat(times))
        }
        2..7 => (start, bytes[here].to_vec()),
        7..12 => (here, Vec::new()),
        12..18 => (start, foreign.to_vec()),
        _ => (here, foreign.to_vec()),
    };
    bytes.splice(place, new);
}

pub fn text(random: &mut Random, bytes: &mut Vec<u8>, other: &[u8]) {
    let is_word: fn(&u8) -> bool = |byte| byte.is_ascii_alphanumeric() || *byte == b'_';
    let one_of = |random: &mut Random, list: &'static str| {
        random.pick(&list.split(' ').collect::<Vec<_>>()).bytes()
    };
    match random.below(16) {
        0..5 => {
            let number = run(random, bytes, u8::is_ascii_digit);
            bytes.splice(number, one_of(random, NUMBERS));
        }
        5 => {
            let number = run(random, bytes, u8::is_ascii_digit);
            bytes.splice(number, random.below(12).to_string().bytes());
        }
        6 => {
            let at = span(random, bytes.len()).start;
            let times = random.pick(&[1, 1, 1, 1, 1, 2, 30, 10_000]);
            bytes.splice(at..at, one_of(random, WORDS).collect::<Vec<_>>().repeat(times));
        }
        7..14 => {
            let is_line: fn(&u8) -> bool = |byte| *byte != b'\n';
            let is_item: fn(&u8) -> bool = |byte| !b",;{}()<>\n".contains(byte);
            let (unit, end) =
                random.pick(&[(is_word, 0), (is_line, 1), (is_item, 0), (is_item, 1)]);
            let [here, there] = [bytes, other].map(|text| {
                let found = run(random, text, unit);
                found.start..text.len().min(found.end + end)
            });
            rearrange(random, bytes, here, &other[there]);
        }
        14 if random.below(8) == 0 && bytes.len() < MAX_GROWTH => {
            let text = String::from_utf8_lossy(bytes);
            *bytes = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        }
        _ => binary(random, bytes, other),
    }
}

/// A whole run of bytes that belong together.
fn run(random: &mut Random, bytes: &[u8], belongs: fn(&u8) -> bool) -> Range<usize> {
    let from = random.below(bytes.len().max(1));
    let inside = bytes[from..].iter().position(belongs).map_or(from, |offset| from + offset);
    let before = bytes[..inside].iter().rev().take_while(|byte| belongs(byte)).count();
    inside - before..inside + bytes[inside..].iter().take_while(|byte| belongs(byte)).count()
}
