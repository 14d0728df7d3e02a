//! A picture, and the ways to paint on it.

use crate::palette::{CLEAR, Color, INK, Ramp};
use crate::shape::{Shape, turned};
use glam::{Vec2, vec2};
use image::{Rgba, RgbaImage};

const NEIGHBOURS: [Vec2; 4] = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];

pub struct Canvas {
    image: RgbaImage,
    wraps: bool,
}

impl Canvas {
    pub fn new(width: u32, height: u32) -> Self {
        Self { image: RgbaImage::new(width, height), wraps: false }
    }

    /// A canvas whose left and right edges join.
    pub fn wrapping(width: u32, height: u32) -> Self {
        Self { wraps: true, ..Self::new(width, height) }
    }

    /// Cells of one size, laid out in rows.
    pub fn grid(columns: u32, cells: impl IntoIterator<Item = Self>) -> Self {
        let cells: Vec<Self> = cells.into_iter().collect();
        let (width, height) = cells[0].image.dimensions();
        let mut grid = Self::new(width * columns, height * (cells.len() as u32).div_ceil(columns));
        for (index, cell) in (0..).zip(cells) {
            let (x, y) = (index % columns * width, index / columns * height);
            image::imageops::replace(&mut grid.image, &cell.image, x.into(), y.into());
        }
        grid
    }

    pub fn into_image(self) -> RgbaImage {
        self.image
    }

    pub fn get(&self, p: Vec2) -> Color {
        self.place(p).map_or(CLEAR, |(x, y)| Color::from_be_bytes(self.image[(x, y)].0))
    }

    pub fn set(&mut self, p: Vec2, color: Color) {
        if let Some(place) = self.place(p) {
            self.image[place] = Rgba(color.to_be_bytes());
        }
    }

    /// Gives each pixel of the shape a colour, from its centre and the colour that it has.
    pub fn paint(&mut self, shape: &Shape, mut color: impl FnMut(Vec2, Color) -> Color) {
        for p in centers(shape.min, shape.max).filter(|&p| shape.contains(p)) {
            self.set(p, color(p, self.get(p)));
        }
    }

    pub fn fill(&mut self, shape: Shape, color: Color) {
        self.paint(&shape, |_, _| color);
    }

    /// Fills only where there is paint already.
    pub fn mark(&mut self, shape: Shape, color: Color) {
        self.paint(&shape, |_, old| if old == CLEAR || old == INK { old } else { color });
    }

    /// Paints a solid, lit from the upper right, where the moon is.
    pub fn solid(&mut self, shape: Shape, [dark, body, light]: Ramp) {
        self.paint(&shape, |p, _| {
            let open = |x, y| !shape.contains(p + vec2(x, y));
            if open(0.0, -1.0) || open(1.0, 0.0) && !open(0.0, 1.0) {
                light
            } else if open(-2.0, 0.0) || open(0.0, 1.0) {
                dark
            } else {
                body
            }
        });
    }

    /// A solid with a line around it, to part it from what is behind.
    pub fn lined(&mut self, shape: Shape, ramp: Ramp, line: Color) {
        for p in centers(shape.min - 1.0, shape.max + 1.0) {
            if NEIGHBOURS.iter().any(|&step| shape.contains(p + step)) {
                self.set(p, line);
            }
        }
        self.solid(shape, ramp);
    }

    /// Copies a picture that is spelt in letters, with its `anchor` at `at` and turned about it.
    pub fn stamp(
        &mut self,
        rows: &[&str],
        colors: impl Fn(u8) -> Option<Color>,
        anchor: Vec2,
        (at, degrees): (Vec2, f32),
    ) {
        let at = at.round();
        for p in centers(at - 32.0, at + 32.0) {
            let cell = turned(p - at, -degrees) + anchor;
            let letter =
                rows.get(cell.y as usize).and_then(|row| row.as_bytes().get(cell.x as usize));
            if let Some(color) = letter.and_then(|&letter| colors(letter))
                && cell.min_element() >= 0.0
            {
                self.set(p, color);
            }
        }
    }

    /// Draws a line of ink around everything.
    pub fn outlined(mut self) -> Self {
        let painted = |p| ![CLEAR, INK].contains(&self.get(p));
        let edge: Vec<Vec2> = centers(Vec2::ZERO, self.size())
            .filter(|&p| self.get(p) == CLEAR && NEIGHBOURS.iter().any(|&step| painted(p + step)))
            .collect();
        edge.into_iter().for_each(|p| self.set(p, INK));
        self
    }

    /// The shape that covers the canvas.
    pub fn all(&self) -> Shape {
        Shape::new(Vec2::ZERO, self.size(), |_| true)
    }

    fn size(&self) -> Vec2 {
        vec2(self.image.width() as f32, self.image.height() as f32)
    }

    fn place(&self, p: Vec2) -> Option<(u32, u32)> {
        let size = self.size();
        let x = if self.wraps { p.x.floor().rem_euclid(size.x) } else { p.x };
        ((0.0..size.x).contains(&x) && (0.0..size.y).contains(&p.y))
            .then_some((x as u32, p.y as u32))
    }
}

fn centers(min: Vec2, max: Vec2) -> impl Iterator<Item = Vec2> {
    let (min, max) = (min.floor().as_ivec2(), max.ceil().as_ivec2());
    (min.y..max.y).flat_map(move |y| (min.x..max.x).map(move |x| vec2(x as f32, y as f32) + 0.5))
}
