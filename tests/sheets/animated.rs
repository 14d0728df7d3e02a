//! Animated PNG and WebP.

use super::frames::pictures;
use spritebatch::*;
use support::files::pictures::{animated_webp, apng};
use support::*;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const FAINT_BLUE: [u8; 4] = [0, 0, 255, 51];
const CLEAR: [u8; 4] = [0; 4];

fn load(name: &str, file: Vec<u8>) -> Result<Sheet> {
    Folder::new().with(name, file).load_straight("spin")
}

fn bytes(sheet: &Sheet) -> Vec<Vec<u8>> {
    pictures(sheet).into_iter().map(Image::into_rgba).collect()
}

fn durations(sheet: &Sheet) -> Vec<u128> {
    sheet.frames().iter().map(|frame| frame.duration().as_millis()).collect()
}

#[test]
fn a_png_is_blended_and_disposed_of_as_its_frames_say() {
    let frames = [
        (0, RED, 5, 0, 0),
        (1, FAINT_BLUE, 0, 1, 1),
        (0, FAINT_BLUE, 7, 2, 0),
        (1, CLEAR, 1, 0, 1),
    ];
    let sheet = load("spin.png", apng(0, false, &frames)).unwrap();
    let expected = [[RED, RED], [RED, [204, 0, 51, 255]], [FAINT_BLUE, CLEAR], [RED, CLEAR]];
    assert_eq!(bytes(&sheet), expected.map(|frame| frame.concat()));
    assert_eq!(durations(&sheet), [50, 100, 70, 10]);
    assert!(sheet.animation("spin").unwrap().is_looping());
}

#[test]
fn a_pngs_poster_is_no_frame() {
    let file = apng(1, true, &[(1, BLUE, 5, 2, 0), (0, RED, 5, 0, 0)]);
    let sheet = load("spin.apng", file.clone()).unwrap();
    assert_eq!(bytes(&sheet), [[CLEAR, BLUE].concat(), [RED, CLEAR].concat()]);
    assert!(!sheet.animation("spin").unwrap().is_looping());
    assert_error(load("spin.png", file[..file.len() - 30].into()), &["spin.png", "cut short"]);
}

#[test]
fn a_webp_plays_over_a_clear_canvas() {
    let file = animated_webp(1, &[(0, RED, 40, 0), (2, BLUE, 0, 1), (0, FAINT_BLUE, 60, 2)]);
    let sheet = load("spin.webp", file.clone()).unwrap();
    let expected = [[RED, CLEAR, CLEAR], [RED, CLEAR, BLUE], [FAINT_BLUE, CLEAR, CLEAR]];
    assert_eq!(bytes(&sheet), expected.map(|frame| frame.concat()));
    assert_eq!(durations(&sheet), [40, 100, 60]);
    assert!(!sheet.animation("spin").unwrap().is_looping());
    assert_eq!(Image::from_bytes(&file).unwrap().as_rgba(), expected[0].concat());
    for end in 40..file.len() - 1 {
        assert_error(load("spin.webp", file[..end].into()), &["spin.webp", "cut short"]);
    }
}
