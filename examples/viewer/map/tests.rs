//! The window's logic, with no window.

use super::stage::Stage;
use crate::source::Source;
use spritebatch::*;
use support::{Folder, ms};

const MAP: &str = r#"<map width="2" height="1" tilewidth="8" tileheight="8">
    <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="art/tiles.png"/></tileset>
    <layer name="ground" width="2" height="1"><data encoding="csv">1,1</data></layer>
    <objectgroup><object x="2" y="2" width="4" height="4"/></objectgroup>
    <layer name="roof" width="2" height="1"><data encoding="csv">2,2</data></layer></map>"#;

fn tiles(colors: [Color; 2]) -> Vec<u8> {
    Image::from_fn(16, 8, |x, _| colors[x as usize / 8]).unwrap().to_png().unwrap()
}

fn open() -> (Folder, Headless<Stage>) {
    let folder = Folder::new()
        .with("level.tmx", MAP)
        .with("art/tiles.png", tiles([Color::GREEN, Color::RED]));
    let source = Source { file: folder.path("level.tmx"), cell: None };
    let options = GameOptions::new("viewer").size(640, 400).live_reload(true);
    let viewer = Headless::new(options, |context| Stage::new(context, source, None, None));
    (folder, viewer.unwrap())
}

fn middle(viewer: &mut Headless<Stage>) -> Color {
    viewer.run_for(ms(500)).unwrap();
    viewer.pixel(vec2(320.0, 200.0)).unwrap()
}

#[test]
fn the_mouse_pans_and_zooms_and_f_fits_again() {
    let (_folder, mut viewer) = open();
    let (fitted, grip) = (viewer.game().camera, vec2(400.0, 250.0));
    let held = fitted.screen_to_world(grip);
    viewer.move_mouse(grip);
    viewer.press(MouseButton::Left);
    viewer.step().unwrap();
    viewer.move_mouse(grip + 80.0);
    viewer.step().unwrap();
    viewer.release(MouseButton::Left);
    viewer.scroll(vec2(0.0, -4.0));
    viewer.run_for(ms(50)).unwrap();
    let camera = viewer.game().camera;
    assert_eq!(camera.zoom(), fitted.zoom() / 2.0);
    assert!(camera.screen_to_world(grip + 80.0).abs_diff_eq(held, 1e-3));
    viewer.tap(Key::F);
    viewer.step().unwrap();
    assert_eq!(viewer.game().camera.transform(), fitted.transform());
}

#[test]
fn a_layers_switch_outlasts_a_reload_and_a_bad_save_keeps_the_map() {
    let (folder, mut viewer) = open();
    assert_eq!(middle(&mut viewer), Color::RED);
    viewer.tap(Key::Digit1);
    assert_eq!(middle(&mut viewer), Color::GREEN);
    std::fs::write(folder.path("level.tmx"), MAP.replace("2,2", "2,33")).unwrap();
    assert_eq!(middle(&mut viewer), Color::GREEN);
    let error =
        |viewer: &Headless<Stage>| viewer.pixel(vec2(0.0, 399.0)).unwrap() == Color::DARK_RED;
    assert!(error(&viewer));
    std::fs::write(folder.path("level.tmx"), MAP).unwrap();
    std::fs::write(folder.path("art/tiles.png"), tiles([Color::TEAL, Color::PLUM])).unwrap();
    assert_eq!((middle(&mut viewer), error(&viewer)), (Color::TEAL, false));
    viewer.move_mouse(vec2(50.0, 40.0));
    viewer.tap(MouseButton::Left);
    assert_eq!(middle(&mut viewer), Color::PLUM);
}

#[test]
fn s_outlines_the_objects() {
    let (_folder, mut viewer) = open();
    for is_shown in [true, false] {
        viewer.tap(Key::S);
        viewer.run_for(ms(50)).unwrap();
        assert_eq!(viewer.image().unwrap().pixels().contains(&crate::view::SLICE), is_shown);
    }
}
