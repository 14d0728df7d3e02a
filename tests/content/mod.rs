//! What games and artists already have: compiled content, pictures, nine-patches and picture fonts.

mod loading;
mod nine_patch;
mod picture_fonts;
mod pictures;
mod samples;
mod xnb;

use spritebatch::*;
use support::{Folder, gpu};

/// The same files in a folder and embedded. The folder lasts as long as the first value.
pub fn both_ways(files: &[(&str, Vec<u8>)]) -> (Folder, [Assets; 2]) {
    let folder = files.iter().fold(Folder::new(), |folder, (name, bytes)| folder.with(name, bytes));
    let kept: Vec<_> = files.iter().map(|(name, bytes)| (*name, &*bytes.clone().leak())).collect();
    let assets = [folder.assets(), Assets::embedded(&gpu(), &kept)];
    (folder, assets)
}

fn stored(texture: &Texture) -> Image {
    texture.read().wait().unwrap()
}

/// The texture drawn as one square of this side, by which a mip level is chosen.
fn shrunk(texture: &Texture, side: u32) -> Color {
    let square = Rect::new(0, 0, side as i32, side as i32);
    support::picture([1, 1], BatchOptions::new(), |sprites| sprites.draw(texture, square)).pixels()
        [0]
}
