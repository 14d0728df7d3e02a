//! The ways in which files are saved, and what a game is told.

use super::*;
use support::files::sheets::{ASEPRITE, folder};
use support::{assert_mentions, count};

fn red() -> (Folder, Headless<Show>) {
    let folder = Folder::new().with("art/a.png", plain(2, 2, Color::RED));
    let run = show(&folder, |assets| drawing(assets.texture("ART/A")?));
    (folder, run)
}

fn color(run: &mut Headless<Show>) -> (Color, bool) {
    let (image, has_error) = soon(run);
    (image.pixel(16, 16).unwrap(), has_error)
}

fn errors(assets: &Assets) -> Vec<String> {
    assets.refresh().errors().map(ToString::to_string).collect()
}

#[test]
fn an_editor_may_save_by_renaming_or_by_deleting_first() {
    let (folder, mut run) = red();
    save(&folder, "art/a.tmp", plain(2, 2, Color::BLUE));
    std::fs::rename(folder.path("art/a.tmp"), folder.path("art/a.png")).unwrap();
    assert_eq!(color(&mut run), (Color::BLUE, false));
    std::fs::remove_file(folder.path("art/a.png")).unwrap();
    assert_eq!(color(&mut run), (Color::BLUE, true));
    save(&folder, "art/a.png", plain(2, 2, Color::LIME));
    assert_eq!(color(&mut run), (Color::LIME, false));
    assert_eq!(run.game().reloaded, ["art/a.png"; 2]);
}

#[test]
fn a_file_that_is_being_written_is_left_alone_for_a_moment() {
    let (folder, mut run) = red();
    save(&folder, "art/a.png", "");
    run.advance(ms(100)).unwrap();
    assert_eq!(count(&run.image().unwrap(), Color::DARK_RED), 0);
}

#[test]
fn it_is_on_unasked_in_a_debug_build_and_can_be_turned_off() {
    let unasked = GameOptions::new("Reload").size(400, 240);
    for (options, is_on) in
        [(unasked, cfg!(debug_assertions)), (options().live_reload(false), false)]
    {
        let folder = Folder::new().with("a.png", plain(2, 2, Color::RED));
        let mut run = Headless::new(options, |context| {
            let draw = drawing(Assets::new(context.gpu(), folder.path(""))?.texture("a")?)?;
            Ok(Show { draw, reloaded: Vec::new(), fails: false })
        })
        .unwrap();
        save(&folder, "a.png", plain(2, 2, Color::BLUE));
        assert_eq!(color(&mut run).0 == Color::BLUE, is_on);
    }
}

#[test]
fn the_games_own_error_is_shown_until_it_succeeds() {
    let (folder, mut run) = red();
    for (fails, new) in [(true, Color::BLUE), (false, Color::LIME)] {
        run.game_mut().fails = fails;
        save(&folder, "art/a.png", plain(2, 2, new));
        assert_eq!(color(&mut run), (new, fails));
    }
}

#[test]
fn a_folder_that_has_gone_is_no_error() {
    let (folder, mut run) = red();
    drop(folder);
    assert_eq!(color(&mut run), (Color::RED, false));
}

#[test]
fn a_refresh_names_what_it_reloaded_and_files_that_the_program_read() {
    let folder = folder(ASEPRITE).with("waves.ron", "1").with("other.png", plain(1, 1, Color::RED));
    let assets = folder.assets();
    let _kept = (assets.sheet("hero.txt"), assets.bytes("waves.ron"), assets.texture("other"));
    assert!(assets.refresh().is_empty());
    save(&folder, "page.png", plain(10, 10, Color::RED));
    save(&folder, "waves.ron", "2");
    let reloaded = assets.refresh();
    assert!(reloaded.names().eq(["hero.txt", "page.png", "waves.ron"]), "{reloaded:?}");
    let asked = ["HERO", "./page.png", "waves", "other", "pag"].map(|name| reloaded.contains(name));
    assert_eq!(asked, [true, true, true, false, false]);
    assert!(assets.refresh().is_empty());
}

#[test]
fn a_page_waits_for_the_sheet_that_fits_it() {
    let folder = folder(ASEPRITE);
    let assets = folder.assets();
    let sheet = assets.sheet("hero.txt").unwrap();
    let page = sheet.frames()[0].region().texture().clone();
    save(&folder, "page.png", plain(4, 4, Color::RED));
    for _ in 0..2 {
        assert_mentions(errors(&assets).concat(), &["hero.txt", "outside the 4x4 image"]);
        assert_eq!(page.width(), 10);
    }
    let frame = r#"{"frame": {"x": 0, "y": 0, "w": 4, "h": 4}}"#;
    save(
        &folder,
        "hero.txt",
        format!(r#"{{"frames": {{"a": {frame}}}, "meta": {{"image": "page.png"}}}}"#),
    );
    assert_eq!((errors(&assets), page.width(), sheet.frames().len()), (vec![], 4, 1));
}

#[test]
fn a_sheet_may_name_a_picture_before_it_is_there() {
    let folder = folder(ASEPRITE);
    let assets = folder.assets();
    let sheet = assets.sheet("hero.txt").unwrap();
    save(&folder, "hero.txt", ASEPRITE.replace("page.png", "new/next.png"));
    assert_mentions(errors(&assets).concat(), &["next.png"]);
    let folder = folder.with("new/next.png", plain(12, 12, Color::RED));
    assert_eq!((errors(&assets), sheet.frames()[0].region().texture().width()), (vec![], 12));
    std::fs::remove_file(folder.path("page.png")).unwrap();
    save(&folder, "new/next.png", plain(13, 13, Color::RED));
    assert_eq!((errors(&assets), sheet.frames()[0].region().texture().width()), (vec![], 13));
}

#[test]
fn an_effect_that_the_program_could_not_feed_is_refused() {
    let wgsl = |more: &str| {
        format!("{more}\nfn effect(input: EffectInput) -> vec4f {{ return vec4f(1.0); }}")
    };
    let folder = Folder::new().with("a.wgsl", wgsl("var<uniform> level: f32;"));
    let assets = folder.assets();
    let _effect = assets.effect("a").unwrap();
    for (source, word) in [
        (wgsl("var<uniform> level: vec2f;"), "other uniforms"),
        (wgsl(""), "other uniforms"),
        (wgsl("var<uniform> level: f32; var more: texture_2d<f32>;"), "other textures"),
        (wgsl("var<uniform> level: f32;\nconst a = b;"), "a.wgsl:2:"),
    ] {
        save(&folder, "a.wgsl", source);
        assert_mentions(errors(&assets).concat(), &["a.wgsl", word]);
    }
}
