//! Each format, and files as people save them.

use super::frames::{cycle, pictures};
use crate::cases::*;
use spritebatch::{
    Animation, AnimationPlayer, Assets, Borders, Color, Grid, Image, Rect, Sheet, vec2,
};
use support::files::sheets::*;
use support::{Folder, assert_mentions, blank, gpu, ms};

fn load(description: &str) -> Sheet {
    folder(description).load("hero.txt").unwrap()
}

fn clips(sheet: &Sheet) -> Vec<(&str, Vec<usize>)> {
    sheet.animations().iter().map(|animation| (animation.name(), cycle(animation))).collect()
}

/// A sheet of frames with these names.
fn named(names: &[&str], more: &str) -> String {
    let frame = |name| format!(r#""{name}": {{"frame": {{"x": 0, "y": 0, "w": 1, "h": 1}}}}"#);
    format!(r#"{{"frames": {{{}}}{more}}}"#, names.iter().map(frame).collect::<Vec<_>>().join(","))
}

#[test]
fn every_format_rebuilds_the_original() {
    for description in ALL {
        assert_eq!(pictures(&load(description)), vec![original(); 3], "{description}");
    }
}

#[test]
fn aseprite_tags_durations_and_slices_are_read_in_file_order() {
    let sheet = load(ASEPRITE);
    assert_eq!(clips(&sheet), [("run", vec![0, 1, 2, 1]), ("fall", vec![2, 1])]);
    assert_eq!(sheet.timeline().frame_times(), [50, 120, 200].map(ms));
    assert_eq!(sheet.animation("run").unwrap().duration(), None);
    assert_eq!(sheet.animation("fall").unwrap().duration(), Some(ms(640)));
    let names = |index: usize| sheet.frames()[index].slices().map(|s| s.name()).collect::<Vec<_>>();
    assert_eq!([0, 1, 2].map(names), [vec!["body"], vec!["body", "panel"], vec!["panel"]]);
    let body = sheet.frames()[1].slice("body").unwrap();
    assert_eq!((body.pivot(), body.user_data()), (Some(vec2(4.0, 3.0)), "solid"));
    assert_eq!(sheet.slice_region("panel").unwrap().borders(), Some(Borders::new(1, 2, 3, 0)));
}

#[test]
fn pivots_become_origins() {
    let origin = |description: &str, frame| {
        let mut player = AnimationPlayer::new(load(description).timeline());
        player.seek_frame(frame);
        player.origin()
    };
    for description in [PACKER_HASH, PACKER_ARRAY, SPARROW] {
        assert_eq!(origin(description, 0), vec2(2.0, 3.0));
        assert_eq!(origin(description, 2), vec2(4.0, 6.0), "the bottom centre");
    }
    assert_eq!(origin(SPARROW, 1), vec2(2.0, 3.0), "from the animation's first frame");
    assert_eq!(origin(ASEPRITE, 1), vec2(4.0, 6.0));
    assert_eq!(origin(&ASEPRITE.replace("body", "Pivot"), 1), vec2(4.0, 3.0));
}

#[test]
fn nine_patch_borders_are_read() {
    for description in [PACKER_HASH, PHASER, ATLAS_OLD, ATLAS_NEW] {
        let borders = load(description).frame("idle").unwrap().region().borders();
        assert_eq!(borders, Some(Borders::new(1, 2, 3, 0)), "{description}");
    }
    assert_eq!(load(ATLAS_OLD).frames()[2].padding(), Some(Borders::new(2, 1, 3, 1)));
}

#[test]
fn numbered_names_make_clips_where_none_are_listed() {
    for description in [PACKER_ARRAY, PHASER, SPARROW, ATLAS_OLD, ATLAS_NEW] {
        assert_eq!(clips(&load(description)), [("run", vec![1, 0])], "{description}");
    }
    let listed = load(PACKER_HASH);
    assert_eq!((clips(&listed), listed.scale()), (vec![("dash", vec![2, 0, 2])], 0.5));
    let image = r#", "meta": {"image": "page.png"}"#;
    assert_eq!(clips(&load(&named(&["2.png", "1.png"], image))), [("hero", vec![1, 0])]);
    assert_eq!(clips(&load(&named(&["a 0.ase", "a 1.ase"], image))), []);
    let split = load(&named(&["a 0.ase", "b 0.ase", "b 1.ase"], image));
    assert_eq!(clips(&split), [("a", vec![0]), ("b", vec![1, 2])]);
}

#[test]
fn a_symbol_from_adobe_animate_may_end_in_a_number() {
    let frame = |name| format!(r#"<SubTexture name="{name}" x="0" y="0" width="1" height="1"/>"#);
    let frames = ["hit10000", "hit10001", "hit20000", "idle0000", "run_00001"].map(frame).concat();
    let sheet = load(&format!(r#"<TextureAtlas imagePath="page.png">{frames}</TextureAtlas>"#));
    let expected = [("hit1", vec![0, 1]), ("hit2", vec![2]), ("idle", vec![3]), ("run", vec![4])];
    assert_eq!(clips(&sheet), expected);
}

#[test]
fn adobe_animates_json_and_sparrow_v1_are_read() {
    let names = ["hit10000", "hit10001", "hit20000", "level00000", "backdrop"];
    let sheet = load(&named(&names, r#", "meta": {"app": "Adobe Animate", "image": "page.png"}"#));
    assert_eq!(clips(&sheet), [("hit1", vec![0, 1]), ("hit2", vec![2]), ("level0", vec![3])]);
    let v1 = SPARROW.replace(" width=", " w=").replace(" height=", " h=");
    assert_eq!(pictures(&load(&v1)), vec![original(); 3]);
    let parts = folder(r#"{"ATLAS": {"SPRITES": []}}"#).load("hero.txt");
    assert_mentions(parts.unwrap_err(), &["Generate Texture Atlas", "Generate Sprite Sheet"]);
}

#[test]
fn a_frame_is_found_by_the_name_of_its_picture() {
    let region = |name, index| format!("{name}\nbounds:0,0,1,1\nindex:{index}\n");
    let regions = [region("coin", 16), region("coin", 8), region("he\u{301}ros", -1)].concat();
    let sheet = load(&format!("page.png\nsize:10,10\n{regions}"));
    let names = ["coin", "coin_8", "coin_008.png", "coin_9", "h\u{e9}ros"];
    let found = names.map(|name| sheet.frame(name).ok().map(|frame| frame.index()));
    assert_eq!(found, [Some(0), Some(1), Some(1), None, Some(2)]);
}

#[test]
fn an_unmarked_axis_of_a_nine_patch_stretches_as_a_whole() {
    let borders = |split| {
        let sheet = load(&format!("page.png\nsize:10,10\nbar\nbounds:0,0,6,4\nsplit:{split}\n"));
        sheet.frames()[0].region().borders().unwrap()
    };
    assert_eq!(borders("2,1,0,4"), Borders::new(2, 0, 1, 0));
    assert_eq!(borders("0,6,1,2"), Borders::new(0, 1, 0, 2));
}

#[test]
fn a_page_is_known_to_be_premultiplied_by_a_flag_or_by_its_soft_edges() {
    let red_at_half = |color: fn(u8) -> [u8; 4], meta: &str| {
        let fade: Vec<_> = (0..16).flat_map(|step| color(step * 16)).collect();
        let page = Image::from_rgba(16, 1, fade).unwrap().to_png().unwrap();
        let sheet = format!(
            r#"{{"frames": [{{"frame": {{"x": 8, "y": 0, "w": 1, "h": 1}}}}], "meta": {{{meta}}}}}"#
        );
        let sheet = Folder::new().with("a.png", page).with("a.json", sheet).load("a.json");
        pictures(&sheet.unwrap())[0].pixels()[0].r
    };
    assert_eq!(red_at_half(|alpha| [alpha, 0, 0, alpha], ""), 128);
    assert_eq!(red_at_half(|alpha| [alpha, 0, 0, alpha], r#""premultipliedAlpha": false"#), 64);
    assert_eq!(red_at_half(|alpha| [alpha, 0, 0, alpha], r#""app": "aseprite.org""#), 64);
    assert_eq!(red_at_half(|alpha| [40, 0, 0, alpha], ""), 20, "straight, though dark");
    assert_eq!(red_at_half(|_| [100, 0, 0, 128], ""), 50, "one translucent colour tells nothing");
    assert_eq!(red_at_half(|_| [100, 0, 0, 128], r#""premultipliedAlpha": true"#), 100);
}

#[test]
fn a_gif_may_end_with_a_stray_zero_or_without_its_last_byte() {
    let whole = gif(None, &[(0, 0, 5, 1), (1, 1, 5, 1)]);
    for end in [&b"\0;"[..], b""] {
        let bytes = [&whole[..whole.len() - 1], end].concat();
        let sheet = Folder::new().with("a.gif", bytes).load("a.gif").unwrap();
        assert_eq!(pictures(&sheet)[1].pixels(), [Color::RED, Color::LIME]);
    }
}

#[test]
fn a_multipack_is_followed_from_any_of_its_files() {
    let part = |names, more: &str, other: &str| {
        let meta = format!(r#""image": "page.png", "related_multi_packs": [{other}]"#);
        named(names, &format!(r#", {more} "meta": {{{meta}}}"#))
    };
    let list = r#""animations": {"go": ["a", "c", "b"]},"#;
    let folder = folder(part(&["a"], list, r#""two.json", "./hero.txt""#))
        .with("two.json", part(&["b", "c"], list, r#""hero.txt""#))
        .with("x-0.json", part(&["run2"], "", ""))
        .with("x-1.json", part(&["run1"], "", ""));
    assert_eq!(clips(&folder.load("hero.txt").unwrap()), [("go", vec![0, 2, 1])]);
    assert_eq!(clips(&folder.load("two.json").unwrap()), [("go", vec![2, 1, 0])]);
    let numbered =
        folder.assets().multipack(&["x-0.json", "x-1.json"], Default::default()).unwrap();
    assert_eq!(clips(&numbered), [("run", vec![1, 0])]);
}

#[test]
fn a_premultiplied_page_is_not_multiplied_again() {
    let half_red = Image::from_rgba(1, 1, [128, 0, 0, 128]).unwrap().to_png().unwrap();
    let folder = Folder::new()
        .with("a.png", half_red)
        .with("pma.atlas", "a.png\nsize:1,1\npma:true\ndot\nbounds:0,0,1,1")
        .with("plain.atlas", "a.png\nsize:1,1\ndot\nbounds:0,0,1,1");
    let red = |sheet: Sheet| pictures(&sheet)[0].pixels()[0].r;
    assert_eq!(red(folder.load("pma.atlas").unwrap()), 128);
    assert_eq!(red(folder.load("plain.atlas").unwrap()), 64);
    assert_eq!(red(folder.load_straight("pma.atlas").unwrap()), 255);
}

#[test]
fn a_picture_that_sticks_out_of_its_sparrow_frame_is_cut_to_it() {
    let nudged = SPARROW.replace(r#"frameX="-1" frameY="-3""#, r#"frameX="1" frameY="-5""#);
    let expected = Image::from_fn(8, 6, |x, y| match y {
        5 => original().pixel(x + 2, 3).unwrap_or(Color::TRANSPARENT),
        _ => Color::TRANSPARENT,
    });
    assert_eq!(pictures(&load(&nudged))[..2], vec![expected.unwrap(); 2]);
    let empty = SPARROW.replace(r#"width="3" height="2""#, r#"width="0" height="0""#);
    assert_eq!(pictures(&load(&empty))[0], Image::new(8, 6, Color::TRANSPARENT).unwrap());
}

#[test]
fn an_untrimmed_frame_ignores_a_trim_that_cannot_be() {
    let area = r#"{ "x": 0, "y": 4, "w": 8, "h": 6 }"#;
    let careless = format!(
        r#"{area}, "trimmed": false, "spriteSourceSize": {area}, "sourceSize": {{"w": 8, "h": 6}}"#
    );
    assert_eq!(pictures(&load(&PACKER_ARRAY.replace(area, &careless)))[2], original());
}

#[test]
fn gif_patches_are_composited() {
    let frames = [(0, 0, 5, 1), (1, 1, 0, 3), (0, 2, 20, 2), (1, 3, 1, 1)];
    let load =
        |repeats| Folder::new().with("fx.gif", gif(repeats, &frames)).load("fx.gif").unwrap();
    let sheet = load(Some(0));
    let rows: Vec<_> = pictures(&sheet).iter().map(|picture| picture.pixels().to_vec()).collect();
    let clear = Color::TRANSPARENT;
    assert_eq!(
        rows,
        [[Color::RED, clear], [Color::RED, Color::LIME], [Color::BLUE, clear], [clear; 2]]
    );
    assert_eq!(sheet.animation("fx").unwrap().frame_times(), [50, 100, 200, 10].map(ms));
    assert_eq!(
        [Some(0), None, Some(2)].map(|count| load(count).animations()[0].repeat()),
        [0, 1, 3]
    );
}

#[test]
fn grids_have_margins_spacing_and_a_part_filled_last_row() {
    let areas = |grid| -> Vec<Rect> {
        let sheet = Sheet::grid(blank(30, 20), grid).unwrap();
        sheet.frames().iter().map(|frame| frame.region().area()).collect()
    };
    let grid = Grid::new(8, 6).margin(1).spacing(2);
    assert_eq!(areas(grid).len(), 6);
    let cells = [(1, 1), (11, 1), (21, 1), (1, 9)].map(|(x, y)| Rect::new(x, y, 8, 6));
    assert_eq!(areas(grid.count(4)), cells);

    let sheet = Sheet::grid(blank(30, 20), grid).unwrap();
    assert_eq!(cycle(&sheet.sequence([4, 5, 4], ms(80)).unwrap()), [4, 5, 4]);
    assert_mentions(sheet.sequence(3.., ms(80)).unwrap_err(), &["no frame 6", "0 to 5"]);
    assert_mentions(sheet.sequence(std::iter::repeat(0), ms(1)).unwrap_err(), &["limit"]);
    let error = |grid| Sheet::grid(blank(30, 20), grid).unwrap_err();
    assert_mentions(error(grid.count(7)), &["30x20", "room for 6", "not 7"]);
    assert_mentions(error(Grid::new(0, 4)), &["0x4"]);
    assert_mentions(
        error(Grid::new(u32::MAX, 1).spacing(u32::MAX).margin(u32::MAX)),
        &["room for 0"],
    );
    let pictures = Animation::from_pictures([&blank(2, 2), &blank(6, 4)], ms(50)).unwrap();
    assert_eq!((pictures.frame_count(), pictures.cycle_duration()), (2, ms(100)));
}

#[test]
fn files_load_however_an_editor_saved_them() {
    for description in ALL {
        let utf16 =
            |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
        let marked = format!("\u{feff}{}", description.replace('\n', "\r\n"));
        let variants: [Vec<u8>; 6] = [
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            marked.into(),
            description.replace('\n', "\r").into(),
            format!("\n  {}", description.replace('\n', " \t\n\n  ")).into(),
            description.trim_end().into(),
        ];
        let expected = load(description);
        for variant in variants {
            let sheet = folder(variant).load("hero.txt").unwrap();
            assert_eq!(clips(&sheet), clips(&expected));
            assert_eq!(sheet.frames().len(), 3);
        }
    }
}

#[test]
fn the_page_is_found_whatever_the_descriptor_calls_it() {
    for description in [ASEPRITE, SPARROW, ATLAS_OLD] {
        for name in
            ["PAGE.Png", " page.png ", "art/page.png", r"G:\art\page.png", "/home/a/page.png"]
        {
            let name =
                if description == ASEPRITE { name.replace('\\', r"\\") } else { name.into() };
            assert_eq!(pictures(&load(&description.replace("page.png", &name)))[0], original());
        }
        let beside = Folder::new()
            .with("a/hero.x", description)
            .with("a/hero.png", page().to_png().unwrap());
        assert_eq!(pictures(&beside.load("a/hero.x").unwrap())[0], original());
    }
}

#[test]
fn embedded_files_load_and_a_name_gives_one_sheet() {
    let png: &[u8] = page().to_png().unwrap().leak();
    let files = [("art/hero.json", ASEPRITE.as_bytes()), ("art/page.png", png)];
    let assets = Assets::embedded(&gpu(), &files);
    let sheet = assets.sheet("art/hero.json").unwrap();
    assert_eq!(pictures(&sheet)[1], original());
    assert_eq!(sheet, assets.sheet("art/hero.json").unwrap());
    assert_eq!(sheet.animation("run").unwrap(), sheet.animation("run").unwrap());
}

#[test]
fn a_gif_takes_memory_only_for_what_its_frames_cover() {
    let mut bytes = gif(None, &[(0, 1, 5, 1), (1, 2, 5, 1)]);
    bytes[6..10].copy_from_slice([8000u16.to_le_bytes(); 2].as_flattened());
    let folder = folder(bytes);
    let (sheet, peak) = support::allocator::with_peak_bytes(|| folder.load("hero.txt").unwrap());
    assert_eq!(sheet.frames()[1].region().width(), 8000);
    assert!(peak < 10_000_000, "{peak} bytes");
}

#[test]
fn random_gifs_are_composed_as_the_image_crate_does_it() {
    use gif::DisposalMethod::{Any, Background, Keep, Previous};
    use image::AnimationDecoder;
    // Some frames pass the canvas's edge.
    let place = proptest::array::uniform4(1..=9u16);
    let frame =
        (place, several(0..4u8, 81), pick(&[Any, Background, Keep, Previous]), any::<bool>());
    check(12, several(frame, 5), |frames| {
        let mut bytes = Vec::new();
        let palette = [0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255];
        let mut encoder = gif::Encoder::new(&mut bytes, 12, 12, &palette).unwrap();
        for ([left, top, width, height], pixels, dispose, interlaced) in frames {
            let pixels = &pixels[..usize::from(width * height)];
            let frame = gif::Frame::from_indexed_pixels(width, height, pixels, Some(0));
            encoder.write_frame(&gif::Frame { left, top, dispose, interlaced, ..frame }).unwrap();
        }
        drop(encoder);
        let decoder = image::codecs::gif::GifDecoder::new(std::io::Cursor::new(&bytes)).unwrap();
        let frames = decoder.into_frames().map(|frame| frame.unwrap().into_buffer().into_raw());
        let ours = pictures(&folder(&bytes).load("hero.txt").unwrap());
        assert!(ours.iter().map(|picture| picture.as_rgba()).eq(frames));
    });
}

#[test]
fn a_sheet_lists_its_slices_names() {
    let sheet = folder(ASEPRITE).load("hero.txt").unwrap();
    assert_eq!(Vec::from_iter(sheet.slice_names()), ["body", "panel"]);
    assert_eq!(folder(PLIST_2).load("hero.txt").unwrap().slice_names().count(), 0);
}
