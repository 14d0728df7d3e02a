//! Each fault is an error that names the file and the place.

use super::*;
use base64::prelude::*;
use std::io::Write;
use support::allocator::with_peak_bytes;

#[test]
fn a_wrong_value_is_named_with_its_place() {
    let cases: &[(&str, &str, &str, &[&str])] = &[
        (TMX, "0,12", "0,13", &["layer \"ground\"", "cell (2, 1)", "number 13", "\"parts\""]),
        (TMJ, "0, 12]", "0, 9]", &["layer \"ground\"", "cell (2, 1)", "number 9", "out of range"]),
        (TMX, "gid=\"2\"", "gid=\"99\"", &["layer \"things\"", "object 2", "line 67", "number 99"]),
        (TMX, "0,12", "0", &["layer \"ground\"", "line 50", "6 cells", "has 5"]),
        (TMX, "0,12", "0,x", &["layer \"ground\"", "item 6", "\"x\""]),
        (
            TMX,
            "first.png",
            "lost.png",
            &["tileset \"rock\"", "line 24", "lost.png", "no such file"],
        ),
        (
            TMX,
            "name=\"rock\"",
            "source=\"sets/lost.tsx\"",
            &["line 23", "sets/lost.tsx", "no such file"],
        ),
        (TMX, "name=\"rock\"", "source=\"level.txt\"", &["not a tileset"]),
        (TMX, "name=\"pill\"", "template=\"lost.tx\"", &["object 4", "lost.tx"]),
        (TMX, "tileid=\"3\"", "tileid=\"8\"", &["tileset \"rock\"", "tile 2", "tileid is \"8\""]),
        (TMX, "\"zlib\"", "\"gzip\"", &["layer \"house\": layer \"ground\"", "cannot be unpacked"]),
        (TMX, "\"zlib\"", "\"lzma\"", &["compression is \"lzma\"", "zstd"]),
        (TMX, "\"orthogonal\"", "\"round\"", &["orientation is \"round\"", "hexagonal"]),
        (TMX, "offsetx=\"8\"", "offsetx=\"8,5\"", &["layer \"house\"", "offsetx is \"8,5\""]),
        (TMX, "value=\"-3\"", "value=\"many\"", &["line 8", "\"lives\"", "\"many\""]),
        (TMJ, "\"tilewidth\": 4", "\"tilewidth\": 0", &["tilewidth is \"0\"", "from 1"]),
        (TMJ, "\"infinite\": false,", "\"infinite\": false", &["malformed at line 10"]),
        (
            LDTK,
            "[12, 4]",
            "[16, 4]",
            &["level \"Cave\"", "layer \"Walls\"", "(0, 4)", "(16, 4)", "\"Rock\""],
        ),
        (LDTK, "first.png", "lost.png", &["level \"Cave\"", "tileset \"Rock\"", "lost.png"]),
        (
            LDTK,
            "\"__tilesetDefUid\": 1",
            "\"__tilesetDefUid\": 7",
            &["layer \"Decor\"", "no tileset 7"],
        ),
        (LDTK, "0, 0, 0, 1, 0, 2", "0, 1", &["layer \"Walls\"", "6 values", "has 2"]),
    ];
    for (text, old, new, parts) in cases {
        assert!(text.contains(old), "{old}");
        assert_error(load(text.replacen(old, new, 1)), &[&["level.txt"], *parts].concat());
    }
}

#[test]
fn other_files_are_told_from_maps() {
    assert_error(load(""), &["level.txt", "empty"]);
    assert_error(load(&TMJ[..300]), &["level.txt", "cut short"]);
    assert_error(load("<tileset tilewidth=\"4\"/>"), &["a Tiled tileset", ".tmx"]);
    assert_error(load("{\"frames\": []}"), &["not a map"]);
    assert_error(load(b"<map class=\"caf\xe9\"/>"), &["line 1 is not UTF-8"]);
    assert_error(folder("").assets().map("first.png"), &["first.png", "neither XML nor JSON"]);
    assert_error(folder(TMX).assets().level("level.txt", "One"), &["Tiled map", "\"One\""]);
}

