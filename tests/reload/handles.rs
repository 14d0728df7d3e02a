//! What else a program may be holding when a file is reloaded.

use super::*;
use support::files::sheets::{ASEPRITE, folder};
use support::{assert_error, count, gpu, picture};

fn level(layers: &[(&str, &str)]) -> String {
    let layer = |(name, cells): &(&str, &str)| {
        format!(
            r#"<layer name="{name}" width="2" height="1"><data encoding="csv">{cells}</data></layer>"#
        )
    };
    format!(
        r#"<map width="2" height="1" tilewidth="4" tileheight="4">
        <tileset firstgid="1" tilewidth="4" tileheight="4"><image source="a.png"/></tileset>{}</map>"#,
        layers.iter().map(layer).collect::<String>()
    )
}

#[test]
fn layers_follow_their_map_and_keep_what_was_hidden_and_added() {
    let first = level(&[("ground", "1,1"), ("roof", "1,1")]);
    let folder = Folder::new().with("a.png", plain(16, 4, Color::RED)).with("a.tmx", first);
    let assets = folder.assets();
    let mut map = assets.map("a").unwrap();
    let ground = map.layer("ground").unwrap().clone();
    map.layer_mut("roof").unwrap().set_visible(false);
    map.add_layer("marks").set_tile(IVec2::ZERO, Tile::new(2)).unwrap();
    let tile = |layer: &MapLayer| layer.tile(IVec2::ZERO).map(Tile::number);
    for cell in [2, 4] {
        let cells = format!("{cell},1");
        save(&folder, "a.tmx", level(&[("sky", "0,0"), ("ground", &cells), ("roof", &cells)]));
        assert!(assets.refresh().contains("a.tmx"));
        assert_eq!(tile(&ground), Some(cell - 1));
        let layers = map.layers().iter().map(|it| (it.name(), tile(it), it.is_visible()));
        let new = Some(cell - 1);
        let expected = [
            ("sky", None, true),
            ("ground", new, true),
            ("roof", new, false),
            ("marks", Some(2), true),
        ];
        assert_eq!(layers.collect::<Vec<_>>(), expected);
        map.layer_mut("sky").unwrap().set_tile(IVec2::ZERO, Tile::new(0)).unwrap();
        assert_eq!(tile(map.layer("sky").unwrap()), Some(0));
    }
    assert_eq!(assets.map("a").unwrap().layers().len(), 3);
}

#[test]
fn regions_and_retained_batches_keep_their_rectangles_even_outside_the_picture() {
    let folder = Folder::new().with("a.png", plain(8, 8, Color::RED));
    let assets = folder.assets();
    let texture = assets.texture("a").unwrap();
    let corner = Region::new(&texture, Rect::new(4, 4, 4, 4)).unwrap();
    let kept =
        Retained::new(&gpu(), SortMode::Deferred, |it| it.draw(&texture, vec2(8.0, 0.0))).unwrap();
    let draw = || {
        picture([32, 16], POINT, |sprites| {
            sprites.draw(&corner, Vec2::ZERO);
            sprites.draw_retained(&kept);
        })
    };
    assert_eq!(count(&draw(), Color::RED), 80);
    for (side, color) in [(8, Color::BLUE), (12, Color::LIME), (2, Color::TEAL)] {
        save(&folder, "a.png", plain(side, side, color));
        assets.refresh();
        assert_eq!((count(&draw(), color), texture.width()), (80, side));
        assert_eq!(texture.read().wait().unwrap().pixels(), vec![color; (side * side) as usize]);
    }
    assert_error(Atlas::new(&gpu()).add_region(&corner), &["not inside its 2x2 texture"]);
    assert_eq!(assets.texture("a").unwrap(), texture);
}

#[test]
fn a_kept_frame_follows_its_name_when_the_sheet_is_packed_again() {
    let pack = |folder: &Folder, frames: &[(&str, Color)]| {
        let page = Image::from_fn(4 * frames.len() as u32, 4, |x, _| frames[x as usize / 4].1);
        save(folder, "page.png", page.unwrap().to_png().unwrap());
        let entries = frames.iter().zip(0..).map(|((name, _), at)| {
            format!(r#""{name}": {{"frame": {{"x": {}, "y": 0, "w": 4, "h": 4}}}}"#, 4 * at)
        });
        let entries = entries.collect::<Vec<_>>().join(",");
        let sheet = format!(r#"{{"frames": {{{entries}}}, "meta": {{"image": "page.png"}}}}"#);
        save(folder, "items.json", sheet);
    };
    let (folder, key) = (Folder::new(), ("key", Color::BLUE));
    pack(&folder, &[("coin", Color::RED), key]);
    let assets = folder.assets();
    let coin = assets.sheet("items.json").unwrap().frame("coin").unwrap().clone();
    let shown = |color| count(&picture([8, 8], POINT, |it| it.draw(&coin, Vec2::ZERO)), color);
    for (place, color) in [(1, Color::LIME), (2, Color::TEAL)] {
        pack(&folder, &[vec![key; place], vec![("coin", color)]].concat());
        assert_eq!(assets.refresh().errors().count(), 0);
        assert_eq!((shown(color), coin.region().area().x), (16, 4 * place as i32));
    }
    pack(&folder, &[key, key, ("gem", Color::NAVY)]);
    assets.refresh();
    assert_eq!((coin.name(), shown(Color::NAVY)), ("coin", 16));
}

#[test]
fn watching_keeps_nothing_alive() {
    let folder = folder(ASEPRITE);
    let mut run =
        show(&folder, |assets| drawing(AnimationPlayer::new(assets.sheet("hero.txt")?.timeline())));
    save(&folder, "page.png", plain(10, 10, Color::RED));
    assert!(count(&soon(&mut run).0, Color::RED) > 0);
    run.game_mut().draw = Box::new(|_| {});
    run.game_mut().reloaded.clear();
    soon(&mut run);
    save(&folder, "page.png", "no picture");
    assert!(!soon(&mut run).1 && run.game().reloaded.is_empty());
}
