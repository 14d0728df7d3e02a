//! Colours.

mod named;

use crate::base::{Error, Result};
use std::ops::{Mul, MulAssign};

/// A colour in gamma space with premultiplied alpha, as in XNA.
///
/// ```
/// # use spritebatch::Color;
/// let ghost = Color::WHITE * 0.5;
/// assert_eq!(ghost, Color::new(127, 127, 127, 127));
/// assert_eq!(Color::from_hex("#6495ed")?, Color::CORNFLOWER_BLUE);
/// # Ok::<(), spritebatch::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Alpha: 0 is clear and 255 is opaque.
    pub a: u8,
}

impl Color {
    /// The four channels as given. A colour channel above alpha adds light, so it glows.
    #[inline]
    pub const fn new(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour.
    #[inline]
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::new(r, g, b, 255)
    }

    /// A colour as a paint program shows it, with straight alpha: XNA's `FromNonPremultiplied`.
    #[inline]
    pub const fn from_straight(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self::new(times(r, a), times(g, a), times(b, a), a)
    }

    /// The four channels as given, each from 0 to 1. Values outside are clamped, and NaN is 0.
    #[inline]
    pub fn from_f32(r: f32, g: f32, b: f32, a: f32) -> Self {
        [r, g, b, a].map(|channel| (channel * 255.0 + 0.5) as u8).into()
    }

    /// Reads `RGB`, `RGBA`, `RRGGBB` or `RRGGBBAA`, with or without a `#`. As in CSS, the alpha
    /// is straight.
    ///
    /// # Errors
    /// If the text is anything else.
    pub fn from_hex(text: &str) -> Result<Self> {
        let digits = text.trim();
        let digits = digits.strip_prefix('#').unwrap_or(digits).as_bytes();
        let bad = || {
            Error::invalid(format!("{text:?} is not a colour: write \"#RRGGBB\" or \"#RRGGBBAA\""))
        };
        let width = match digits.len() {
            3 | 4 => 1,
            6 | 8 => 2,
            _ => return Err(bad()),
        };
        let value = |digit: u8| char::from(digit).to_digit(16).ok_or_else(bad);
        let mut channels = [255; 4];
        for (channel, digits) in channels.iter_mut().zip(digits.chunks(width)) {
            *channel = (value(digits[0])? * 16 + value(digits[width - 1])?) as u8;
        }
        let [r, g, b, a] = channels;
        Ok(Self::from_straight(r, g, b, a))
    }

    /// The colour `amount` of the way to `other`. The amount is clamped to 0..=1, and NaN is 0.
    #[must_use]
    #[inline]
    pub fn lerp(self, other: Self, amount: f32) -> Self {
        let amount = if amount > 0.0 { amount.min(1.0) } else { 0.0 };
        self.zip(other, |from, to| {
            (f32::from(from) + (f32::from(to) - f32::from(from)) * amount) as u8
        })
    }

    /// The channels as `[r, g, b, a]`.
    #[inline]
    pub const fn to_array(self) -> [u8; 4] {
        [self.r, self.g, self.b, self.a]
    }

    /// The channels from 0 to 1, as an effect's uniforms want them.
    #[inline]
    pub fn to_f32(self) -> [f32; 4] {
        self.to_array().map(|channel| f32::from(channel) / 255.0)
    }

    #[inline]
    fn zip(self, other: Self, f: impl Fn(u8, u8) -> u8) -> Self {
        Self::new(f(self.r, other.r), f(self.g, other.g), f(self.b, other.b), f(self.a, other.a))
    }
}

/// Rounds down, as XNA's content pipeline does.
#[inline]
const fn times(a: u8, b: u8) -> u8 {
    (a as u16 * b as u16 / 255) as u8
}

impl From<[u8; 4]> for Color {
    #[inline]
    fn from([r, g, b, a]: [u8; 4]) -> Self {
        Self::new(r, g, b, a)
    }
}

/// Scales all four channels, which fades the colour. Rounds down and saturates, as XNA does.
impl Mul<f32> for Color {
    type Output = Self;

    #[inline]
    fn mul(self, scale: f32) -> Self {
        self.to_array().map(|channel| (f32::from(channel) * scale) as u8).into()
    }
}

impl MulAssign<f32> for Color {
    #[inline]
    fn mul_assign(&mut self, scale: f32) {
        *self = *self * scale;
    }
}

/// Tints one colour by another, channel by channel.
impl Mul for Color {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        self.zip(other, times)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hex_has_css_forms() {
        assert_eq!(Color::from_hex("f80").unwrap(), Color::rgb(255, 136, 0));
        assert_eq!(Color::from_hex(" #FF000080 ").unwrap(), Color::new(128, 0, 0, 128));
        for bad in ["", "#12345", "#gg0000", "+1+2+3", "ééé"] {
            assert!(Color::from_hex(bad).unwrap_err().to_string().contains("#RRGGBB"));
        }
    }

    #[test]
    fn arithmetic_saturates() {
        assert_eq!(Color::GRAY * 9.0, Color::WHITE);
        assert_eq!(Color::GRAY * -1.0, Color::TRANSPARENT);
        assert_eq!(Color::BLACK.lerp(Color::WHITE, 0.5), Color::rgb(127, 127, 127));
        assert_eq!(Color::BLACK.lerp(Color::WHITE, 7.0), Color::WHITE);
        assert_eq!(Color::BLACK.lerp(Color::WHITE, f32::NAN), Color::BLACK);
        assert_eq!(Color::YELLOW * Color::CYAN, Color::LIME);
    }
}
