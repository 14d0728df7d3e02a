//! Files that cannot be loaded, and what the user is told.

use spritebatch::{Color, Error, ErrorKind, Image};
use support::files::sheets::*;
use support::{Folder, assert_mentions};

fn error(description: impl AsRef<[u8]>) -> Error {
    let error = folder(description).load("hero.txt").unwrap_err();
    assert!(error.to_string().contains("hero.txt"), "{error}");
    error
}

#[test]
fn a_tag_past_the_last_frame_names_the_tag_and_the_export_option() {
    let error = error(ASEPRITE.replace(r#""from": 1, "to": 2"#, r#""from": 1, "to": 3"#));
    assert_mentions(error, &["\"fall\"", "1 to 3", "0 to 2", "Ignore Empty"]);
}

#[test]
fn a_rectangle_outside_its_page_names_the_frame_and_both_sizes() {
    let cases = [
        PACKER_HASH.replace(r#""x": 0, "y": 4"#, r#""x": 3, "y": 4"#),
        SPARROW.replace(r#"x="0" y="4""#, r#"x="3" y="4""#),
        ATLAS_NEW.replace("0,4,8,6", "3,4,8,6"),
    ];
    for case in cases {
        assert_mentions(error(case), &["frame 2", "idle", "8x6 at (3, 4)", "10x10", "page.png"]);
    }
}

#[test]
fn a_wrong_value_is_shown_with_its_place() {
    assert_mentions(error(ASEPRITE.replace("120", "\"soon\"")), &["soon", "line 1"]);
    assert_mentions(error(ASEPRITE.replace("120", "-5")), &["hero 10", "-5"]);
    assert_mentions(error(ASEPRITE.replace("pingpong", "sideways")), &["sideways", "line 2"]);
    assert_mentions(
        error(PHASER.replace(r#""x": 1, "y": 3"#, r#""x": 9, "y": 3"#)),
        &["run_10", "8x6"],
    );
    assert_mentions(error(PACKER_HASH.replace("[\"idle", "[\"sit")), &["dash", "sit.png"]);
    assert_mentions(error(PACKER_HASH.replace("\"left\": 1", "\"left\": 6")), &["idle", "left 6"]);
    assert_mentions(error(SPARROW.replace("4.0", "NaN")), &["line 4", "run0002", "NaN"]);
    assert_mentions(error(SPARROW.replace(" y=\"4\"", "")), &["line 5", "`y`"]);
    assert_mentions(error(ATLAS_OLD.replace("7, 0", "7")), &["line 16", "xy: 7"]);
    assert_mentions(error(ATLAS_NEW.replace("idle", "ui:idle")), &["line 17", "colon"]);
    assert_mentions(error(ATLAS_NEW.replace("270", "45")), &["line 4", "45", "180"]);
}

#[test]
fn a_file_that_is_cut_short_says_so() {
    for description in [ASEPRITE, PHASER, SPARROW] {
        assert_mentions(error(&description[..description.len() / 2]), &["cut short", "line"]);
    }
    assert_mentions(
        error(&ATLAS_OLD[..ATLAS_OLD.rfind("offset").unwrap()]),
        &["cut short", "idle"],
    );
    assert_mentions(
        error(&ATLAS_NEW[..ATLAS_NEW.rfind("bounds").unwrap()]),
        &["cut short", "idle"],
    );
    let mid_line = "page.png\nsize:10,10\nrun\nbounds:0,0,4,10\nindex:1\nrun\nbounds:0,0,4,1";
    assert_mentions(error(mid_line), &["cut short", "line 6"]);
    // A GIF that stops between two blocks cannot be told from one that lacks only its last byte.
    let whole = gif(None, &[(0, 1, 5, 1)]);
    for length in 8..whole.len() - 1 {
        assert_mentions(error(&whole[..length]), &["export it again"]);
    }
    let two = gif(None, &[(0, 1, 5, 1), (1, 2, 5, 1)]);
    for cut in 2..15 {
        assert_mentions(error(&two[..two.len() - cut]), &["cut short"]);
    }
    #[cfg(feature = "aseprite")]
    {
        let whole = support::files::aseprite::everything().bytes();
        for length in 8..whole.len() {
            assert_mentions(error(&whole[..length]), &["cut short", "byte"]);
        }
    }
}

#[test]
fn a_sheet_in_a_legacy_code_page_is_refused_at_its_line() {
    let latin_1 = SPARROW.replace("idle", "caf\u{e9}").chars().map(|c| c as u8).collect::<Vec<_>>();
    assert_mentions(error(latin_1), &["line 5", "UTF-8"]);
}

#[test]
fn a_namesake_of_another_size_does_not_stand_in_for_a_missing_picture() {
    let namesake = |side| Image::new(side, side, Color::RED).unwrap().to_png().unwrap();
    let folder = |side| Folder::new().with("hero.json", ASEPRITE).with("hero.png", namesake(side));
    assert_eq!(folder(10).load("hero.json").unwrap().frames().len(), 3);
    assert_mentions(folder(16).load("hero.json").unwrap_err(), &["hero.json", "page.png"]);
}

#[test]
fn other_kinds_of_file_are_told_apart() {
    assert_mentions(error(" \n"), &["empty"]);
    assert_mentions(error("Dear diary"), &["not a sheet", "Dear diary", "TexturePacker"]);
    assert_mentions(error(r#"{"layers": []}"#), &["not a sheet", "frames"]);
    assert_mentions(error(r#"{"frames": []}"#), &["no frames"]);
    assert_mentions(error(format!("// exported\n{PHASER}")), &["comment"]);
    assert_mentions(error("<plist/>"), &["<plist>", "frames"]);
    assert_mentions(error("<svg/>"), &["<svg>", "Sparrow"]);
    assert_mentions(error("bplist00"), &["binary", "plutil"]);
    assert_mentions(error("version https://git-lfs.github.com/spec/v1\nsize 9"), &["git lfs pull"]);
    assert_mentions(error(page().to_png().unwrap()), &["picture", "Animation::strip"]);
}

#[test]
fn missing_files_and_names_are_named() {
    let no_page = Folder::new().with("hero.json", ASEPRITE).load("hero.json").unwrap_err();
    assert_eq!(no_page.kind(), ErrorKind::NotFound);
    assert_mentions(no_page, &["hero.json", "page.png"]);
    let broken_page = folder(ASEPRITE).with("page.png", b"\x89PNG\r\n\x1a\n").load("hero.txt");
    assert_mentions(broken_page.unwrap_err(), &["hero.txt", "page.png", "damaged"]);
    let two_pages = ATLAS_NEW.replace("\npage.png", "\npage2.png");
    let second = folder("").with("page.atlas", two_pages).load("page.atlas").unwrap_err();
    assert_mentions(second, &["page.atlas", "page2.png"]);
    let linked =
        PACKER_HASH.replace("\"scale\"", "\"related_multi_packs\": [\"b.json\"], \"scale\"");
    assert_mentions(error(linked), &["b.json"]);

    let sheet = folder(ASEPRITE).load("hero.txt").unwrap();
    assert_mentions(
        sheet.animation("Run").unwrap_err(),
        &["hero.txt", "\"Run\"", "\"run\"", "fall"],
    );
    assert_mentions(sheet.frame("hero 1").unwrap_err(), &["hero 10.aseprite"]);
    assert_mentions(sheet.slice_region("head").unwrap_err(), &["body", "panel"]);
}

#[test]
fn limits_are_stated() {
    let frames = |count| vec![r#"{"frame":{"x":0,"y":0,"w":1,"h":1}}"#; count].join(",");
    let tags = vec![r#"{"name":"all","from":0,"to":1999}"#; 2000].join(",");
    let mut wide_gif = gif(None, &[(0, 0, 1, 1)]);
    wide_gif[6..10].fill(0xFF);
    let cases: [Vec<u8>; 5] = [
        format!(r#"{{"frames":[{}]}}"#, frames(100_001)).into(),
        format!(r#"{{"frames":[{}],"meta":{{"frameTags":[{tags}]}}}}"#, frames(2000)).into(),
        PHASER.replace(r#""w": 8, "h": 6 }"#, r#""w": 80000, "h": 6 }"#).into(),
        ATLAS_NEW.repeat(600).into(),
        wide_gif,
    ];
    for case in cases {
        let error = error(case);
        assert_eq!(error.kind(), ErrorKind::TooLarge, "{error}");
        assert_mentions(error, &["limit"]);
    }
}
