//! What is read from Tiled's files.

use super::*;
use base64::prelude::*;

const WHOLE: Rect = Rect::new(0, 0, 12, 8);

fn both() -> [Map; 2] {
    [TMX, TMJ].map(|text| load(text).unwrap())
}

#[test]
fn properties_have_their_types() {
    let [xml, json] = both();
    let all = xml.properties();
    assert_eq!(all, json.properties());
    assert_eq!(
        (xml.name(), json.class(), json.background()),
        ("level", "cave", Color::rgb(16, 32, 48))
    );
    assert_eq!(
        (all.bool("dark"), all.int("lives"), all.float("gravity")),
        (Some(true), Some(-3), Some(9.5))
    );
    assert_eq!(
        (all.float("lives"), all.int("gravity"), all.int("missing")),
        (Some(-3.0), None, None)
    );
    assert_eq!(
        (all.color("fog"), all.get("none")),
        (Some(Color::new(128, 0, 0, 128)), Some(&Property::Null))
    );
    assert_eq!(
        (all.string("story"), all.string("music")),
        (Some("Once &\nfor all"), Some("cave.ogg"))
    );
    assert_eq!(all.class("stats").unwrap().int("hp"), Some(12));
    assert_eq!(all.list("loot").unwrap(), [Property::Int(7), Property::String("key".into())]);
    assert_eq!(xml.object(all.string("boss").unwrap()).unwrap().name, "trap");
}

#[test]
fn objects_lie_in_the_maps_pixels_and_inherit_from_their_tiles() {
    let [xml, json] = both();
    assert!(xml.objects().eq(json.objects()));
    let [start, trap, slope, pill, sign] =
        ["start", "trap", "slope", "pill", "sign"].map(|name| xml.object(name).unwrap());
    assert_eq!(
        (start.position, &*start.class, &start.shape),
        (vec2(102.0, 3.0), "spawn", &ObjectShape::Point)
    );
    assert_eq!((trap.bounds(), &*trap.class), (Bounds::new(108.0, 0.0, 8.0, 8.0), "spike"));
    assert_eq!(
        (trap.properties.int("damage"), trap.properties.bool("sharp")),
        (Some(5), Some(true))
    );
    let corners: Vec<_> = slope.points().map(|point| (point * 2.0).round() / 2.0).collect();
    assert_eq!(corners, [vec2(120.0, 0.0), vec2(120.0, 4.0), vec2(117.5, 0.0)]);
    assert_eq!(pill.shape, ObjectShape::Capsule);
    let ObjectShape::Text(text) = &sign.shape else { panic!("{sign:?}") };
    assert_eq!(
        (&*text.text, text.size, text.wraps, text.align),
        ("Keep out", 9.0, true, vec2(0.5, 0.0))
    );
    assert_error(xml.object("strat"), &["level.txt", "\"strat\"", "\"start\""]);
}

#[test]
fn layers_are_found_by_name_or_path_and_groups_hide_theirs() {
    for mut map in both() {
        let names: Vec<_> = map.layers().iter().map(|layer| (layer.name(), layer.kind())).collect();
        use LayerKind::*;
        assert_eq!(
            names,
            [("sky", Image), ("ground", Tiles), ("house", Group), ("things", Objects)]
        );
        let floor = map.layer("house/ground").unwrap();
        assert_eq!(
            (floor.class(), floor.offset(), floor.is_visible()),
            ("floor", vec2(8.0, -4.0), false)
        );
        assert_eq!(floor.tiles().collect::<Vec<_>>(), [(ivec2(1, 1), Tile::new(4))]);
        assert_eq!(
            (floor.cell_at(vec2(12.0, 0.0)), map.cell_at(vec2(12.0, 0.0))),
            (ivec2(1, 1), ivec2(3, 0))
        );
        assert_eq!(map.layer("ground").unwrap().class(), "");
        map.layer_mut("roof").unwrap().set_visible(false);
        map.layer_mut("house").unwrap().set_visible(true);
        assert!(
            map.layer("house/ground").unwrap().is_visible()
                && !map.layer("roof").unwrap().is_visible()
        );
        assert_error(map.layer("Roof"), &["level.txt", "\"Roof\"", "\"roof\""]);
    }
}

#[test]
fn collision_shapes_follow_flips_and_stretches() {
    for map in both() {
        let found = |layer, area: Rect| -> Vec<_> {
            map.layer(layer)
                .unwrap()
                .colliders(area)
                .iter()
                .map(|one| (one.cell, one.bounds()))
                .collect()
        };
        let upright = (Some(ivec2(1, 0)), Bounds::new(4.0, 1.0, 1.0, 3.0));
        let flipped = (Some(ivec2(0, 1)), Bounds::new(3.0, 5.0, 1.0, 3.0));
        assert_eq!(found("ground", WHOLE), [upright, flipped]);
        assert_eq!(found("ground", Rect::new(0, 4, 3, 4)), []);
        assert_eq!(
            found("things", Rect::new(105, 0, 10, 8)),
            [(None, Bounds::new(108.0, 2.0, 2.0, 6.0))]
        );
        assert_eq!(
            found("things", Rect::new(131, 5, 1, 1)),
            [(None, Bounds::new(130.0, 0.0, 2.0, 6.0))]
        );
        let spike = map.tile_info(map.tile("rock", 1).unwrap()).unwrap();
        assert_eq!((spike.class(), spike.id(), spike.tileset()), ("spike", 1, "rock"));
        assert_error(map.tile("parts", 0), &["\"parts\"", "no tile 0"]);
    }
}

