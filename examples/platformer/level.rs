//! The map, and everything in it that stands still.

use super::art::Art;
use spritebatch::{Bounds, Color, Rect, Sprite, Sprites, Vec2, vec2};

pub const TILE: f32 = 32.0;
pub const BOUNDS: Bounds = Bounds::new(0.0, 0.0, MAP[0].len() as f32 * TILE, 360.0);

/// Ground `#`, ledge `=`, hero `H`, zombie `Z`, gem `*`, and the letters of `PROPS`.
const MAP: [&str; 12] = [
    "                                                              ",
    "                 *                                            ",
    "                                              *               ",
    "                                      *                       ",
    "              p   Z *                                         ",
    "             ========                                         ",
    "         **                *                *   p*    *       ",
    "        ====                      l Zt r   ==  ===            ",
    "                             r*p ########                     ",
    "l Hr *p t  Zr l  c  r t *l  #############          l r Zt* c l",
    "##########################  #############         ############",
    "##########################  #############         ############",
];
/// In the order of their picture: headstone, cross, pumpkin, lamp and crypt.
const PROPS: &[u8] = b"rtplc";

/// The layer depths. The batch sorts by them, so the order of drawing does not matter.
pub mod depth {
    pub const SKY: f32 = 1.0;
    pub const BATS: f32 = 0.87;
    pub const PROPS: f32 = 0.6;
    pub const LIGHT: f32 = 0.5;
    pub const GEMS: f32 = 0.4;
    pub const ACTORS: f32 = 0.3;
    pub const GROUND: f32 = 0.2;
}

/// What the map has at a point. Beyond its sides there is solid ground.
pub fn tile(point: Vec2) -> u8 {
    if !(0.0..BOUNDS.max.x).contains(&point.x) {
        return b'#';
    }
    let row = MAP.get((point.y / TILE) as usize);
    row.map_or(b' ', |row| row.as_bytes()[(point.x / TILE) as usize])
}

pub fn is_floor(point: Vec2) -> bool {
    b"#=".contains(&tile(point))
}

/// The bottom centre of each cell that holds this letter.
pub fn places(letter: u8) -> impl Iterator<Item = Vec2> {
    MAP.iter().enumerate().flat_map(move |(y, row)| {
        let columns = row.match_indices(char::from(letter));
        columns.map(move |(x, _)| vec2(x as f32 + 0.5, y as f32 + 1.0) * TILE)
    })
}

pub fn draw(sprites: &mut Sprites, art: &Art, left: f32, seconds: f32) {
    // The farther a layer is, the less it moves with the camera.
    let scrolls = [0.0, left * 0.05 + seconds * 4.0, left * 0.1, left * 0.3, left * 0.65];
    for (index, (layer, scroll)) in art.backdrop.iter().zip(scrolls).enumerate() {
        let x = left - scroll.round() % 640.0;
        for x in [x, x + 640.0] {
            sprites.draw(layer, Sprite::at(vec2(x, 0.0)).depth(depth::SKY - index as f32 * 0.05));
        }
    }

    for letter in *b"#=" {
        for (index, foot) in (0..).zip(places(letter)) {
            let open = |x, y: f32| i32::from(tile(foot + vec2(x, y - 0.5) * TILE) != letter);
            let column = open(-1.0, 0.0) + 2 * open(1.0, 0.0) + 4 * (index * index % 7 / 4);
            let row = if letter == b'=' { 2 } else { 1 - open(0.0, -1.0) };
            let sprite = Sprite::at(foot).source(Rect::new(column * 32, row * 40, 32, 40));
            sprites.draw(&art.tiles, sprite.origin(vec2(16.0, 40.0)).depth(depth::GROUND));
        }
    }

    for (index, &letter) in (0..).zip(PROPS) {
        for foot in places(letter) {
            let sprite = Sprite::at(foot).source(Rect::new(index * 96, 0, 96, 96));
            sprites.draw(&art.props, sprite.origin(vec2(48.0, 96.0)).depth(depth::PROPS));
            match letter {
                b'l' => light(sprites, art, foot - vec2(0.0, 70.0), Color::rgb(255, 170, 60)),
                b'p' => light(sprites, art, foot - vec2(0.0, 8.0), Color::rgb(150, 70, 10)),
                _ => {}
            }
        }
    }
}

pub fn light(sprites: &mut Sprites, art: &Art, center: Vec2, color: Color) {
    // With premultiplied alpha, a tint whose alpha is 0 adds light and needs no other blend state.
    let sprite = Sprite::at(center).origin(art.glow.size() / 2.0).tint(Color { a: 0, ..color });
    sprites.draw(&art.glow, sprite.depth(depth::LIGHT));
}
