//! Each kind of file, saved half and then whole.

use super::*;
use crate::maps::{LDTK, TMJ, TMX};
use std::time::Duration;
use support::files::xnb::Xnb;
use support::files::{aseprite, bmfont, pictures, sheets};
use support::{coordinates, pattern};

/// Saves each of `saves` in turn. The game must then look like one that was started afresh.
#[track_caller]
fn follows(folder: Folder, load: impl Fn(&Assets) -> Result<Draw>, saves: &[(&str, Vec<u8>)]) {
    let mut run = show(&folder, &load);
    for (name, bytes) in saves {
        let before = soon(&mut run).0;
        // A text that is cut short can still be a good one.
        let half =
            if name.ends_with(".fnt") || name.ends_with(".txt") { 3 } else { bytes.len() / 2 };
        save(&folder, name, &bytes[..half]);
        assert!(soon(&mut run) == (before.clone(), true), "half of {name}");
        save(&folder, name, bytes);
        let (after, has_error) = soon(&mut run);
        assert!(!has_error && after != before, "all of {name}");

        let fresh = load(&Assets::new(run.context().gpu(), folder.path("")).unwrap()).unwrap();
        let old = std::mem::replace(&mut run.game_mut().draw, fresh);
        assert!(soon(&mut run).0 == after, "{name} is not as it is when loaded afresh");
        run.game_mut().draw = old;
    }
}

fn png(width: u32, height: u32, seed: u32) -> Vec<u8> {
    pattern(width, height, seed).to_png().unwrap()
}

fn all_frames(name: &'static str) -> impl Fn(&Assets) -> Result<Draw> {
    move |assets| {
        let sheet = assets.sheet(name)?;
        Ok(Box::new(move |sprites| {
            for frame in sheet.frames() {
                sprites.draw(frame, vec2(12.0 * frame.index() as f32 + 12.0, 12.0));
            }
        }))
    }
}

fn text(font: Font, text: &'static str) -> Result<Draw> {
    Ok(Box::new(move |sprites| sprites.draw_text(&font, text, vec2(4.0, 4.0))))
}

fn map(map: Map) -> Result<Draw> {
    let all = Bounds::new(0.0, 0.0, 64.0, 48.0);
    Ok(Box::new(move |sprites| sprites.draw(&map.view(all, Duration::ZERO), Vec2::ZERO)))
}

#[test]
fn pictures_of_any_size() {
    let saves =
        [png(8, 8, 1), png(20, 9, 2), png(20, 9, 3), png(3, 2, 4)].map(|png| ("a.png", png));
    for options in [TextureOptions::new(), TextureOptions::new().mipmaps(true)] {
        let folder = Folder::new().with("a.png", png(8, 8, 0)).with("b.png", png(4, 4, 9));
        let load = |assets: &Assets| -> Result<Draw> {
            let both = [assets.texture_with("a", options)?, assets.texture("b")?];
            // Mixed, so that they are pooled, and small, so that mipmaps show.
            Ok(Box::new(move |sprites| {
                (0..8).for_each(|i| sprites.draw(&both[i % 2], vec2(i as f32 * 6.0, 0.0)));
                sprites.draw(&both[0], Sprite::at(vec2(0.0, 30.0)).scale(0.5));
            }))
        };
        follows(folder, load, &saves);
    }
}

#[test]
fn compiled_textures_and_fonts() {
    let xnb = |width, seed| Xnb::picture(&pattern(width, 4, seed)).lz4();
    let saves = [("a.xnb", xnb(4, 1)), ("a.xnb", xnb(9, 2))];
    follows(Folder::new().with("a.xnb", xnb(4, 0)), |assets| drawing(assets.texture("a")?), &saves);

    let mut red = Xnb::font();
    let page = red.body.windows(24).position(|bytes| bytes == [255; 24]).unwrap();
    red.body[page..][..24].copy_from_slice(&[255, 0, 0, 255].repeat(6));
    let folder = Folder::new().with("a.xnb", Xnb::font().plain());
    follows(folder, |assets| text(assets.font("a")?, "Aé日"), &[("a.xnb", red.plain())]);
}