#[test]
fn a_map_past_a_limit_is_refused_before_its_memory_is_taken() {
    let chunk = |x, y| format!(r#"<chunk x="{x}" y="{y}" width="1" height="1">1</chunk>"#);
    let chunks = |all: String| {
        tmx("infinite=\"1\"", &format!(r#"<layer><data encoding="csv">{all}</data></layer>"#))
    };
    let deep = |open: &str, close: &str| open.repeat(70) + &close.repeat(70);
    let cases = [
        (
            TMX.replacen("width=\"3\" height=\"2\"", "width=\"99999\" height=\"99999\"", 1),
            "268435456",
        ),
        (TMX.replace("\"roof\" width=\"3\"", "\"roof\" width=\"2000000000\""), "268435456"),
        (LDTK.replace("\"__cWid\": 3", "\"__cWid\": 2000000000"), "268435456"),
        (chunks(chunk(0, 0) + &chunk(50_000, -50_000)), "50001x50001"),
        (tmx("", &deep("<group>", "</group>")), "64 deep"),
        (
            tmx("", &deep("<properties><property type=\"class\">", "</property></properties>")),
            "64 deep",
        ),
    ];
    for (text, limit) in cases {
        let folder = folder(text);
        let assets = folder.assets();
        let (error, peak) = with_peak_bytes(|| assets.map("level.txt").unwrap_err());
        assert!(error.kind() == ErrorKind::TooLarge && peak < 1 << 20, "{peak} bytes: {error}");
        assert_mentions(error, &["level.txt", limit]);
    }
}

#[test]
fn packed_data_is_unpacked_no_further_than_its_layer() {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&vec![0; 4 << 20]).unwrap();
    let data = BASE64_STANDARD.encode(packer.finish().unwrap());
    let layer = format!(
        r#"<layer width="3" height="2"><data encoding="base64" compression="zlib">{data}</data></layer>"#
    );
    let folder = folder(tmx("", &layer));
    let assets = folder.assets();
    let (result, peak) = with_peak_bytes(|| assets.map("level.txt"));
    assert_error(result, &["needs 6 cells", "has more"]);
    assert!(peak < 1 << 20, "{peak}");
}

#[test]
fn a_bad_edit_is_an_error_and_changes_nothing() {
    let mut map = load(TMX).unwrap();
    let ground = map.layer_mut("ground").unwrap();
    assert_error(ground.set_tile(IVec2::ZERO, Tile::new(u32::MAX)), &["\"ground\"", "below 9"]);
    for far in [IVec2::MAX, IVec2::MIN, ivec2(0, 1 << 21)] {
        assert_error(ground.set_tile(far, Tile::new(0)), &["\"ground\"", "1048576"]);
        ground.set_tile(far, None).unwrap();
        assert_eq!(ground.tile(far), None);
    }
    assert_eq!(ground.tiles().count(), 5);
    assert_error(ground.edit_objects(Vec::clear), &["\"ground\"", "object layer"]);
    assert_error(
        map.layer_mut("sky").unwrap().set_tile(IVec2::ZERO, None),
        &["\"sky\"", "tile layer"],
    );
    let sheet = cut(&coordinates(4, 4), 4, 4);
    assert_error(Map::new(&sheet, uvec2(0, 4), Orientation::Orthogonal), &["0x4"]);
    assert_error(Map::new(&sheet, uvec2(4, 4), Orientation::Oblique(ivec2(2, 8))), &["no area"]);
}

#[test]
fn no_view_or_sprite_panics() {
    let mut maps =
        vec![load(TMX.replace("visible=\"0\"", "repeaty=\"1\"")).unwrap(), load(LDTK).unwrap()];
    let sheet = cut(&coordinates(16, 8), 16, 8);
    maps.extend(ORIENTATIONS.map(|way| {
        filled(&sheet, (uvec2(16, 8), way), [IVec2::NEG_ONE, IVec2::ONE], |_| Tile::new(0))
    }));
    let numbers = [f32::NAN, f32::INFINITY, f32::MIN, f32::MAX, -1e20, 3e9, 1e-30, 0.0, -1.0];
    for map in &maps {
        try_draw(|batch| {
            let mut sprites = batch.begin(POINT);
            for (a, b) in numbers.into_iter().flat_map(|a| numbers.map(|b| (a, b))) {
                let area = Bounds { min: Vec2::splat(a), max: Vec2::splat(b) };
                sprites.draw(&map.view(area, Duration::MAX), Vec2::ZERO);
                sprites.draw(
                    &map.view(Rect::new(0, 0, 8, 8), ms(1)),
                    Sprite::at(area.min).scale(b).rotation(a),
                );
                map.layers().iter().for_each(|layer| drop(layer.colliders(area)));
                map.layers()[0].cell_bounds(map.cell_at(vec2(a, b)));
            }
        })
        .unwrap();
    }
}
