//! BMFonts with their pages, drawn.

use spritebatch::*;
use support::files::bmfont::{TEXT, binary, xml};
use support::*;

fn load(descriptor: &str, page: &Image) -> Result<Font> {
    Font::from_bmfont(&gpu(), &BmFont::from_bytes(descriptor.as_bytes())?, |_| Ok(page.clone()))
}

/// The pixel that `A` shows, from a page that is `first` there and `rest` elsewhere.
fn shown(descriptor: &str, first: Color, rest: Color) -> Color {
    let page = straight(16, 8, |x, y| if (x, y) == (0, 0) { first } else { rest });
    let font = load(descriptor, &page).unwrap();
    picture([4, 4], POINT, |sprites| sprites.draw_text(&font, "A", Vec2::ZERO)).pixel(1, 2).unwrap()
}

#[test]
fn glyphs_land_by_their_offsets_advances_and_kerning_from_their_own_pages() {
    let folder = tempfile::tempdir().unwrap();
    Image::new(16, 8, Color::RED).unwrap().save(folder.path().join("first.png")).unwrap();
    coordinates(16, 8).save(folder.path().join("Second Page.PNG")).unwrap();
    let moved = TEXT.replace("first.png", "C:\\art\\first.png");
    for (name, bytes) in
        [("a.fnt", moved.into_bytes()), ("b.txt", xml().into_bytes()), ("c.xml", binary())]
    {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        let font = Assets::new(&gpu(), folder.path()).unwrap().font(name).unwrap();
        assert_eq!(
            (font.size(), font.baseline(), font.measure("AV\nA")),
            (8.0, 8.0, vec2(9.0, 20.0))
        );
        let image = picture([32, 32], POINT, |s| s.draw_text(&font, "A\nAV", vec2(10.0, 5.0)));
        assert_eq!(extent(&image, |color| color == Color::RED), Rect::new(11, 7, 4, 16));
        assert_pixels(&crop(&image, Rect::new(13, 14, 5, 7)), |x, y| coordinate(8 + x, 1 + y));
    }
}

#[test]
fn the_glyph_with_id_minus_one_stands_in() {
    let font = load(TEXT, &coordinates(16, 8)).unwrap();
    let image = picture([8, 8], POINT, |sprites| sprites.draw_text(&font, "é", Vec2::ZERO));
    assert_eq!((ink(&image), image.pixel(0, 4)), (Rect::new(0, 4, 2, 2), Some(coordinate(4, 0))));
}

#[test]
fn a_descriptor_alone_measures_as_its_font_does() {
    let without = TEXT.replace("id=-1", "id=66");
    for descriptor in [TEXT, &without, &without.replace("id=32", "id=33").replace("id=66", "id=63")]
    {
        let text = "AV é\t日A";
        let advance = BmFont::from_bytes(descriptor.as_bytes()).unwrap().advance(text);
        assert_eq!(load(descriptor, &coordinates(16, 8)).unwrap().measure(text).x, advance);
    }
}

#[test]
fn each_kind_of_page_becomes_premultiplied_glyphs() {
    let (half, grey) = (Color::new(100, 100, 100, 100), Color::rgb(100, 100, 100));
    let channels = |set| TEXT.replace("alphaChnl=0 redChnl=4 greenChnl=4 blueChnl=4", set);
    assert_eq!(shown(TEXT, Color::new(255, 255, 255, 100), Color::TRANSPARENT), half);
    assert_eq!(shown(TEXT, grey, Color::BLACK), half, "grey with no alpha");
    assert_eq!(shown(&channels(""), half, Color::TRANSPARENT), half, "the glyph in all four");
    assert_eq!(
        shown(&channels("alphaChnl=3"), Color::new(100, 100, 100, 0), Color::TRANSPARENT),
        half
    );
    let green = channels("alphaChnl=4 redChnl=3 greenChnl=0 blueChnl=3");
    assert_eq!(shown(&green, Color::rgb(0, 100, 0), Color::BLACK), half);
    assert_eq!(shown(TEXT, grey, Color::TRANSPARENT), grey, "a grey glyph with an alpha");
    assert_eq!(shown(TEXT, Color::ORANGE, Color::NAVY), Color::ORANGE);

    let outlined = channels("alphaChnl=2").replace("outline=0", "outline=1");
    assert_eq!(shown(&outlined, grey, Color::BLACK), Color::new(0, 0, 0, 200));
    assert_eq!(
        shown(&outlined, Color::rgb(192, 192, 192), Color::BLACK),
        Color::rgb(129, 129, 129)
    );
}

#[test]
fn packed_channels_are_taken_apart() {
    let texel = Color::new(10, 20, 30, 40);
    let packed =
        |chnl| TEXT.replace("packed=0", "packed=1").replace("chnl=15", &format!("chnl={chnl}"));
    for (chnl, coverage) in [(4, 10), (2, 20), (1, 30), (8, 40)] {
        assert_eq!(shown(&packed(chnl), texel, Color::TRANSPARENT), Color::from([coverage; 4]));
    }
    assert_eq!(
        shown(&packed(4), Color::new(200, 9, 9, 0), Color::TRANSPARENT),
        Color::from([200; 4])
    );
    assert_eq!(shown(&packed(15), Color::ORANGE, Color::TRANSPARENT), Color::ORANGE, "an icon");
}

