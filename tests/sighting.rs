//! Finds the demo's hero in a screenshot.

use spritebatch::{Color, Image};

const TROUSERS: Color = Color::rgb(0x35, 0x62, 0xa8);
const SCARF: Color = Color::rgb(0xd8, 0x34, 0x42);

#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    /// In the picture's pixels.
    pub x: f32,
    pub faces_left: bool,
}

/// Nothing else has these two colours, and the scarf trails behind.
pub fn hero(picture: &Image) -> Option<Sighting> {
    let mean_x = |color| {
        let found = (0..).zip(picture.pixels()).filter(|(_, pixel)| **pixel == color);
        let columns: Vec<f32> = found.map(|(index, _)| (index % picture.width()) as f32).collect();
        (columns.len() >= 5).then(|| columns.iter().sum::<f32>() / columns.len() as f32)
    };
    let x = mean_x(TROUSERS)?;
    Some(Sighting { x, faces_left: mean_x(SCARF)? > x })
}
