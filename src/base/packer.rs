//! Finds room for rectangles on pages.

use etagere::{AtlasAllocator, size2};
use glam::{UVec2, uvec2};

/// etagere numbers a page's rooms, and the gaps between them, in 16 bits.
const MAX_ROOMS: usize = 30_000;

/// The free space of some pages. Its owner holds their pixels, and decides when to add one.
#[derive(Default)]
pub(crate) struct Packer {
    /// With the number of rooms on each.
    pages: Vec<(AtlasAllocator, usize)>,
}

/// A rectangle that a [`Packer`] has set aside.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Room {
    pub(crate) page: usize,
    pub(crate) corner: UVec2,
}

impl Packer {
    /// Adds an empty page, whose number is the count of those before it.
    pub(crate) fn add_page(&mut self, size: UVec2) {
        self.pages.push((AtlasAllocator::new(size2(size.x as i32, size.y as i32)), 0));
    }

    /// Takes a page away. The numbers of those after it go down by one.
    #[cfg(feature = "ttf")]
    pub(crate) fn remove_page(&mut self, page: usize) {
        self.pages.remove(page);
    }

    /// Room on the newest page that has any. A size with no area has none.
    pub(crate) fn place(&mut self, size: UVec2) -> Option<Room> {
        self.pages.iter_mut().enumerate().rev().find_map(|(page, (space, rooms))| {
            if *rooms == MAX_ROOMS {
                return None;
            }
            let found = space.allocate(size2(size.x as i32, size.y as i32))?;
            *rooms += 1;
            let corner = found.rectangle.min;
            Some(Room { page, corner: uvec2(corner.x as u32, corner.y as u32) })
        })
    }
}
