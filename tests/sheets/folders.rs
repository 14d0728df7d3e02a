//! Folders of numbered pictures.

use super::frames::picture;
use crate::content::both_ways;
use spritebatch::*;
use support::*;

fn clips(sheet: &Sheet) -> Vec<(&str, Vec<&str>)> {
    let clips = sheet.animations().iter();
    clips.map(|clip| (clip.name(), clip.cycle_frames().map(SheetFrame::name).collect())).collect()
}

#[test]
fn pictures_play_in_the_order_of_their_numbers_at_their_own_sizes() {
    let png = |side| pattern(side, 3, side).to_png().unwrap();
    let (_folder, both) = both_ways(&[
        ("Art/Coin/10.png", png(10)),
        ("Art/Coin/2.PNG", png(2)),
        ("Art/Coin/2.qoi", png(9)),
        ("Art/Coin/2@2x.png", png(4)),
        ("Art/Coin/._2.png", vec![0]),
        ("Art/Coin/Thumbs.db", vec![0]),
    ]);
    for assets in both {
        let sheet = assets.sheet("art/coin/").unwrap();
        assert_eq!(clips(&sheet), [("Coin", vec!["2.PNG", "10.png"])]);
        assert_eq!(picture(sheet.frame("10").unwrap().region()), pattern(10, 3, 10));
        assert_eq!(picture(sheet.frame("2").unwrap().region()), pattern(2, 3, 2));
        assert_eq!(sheet, assets.sheet("Art/Coin").unwrap());
        assert!(sheet.files().any(|name| name == "Art/Coin/10.png"));
    }
}

#[test]
fn a_pack_has_an_animation_for_each_name_and_subfolder() {
    let names = [
        "Idle (1).png",
        "idle (2).png",
        "portrait.png",
        "run/hero_run_1.png",
        "run/hero_run_0.png",
        "jump/0.png",
        "fx/dust1.png",
        "fx/fire1.png",
        "__MACOSX/a1.png",
    ]
    .map(|name| format!("hero/{name}"));
    let (_folder, both) =
        both_ways(&names.each_ref().map(|name| (&**name, pattern(2, 2, 0).to_png().unwrap())));
    for assets in both {
        let sheet = assets.sheet("hero").unwrap();
        let expected = [
            ("fx/dust", vec!["fx/dust1.png"]),
            ("fx/fire", vec!["fx/fire1.png"]),
            ("Idle", vec!["Idle (1).png", "idle (2).png"]),
            ("jump", vec!["jump/0.png"]),
            ("run", vec!["run/hero_run_0.png", "run/hero_run_1.png"]),
        ];
        assert_eq!(clips(&sheet), expected);
        assert_eq!(sheet.frame("portrait").unwrap().index(), 7);
    }
}

#[test]
fn a_bad_folder_or_picture_is_named() {
    let folder = Folder::new().with("notes/a.txt", "").with("run/1.png", "?");
    assert_error(folder.load("notes"), &["notes", "no numbered pictures"]);
    assert_error(folder.load("run"), &["1.png", "not an image"]);
}
