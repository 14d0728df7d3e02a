//! The outline of a frame that was packed as a polygon.

use super::FrameData;
use crate::base::{Error, Rect, Result, Turn};
use glam::{DVec2, dvec2};
use std::sync::Arc;

/// Closed outlines on the page. The frame is what lies inside any of them.
#[derive(Clone, Debug)]
pub(crate) struct Polygon(Arc<[Vec<DVec2>]>);

impl Polygon {
    /// From a file's lists, any of which may be empty: x and y of each vertex on the page, the same
    /// in the untrimmed picture, and three vertices for each triangle.
    pub(super) fn new(
        frame: &FrameData,
        on_page: Vec<f64>,
        upright: Vec<f64>,
        triangles: Vec<f64>,
    ) -> Result<Option<Self>> {
        let numbers = if on_page.is_empty() { &upright } else { &on_page };
        let ((pairs, []), (triangles, [])) = (numbers.as_chunks(), triangles.as_chunks::<3>())
        else {
            return Err(Error::format(
                "its polygon needs two numbers a vertex and three a triangle: export it again",
            ));
        };
        if pairs.is_empty() {
            return Ok(None);
        }
        let place = |&pair: &[f64; 2]| match on_page.is_empty() {
            true => to_page(frame, pair.into()),
            false => pair.into(),
        };
        let vertices: Vec<DVec2> = pairs.iter().map(place).collect();
        if triangles.is_empty() {
            return Ok(Some(Self([vertices].into())));
        }
        let vertex = |&index: &f64| {
            vertices.get(index as usize).copied().filter(|_| index >= 0.0).ok_or_else(|| {
                Error::format(format!(
                    "a triangle has the vertex {index}, of {}: export the sheet again",
                    vertices.len()
                ))
            })
        };
        let outlines = triangles.iter().map(|corners| corners.iter().map(vertex).collect());
        Ok(Some(Self(outlines.collect::<Result<_>>()?)))
    }

    /// For each pixel of `area`, row by row, whether its centre is inside or on an edge. `work` is
    /// told of the effort as it is spent.
    pub(super) fn mask(
        &self,
        area: Rect,
        mut work: impl FnMut(usize) -> Result<()>,
    ) -> Result<Vec<bool>> {
        /// Keeps rounding from opening a crack between two triangles.
        const SLACK: f64 = 1e-6;
        let width = area.width as usize;
        let (mut mask, mut crossings) = (vec![false; width * area.height as usize], Vec::new());
        // From here, each pixel's centre has whole coordinates.
        let origin = dvec2(area.x.into(), area.y.into()) + 0.5;
        let between = |from: f64, to: f64, count: usize| {
            let end = (((to + SLACK).floor() + 1.0) as usize).min(count);
            ((from - SLACK).ceil() as usize).min(end)..end
        };
        for outline in self.0.iter() {
            let heights = || outline.iter().map(|vertex| vertex.y - origin.y);
            let (top, bottom) =
                (heights().fold(f64::MAX, f64::min), heights().fold(f64::MIN, f64::max));
            for row in between(top, bottom, area.height as usize) {
                let y = origin.y + row as f64;
                let edges = outline.iter().zip(outline.iter().cycle().skip(1));
                let crossed = edges.filter(|(a, b)| (a.y <= y) != (b.y <= y));
                crossings.clear();
                crossings.extend(
                    crossed.map(|(a, b)| a.x - origin.x + (y - a.y) * (b.x - a.x) / (b.y - a.y)),
                );
                crossings.sort_by(f64::total_cmp);
                work(outline.len())?;
                for &[from, to] in crossings.as_chunks().0 {
                    let span = &mut mask[row * width..][between(from, to, width)];
                    // Filling is far quicker than blending, by which work is measured.
                    work(span.len() / 16)?;
                    span.fill(true);
                }
            }
        }
        Ok(mask)
    }
}

fn to_page(frame: &FrameData, upright: DVec2) -> DVec2 {
    let (DVec2 { x, y }, rect) = (upright - frame.offset.as_dvec2(), frame.rect);
    let in_rect = match frame.stored {
        Turn::None => dvec2(x, y),
        Turn::Clockwise => dvec2(f64::from(rect.width) - y, x),
        Turn::CounterClockwise => dvec2(y, f64::from(rect.height) - x),
    };
    in_rect + dvec2(rect.x.into(), rect.y.into())
}
