//! Native Aseprite files.

use super::frames::{cycle, pictures};
use spritebatch::{AnimationDirection, Borders, ErrorKind, Rect, Sheet, vec2};
use std::time::Duration;
use support::files::aseprite::*;
use support::{Folder, assert_mentions};

fn load(file: &Writer) -> Sheet {
    Folder::new().with("art.aseprite", file.bytes()).load_straight("art.aseprite").unwrap()
}

fn pixels(file: &Writer) -> Vec<Vec<[u8; 4]>> {
    let pictures = pictures(&load(file));
    pictures.iter().map(|picture| picture.pixels().iter().map(|c| c.to_array()).collect()).collect()
}

#[test]
fn tags_durations_and_slices_are_read() {
    let sheet = load(&everything());
    let swing = sheet.animation("swing").unwrap();
    assert_eq!((swing.direction(), swing.repeat()), (AnimationDirection::PingPongReverse, 2));
    assert_eq!(cycle(swing), [2, 1, 0, 1]);
    assert_eq!(swing.frame_times(), [100, 30, 250].map(Duration::from_millis));
    let slice = sheet.frame("art 1").unwrap().slice("box").unwrap();
    assert_eq!((slice.rect(), slice.user_data()), (Rect::new(0, 0, 4, 3), "hurts"));
    assert_eq!(slice.pivot(), Some(vec2(2.0, 3.0)));
    assert!(sheet.frames()[2].slice("box").is_none());
    assert_eq!(sheet.slice_region("box").unwrap().borders(), Some(Borders::new(1, 1, 1, 1)));
}

#[test]
fn cels_may_stick_out_be_linked_or_be_absent() {
    let mut file = Writer::new(2, 1, 32);
    file.layer(LAYER).cel(Cel { at: [-1, 0], ..on(0) }, [2, 1], &[RED, GREEN].concat());
    file.next_frame(100).next_frame(100).link(Cel { at: [1, 0], ..on(0) }, 0);
    file.next_frame(100).raw_cel(Cel { at: [9, 9], ..on(0) }, [1, 1], &BLUE);
    assert_eq!(pixels(&file), [[GREEN, CLEAR], [CLEAR; 2], [CLEAR, RED], [CLEAR; 2]]);
}

#[test]
fn hidden_layers_hidden_groups_and_references_are_left_out() {
    let mut file = Writer::new(1, 1, 32);
    file.layer(LAYER).layer(Layer { flags: 0, ..LAYER }).layer(Layer { flags: 0, ..GROUP });
    file.layer(Layer { level: 1, ..GROUP }).layer(Layer { level: 2, ..LAYER });
    file.layer(Layer { flags: VISIBLE | REFERENCE, ..LAYER }).layer(LAYER);
    file.cel(on(0), [1, 1], &GREEN);
    for layer in [1, 4, 5] {
        file.cel(on(layer), [1, 1], &RED);
    }
    file.next_frame(100).cel(on(6), [1, 1], &BLUE);
    assert_eq!(pixels(&file), [[GREEN], [BLUE]]);
}

#[test]
fn z_index_moves_a_cel_by_whole_layers() {
    let top = |z: [i16; 3]| {
        let mut file = Writer::new(1, 1, 32);
        file.layer(LAYER).layer(LAYER).layer(LAYER);
        for (layer, color) in [RED, GREEN, BLUE].iter().enumerate() {
            file.cel(Cel { z: z[layer], ..on(layer as u16) }, [1, 1], color);
        }
        pixels(&file)[0][0]
    };
    assert_eq!([[1, 0, 0], [2, 0, 0], [0, 0, -1]].map(top), [BLUE, RED, GREEN]);
}

#[test]
fn no_z_index_goes_under_the_background() {
    let mut file = Writer::new(1, 1, 32);
    file.layer(Layer { flags: VISIBLE | BACKGROUND, ..LAYER }).layer(LAYER);
    file.cel(on(0), [1, 1], &BLUE).cel(Cel { z: -5, ..on(1) }, [1, 1], &RED);
    assert_eq!(pixels(&file), [[RED]]);
}

