//! Bytes, quads, draw calls and allocations.

use super::*;
use base64::prelude::*;
use std::io::Write;
use support::allocator::measure;

const SCREEN: Rect = Rect::new(400, 400, 320, 180);

/// Three full layers.
fn square(side: usize) -> Folder {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&3_u32.to_le_bytes().repeat(side * side)).unwrap();
    let data = BASE64_STANDARD.encode(packer.finish().unwrap());
    let layer = format!(
        r#"<layer width="{side}" height="{side}"><data encoding="base64" compression="zlib">{data}</data></layer>"#
    );
    folder(tmx("", &layer.repeat(3)))
}

fn record(map: &Map, batch: &mut SpriteBatch) -> usize {
    batch.clear();
    batch.begin(POINT).draw(&map.view(SCREEN, ms(0)), Vec2::ZERO);
    batch.len()
}

#[test]
fn a_large_map_takes_under_five_bytes_a_cell_and_draws_only_what_is_in_view() {
    const SIDE: usize = 1000;
    let (folder, mut map) = (square(SIDE), None);
    let assets = folder.assets();
    let usage = measure(|| map = Some(assets.map("level.txt").unwrap()));
    for bytes in [usage.kept, usage.peak] {
        let each = bytes as f64 / (3 * SIDE * SIDE) as f64;
        assert!((4.0..4.4).contains(&each), "{each} bytes a cell");
    }

    // The copy that `assets` keeps shares all but the chunk that is changed.
    let (mut map, mut batch) = (map.unwrap(), SpriteBatch::new());
    let edit = measure(|| map.layers_mut()[0].set_tile(IVec2::ZERO, None).unwrap());
    assert!(edit.kept < 20_000, "{} bytes", edit.kept);

    // Those that touch its edges are drawn too.
    assert_eq!(record(&map, &mut batch), 3 * 82 * 47);
    assert_eq!(measure(|| _ = record(&map, &mut batch)).allocations, 0);
}

#[test]
fn only_the_objects_in_view_are_drawn() {
    let object = |index| {
        format!(r#"<object gid="1" x="{}" y="{}"/>"#, index % 100 * 20 + 2, index / 100 * 20 + 10)
    };
    let objects: String = (0..10_000).map(object).collect();
    let map = load(tmx("", &format!("<objectgroup name=\"all\">{objects}</objectgroup>"))).unwrap();
    let mut batch = SpriteBatch::new();
    assert_eq!(record(&map, &mut batch), 16 * 9);
    assert_eq!(measure(|| drop((record(&map, &mut batch), map.layer("all")))).allocations, 0);
}

/// Two of the pictures are too long for the renderer's pool as they are.
#[test]
fn a_layer_is_one_draw_call_however_many_tilesets_it_uses() {
    let (mut folder, mut tilesets, mut cells) = (Folder::new(), String::new(), Vec::new());
    let size = |set| [uvec2(2400, 4), uvec2(4, 2400), uvec2(8, 4)][(set as usize).min(2)];
    for set in 0..40 {
        let (first, UVec2 { x, y }) = (1 + set * 1000, size(set));
        folder = folder.with(&format!("{set}.png"), pattern(x, y, set).to_png().unwrap());
        tilesets += &format!(
            r#"<tileset firstgid="{first}" tilewidth="4" tileheight="4"><image source="{set}.png"/></tileset>"#
        );
        cells.extend([first, first + x * y / 16 - 1].map(|number| number.to_string()));
    }
    let layer = format!(
        r#"<layer width="2" height="40"><data encoding="csv">{}</data></layer>"#,
        cells.join(",")
    );
    let folder = folder.with(
        "level.tmx",
        format!(
            r#"<map width="2" height="40" tilewidth="4" tileheight="4">{tilesets}{layer}</map>"#
        ),
    );
    std::fs::copy(folder.path("level.tmx"), folder.path("next.tmx")).unwrap();
    let assets = folder.assets();
    let [map, next] = ["level", "next"].map(|name| assets.map(name).unwrap());
    // Maps share the pieces that such a picture is copied into.
    let [own, other] = [&map, &next].map(|map| map.tile_info(Tile::new(0)).unwrap().region());
    assert!(own == other && own.texture().width() < 2400);
    let (drawn, stats) = render_with_stats(8, 160, Color::TRANSPARENT, |batch| {
        batch.begin(POINT).draw(&map.view(map.bounds(), ms(0)), Vec2::ZERO);
    });
    assert_eq!((stats.sprites(), stats.draw_calls()), (80, 1));
    for set in 0..40 {
        let UVec2 { x, y } = size(set);
        let last = crop(&pattern(x, y, set), Rect::new(x as i32 - 4, y as i32 - 4, 4, 4));
        assert_same(&crop(&drawn, Rect::new(4, set as i32 * 4, 4, 4)), &last, 0);
    }
}
