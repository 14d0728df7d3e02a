//! The values of an unpacked file, one after another.

use super::damaged;
use super::unpack::Header;
use crate::base::{Error, Rect, Result};

/// A model, which has the most, needs about twenty.
const MAX_READERS: usize = 4096;

pub(super) struct Body<'a> {
    pub header: Header,
    readers: Vec<&'a [u8]>,
    rest: &'a [u8],
}

impl<'a> Body<'a> {
    /// Reads up to the file's object.
    pub fn new(header: Header, bytes: &'a [u8]) -> Result<Self> {
        let mut body = Self { header, readers: Vec::new(), rest: bytes };
        let count = body.varint()?;
        if count > MAX_READERS {
            return Err(Error::too_large(format!(
                "the .xnb names {count} types, above the limit of {MAX_READERS}: build it again"
            )));
        }
        for _ in 0..count {
            let length = body.varint()?;
            let name = body.bytes(length)?;
            body.readers.push(name);
            let _version = body.int()?;
        }
        let _shared_resources = body.varint()?;
        Ok(body)
    }

    /// The type of the object that starts here.
    pub fn next_type(&mut self) -> Result<String> {
        let number = self.varint()?;
        let Some(index) = number.checked_sub(1) else { return Ok("null".into()) };
        let reader = self.readers.get(index).ok_or_else(|| {
            damaged(format_args!("an object has type {number} of {}", self.readers.len()))
        })?;
        Ok(type_read_by(&String::from_utf8_lossy(reader)))
    }

    pub fn list<T>(&mut self, item: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let found = self.next_type()?;
        if !found.starts_with("List") {
            return Err(damaged(format_args!("it has {found} in place of a list")));
        }
        (0..self.count()?).map(|_| item(self)).collect()
    }

    pub fn bytes(&mut self, length: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..length).ok_or_else(ends_early)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (first, rest) = self.rest.split_first_chunk().ok_or_else(ends_early)?;
        self.rest = rest;
        Ok(*first)
    }

    pub fn byte(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn int(&mut self) -> Result<i32> {
        self.array().map(i32::from_le_bytes)
    }

    pub fn count(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn float(&mut self) -> Result<f32> {
        self.array().map(f32::from_le_bytes)
    }

    pub fn rect(&mut self) -> Result<Rect> {
        Ok(Rect::new(self.int()?, self.int()?, self.int()?, self.int()?))
    }

    pub fn character(&mut self) -> Result<char> {
        let length = self.rest.first().map_or(1, |first| first.leading_ones().max(1));
        let text = str::from_utf8(self.bytes(length as usize)?).unwrap_or_default();
        text.chars().next().ok_or_else(|| damaged("a character is not UTF-8"))
    }

    fn varint(&mut self) -> Result<usize> {
        let mut number = 0u32;
        for shift in (0..32).step_by(7) {
            let byte = self.byte()?;
            number |= u32::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return Ok(number as usize);
            }
        }
        Err(damaged("a number has no end"))
    }
}

fn ends_early() -> Error {
    damaged("its data ends early")
}

/// The type's name as a C# programmer knows it, from its reader's.
fn type_read_by(reader: &str) -> String {
    let class = |name: &str| -> String {
        let name = name.split([',', '`', ']']).next().unwrap_or_default().trim();
        name.chars().take(200).filter(|character| !character.is_control()).collect()
    };
    let full = class(reader);
    // A game's own reader keeps its namespace, so that it is not taken for XNA's.
    let name = full.strip_prefix("Microsoft.Xna.Framework.Content.").unwrap_or(&full);
    let name = name.strip_suffix("Reader").unwrap_or(name);
    match reader.split_once('[').map(|(_, inner)| class(inner.trim_start_matches('['))) {
        Some(inner) if matches!(name, "Reflective" | "Enum") => inner,
        Some(inner) => format!("{name} of {inner}"),
        None => name.into(),
    }
}
