//! Whether what a game gives for an effect's uniforms is what the effect declares.

use super::Declaration;
use crate::base::{Error, ErrorKind, Result};

pub(super) struct Uniforms {
    pub(super) declaration: Declaration,
    /// Where the last member ends.
    pub(super) end: usize,
    /// With the padding that WGSL adds after that.
    pub(super) size: usize,
    /// The members' offsets, in words, for errors.
    pub(super) layout: String,
    pub(super) has_floats: bool,
    pub(super) has_integers: bool,
}

/// What can be told of a Rust type, besides its bytes.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct RustType {
    name: &'static str,
    alignment: usize,
}

impl RustType {
    pub(crate) fn of<T>(_: &T) -> Self {
        Self { name: std::any::type_name::<T>(), alignment: align_of::<T>() }
    }
}

impl Uniforms {
    pub(super) fn check(&self, bytes: usize, given: RustType) -> Result<()> {
        let Self { declaration: Declaration { name, place }, end, size, layout, .. } = self;
        // A bare `0.5` is an f64 in Rust and a bare `1` an i32, and either would read as about 0.
        let is_misread = match given.name.trim_start_matches('[').split(';').next() {
            Some("f64" | "i64" | "u64" | "isize" | "usize") => true,
            Some("i32" | "u32") => !self.has_integers,
            Some("f32") => !self.has_floats,
            // A struct of such numbers shows only in its alignment, and in being too long.
            _ => given.alignment == 8 && bytes > *size,
        };
        let message = if is_misread {
            let number = if self.has_floats { "0.5f32" } else { "1u32" };
            format!(
                "the uniforms `{name}` cannot be read from `{}`: pass numbers of the declared \
                 types, as in `{number}`",
                given.name
            )
        } else if !(*end..=size.next_multiple_of(16)).contains(&bytes) {
            format!(
                "the uniforms `{name}` take {end} bytes, but {bytes} were given: pass a \
                 #[repr(C)] struct with {layout}"
            )
        } else {
            return Ok(());
        };
        Err(Error::new(ErrorKind::Shader, message).at(place))
    }
}
