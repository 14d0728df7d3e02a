//! Changes to a file that know no format.

use crate::cases::*;
use std::ops::Range;

/// The edges of integer types and of the crate's limits.
#[rustfmt::skip]
const INTEGERS: [u32; 24] = [
    0, 1, 2, 3, 4, 8, 16, 32, 64, 0x7F, 0x80, 0xFF, 0x100, 0x400, 0x1000, 0x2000, 0x4000, 0x4001,
    0x7FFF, 0x8000, 0xFFFF, 0x7FFF_FFFF, 0x8000_0000, 0xFFFF_FFFF,
];
const NUMBERS: &str = "0 1 -1 -0 2 3 90 270 .5 0.49 1e-40 255 256 16384 16385 32767 32768 -32769 \
    65535 65536 99999999 -99999999 100000000 2147483647 -2147483648 4294967295 4294967296 \
    18446744073709551616 1e38 1e999 NaN inf 0x7fffffff 1u 1f";
const WORDS: &str = "\" ' = : , ; \n \r \t \0 \\ / .. < > </ /> <a> <!-- --> <![CDATA[ <? &amp; &#0; \
    &a; { } [ ] ( ) /* */ // - ! * & . @ null true false é \u{feff} \u{2028} \u{85} 😀 \\ud800";
/// The most bytes that one change adds.
const MAX_GROWTH: usize = 60_000;

/// What is done, and where.
#[derive(Clone, Debug)]
pub struct Damage(Edit, Span);

#[derive(Clone, Debug)]
enum Edit {
    FlipBit(u8),
    Overwrite(Vec<u8>),
    Replace(&'static str),
    Insert(&'static str, usize),
    /// Many copies make deep nesting and long lists.
    Repeat(usize),
    ReplaceWith(Span),
    Truncate,
}

/// A stretch of a file of any length.
#[derive(Clone, Debug)]
struct Span(Index, Unit);

#[derive(Clone, Copy, Debug)]
enum Unit {
    Bytes(usize),
    /// One of the first 64, since headers say the most.
    HeaderByte,
    Number,
    Word,
    Item,
    Line,
}

impl Span {
    fn of(&self, bytes: &[u8]) -> Range<usize> {
        let from = self.0.index(bytes.len() + 1);
        let belongs: fn(&u8) -> bool = match self.1 {
            Unit::Bytes(count) => return from..bytes.len().min(from + count),
            Unit::HeaderByte => {
                return Span(self.0, Unit::Bytes(1)).of(&bytes[..bytes.len().min(64)]);
            }
            Unit::Number => u8::is_ascii_digit,
            Unit::Word => |byte| byte.is_ascii_alphanumeric() || *byte == b'_',
            Unit::Item => |byte| !b",;{}()<>\n".contains(byte),
            Unit::Line => |byte| *byte != b'\n',
        };
        let inside = from + bytes[from..].iter().position(belongs).unwrap_or(0);
        let before = bytes[..inside].iter().rev().take_while(|byte| belongs(byte)).count();
        let end = inside + bytes[inside..].iter().take_while(|byte| belongs(byte)).count();
        let separator = usize::from(matches!(self.1, Unit::Item | Unit::Line));
        inside - before..bytes.len().min(end + separator)
    }
}

impl Damage {
    pub fn apply(&self, bytes: &mut Vec<u8>) {
        let span = self.1.of(bytes);
        let rest = bytes[span.start..].iter_mut();
        let new = match &self.0 {
            Edit::FlipBit(bit) => return rest.take(1).for_each(|byte| *byte ^= 1 << bit),
            Edit::Overwrite(new) => return rest.zip(new).for_each(|(byte, new)| *byte = *new),
            Edit::Truncate => return bytes.truncate(span.start),
            Edit::Replace(text) => text.as_bytes().to_vec(),
            Edit::Insert(text, times) => {
                [text.repeat(*times).as_bytes(), &bytes[span.clone()]].concat()
            }
            Edit::Repeat(times) => {
                bytes[span.clone()].repeat((MAX_GROWTH / span.len().max(1)).min(*times))
            }
            Edit::ReplaceWith(other) => bytes[other.of(bytes)].to_vec(),
        };
        bytes.splice(span, new);
    }
}

fn span(units: &[Unit]) -> impl Strategy<Value = Span> + Clone + use<> {
    (any::<Index>(), pick(units)).prop_map(|(place, unit)| Span(place, unit))
}

fn rearrangement(units: &[Unit]) -> impl Strategy<Value = Damage> + use<> {
    let edit = prop_oneof![
        5 => Just(Edit::Replace("")),
        6 => pick(&[2, 2, 2, 2, 10, 300, 20_000]).prop_map(Edit::Repeat),
        8 => span(units).prop_map(Edit::ReplaceWith),
        1 => Just(Edit::Truncate),
    ];
    (edit, span(units)).prop_map(|(edit, span)| Damage(edit, span))
}

pub fn binary() -> impl Strategy<Value = Damage> {
    let integer = (pick(&INTEGERS), pick(&[1, 2, 2, 4]), any::<bool>());
    let edit = prop_oneof![
        1 => (0..8u8).prop_map(Edit::FlipBit),
        1 => several(any::<u8>(), 1).prop_map(Edit::Overwrite),
        2 => integer.prop_map(|(value, width, is_big_endian)| Edit::Overwrite(match is_big_endian {
            true => value.to_be_bytes()[4 - width..].to_vec(),
            false => value.to_le_bytes()[..width].to_vec(),
        })),
    ];
    let place = span(&[Unit::Bytes(1), Unit::Bytes(1), Unit::Bytes(1), Unit::HeaderByte]);
    prop_oneof![
        3 => (edit, place).prop_map(|(edit, span)| Damage(edit, span)),
        1 => rearrangement(&[1, 2, 4, 16, 64].map(Unit::Bytes)),
    ]
}

pub fn text() -> impl Strategy<Value = Damage> {
    let one_of = |list: &'static str| pick(&list.split(' ').collect::<Vec<_>>());
    let word = (one_of(WORDS), pick(&[1, 1, 1, 1, 1, 2, 30, 10_000]), span(&[Unit::Bytes(0)]));
    prop_oneof![
        6 => (one_of(NUMBERS), span(&[Unit::Number]))
            .prop_map(|(number, span)| Damage(Edit::Replace(number), span)),
        1 => word.prop_map(|(word, times, span)| Damage(Edit::Insert(word, times), span)),
        7 => rearrangement(&[Unit::Word, Unit::Item, Unit::Line]),
        2 => binary(),
    ]
}
