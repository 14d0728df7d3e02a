//! Aseprite's blend modes, on straight alpha and with its integer rounding.
//!
//! The colour functions are those of the W3C's Compositing and Blending specification.

use crate::base::Color;

#[derive(Clone, Copy)]
pub(super) enum Mode {
    Normal,
    /// A function of one channel below and above, each in 0..=255.
    Separable(fn(i32, i32) -> i32),
    /// A function of the whole colour below and above, with channels in 0..=1.
    Whole(fn(Rgb, Rgb) -> Rgb),
}

type Rgb = [f64; 3];

impl Mode {
    pub fn from_number(number: u16) -> Option<Self> {
        use Mode::{Normal, Separable, Whole};
        Some(match number {
            0 => Normal,
            1 => Separable(multiply),
            2 => Separable(screen),
            3 => Separable(|below, above| hard_light(above, below)), // overlay
            4 => Separable(i32::min),                                // darken
            5 => Separable(i32::max),                                // lighten
            6 => Separable(|below, above| divide(below, 255 - above)), // colour dodge
            7 => Separable(|below, above| 255 - divide(255 - below, above)), // colour burn
            8 => Separable(hard_light),
            9 => Separable(soft_light),
            10 => Separable(|below, above| (below - above).abs()), // difference
            11 => Separable(|below, above| below + above - 2 * multiply(below, above)), // exclusion
            12 => Whole(|below, above| with_luma(with_chroma(above, below), below)), // hue
            13 => Whole(|below, above| with_luma(with_chroma(below, above), below)), // saturation
            14 => Whole(|below, above| with_luma(above, below)),   // colour
            15 => Whole(with_luma),                                // luminosity
            16 => Separable(|below, above| (below + above).min(255)), // addition
            17 => Separable(|below, above| (below - above).max(0)), // subtract
            18 => Separable(divide),
            _ => return None,
        })
    }

    /// Aseprite draws the four modes that work on hue as normal in a grey sprite.
    pub fn for_grey(self) -> Self {
        if matches!(self, Self::Whole(_)) { Self::Normal } else { self }
    }

    #[inline]
    pub fn blend(self, below: Color, above: Color, opacity: u8) -> Color {
        let alpha = multiply(above.a.into(), opacity.into());
        let (under, over) = (channels(below), channels(above));
        let below_alpha = i32::from(below.a);
        if below_alpha == 0 {
            return color(over, alpha);
        }
        let total = alpha + below_alpha - multiply(below_alpha, alpha);
        let cover = |top| each(under, top, |under, top| under + (top - under) * alpha / total);
        let mixed = match self {
            Self::Normal => return color(cover(over), total),
            Self::Separable(function) => each(under, over, function),
            Self::Whole(function) => {
                let [under, over] = [under, over].map(|rgb| rgb.map(|c| f64::from(c) / 255.0));
                function(under, over).map(|channel| (channel * 255.0) as i32)
            }
        };
        // The mode fades to normal as the backdrop thins, in the two steps that Aseprite takes.
        let blended = cover(mixed);
        let toward = |from, by| each(from, blended, |from, to| from + multiply(to - from, by));
        color(toward(toward(cover(over), below_alpha), multiply(below_alpha, alpha)), total)
    }
}

fn channels(color: Color) -> [i32; 3] {
    [color.r.into(), color.g.into(), color.b.into()]
}

fn color([r, g, b]: [i32; 3], alpha: i32) -> Color {
    Color::new(r as u8, g as u8, b as u8, alpha as u8)
}

fn each(a: [i32; 3], b: [i32; 3], function: impl Fn(i32, i32) -> i32) -> [i32; 3] {
    [function(a[0], b[0]), function(a[1], b[1]), function(a[2], b[2])]
}

/// `a * b / 255`, rounded.
#[inline]
pub(super) fn multiply(a: i32, b: i32) -> i32 {
    let product = a * b + 128;
    (product + (product >> 8)) >> 8
}

fn divide(a: i32, b: i32) -> i32 {
    match a {
        0 => 0,
        _ if a >= b => 255,
        _ => (a * 255 + b / 2) / b,
    }
}

fn screen(below: i32, above: i32) -> i32 {
    below + above - multiply(below, above)
}

fn hard_light(below: i32, above: i32) -> i32 {
    if above < 128 { multiply(below, 2 * above) } else { screen(below, 2 * above - 255) }
}

fn soft_light(below: i32, above: i32) -> i32 {
    let (below, push) = (f64::from(below) / 255.0, f64::from(above) / 127.5 - 1.0);
    let room = match (push <= 0.0, below <= 0.25) {
        (true, _) => below * (1.0 - below),
        (false, true) => ((16.0 * below - 12.0) * below + 3.0) * below,
        (false, false) => below.sqrt() - below,
    };
    ((below + push * room) * 255.0).round() as i32
}

fn luma([r, g, b]: Rgb) -> f64 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn extremes([r, g, b]: Rgb) -> (f64, f64) {
    (r.min(g).min(b), r.max(g).max(b))
}

/// `color` with the spread between the channels that `model` has.
fn with_chroma(color: Rgb, model: Rgb) -> Rgb {
    let ((low, high), (model_low, model_high)) = (extremes(color), extremes(model));
    color
        .map(|c| if high > low { (c - low) * (model_high - model_low) / (high - low) } else { 0.0 })
}

/// `color` as bright as `model`, and pulled towards grey as far as it takes to stay in range.
fn with_luma(color: Rgb, model: Rgb) -> Rgb {
    let shift = luma(model) - luma(color);
    let mut color = color.map(|c| c + shift);
    let (grey, (low, high)) = (luma(color), extremes(color));
    if low < 0.0 {
        color = color.map(|c| grey + (c - grey) * grey / (grey - low));
    }
    if high > 1.0 {
        color = color.map(|c| grey + (c - grey) * (1.0 - grey) / (high - grey));
    }
    color
}
