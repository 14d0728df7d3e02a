//! One of each kind of thing that can be drawn.

use spritebatch::*;
use std::sync::LazyLock;
use std::time::Duration;
use support::{gpu, upload, worn_pattern};

#[derive(Clone, Debug)]
pub enum Picture {
    Texture(Texture),
    Region(Region),
    Shape(Shape<'static>),
    Mesh(Mesh),
    Panel(NineSlice),
    Tiled(Tiled),
    Text(Font),
    Layout(TextLayout),
    Player(AnimationPlayer),
}

impl Picture {
    pub fn draw(&self, sprites: &mut Sprites<'_>, sprite: Sprite) {
        match self {
            Self::Texture(texture) => sprites.draw(texture, sprite),
            Self::Region(region) => sprites.draw(region, sprite),
            Self::Shape(shape) => sprites.draw(shape, sprite),
            Self::Mesh(mesh) => sprites.draw(mesh, sprite),
            Self::Panel(panel) => sprites.draw(panel, sprite),
            Self::Tiled(tiled) => sprites.draw(tiled, sprite),
            Self::Text(font) => sprites.draw_text(font, "Ag\nW", sprite),
            Self::Layout(layout) => sprites.draw(layout, sprite),
            Self::Player(player) => sprites.draw(player, sprite),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Art {
    pub picture: Picture,
    /// Equal for pictures in one texture, and `None` for shapes.
    pub page: Option<usize>,
    /// Whether it shows only a part of its texture.
    pub is_region: bool,
}

pub const TRUE_TYPE_PAGE: usize = 4;

/// Small textures, for the pool.
pub static TEXTURES: LazyLock<Vec<Texture>> = LazyLock::new(|| {
    (0..40).map(|seed| upload(&worn_pattern(3 + seed % 5, 2 + seed % 7, seed))).collect()
});

pub static KINDS: LazyLock<Vec<Art>> = LazyLock::new(|| {
    static PATH: [Vec2; 4] = [vec2(0.0, 0.0), vec2(9.0, 2.0), vec2(3.0, 8.0), vec2(12.0, 11.0)];
    let sheet = upload(&worn_pattern(24, 8, 1));
    let part = |x, y, width, height| Region::new(&sheet, Rect::new(x, y, width, height)).unwrap();
    let packed = part(9, 1, 5, 7).turned(Turn::Clockwise).trimmed(uvec2(1, 2), uvec2(9, 8));
    let panel = NineSlice::new(part(1, 0, 8, 8).with_borders(Borders::new(2, 1, 3, 2))).unwrap();
    let strip = Animation::strip(&sheet, Duration::from_millis(100), true).unwrap();
    let mut atlas = Atlas::with_options(&gpu(), AtlasOptions::new().page_size(32));
    let in_atlas =
        [3, 4].map(|seed| Picture::Region(atlas.add(&worn_pattern(6, 5, seed)).unwrap()));
    let mipmapped = TextureOptions::new().mipmaps(true);
    let mipmapped = Texture::from_image(&gpu(), &worn_pattern(16, 12, 2), mipmapped).unwrap();
    let font = Font::builtin(&gpu()).unwrap();
    let layout = font.layout(Text::new("a ").span("bc", Color::GOLD).wrap(12.0));

    let mut kinds = Vec::new();
    let mut add = |page, is_region, pictures: &[Picture]| {
        kinds.extend(pictures.iter().cloned().map(|picture| Art { picture, page, is_region }));
    };
    let shapes = [
        Shape::rect(Bounds::new(0.0, 0.0, 9.5, 7.0)),
        Shape::circle(Vec2::ONE, 5.0).outline(2.0),
        Shape::line(Vec2::ZERO, vec2(11.0, 4.0), 1.5),
        Shape::closed_polyline(&PATH, 2.0).rounded(1.0),
        Shape::ellipse(Vec2::ONE, vec2(6.0, 3.0)),
        Shape::pie(Vec2::ONE, 6.0, 1.0..5.0),
        Shape::polygon(&PATH),
    ];
    let mut mesh = Mesh::textured(part(2, 1, 6, 5));
    mesh.extend(PATH.map(|point| Vertex::new(point, point / 10.0)), [0, 1, 2, 1, 3, 2]);
    let parts = [
        Picture::Region(part(2, 1, 6, 5).with_pivot(vec2(3.0, 4.0))),
        Picture::Region(packed.unwrap()),
        Picture::Mesh(mesh),
        Picture::Panel(panel.fill(Fill::Tile, Fill::Stretch)),
        Picture::Tiled(Tiled::new(part(15, 2, 4, 3)).scroll(vec2(1.5, 0.0))),
        Picture::Player(AnimationPlayer::new(&strip)),
    ];
    add(None, false, &shapes.map(Picture::Shape));
    add(Some(0), true, &parts);
    add(Some(0), false, &[Picture::Texture(sheet)]);
    add(Some(1), true, &in_atlas);
    add(Some(2), false, &[Picture::Texture(mipmapped)]);
    add(Some(3), false, &[Picture::Text(font), Picture::Layout(layout)]);
    #[cfg(feature = "ttf")]
    add(Some(TRUE_TYPE_PAGE), false, &[Picture::Layout(ttf(&gpu()).with_size(11.0).layout("fig"))]);
    kinds
});

#[cfg(feature = "ttf")]
pub fn ttf(gpu: &Gpu) -> Font {
    use support::files::fonts::{SANS, file};
    Font::from_ttf(gpu, &file(SANS)).unwrap()
}
