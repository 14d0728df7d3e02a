//! Loading, rewriting and reading textures.

use spritebatch::*;
use support::*;

fn disc() -> Image {
    let alpha =
        |x, y| (14.0 - uvec2(x, y).as_vec2().distance(Vec2::splat(15.5))).clamp(0.0, 1.0) * 255.0;
    straight(32, 32, |x, y| match alpha(x, y) as u8 {
        0 => Color::TRANSPARENT,
        alpha => Color::new(255, 255, 255, alpha),
    })
}

#[test]
fn no_way_of_loading_gives_a_dark_edge() {
    let (gpu, disc, folder) = (gpu(), disc(), tempfile::tempdir().unwrap());
    let path = folder.path().join("disc.png");
    disc.save(&path).unwrap();
    let textures = [
        Texture::load(&gpu, &path),
        Texture::from_bytes(&gpu, &disc.to_png().unwrap()),
        Texture::from_rgba(&gpu, 32, 32, disc.as_rgba()),
        Texture::from_image(&gpu, &disc, TextureOptions::new().mipmaps(true)),
        Assets::new(&gpu, folder.path()).unwrap().texture("disc"),
    ];
    let mut pictures: Vec<_> =
        textures.iter().map(|texture| Region::from(texture.as_ref().unwrap())).collect();
    pictures.push(Atlas::new(&gpu).add(&disc).unwrap());
    for picture in pictures {
        let sprite =
            Sprite::at(Vec2::splat(32.0)).origin(Vec2::splat(16.0)).rotation(0.6).scale(1.7);
        let over = |clear| {
            render(64, 64, clear, |batch| batch.begin(BatchOptions::new()).draw(&picture, sprite))
        };
        assert_same(&over(Color::WHITE), &Image::new(64, 64, Color::WHITE).unwrap(), 1);
        assert_eq!(at(&over(Color::BLACK), 32, 32), Color::WHITE);
    }
}

#[test]
fn alpha_options_leave_the_bytes_alone() {
    let load = |color, alpha| {
        Texture::from_image(
            &gpu(),
            &straight(1, 1, |_, _| color),
            TextureOptions::new().alpha(alpha),
        )
        .unwrap()
    };
    let half_red = load(Color::new(128, 0, 0, 128), Alpha::AlreadyPremultiplied);
    let drawn = render(1, 1, Color::BLACK, |batch| batch.begin(POINT).draw(&half_red, Vec2::ZERO));
    assert_eq!(at(&drawn, 0, 0), Color::rgb(128, 0, 0));
    let data = Color::new(255, 128, 64, 0);
    assert_eq!(load(data, Alpha::KeepStraight).read().wait().unwrap().pixels(), [data]);
    assert_eq!(
        load(data, Alpha::Premultiply).read().wait().unwrap().pixels(),
        [Color::TRANSPARENT]
    );
}

#[test]
fn a_colour_key_takes_the_colour_too() {
    let image =
        Image::from_fn(2, 1, |x, _| [Color::MAGENTA, Color::rgb(255, 1, 255)][x as usize]).unwrap();
    for alpha in [Alpha::Premultiply, Alpha::KeepStraight] {
        let options = TextureOptions::new().color_key(Color::MAGENTA).alpha(alpha);
        let keyed = Texture::from_image(&gpu(), &image, options).unwrap().read().wait().unwrap();
        assert_eq!(keyed.pixels(), [Color::TRANSPARENT, Color::rgb(255, 1, 255)]);
    }
}

#[test]
fn every_format_is_told_from_its_content() {
    use image::ImageFormat::*;
    for format in [Png, Jpeg, Bmp, Gif] {
        let mut bytes = std::io::Cursor::new(Vec::new());
        image::RgbImage::from_pixel(9, 5, [200, 100, 50].into())
            .write_to(&mut bytes, format)
            .unwrap();
        let decoded = Texture::from_bytes(&gpu(), bytes.get_ref()).unwrap().read().wait().unwrap();
        assert_same(&decoded, &Image::new(9, 5, Color::rgb(200, 100, 50)).unwrap(), 2);
    }
}

#[test]
fn a_write_changes_its_part_and_the_mipmaps() {
    let checks =
        Image::from_fn(66, 37, |x, y| [Color::BLACK, Color::WHITE][(x + y) as usize % 2]).unwrap();
    let texture =
        Texture::from_image(&gpu(), &checks, TextureOptions::new().mipmaps(true)).unwrap();
    let small = || {
        render(8, 4, Color::BLUE, |batch| batch.begin(POINT).draw(&texture, Rect::new(0, 0, 8, 4)))
    };
    assert_same(&small(), &Image::new(8, 4, Color::GRAY).unwrap(), 8);

    texture.write(33, 0, &straight(33, 37, |_, _| Color::new(255, 0, 0, 128))).unwrap();
    let stored = texture.read().wait().unwrap();
    assert_eq!(
        (at(&stored, 32, 1), at(&stored, 33, 1)),
        (Color::WHITE, Color::new(128, 0, 0, 128))
    );
    assert_near(at(&small(), 1, 1), Color::GRAY, 8);
    assert_near(at(&small(), 6, 1), Color::rgb(128, 0, 127), 1);
}