#[test]
fn part_of_a_picture_is_fitted_into_its_cell() {
    for map in both() {
        assert_pixels(&still(&map, Rect::new(8, 4, 4, 4)), |x, y| match y {
            1 | 2 => coordinate(5 + x / 2, 6),
            _ => Color::TRANSPARENT,
        });
    }
    let stretched = load(TMX.replace("preserve-aspect-fit", "stretch")).unwrap();
    assert_pixels(&still(&stretched, Rect::new(8, 4, 4, 4)), |x, _| coordinate(5 + x / 2, 6));
}

#[test]
fn a_frame_lasts_until_its_end_and_one_of_no_length_stops_the_animation() {
    let frame = |map: &Map, time| at(&shown(map, WHOLE, ms(time)), 8, 0).r / 4;
    let [map, _] = both();
    assert_eq!(
        [0, 100, 101, 150, 151, 3_000_000_120].map(|time| frame(&map, time)),
        [2, 2, 3, 3, 2, 3]
    );
    let stopping = load(TMX.replace("duration=\"50\"", "duration=\"0\"")).unwrap();
    assert_eq!([50, 101, 9999].map(|time| frame(&stopping, time)), [2, 3, 3]);
}

#[test]
fn an_objects_opacity_fades_it() {
    let [map, _] = both();
    assert_near(at(&still(&map, Rect::new(108, 0, 8, 8)), 2, 2), coordinate(5, 1) * 0.5, 1);
}

