//! Images, textures, regions and atlases.

use super::neighbours::*;
use super::wild::*;
use spritebatch::*;
use support::{gpu, gpu_with};
use support::{upload, worn_pattern};

fn is_small(size: UVec2) -> bool {
    size.min_element() > 0 && size.max_element() <= 3
}

#[test]
fn a_picture_of_any_size_is_made_or_refused() {
    let mut textures = Vec::new();
    for size @ UVec2 { x, y } in sizes() {
        let bytes = vec![255; if is_small(size) { (x * y * 4) as usize } else { 0 }];
        let images = [
            Image::new(x, y, Color::WHITE),
            Image::from_fn(x, y, |_, _| Color::WHITE),
            Image::from_rgba(x, y, &*bytes),
        ];
        let texture = Texture::from_rgba(&gpu(), x, y, &bytes);
        assert_eq!(texture.is_ok(), is_small(size), "{size}");
        textures.extend(texture);
        for image in images {
            assert_eq!(image.is_ok(), is_small(size), "{size}");
            let mipmaps = TextureOptions::new().mipmaps(true);
            textures
                .extend(image.map(|image| Texture::from_image(&gpu(), &image, mipmaps).unwrap()));
        }
    }
    draw_each("sizes", &textures);
}

#[test]
fn a_pixel_anywhere_is_read_and_written_or_refused() {
    let (image, dot) = (worn_pattern(4, 4, 0), Image::new(1, 1, Color::WHITE).unwrap());
    let texture = Texture::from_image(&gpu(), &image, TextureOptions::new().mipmaps(true)).unwrap();
    for place in sizes() {
        let is_inside = place.max_element() < 4;
        assert_eq!(image.pixel(place.x, place.y).is_some(), is_inside, "{place}");
        assert_eq!(texture.write(place.x, place.y, &dot).is_ok(), is_inside, "{place}");
    }
    draw_each("writes", &[texture]);
}

#[test]
fn a_hosts_level_and_layer_exist_or_are_refused() {
    let ours =
        Texture::from_image(&gpu(), &worn_pattern(4, 4, 0), TextureOptions::new().mipmaps(true));
    let (ours, mut textures) = (ours.unwrap(), Vec::new());
    for (level, layer) in pairs(UNSIGNED) {
        let options = HostTextureOptions::new().mip_level(level).layer(layer);
        let texture = Texture::from_wgpu(&gpu(), ours.view().texture(), options);
        assert_eq!(texture.is_ok(), level < 3 && layer == 0, "{options:?}");
        textures.extend(texture);
    }
    assert!(between_begins("levels", |batch| {
        textures.iter().for_each(|texture| batch.begin(PLAIN).draw(texture, SUSPECT));
    }));
}

#[test]
fn any_region_is_drawn_and_copied_or_refused() {
    let (texture, mut regions) = (upload(&worn_pattern(8, 8, 0)), Vec::new());
    for area in rects() {
        let fits = |start, length| (0..=3).contains(&start) && (0..=3).contains(&length);
        let region = Region::new(&texture, area);
        assert_eq!(region.is_ok(), fits(area.x, area.width) && fits(area.y, area.height), "{area}");
        regions.extend(region);
    }
    let turned = Region::new(&texture, Rect::new(1, 1, 1, 2)).unwrap().turned(Turn::Clockwise);
    for (offset, size) in sizes().flat_map(|offset| sizes().map(move |size| (offset, size))) {
        let trimmed = turned.clone().trimmed(offset, size);
        let fits = is_small(size) && offset.saturating_add(uvec2(2, 1)).cmple(size).all();
        assert_eq!(trimmed.is_ok(), fits, "at {offset} in {size}");
        regions.extend(trimmed);
    }
    regions.extend(vectors().map(|pivot| turned.clone().with_pivot(pivot)));

    let mut atlas = Atlas::with_options(&gpu(), AtlasOptions::new().page_size(64));
    let copies: Vec<_> = regions.iter().map(|region| atlas.add_region(region).unwrap()).collect();
    regions.extend(copies);
    draw_each("regions", &regions);
    draw_each("tilings", &regions.iter().map(Tiled::new).collect::<Vec<_>>());
}

#[test]
fn an_atlas_of_any_layout_holds_its_pictures() {
    // The largest page of an ordinary device would take a gigabyte.
    let limits = wgpu::Limits { max_texture_dimension_2d: 64, ..Default::default() };
    let gpu = gpu_with(None, limits);
    let target = RenderTarget::new(&gpu, 2, 1).unwrap();
    let (mut renderer, mut batch) = (Renderer::new(&gpu), SpriteBatch::new());
    for (side, padding) in pairs(UNSIGNED) {
        let options = AtlasOptions::new().page_size(side).padding(padding);
        let mut atlas = Atlas::with_options(&gpu, options);
        assert!(atlas.add(&worn_pattern(63, 1, 0)).is_err(), "{options:?}");
        batch.clear();
        let colors = [Color::RED, Color::BLUE];
        for (x, color) in (0..).zip(colors) {
            let region = atlas.add(&Image::new(1, 1, color).unwrap()).unwrap();
            batch.begin(PLAIN).draw(&region, Rect::new(x, 0, 1, 1));
        }
        renderer.draw([&batch], &target, Some(Color::BLACK)).unwrap();
        assert_eq!(target.read().wait().unwrap().pixels(), colors, "{options:?}");
    }
}
