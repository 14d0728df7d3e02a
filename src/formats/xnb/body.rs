//! The values of an unpacked file, one after another.

use super::unpack::Header;
use super::{CURE, damaged};
use crate::base::{Error, Result};
use crate::formats::cursor::Cursor;

/// A model, which has the most, needs about twenty.
const MAX_READERS: usize = 4096;

pub(super) struct Body<'a> {
    pub header: Header,
    readers: Vec<&'a [u8]>,
    pub data: Cursor<'a>,
}

impl<'a> Body<'a> {
    /// Reads up to the file's object.
    pub fn new(header: Header, bytes: &'a [u8]) -> Result<Self> {
        let mut body = Self { header, readers: Vec::new(), data: Cursor::new(bytes, CURE) };
        let count = body.varint()?;
        if count > MAX_READERS {
            return Err(Error::too_large(format!(
                "the .xnb names {count} types, above the limit of {MAX_READERS}: build it again"
            )));
        }
        for _ in 0..count {
            let length = body.varint()?;
            let name = body.data.take(length)?;
            body.readers.push(name);
            let _version = body.data.i32()?;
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
        (0..self.data.u32()?).map(|_| item(self)).collect()
    }

    pub fn character(&mut self) -> Result<char> {
        let length = self.data.rest().first().map_or(1, |first| first.leading_ones().max(1));
        let text = str::from_utf8(self.data.take(length as usize)?).unwrap_or_default();
        text.chars().next().ok_or_else(|| damaged("a character is not UTF-8"))
    }

    fn varint(&mut self) -> Result<usize> {
        let mut number = 0u32;
        for shift in (0..32).step_by(7) {
            let byte = self.data.u8()?;
            number |= u32::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return Ok(number as usize);
            }
        }
        Err(damaged("a number has no end"))
    }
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