#[test]
fn a_glyph_may_overhang_its_page_only_by_its_padding() {
    let font = load(&TEXT.replace("id=65 x=0", "id=65 x=-1"), &coordinates(16, 8)).unwrap();
    let image = picture([8, 8], POINT, |sprites| sprites.draw_text(&font, "A", Vec2::ZERO));
    assert_eq!((ink(&image), image.pixel(2, 2)), (Rect::new(2, 2, 3, 6), Some(coordinate(0, 0))));

    let error = load(TEXT, &coordinates(8, 8)).unwrap_err().to_string();
    assert!(
        error.starts_with("second page.png: char 86 ('V') is 5x7 at (8, 1), outside this 8x8"),
        "{error}"
    );
}

#[test]
fn a_picture_named_after_the_descriptor_stands_in_only_for_a_single_page() {
    let folder = tempfile::tempdir().unwrap();
    let single =
        TEXT.replace("page id=1 file=\"second page.png\"\n", "").replace("page=1", "page=0");
    for (name, descriptor) in [("single", &*single), ("double", TEXT)] {
        std::fs::write(folder.path().join(format!("{name}.fnt")), descriptor).unwrap();
        coordinates(16, 8).save(folder.path().join(format!("{name}.png"))).unwrap();
    }
    let assets = Assets::new(&gpu(), folder.path()).unwrap();
    assert_eq!(assets.font("single").unwrap().glyph_count(), 4);
    assert_eq!(assets.font("double").unwrap_err().kind(), ErrorKind::NotFound);
}

#[test]
fn errors_name_the_descriptor_and_the_page() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("lonely.fnt"), TEXT).unwrap();
    std::fs::write(folder.path().join("broken.fnt"), TEXT.replace("x=8", "x=?")).unwrap();
    let assets = Assets::new(&gpu(), folder.path()).unwrap();
    for (name, kind, part) in [
        ("lonely.fnt", ErrorKind::NotFound, "first.png"),
        ("broken.fnt", ErrorKind::Format, "line 8"),
        ("absent.fnt", ErrorKind::NotFound, "absent"),
    ] {
        let error = assets.font(name).unwrap_err();
        assert!(
            error.kind() == kind
                && error.to_string().contains(name)
                && error.to_string().contains(part),
            "{error}"
        );
    }
}

#[test]
fn a_page_may_be_a_region_of_the_atlas_beside_the_font() {
    use support::files::sheets::{ATLAS_NEW, ATLAS_OLD, folder, original};
    let descriptor = |page: &str| {
        let glyph = "char id=65 x=0 y=0 width=8 height=6 xoffset=0 yoffset=0 xadvance=8";
        format!("common lineHeight=6\npage file=\"{page}\"\n{glyph}\n")
    };
    let shown = |font: Font| picture([8, 6], POINT, |s| s.draw_text(&font, "A", Vec2::ZERO));
    for atlas in [ATLAS_OLD, ATLAS_NEW] {
        let indices = atlas.lines().filter_map(|line| line.trim().strip_prefix("index:"));
        // Turned either way, and trimmed; then plain.
        let runs = indices.map(|index| format!("run_{}.png", index.trim())).take(2);
        let skin = || folder("").with("skin.atlas", atlas).with("broken.atlas", "?");
        for page in runs.chain(["idle.png".into()]) {
            let font = skin().with("a.fnt", descriptor(&page)).assets().font("a");
            assert_eq!(shown(font.unwrap()), original(), "{page}");
        }
        let renamed = skin().with("idle.fnt", descriptor("export.png")).assets().font("idle");
        assert_eq!(shown(renamed.unwrap()), original());
        let missing = skin().with("a.fnt", descriptor("sit.png")).assets().font("a");
        assert_error(missing, &["a.fnt", "sit.png"]);
    }
}

#[test]
fn a_namesake_stands_in_for_a_missing_page_only_at_the_declared_size() {
    let one_page =
        TEXT.replace("page id=1 file=\"second page.png\"", "").replace("page=1", "page=0");
    let load = |height| {
        let folder = Folder::new().with("a.png", coordinates(16, height).to_png().unwrap());
        folder.with("a.fnt", &one_page).assets().font("a")
    };
    assert_eq!(load(8).unwrap().glyph_count(), 4);
    assert_error(load(16), &["a.fnt", "first.png"]);
}

#[test]
fn lines_must_be_a_64th_of_a_pixel_apart() {
    let flat = TEXT.replace("lineHeight=10", "lineHeight=1e-40");
    assert_error(load(&flat, &coordinates(16, 8)), &["line spacing", "1/64"]);
}