#[test]
fn cel_and_layer_opacity_multiply() {
    let mut file = Writer::new(1, 1, 16);
    file.layer(Layer { opacity: 128, ..LAYER }).cel(
        Cel { opacity: 128, ..on(0) },
        [1, 1],
        &[90, 255],
    );
    assert_eq!(pixels(&file), [[[90, 90, 90, 64]]]);
    file.flags = 0;
    assert_eq!(pixels(&file), [[[90, 90, 90, 128]]]);
}

#[test]
fn a_group_has_an_opacity_only_if_the_header_says_so() {
    let mut file = Writer::new(1, 1, 32);
    let child = Layer { level: 1, ..LAYER };
    file.layer(Layer { opacity: 100, ..GROUP }).layer(child).layer(child);
    file.cel(on(1), [1, 1], &RED).cel(on(2), [1, 1], &BLUE);
    assert_eq!(pixels(&file), [[BLUE]]);
    file.flags = 3;
    assert_eq!(pixels(&file), [[[0, 0, 255, 100]]]);
}

#[test]
fn the_transparent_index_shows_on_the_background_and_palettes_change() {
    let mut file = Writer::new(2, 1, 8);
    file.transparent_index = 1;
    file.palette(0, &[[RED, GREEN], [BLUE; 2]].concat().repeat(80));
    file.layer(Layer { flags: VISIBLE | BACKGROUND, ..LAYER }).layer(LAYER);
    file.cel(on(0), [2, 1], &[1, 2]).cel(on(1), [2, 1], &[0, 1]);
    file.next_frame(100).link(on(0), 0).palette(2, &[RED]).next_frame(100).link(on(1), 0);
    assert_eq!(pixels(&file), [[RED, BLUE], [GREEN, RED], [RED, CLEAR]]);
}

#[test]
fn tiles_are_placed_and_flipped() {
    let tile = |flips: u32| {
        let mut file = Writer::new(2, 2, 32);
        let tiles = [[RED; 4], [RED, GREEN, BLUE, CLEAR]];
        file.tileset(2, [2, 2], Some(tiles.as_flattened().as_flattened()));
        file.layer(Layer { kind: 2, ..LAYER });
        file.tilemap(Cel { at: [-2, 0], ..on(0) }, [2, 1], &[0, 1 | flips << 29]);
        pixels(&file).remove(0)
    };
    assert_eq!(tile(0), [RED, GREEN, BLUE, CLEAR]);
    assert_eq!(tile(0b100), [GREEN, RED, CLEAR, BLUE]);
    assert_eq!(tile(0b010), [BLUE, CLEAR, RED, GREEN]);
    assert_eq!(tile(0b101), [BLUE, RED, CLEAR, GREEN], "a quarter turn clockwise");
}

#[test]
fn every_blend_mode_gives_its_colour() {
    // Worked out in floating point from the W3C's formulas.
    let expected: [[u8; 3]; 19] = [
        [60, 150, 240],
        [47, 59, 38],
        [213, 191, 242],
        [171, 118, 75],
        [60, 100, 40],
        [200, 150, 240],
        [255, 243, 255],
        [21, 0, 27],
        [94, 127, 230],
        [177, 111, 93],
        [140, 50, 200],
        [166, 132, 205],
        [59, 139, 219],
        [210, 97, 30],
        [51, 140, 231],
        [210, 109, 49],
        [255, 250, 255],
        [140, 0, 0],
        [255, 170, 42],
    ];
    for (mode, expected) in (0..).zip(expected) {
        let mut file = Writer::new(2, 1, 32);
        file.layer(LAYER).layer(Layer { mode, ..LAYER }).cel(on(0), [1, 1], &[200, 100, 40, 255]);
        file.cel(on(1), [2, 1], &[60, 150, 240, 255].repeat(2));
        let row = pixels(&file).remove(0);
        let close = row[0].iter().zip(expected).all(|(got, expected)| got.abs_diff(expected) <= 1);
        assert!(close, "mode {mode}: {:?} is not {expected:?}", row[0]);
        assert_eq!(row[1], [60, 150, 240, 255], "mode {mode} over nothing");
    }
}

#[test]
fn frames_spill_onto_more_pages_and_duplicates_are_stored_once() {
    let mut file = Writer::new(1100, 1100, 8);
    file.palette(0, &[CLEAR, RED, GREEN]).layer(LAYER).layer(LAYER);
    for color in [1, 2, 1] {
        file.cel(on(0), [1, 1], &[color]).cel(Cel { at: [1099; 2], ..on(1) }, [1, 1], &[1]);
        file.next_frame(100);
    }
    let sheet = load(&file);
    let texture = |index: usize| sheet.frames()[index].region().texture();
    assert_ne!(texture(0), texture(1));
    assert_eq!(sheet.frames()[0].region(), sheet.frames()[2].region());
}

