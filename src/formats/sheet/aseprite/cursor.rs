//! Little-endian reading that cannot run past the end.

use crate::base::{Error, Rect, Result};

pub(super) struct Cursor<'a> {
    bytes: &'a [u8],
    /// Where `bytes` starts in the file.
    at: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, at: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    pub fn rest(&self) -> &'a [u8] {
        self.bytes
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        let Some((taken, rest)) = self.bytes.split_at_checked(count) else {
            return Err(Error::format(format!(
                "the file is cut short or damaged ({count} bytes are needed at byte {}, and {} \
                 are there): save it again from Aseprite",
                self.at,
                self.bytes.len()
            )));
        };
        (self.bytes, self.at) = (rest, self.at + count);
        Ok(taken)
    }

    /// A frame or a chunk, which starts with its own size.
    pub fn sized(&mut self) -> Result<Self> {
        let size = self.u32()? as usize;
        let at = self.at;
        Ok(Self { bytes: self.take(size.saturating_sub(4))?, at })
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let taken = self.take(N)?;
        Ok(std::array::from_fn(|index| taken[index]))
    }

    pub fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn i16(&mut self) -> Result<i16> {
        self.array().map(i16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn i32(&mut self) -> Result<i32> {
        self.array().map(i32::from_le_bytes)
    }

    pub fn rect(&mut self) -> Result<Rect> {
        Ok(Rect::new(self.i32()?, self.i32()?, self.i32()?, self.i32()?))
    }

    pub fn string(&mut self) -> Result<String> {
        let length = self.u16()?;
        Ok(String::from_utf8_lossy(self.take(length.into())?).into())
    }

    pub fn damaged(&self, fault: impl std::fmt::Display) -> Error {
        Error::format(format!(
            "the file is damaged before byte {} ({fault}): save it again from Aseprite",
            self.at
        ))
    }
}
