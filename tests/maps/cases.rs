//! Maps against the pictures that their editors draw of them.

use serde::Deserialize;
use spritebatch::*;
use std::path::{Path, PathBuf};
use support::*;

#[derive(Deserialize)]
struct Case {
    name: String,
    map: String,
    expected: String,
    time_ms: u64,
    origin: [f32; 2],
    level: Option<String>,
    tolerance: Tolerance,
}

#[derive(Deserialize)]
struct Tolerance {
    channel: u8,
    share: f32,
}

/// Returns the number of cases.
fn check(folder: &Path) -> usize {
    let cases = std::fs::read(folder.join("cases.json")).unwrap();
    let cases: Vec<Case> = serde_json::from_slice(&cases).unwrap();
    let assets = Assets::new(&gpu(), folder).unwrap();
    for case in &cases {
        let (map, clear) = match &case.level {
            Some(level) => {
                assets.level(&case.map, level).map(|map| (map.clone(), map.background()))
            }
            None => assets.map(&case.map).map(|map| (map, Color::TRANSPARENT)),
        }
        .unwrap();
        let expected = Image::load(folder.join(&case.expected)).unwrap().premultiplied();
        let area = Bounds::from_position_size(case.origin.into(), expected.rect().size());
        let drawn = render(expected.width(), expected.height(), clear, |batch| {
            let mut sprites = batch.begin(POINT.transform(Affine2::from_translation(-area.min)));
            sprites.draw(&map.view(area, ms(case.time_ms)).parallax(false), Vec2::ZERO);
        });
        let wrong = outliers(&drawn, &expected, case.tolerance.channel);
        let allowed = case.tolerance.share * expected.pixels().len() as f32;
        assert!(wrong as f32 <= allowed, "{}: {wrong} pixels differ", case.name);
    }
    cases.len()
}

#[test]
fn our_maps_are_drawn_as_tiled_draws_them() {
    assert_eq!(check(&root("tests/maps/cases")), 27);
}

#[test]
#[ignore = "needs other people's maps, in the folder that SPRITEBATCH_MAPS names"]
fn real_maps() {
    let folder = std::env::var_os("SPRITEBATCH_MAPS").map_or(root("../shared/maps"), PathBuf::from);
    assert!(check(&folder) > 0);
}
