//! Android's `.9.png`.

use super::both_ways;
use spritebatch::*;
use support::files::pictures::{compiled_nine_patch, nine_patch, sketch};
use support::*;

#[test]
fn every_marked_part_stretches_and_the_marks_are_not_drawn() {
    for file in [nine_patch().to_png().unwrap(), compiled_nine_patch()] {
        let (_folder, both) = both_ways(&[("ui/box.9.png", file)]);
        for assets in both {
            let panel = assets.nine_slice("ui/box").unwrap();
            assert_eq!(panel, assets.nine_slice("ui/box.9.png").unwrap());
            assert_eq!(panel.padding(), Borders::new(1, 0, 2, 1));
            for row in ["rgggbgggr", "rgbgr", "rbr"] {
                let area = Rect::new(0, 0, row.len() as i32, 6);
                let drawn =
                    picture([row.len() as u32, 6], BatchOptions::new(), |s| s.draw(&panel, area));
                assert_same(&drawn, &sketch(&[row; 6]), 0);
            }
            let sheet = assets.sheet("ui/box").unwrap();
            let frame = sheet.frame("box").unwrap();
            assert_eq!(frame.region().borders(), Some(Borders::all(1)));
            assert_eq!(
                (frame.region().size(), frame.padding()),
                (vec2(5.0, 3.0), Some(panel.padding()))
            );
        }
    }
}

#[test]
fn missing_marks_have_defaults_and_wrong_ones_are_pointed_out() {
    let load = |rows: &[&str]| {
        Folder::new().with("a.9.png", sketch(rows).to_png().unwrap()).assets().nine_slice("a")
    };
    let across = load(&["ww#ww", "wrgbw", "wrgbw", "wwwww"]).unwrap();
    assert_eq!(
        [across.region().borders().unwrap(), across.padding()],
        [Borders::new(1, 0, 1, 0); 2]
    );
    assert_error(load(&[".#h.", "#rr.", "...."]), &["a.9.png", "(2, 0)", "#FFFFFF80"]);
    assert_error(load(&["...", ".r.", "..."]), &["a.9.png", "no marks"]);
    assert_error(load(&["###"]), &["a.9.png", "no marks"]);
}