#[test]
fn described_sheets_and_their_pages() {
    for (index, description) in sheets::ALL.into_iter().enumerate() {
        let folder = sheets::folder(description).with("next.png", png(10, 10, 3));
        let renamed = description.replace("page.png", "next.png");
        let saves = [
            ("page.png", png(10, 10, 1)),
            ("page.png", png(12, 16, 2)),
            ("hero.txt", renamed.into()),
        ];
        println!("description {index}");
        follows(folder, all_frames("hero.txt"), &saves);
    }
}

#[test]
fn sheets_that_hold_their_own_pictures() {
    let native = |side: u16, color: [u8; 4]| {
        let mut file = aseprite::Writer::new(side, side, 32);
        file.next_frame(100).layer(aseprite::LAYER);
        file.cel(aseprite::on(0), [side; 2], &color.repeat(usize::from(side * side))).bytes()
    };
    let (red, blue) = (aseprite::RED, aseprite::BLUE);
    let gif = |color| sheets::gif(None, &[(0, color, 10, 0), (1, 2, 10, 0)]);
    let apng = |color, count| pictures::apng(0, false, &vec![(0, color, 5, 0, 0); count]);
    let webp = |color, count| pictures::animated_webp(0, &vec![(0, color, 5, 0); count]);
    for (name, first, second) in [
        ("a.aseprite", native(2, red), native(5, blue)),
        ("a.gif", gif(0), gif(1)),
        ("a.png", apng(red, 2), apng(blue, 3)),
        ("a.webp", webp(red, 2), webp(blue, 3)),
    ] {
        follows(Folder::new().with(name, first), all_frames(name), &[(name, second)]);
    }
}

#[test]
fn a_folder_of_frames_that_gains_one() {
    let folder = Folder::new().with("run/1.png", png(4, 4, 0)).with("run/2.png", png(4, 4, 1));
    follows(folder, all_frames("run"), &[("run/2.png", png(6, 6, 2)), ("run/3.png", png(4, 4, 3))]);
}

#[test]
fn a_nine_patch() {
    let folder = Folder::new().with("box.9.png", pictures::nine_patch().to_png().unwrap());
    let load = |assets: &Assets| -> Result<Draw> {
        let panel = assets.nine_slice("box")?.pixel_size(2.0);
        Ok(Box::new(move |sprites| sprites.draw(&panel, Rect::new(0, 0, 40, 30))))
    };
    let other = pictures::sketch(&[".#...", "#rgb.", ".rgb.", "....."]);
    follows(folder, load, &[("box.9.png", other.to_png().unwrap())]);
}

#[test]
fn bmfonts_and_their_pages() {
    let wider = bmfont::TEXT.replace("xadvance=6", "xadvance=12");
    let folder = Folder::new().with("a.fnt", bmfont::TEXT).with("first.png", png(16, 8, 0));
    let saves = [
        ("first.png", png(16, 8, 2)),
        ("a.fnt", wider.clone().into()),
        ("a.fnt", bmfont::xml().into()),
        ("a.fnt", wider.into()),
        ("a.fnt", bmfont::binary()),
    ];
    let folder = folder.with("second page.png", png(16, 8, 1));
    follows(folder, |assets| text(assets.font("a")?.with_size(16.0), "AV A"), &saves);
}

#[test]
fn fonts_that_are_a_picture() {
    let folder = Folder::new().with("a.png", png(8, 4, 0));
    let grid = |assets: &Assets| text(assets.grid_font("a", Grid::new(4, 4), "01")?, "10");
    follows(folder, grid, &[("a.png", png(4, 8, 1))]);

    let marked = pictures::font_texture();
    let recolor =
        |x, y| marked.pixel(x, y).filter(|&it| it == Color::MAGENTA).unwrap_or(Color::LIME);
    let green = Image::from_fn(marked.width(), marked.height(), recolor).unwrap();
    let folder = Folder::new().with("a.png", marked.to_png().unwrap());
    follows(folder, |assets| text(assets.font("a")?, "!\""), &[("a.png", green.to_png().unwrap())]);
}

