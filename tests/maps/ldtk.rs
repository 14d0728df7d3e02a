//! What is read from LDtk's files.

use super::*;
use serde_json::{Value, json};
use support::files::aseprite::{CLEAR, LAYER, RED, Writer, on};

const WHOLE: Rect = Rect::new(0, 0, 12, 8);

fn changed(change: impl FnOnce(&mut Value)) -> String {
    let mut project = serde_json::from_str(LDTK).unwrap();
    change(&mut project);
    project.to_string()
}

fn level(text: &str, name: &str) -> Map {
    folder(text).assets().level("level.txt", name).unwrap()
}

#[test]
fn tiles_stack_flip_fade_and_leave_the_grid_in_the_order_of_the_file() {
    let drawn = still(&load(LDTK).unwrap(), WHOLE);
    for (x, y, color) in pixels(&drawn) {
        let expected = match (x, y) {
            (0..4, 0..4) => coordinate(7 - x, y),
            (6..8, 0..4) => coordinate(2 + x, y),
            (8.., 0..4) => coordinate(4 + x, 3 - y),
            (0..4, _) => coordinate(15 - x, 11 - y),
            (4..8, 4..) => coordinate(x - 4, y) * 0.5,
            _ => Color::TRANSPARENT,
        };
        assert_near(color, expected, u8::from(expected.a < 255));
    }
}

#[test]
fn a_layers_opacity_and_offset_reach_its_tiles() {
    let map = load(changed(|project| {
        let walls = &mut project["worlds"][0]["levels"][0]["layerInstances"][2];
        (walls["__opacity"], walls["__pxTotalOffsetY"]) = (json!(0.5), json!(9));
    }));
    assert_near(
        at(&still(&map.unwrap(), Rect::new(0, 13, 4, 4)), 0, 0),
        coordinate(15, 7) * 0.5,
        1,
    );
}

#[test]
fn setting_a_cell_replaces_its_whole_stack() {
    let mut map = load(LDTK).unwrap();
    let decor = map.layer_mut("Decor").unwrap();
    let top = Tile::new(1).with_flip(Flip::Horizontal);
    assert_eq!(decor.stack(IVec2::ZERO).collect::<Vec<_>>(), [Tile::new(0), top]);
    assert_eq!((decor.tile(IVec2::ZERO), decor.tiles().count()), (Some(top), 5));
    decor.set_tile(IVec2::ZERO, Tile::new(5)).unwrap();
    assert_pixels(&still(&map, Rect::new(0, 0, 4, 4)), |x, y| coordinate(4 + x, 4 + y));
    let tagged = map.tile_info(top).unwrap().properties();
    assert_eq!((tagged.bool("Wet"), tagged.string("data")), (Some(true), Some("drip")));
}

#[test]
fn an_int_grid_has_values_with_names() {
    let old = changed(|project| {
        let walls = &mut project["worlds"][0]["levels"][0]["layerInstances"][2];
        (walls["intGridCsv"], walls["intGrid"]) =
            (Value::Null, json!([{"coordId": 3, "v": 0}, {"coordId": 5, "v": 1}]));
    });
    for text in [LDTK, &old] {
        let mut map = load(text).unwrap();
        let walls = map.layer_mut("Walls").unwrap();
        assert_eq!([-1, 0, 1, 2, 3].map(|x| walls.value(ivec2(x, 1))), [0, 1, 0, 2, 0]);
        assert_eq!(
            (walls.kind(), walls.value_name(1), walls.value_name(2)),
            (LayerKind::Values, Some("stone"), None)
        );
        walls.set_value(ivec2(1, 1), 7).unwrap();
        assert_eq!(walls.value(ivec2(1, 1)), 7);
        assert_error(
            map.layer_mut("Decor").unwrap().set_value(IVec2::ZERO, 1),
            &["\"Decor\"", "IntGrid"],
        );
    }
}

#[test]
fn entities_have_typed_fields() {
    let map = load(LDTK).unwrap();
    let (door, area) = (map.object("Door").unwrap(), Rect::new(4, 0, 8, 4));
    assert_eq!(
        (door.position, door.bounds()),
        (vec2(106.0, 8.0), Bounds::new(104.0, 2.0, 4.0, 6.0))
    );
    assert_eq!(
        (&*door.id, &door.tags, &door.icon),
        ("door-id", &vec!["solid".into()], &Some(("first.png".into(), area)))
    );
    let fields: Vec<_> =
        door.properties.iter().map(|(name, value)| (name, value.clone())).collect();
    let expected = [
        ("exit", Property::Object { id: "gate-id".into(), level: Some("yard-id".into()) }),
        ("face", Property::Picture { file: "first.png".into(), area }),
        ("glow", Property::Color(Color::rgb(255, 128, 0))),
        ("hp", Property::Int(3)),
        ("key", Property::String("Gold".into())),
        ("note", Property::Null),
        ("open", Property::Bool(false)),
        ("path", Property::List(vec![Property::Cell(ivec2(1, 0)), Property::Null])),
        ("speed", Property::Float(2.0)),
    ];
    assert_eq!(fields, expected);
    assert_eq!(map.properties().get("music"), Some(&Property::File("cave.ogg".into())));
}

