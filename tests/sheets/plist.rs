//! Cocos2d's property lists.

use super::frames::{cycle, pictures};
use spritebatch::*;
use support::files::sheets::*;
use support::*;

#[test]
fn each_format_gives_the_original_pictures() {
    let zwoptex = PLIST_3.replace(
        "<key>textureFileName</key><string>page.png</string>",
        "<key>target</key><dict><key>textureFileName</key><string>page</string></dict>",
    );
    for description in [PLIST_0, PLIST_2, PLIST_3, &zwoptex] {
        let sheet = folder("").with("hero.plist", description).load("hero").unwrap();
        assert_eq!(pictures(&sheet), vec![original(); 3]);
        assert_eq!(cycle(sheet.animation("run").unwrap()), [0, 1]);
    }
}

#[test]
fn an_anchor_is_measured_from_the_bottom() {
    let sheet = folder(PLIST_3).load("hero.txt").unwrap();
    assert_eq!(sheet.frame("run2").unwrap().region().pivot(), Some(vec2(2.0, 6.0)));
}

#[test]
fn a_wrong_value_is_named_with_its_frame() {
    let load = |from, to| folder(PLIST_3.replace(from, to)).load("hero.txt");
    assert_error(load("{3, 2}<", "{3}<"), &["hero.txt", "line 6", "run1.png", "spriteSize"]);
    assert_error(load("{0,0}", "{x,0}"), &["idle.png", "spriteOffset", "{x,0}"]);
    assert_error(load("0 2 3<", "0 2 9<"), &["run1.png", "vertex 9"]);
    assert_error(load("textureRect", "area"), &["run1.png", "textureRect"]);
}

#[test]
fn a_picture_that_is_shifted_out_of_its_size_stays_whole_about_the_same_middle() {
    let sheet = folder(PLIST_3.replace("{0,0}", "{5,1}")).load("hero.txt").unwrap();
    let shown = &pictures(&sheet)[2];
    assert_eq!(shown.rect(), Rect::new(0, 0, 18, 8));
    assert_eq!(crop(shown, Rect::new(10, 0, 8, 6)), original());
}