#[test]
#[cfg(feature = "ttf")]
fn truetype_fonts_and_their_fallbacks() {
    use support::files::fonts::{BOLD, OTF, SANS, file};
    let folder = Folder::new().with("a.ttf", file(OTF)).with("b.ttf", file(SANS));
    let load = |assets: &Assets| {
        text(assets.font("a")?.with_fallback(&assets.font("b")?)?.with_size(24.0), "aა")
    };
    follows(folder, load, &[("b.ttf", file(BOLD)), ("a.ttf", file(SANS))]);
}

#[test]
fn tiled_maps_with_their_tilesets() {
    let level = |cells: &str| {
        format!(
            r#"<map width="2" height="1" tilewidth="4" tileheight="4"><tileset firstgid="1" source="set.tsx"/>
            <layer name="ground" width="2" height="1"><data encoding="csv">{cells}</data></layer></map>"#
        )
    };
    let set = |margin: u32| {
        format!(
            r#"<tileset tilewidth="4" tileheight="4" margin="{margin}"><image source="first.png"/></tileset>"#
        )
    };
    let folder = Folder::new().with("a.tmx", level("1,2")).with("set.tsx", set(0));
    let saves = [
        ("a.tmx", level("3,1").into()),
        ("set.tsx", set(1).into()),
        ("first.png", png(16, 8, 1)),
        ("first.png", png(10, 10, 2)),
    ];
    follows(folder.with("first.png", png(16, 8, 0)), |assets| map(assets.map("a")?), &saves);

    let folder = Folder::new().with("a.tmj", TMX).with("first.png", png(16, 8, 0));
    let saves = [
        ("a.tmj", level("3,1").replace("source=\"set.tsx\"/>", &set(0)[9..]).into()),
        ("a.tmj", TMJ.into()),
    ];
    follows(folder, |assets| map(assets.map("a")?), &saves);
}

#[test]
fn ldtk_levels_however_they_were_loaded() {
    let loads: [fn(&Assets) -> Result<Map>; 3] =
        [|it| it.map("a"), |it| it.level("a", "cave-id"), |it| Ok(it.levels("a")?.remove(0))];
    for load in loads {
        let tiles = coordinates(16, 8).to_png().unwrap();
        let folder = Folder::new().with("a.ldtk", LDTK).with("first.png", tiles);
        let moved = LDTK.replace("first.png", "next.png");
        let saves = [("first.png", png(16, 8, 1)), ("a.ldtk", moved.into())];
        follows(folder.with("next.png", png(16, 8, 2)), |assets| map(load(assets)?), &saves);
    }
}

#[test]
fn effects_and_their_textures() {
    let wgsl = |swizzle: &str| {
        format!(
            "var<uniform> level: f32; var palette: texture_2d<f32>;
            fn effect(input: EffectInput) -> vec4f {{
                let last = textureDimensions(palette) - 1;
                return vec4f(textureLoad(palette, last, 0).{swizzle} * level, 1.0);
            }}"
        )
    };
    let folder = Folder::new().with("a.wgsl", wgsl("rgb")).with("a.png", plain(2, 2, Color::RED));
    let load = |assets: &Assets| -> Result<Draw> {
        let texture = assets.texture("a")?;
        let effect = assets.effect("a")?.with_texture("palette", &texture)?;
        let square = Shape::rect(Bounds::new(0.0, 0.0, 8.0, 8.0));
        Ok(Box::new(move |sprites| {
            sprites.with_effect(&effect, &1f32, |it| it.draw(&square, Color::WHITE))
        }))
    };
    let saves = [
        ("a.wgsl", wgsl("bgr").into()),
        ("a.png", plain(2, 2, Color::LIME)),
        ("a.png", plain(5, 3, Color::BLUE)),
        ("a.wgsl", wgsl("bbb").into()),
    ];
    follows(folder, load, &saves);
}