#[test]
fn colours_are_premultiplied_once_whichever_way_they_travel() {
    let all =
        Image::from_fn(256, 256, |c, a| Color::from_straight(c as u8, 0, 0, a as u8)).unwrap();
    let read = upload(&all).read().wait().unwrap();
    let reloaded = Image::from_bytes(&read.to_png().unwrap()).unwrap();
    assert!(read.is_premultiplied() && !reloaded.is_premultiplied());
    assert_eq!(reloaded, all.clone().unpremultiplied().unpremultiplied());
    for image in [read, reloaded.clone(), reloaded.clone().premultiplied().premultiplied()] {
        assert_eq!(upload(&image).read().wait().unwrap(), all);
    }
    let options = TextureOptions::new().alpha(Alpha::KeepStraight);
    let kept = Texture::from_image(&gpu(), &reloaded, options).unwrap().read().wait().unwrap();
    assert_eq!(Image::from_bytes(&kept.to_png().unwrap()).unwrap(), reloaded);
}

#[test]
fn mistakes_are_named() {
    let (gpu, folder) = (gpu(), tempfile::tempdir().unwrap());
    let load = |name: &str, bytes: &[u8]| {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        Texture::load(&gpu, folder.path().join(name))
    };
    let png = disc().to_png().unwrap();
    assert_error(Texture::load(&gpu, "nowhere/hero.png"), &["hero.png", "no such file"]);
    assert_error(Texture::load(&gpu, folder.path()), &["folder"]);
    assert_error(
        load("cut.png", &png[..png.len() / 2]),
        &["cut.png", "damaged", "export it again"],
    );
    assert_error(load("empty.png", b""), &["empty.png", "empty"]);
    assert_error(load("scan.png", b"II*\0\x08\0\0\0"), &["scan.png", "TIFF", "save it as PNG"]);
    assert_error(Texture::from_rgba(&gpu, 2, 2, &[0; 15]), &["16 bytes", "15"]);
    assert_error(Texture::from_rgba(&gpu, 0, 2, &[]), &["0x2"]);
    assert_error(RenderTarget::new(&gpu, u32::MAX, 1), &["4294967295x1", "limit"]);
    assert_error(solid(Color::RED).write(u32::MAX, 0, &disc()), &["32x32", "does not fit"]);
    assert_error(disc().save(folder.path().join("a.jpg")), &["a.jpg", ".png"]);
}

#[test]
fn a_png_palette_that_ends_inside_a_colour_is_an_error() {
    let png = std::fs::read(root("tests/damaged/seeds/palette.png")).unwrap();
    let at = png.windows(4).position(|kind| kind == b"PLTE").unwrap();
    let length = u32::from_be_bytes(png[at - 4..at].try_into().unwrap()) as usize;
    let chunk = &png[at..at + 4 + length - 1];
    let [size, checksum] = [length as u32 - 1, crc32fast::hash(chunk)].map(u32::to_be_bytes);
    let cut = [&png[..at - 4], &size, chunk, &checksum, &png[at + length + 8..]].concat();
    assert_error(Image::from_bytes(&cut), &["PNG", "damaged", "export it again"]);
}

#[test]
fn a_huge_declared_size_is_refused_before_memory_is_taken() {
    let mut png = disc().to_png().unwrap();
    png[16..24].copy_from_slice(&[60_000u32.to_be_bytes(); 2].concat());
    let checksum = crc32fast::hash(&png[12..29]);
    png[29..33].copy_from_slice(&checksum.to_be_bytes());
    let usage =
        allocator::measure(|| assert_error(Image::from_bytes(&png), &["60000x60000", "16384"]));
    assert!(usage.peak < 1 << 20, "{usage:?}");
}

#[test]
fn a_small_gif_frame_in_a_large_screen_loads() {
    let screen = b"GIF89a\0\x0C\0\x08\x80\0\0\xFF\0\0\0\0\0";
    let frame = b",\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0;";
    let image = Image::from_bytes(&[&screen[..], frame].concat()).unwrap();
    assert_eq!((image.width(), image.height(), at(&image, 0, 0)), (3072, 2048, Color::RED));
}

#[test]
fn a_gif_with_a_damaged_frame_is_an_error() {
    for size in [[2u16, 2], [64, 64], [100, 1]] {
        let screen = b"GIF89a\x40\0\x40\0\x80\0\0\0\0\0\xFF\xFF\xFF";
        let [width, height] = size.map(u16::to_le_bytes);
        let one_pixel = [0, 2, 2, 0x44, 1, 0, b';'];
        let gif = [&screen[..], b",\0\0\0\0", &width, &height, &one_pixel].concat();
        assert_error(Image::from_bytes(&gif), &["GIF", "damaged"]);
    }
}