#[test]
fn blend_modes_meet_what_is_below() {
    let (below, above) = (Color::rgb(200, 100, 0), Color::rgb(102, 204, 51));
    let modes = [
        ("add", [255, 255, 51]),
        ("multiply", [80, 80, 0]),
        ("screen", [222, 224, 51]),
        ("lighten", [200, 204, 51]),
        ("exclusion", [142, 144, 51]),
        ("normal", [102, 204, 51]),
    ];
    for (mode, [r, g, b]) in modes {
        let png = Image::from_fn(2, 1, |x, _| [above, Color::TRANSPARENT][x as usize])
            .unwrap()
            .to_png()
            .unwrap();
        let image = format!(
            r#"<image format="png"><data encoding="base64">{}</data></image>"#,
            BASE64_STANDARD.encode(png)
        );
        let map =
            load(tmx("", &format!(r#"<imagelayer mode="{mode}">{image}</imagelayer>"#))).unwrap();
        let drawn = render(2, 1, below, |batch| {
            batch.begin(POINT).draw(&map.view(WHOLE, ms(0)), Vec2::ZERO)
        });
        assert_near(at(&drawn, 0, 0), Color::rgb(r, g, b), 1);
        assert_eq!(at(&drawn, 1, 0), below);
    }
}

#[test]
fn an_oblique_map_shears_its_grid_and_not_its_tiles() {
    let layers = r#"<layer width="3" height="2"><data encoding="csv">0,0,0,0,2,0</data></layer>
        <objectgroup><object name="box" x="4" y="4" width="4" height="4"/></objectgroup>"#;
    let map = load(tmx(r#"orientation="oblique" skewx="2" skewy="1""#, layers)).unwrap();
    // The cell's bottom left is at (4 + 2 * 2, 8 + 1).
    assert_pixels(&still(&map, Rect::new(8, 5, 4, 4)), |x, y| coordinate(4 + x, y));
    let corners: Vec<_> = map.object("box").unwrap().points().collect();
    assert_eq!(corners, [vec2(6.0, 5.0), vec2(10.0, 6.0), vec2(12.0, 10.0), vec2(8.0, 9.0)]);
    assert_eq!(map.bounds(), Bounds::new(0.0, 0.0, 16.0, 11.0));
}

#[test]
fn an_isometric_maps_shapes_run_along_its_grid() {
    let layers =
        r#"<objectgroup><object name="box" x="4" y="0" width="4" height="4"/></objectgroup>"#;
    let map = load(tmx(r#"orientation="isometric""#, layers)).unwrap();
    let cell = map.layers()[0].cell_bounds(ivec2(1, 0));
    assert_eq!(
        (map.object("box").unwrap().bounds(), cell),
        (Bounds::new(4.0, 2.0, 4.0, 4.0), cell)
    );
    assert_eq!(
        (cell, map.bounds()),
        (Bounds::new(4.0, 2.0, 4.0, 4.0), Bounds::new(0.0, 0.0, 10.0, 10.0))
    );
}

#[test]
fn a_template_brings_its_own_tileset_and_paths() {
    let template = r#"<template><tileset firstgid="5" source="../sets/more.tsj"/>
        <object name="chest" type="loot" gid="6" width="4" height="4"><properties>
        <property name="gold" type="int" value="1"/><property name="sound" type="file" value="open.wav"/>
        </properties></object></template>"#;
    let tileset = r#"{"name": "more", "tilewidth": 8, "tileheight": 8, "image": "..\\first.png"}"#;
    let object = r#"<objectgroup><object template="kinds/chest.tx" y="4"><properties>
        <property name="gold" type="int" value="9"/></properties></object></objectgroup>"#;
    let folder =
        folder(tmx("", object)).with("kinds/chest.tx", template).with("sets/more.tsj", tileset);
    let map = folder.assets().map("level.txt").unwrap();
    let chest = map.object("chest").unwrap();
    assert_eq!((&*chest.class, chest.tile()), ("loot", map.tile("more", 1).ok()));
    assert_eq!(
        (chest.properties.int("gold"), chest.properties.string("sound")),
        (Some(9), Some("kinds/open.wav"))
    );
    assert_eq!(
        map.files().collect::<Vec<_>>(),
        ["level.txt", "first.png", "kinds/chest.tx", "sets/more.tsj"]
    );
}

#[test]
fn old_json_has_objects_for_lists() {
    let map = load(
        r##"{"width": 1, "height": 1, "tilewidth": 4, "tileheight": 4,
        "properties": {"fog": "#ff0000", "lives": 3}, "propertytypes": {"fog": "color", "lives": "int"},
        "tilesets": [{"firstgid": 1, "name": "rock", "tilewidth": 4, "tileheight": 4, "image": "first.png",
            "tiles": {"1": {"type": "spike"}}, "tileproperties": {"1": {"damage": 2}}}],
        "layers": [{"type": "tilelayer", "width": 1, "height": 1, "data": [2]}]}"##,
    )
    .unwrap();
    assert_eq!(
        (map.properties().color("fog"), map.properties().int("lives")),
        (Some(Color::RED), Some(3))
    );
    let spike = map.tile_info(map.layers()[0].tile(IVec2::ZERO).unwrap()).unwrap();
    assert_eq!((spike.class(), spike.properties().int("damage")), ("spike", Some(2)));
}

#[test]
fn a_file_as_windows_saves_it_is_the_same_map() {
    for text in [TMX, TMJ, LDTK] {
        let expected = load(text).unwrap();
        let crlf = text.replace('\n', "\r\n");
        let utf16: Vec<_> =
            format!("\u{feff}{crlf}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [format!("\u{feff}\r\n{crlf}").into_bytes(), utf16] {
            let map = load(bytes).unwrap();
            assert_same_ink(&still(&map, WHOLE), &still(&expected, WHOLE));
            assert_eq!(map.properties(), expected.properties());
        }
    }
}

#[test]
fn embedded_files_load_and_each_load_is_as_the_file_has_it() {
    let png = coordinates(16, 8).to_png().unwrap().leak();
    let text = TMX.replace("first.png", "../art/first.png").leak();
    let assets =
        Assets::embedded(&gpu(), &[("levels/one.tmx", text.as_bytes()), ("art/first.png", png)]);
    let mut played = assets.map("levels/one").unwrap();
    played.layer_mut("ground").unwrap().set_tile(IVec2::ZERO, None).unwrap();
    played.layer_mut("things").unwrap().edit_objects(Vec::clear).unwrap();
    let fresh = assets.map("levels/one").unwrap();
    assert_eq!([&played, &fresh].map(|map| map.objects().count()), [0, 5]);
    assert_eq!(
        [&played, &fresh].map(|map| at(&still(map, WHOLE), 1, 1)),
        [Color::TRANSPARENT, coordinate(1, 1)]
    );
}

#[test]
fn whole_numbers_may_have_a_point() {
    let changes = [
        (TMJ, "[1, 2, 3,", "[1.0, 2.0, 3e0,"),
        (TMJ, ": -3", ": -3.0"),
        (LDTK, "[12, 4]", "[12.0, 4.0]"),
        (LDTK, "1, 0, 2]", "1.0, 0.0, 2.0]"),
    ];
    for (text, old, new) in changes {
        assert!(text.contains(old), "{old}");
        let [map, expected] = [&text.replace(old, new), text].map(|text| load(text).unwrap());
        assert_same_ink(&still(&map, WHOLE), &still(&expected, WHOLE));
        assert_eq!(map.properties(), expected.properties());
    }
}

#[test]
fn a_preloaded_map_or_level_is_not_read_again() {
    let names = ["one.tmx", "two.json", "all.ldtk"];
    let folder = folder("").with(names[0], TMX).with(names[1], TMJ).with(names[2], LDTK);
    let assets = folder.assets();
    let mut loading = assets.preload(["one", "two", "all"]);
    while !loading.poll().unwrap() {
        std::thread::yield_now();
    }
    names.iter().for_each(|name| std::fs::write(folder.path(name), "").unwrap());
    assert_eq!(
        ["one", "two", "all"].map(|name| assets.map(name).unwrap().layers().len()),
        [4, 4, 3]
    );
    assert_eq!(assets.level("all", "Yard").unwrap().name(), "Yard");
}
