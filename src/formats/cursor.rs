//! Little-endian reading that cannot run past the end.

#![cfg_attr(not(all(feature = "aseprite", feature = "xnb")), allow(dead_code))]

use crate::base::{Error, Rect, Result};

pub(super) struct Cursor<'a> {
    bytes: &'a [u8],
    /// Where `bytes` starts in the file.
    at: usize,
    /// What an error tells the user to do.
    cure: &'static str,
}

impl<'a> Cursor<'a> {
    pub fn new(bytes: &'a [u8], cure: &'static str) -> Self {
        Self { bytes, at: 0, cure }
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
                 are there): {}",
                self.at,
                self.bytes.len(),
                self.cure
            )));
        };
        (self.bytes, self.at) = (rest, self.at + count);
        Ok(taken)
    }

    /// A frame or a chunk, which starts with its own size.
    pub fn sized(&mut self) -> Result<Self> {
        let size = self.u32()? as usize;
        let at = self.at;
        Ok(Self { bytes: self.take(size.saturating_sub(4))?, at, cure: self.cure })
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

    pub fn f32(&mut self) -> Result<f32> {
        self.array().map(f32::from_le_bytes)
    }

    pub fn rect(&mut self) -> Result<Rect> {
        Ok(Rect::new(self.i32()?, self.i32()?, self.i32()?, self.i32()?))
    }

    /// One that starts with its length in 16 bits.
    pub fn string(&mut self) -> Result<String> {
        let length = self.u16()?;
        Ok(String::from_utf8_lossy(self.take(length.into())?).into())
    }

    pub fn damaged(&self, fault: impl std::fmt::Display) -> Error {
        Error::format(format!(
            "the file is damaged before byte {} ({fault}): {}",
            self.at, self.cure
        ))
    }
}
