//! The window's logic, with no window.

use crate::stage::Stage;
use crate::{source, view};
use spritebatch::{Color, GameOptions, Headless, Image, Key};
use support::files::sheets::{ASEPRITE, folder, original, page};
use support::{Folder, ms};

fn open(folder: &Folder) -> Headless<Stage> {
    let source = source::Source { file: folder.path("hero.txt"), cell: None };
    let options = GameOptions::new("viewer").size(640, 480).live_reload(true);
    Headless::new(options, |context| Stage::new(context.gpu(), source, None, None)).unwrap()
}

fn tap(viewer: &mut Headless<Stage>, key: Key) {
    viewer.press(key);
    viewer.release(key);
    viewer.step().unwrap();
}

fn shows(viewer: &Headless<Stage>, color: Color) -> bool {
    viewer.image().unwrap().pixels().contains(&color)
}

#[test]
fn keys_switch_clips_and_marks() {
    let folder = folder(ASEPRITE);
    let mut viewer = open(&folder);
    for (key, clip) in
        [(Key::Right, "fall"), (Key::Right, ""), (Key::Right, "run"), (Key::Left, "")]
    {
        tap(&mut viewer, key);
        assert_eq!(viewer.game().player.animation().name(), clip);
    }
    tap(&mut viewer, Key::Period);
    viewer.run_for(ms(500)).unwrap();
    assert_eq!(viewer.game().player.frame_index(), 1);
    assert!(shows(&viewer, view::SLICE) && shows(&viewer, view::PIVOT));
    tap(&mut viewer, Key::S);
    assert!(!shows(&viewer, view::SLICE) && !shows(&viewer, view::PIVOT));
    tap(&mut viewer, Key::Escape);
    assert!(viewer.has_exited());
}

#[test]
fn a_save_is_picked_up_and_a_half_written_file_is_not() {
    let folder = folder(ASEPRITE);
    let mut viewer = open(&folder);
    tap(&mut viewer, Key::Right);
    tap(&mut viewer, Key::Comma);
    let mut save = |name, bytes: &[u8], color| {
        std::fs::write(folder.path(name), bytes).unwrap();
        viewer.run_for(ms(500)).unwrap();
        assert!(shows(&viewer, color), "after saving {name}");
        assert_eq!(viewer.game().player.animation().name(), "fall");
        assert_eq!(viewer.game().player.frame_index(), 0);
        shows(&viewer, Color::DARK_RED)
    };
    let old = original().pixel(2, 4).unwrap();
    assert!(save("hero.txt", &ASEPRITE.as_bytes()[..300], old));
    assert!(!save("hero.txt", ASEPRITE.as_bytes(), old));
    assert!(save("page.png", &page().to_png().unwrap()[..60], old));

    let plain = |color| Image::new(10, 10, color).unwrap().to_png().unwrap();
    assert!(!save("page.png", &plain(Color::TEAL), Color::TEAL));
    let renamed = ASEPRITE.replace("page.png", "repainted.png");
    assert!(save("hero.txt", renamed.as_bytes(), Color::TEAL));
    assert!(!save("repainted.png", &plain(Color::PLUM), Color::PLUM));
}