#[test]
fn faults_name_the_layer_or_tag_and_the_cure() {
    let error =
        |file: &Writer| Folder::new().with("a.ase", file.bytes()).load("a.ase").unwrap_err();
    let new = || Writer::new(2, 2, 32);
    assert_mentions(
        error(new().layer(Layer { mode: 40, ..LAYER })),
        &["a.ase", "paint", "mode 40"],
    );
    assert_mentions(error(new().tag("jump", [0, 3], 0, 0)), &["a.ase", "jump", "0 to 3"]);
    assert_mentions(error(new().layer(LAYER).link(on(0), 5)), &["frame 0", "links to frame 5"]);
    assert_mentions(error(new().layer(LAYER).cel(on(0), [2, 2], &RED)), &["paint", "cut short"]);
    let mut linked = new();
    linked.tileset(2, [2, 2], None).layer(Layer { kind: 2, ..LAYER }).tilemap(on(0), [1, 1], &[1]);
    assert_mentions(error(&linked), &["paint", "another file", "Convert To"]);
}

#[test]
fn declared_sizes_are_refused_before_memory_is_taken() {
    let mut huge_cel = Writer::new(8, 8, 32);
    huge_cel.layer(LAYER).cel(on(0), [8000, 8000], &RED);
    let mut endless = Writer::new(8000, 8000, 32);
    endless.layer(LAYER).layer(LAYER).cel(on(0), [1, 1], &RED);
    endless.cel(Cel { at: [7999; 2], ..on(1) }, [1, 1], &RED);
    for _ in 0..100 {
        endless.next_frame(1).link(on(0), 0).link(Cel { at: [7999; 2], ..on(1) }, 0);
    }
    let cases = [
        (Writer::new(65_535, 65_535, 32), ErrorKind::TooLarge),
        (huge_cel, ErrorKind::Format),
        (endless, ErrorKind::TooLarge),
    ];
    // The first use of the device takes memory of its own.
    support::gpu();
    for (file, kind) in cases {
        let folder = Folder::new().with("a.ase", file.bytes());
        let (result, bytes) = support::allocator::with_peak_bytes(|| folder.load("a.ase"));
        assert_eq!(result.unwrap_err().kind(), kind);
        assert!(bytes < 1 << 20, "{bytes} bytes");
    }
}

#[test]
fn tags_and_cels_keep_their_user_data() {
    let note = |file: &mut Writer, text: &str| {
        file.chunk(0x2020, &[&[1, 0, 0, 0, text.len() as u8, 0], text.as_bytes()]);
    };
    let mut file = Writer::new(1, 1, 32);
    note(file.layer(LAYER), "the layer's");
    file.layer(LAYER).layer(Layer { flags: 0, ..LAYER });
    let tag = |name| [&[0, 0, 2, 0][..], &[0; 13], &[1, 0, name]].concat();
    file.chunk(0x2018, &[&[3, 0], &[0; 8], &tag(b'a'), &tag(b'b'), &tag(b'c')]);
    note(&mut file, "first");
    note(file.chunk(0x2020, &[&[0; 4]]), "third");
    note(file.cel(on(1), [1, 1], &RED).chunk(0x2006, &[&[0; 36]]), "step");
    note(file.cel(on(0), [1, 1], &RED), "dust");
    note(file.cel(on(2), [1, 1], &RED), "hidden");
    file.next_frame(50).cel(on(1), [1, 1], &RED).next_frame(50).link(on(1), 0);
    let sheet = load(&file);
    let tags = sheet.animations().iter().map(|animation| animation.user_data());
    assert_eq!(Vec::from_iter(tags), ["first", "", "third"]);
    assert_eq!(sheet.animations()[0].with_repeat(2).user_data(), "first");
    let cels = sheet.frames().iter().map(|frame| Vec::from_iter(frame.user_data()));
    let (dust, step) = (("paint", "dust"), ("paint", "step"));
    assert_eq!(Vec::from_iter(cels), [vec![dust, step], vec![], vec![step]]);
}