#[test]
fn levels_are_found_in_any_world() {
    let folder = folder(LDTK);
    let assets = folder.assets();
    let all = assets.levels("level.txt").unwrap();
    let places: Vec<_> = all
        .iter()
        .map(|map| map.level().unwrap())
        .map(|at| (&*at.world, at.position, at.depth))
        .collect();
    assert_eq!(
        places,
        [("Under", Vec2::ZERO, 0), ("Under", vec2(12.0, 0.0), 0), ("Over", vec2(64.0, -32.0), 1)]
    );
    assert_eq!(all[0].level().unwrap().neighbours, [("e".into(), "yard-id".into())]);
    assert_eq!((all[0].bounds(), all[0].background()), (WHOLE.into(), Color::rgb(16, 32, 48)));
    for (name, id) in [("Cave", "cave-id"), ("Over/Cave", "sky-id"), ("yard-id", "yard-id")] {
        assert_eq!(assets.level("level.txt", name).unwrap().level().unwrap().id, id);
    }
    assert_error(assets.level("level.txt", "Yrad"), &["level.txt", "\"Yrad\"", "\"Yard\""]);
}

#[test]
fn a_level_may_have_a_file_of_its_own() {
    let mut own = String::new();
    let project = changed(|project| {
        let yard = &mut project["worlds"][0]["levels"][1];
        own = yard.to_string();
        (yard["layerInstances"], yard["externalRelPath"]) =
            (Value::Null, json!("level/Yard.ldtkl"));
    });
    let folder = folder(project);
    assert_error(
        folder.assets().level("level.txt", "Yard"),
        &["level.txt", "\"Yard\"", "level/Yard.ldtkl"],
    );
    folder.assets().level("level.txt", "Cave").unwrap();
    let assets = folder.with("level/Yard.ldtkl", own);
    let yard = assets.assets().level("level.txt", "Yard").unwrap();
    assert_eq!(yard.files().collect::<Vec<_>>(), ["level.txt", "level/Yard.ldtkl", "first.png"]);
    assert_error(assets.assets().map("level/Yard.ldtkl"), &["load the .ldtk file"]);
}

#[test]
fn a_background_repeats_from_its_pivot_or_is_cropped_and_scaled() {
    assert_pixels(&still(&level(LDTK, "Yard"), Rect::new(0, 0, 24, 8)), |x, y| match x {
        0..20 => coordinate((x + 12) % 16, y),
        _ => Color::TRANSPARENT,
    });
    let cropped = changed(|project| {
        let yard = &mut project["worlds"][0]["levels"][1];
        yard["bgPos"] = json!("Cover");
        yard["__bgPos"] = json!({"topLeftPx": [2, 0], "scale": [2, 2], "cropRect": [1.5, 2, 5, 4]});
    });
    assert_pixels(&still(&level(&cropped, "Yard"), Rect::new(2, 0, 10, 8)), |x, y| {
        coordinate((x + 3) / 2, 2 + y / 2)
    });
}

#[test]
fn a_large_tile_hangs_by_its_pivot_and_parallax_moves_or_scales_its_layer() {
    // With the level's middle in the middle of the view, the layer is where the file has it.
    let map = level(LDTK, "sky-id");
    assert_eq!(ink(&still(&map, WHOLE)), Rect::new(2, 0, 8, 8));
    assert_eq!(ink(&still(&map, WHOLE.offset(4, 0))), Rect::new(0, 0, 8, 8));
    let scaling = changed(|project| {
        let far = &mut project["defs"]["layers"][3];
        (far["parallaxScaling"], far["parallaxFactorY"]) = (json!(true), json!(0.5));
    });
    assert_eq!(ink(&still(&level(&scaling, "sky-id"), WHOLE)), Rect::new(4, 2, 4, 4));
}

#[test]
fn a_tileset_may_be_an_aseprite_file_with_clear_edges() {
    let mut file = Writer::new(16, 8, 32);
    let mut cel = on(0);
    cel.at = [4, 1];
    file.layer(LAYER).cel(cel, [2, 1], &[RED, CLEAR].concat());
    let folder =
        folder(LDTK.replace("first.png", "rock.aseprite")).with("rock.aseprite", file.bytes());
    let drawn = still(&folder.assets().map("level.txt").unwrap(), WHOLE);
    assert_eq!((ink(&drawn), at(&drawn, 3, 1)), (Rect::new(3, 1, 1, 1), Color::RED));
}
