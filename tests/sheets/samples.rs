//! Real exports, against the values that were worked out for them independently.

use super::frames::{cycle, draw, picture};
use serde_json::{Value, json};
use spritebatch::*;
use std::time::Duration;
use support::{Folder, gpu, load_straight, ms, upload};

fn expected(section: &str) -> impl Iterator<Item = (String, Value)> {
    let bytes = std::fs::read(support::samples().join("expected.json")).unwrap();
    let all: Value = serde_json::from_slice(&bytes).unwrap();
    let entries = all[section].as_object().unwrap().clone();
    assert!(!entries.is_empty());
    entries.into_iter()
}

fn load(name: &str) -> Sheet {
    load_straight(&support::samples(), name).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn number(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

/// With no colour under alpha 0.
fn cleared(mut image: Image) -> Image {
    image
        .pixels_mut()
        .iter_mut()
        .filter(|pixel| pixel.a == 0)
        .for_each(|p| *p = Color::TRANSPARENT);
    image
}

fn crc(image: Image) -> String {
    format!("{:08x}", crc32fast::hash(cleared(image).as_rgba()))
}

fn crcs(frames: &[SheetFrame]) -> Vec<String> {
    frames.iter().map(|frame| crc(picture(frame.region()))).collect()
}

fn rect(rect: Rect) -> Value {
    json!([rect.x, rect.y, rect.width, rect.height])
}

fn check_timing(name: &str, sheet: &Sheet, expected: &Value) {
    if let Some(durations) = expected.get("durations_ms") {
        let found = sheet.frames().iter().map(|frame| frame.duration().as_millis() as u64);
        assert_eq!(&found.collect::<Value>(), durations, "{name}");
        if expected.get("clips").is_some() {
            assert_eq!(sheet.animations().len(), list(&expected["clips"]).len(), "{name}");
        }
    }
    for (animation, clip) in list(&expected["clips"]).iter().enumerate() {
        let animation = &sheet.animations()[animation];
        assert_eq!(
            (json!(animation.name()), json!(cycle(animation))),
            (clip["name"].clone(), clip["cycle"].clone()),
            "{name}"
        );
        if let Some(length) = clip["cycle_ms"].as_u64() {
            assert_eq!(animation.cycle_duration(), ms(length), "{name}");
        }
        assert_eq!(animation.duration(), clip["finite_ms"].as_u64().map(ms), "{name}");
        let whole = clip.get("finite").unwrap_or(&clip["cycle"]);
        let time = animation.duration().map_or(animation.cycle_duration(), |_| Duration::MAX);
        let played = AnimationPlayer::new(animation).update(time).filter_map(|event| match event {
            AnimationEvent::Frame(index) => Some(animation.frame(index).unwrap().index()),
            _ => None,
        });
        assert_eq!(&played.collect::<Value>(), whole, "{name}: {animation:?}");
    }
    for slice in list(&expected["slices"]) {
        for key in list(&slice["keys"]) {
            let found =
                sheet.frames()[number(&key["frame"])].slice(slice["name"].as_str().unwrap());
            let (found, corner) = found.map(|found| (found, found.rect())).unwrap();
            let pivot =
                found.pivot().map(|pivot| (pivot - corner.position()).as_ivec2().to_array());
            let center =
                found.stretch_rect().map(|center| rect(center.offset(-corner.x, -corner.y)));
            let wanted = json!([key["bounds"], key["pivot"], key["center"]]);
            assert_eq!(json!([rect(found.rect()), pivot, center]), wanted, "{name}");
        }
    }
}

#[test]
#[ignore = "needs the sample files"]
fn every_sheet() {
    for (name, expected) in expected("sheets") {
        let sheet = if expected["pages"][0]["file"].is_null() {
            // Only the description was published, so a blank page stands in.
            let description = std::fs::read(support::samples().join(&name)).unwrap();
            let page = Image::new(256, 256, Color::WHITE).unwrap().to_png().unwrap();
            let declared = expected["pages"][0]["declared"].as_str().unwrap();
            Folder::new().with("a.json", description).with(declared, page).load("a.json").unwrap()
        } else {
            load(&name)
        };
        let count = number(&expected["frame_count"]);
        let linked = expected.get("related_multi_packs").is_some();
        assert!(
            sheet.frames().len() == count || (linked && sheet.frames().len() > count),
            "{name}"
        );
        check_timing(&name, &sheet, &expected);
        for frame in list(&expected["frames"]) {
            let found = &sheet.frames()[number(&frame["index"])];
            let region = found.region();
            let got = json!([found.name(), rect(region.area()), [region.width(), region.height()]]);
            assert_eq!(got, json!([frame["name"], frame["rect"], frame["source_size"]]), "{name}");
            if let Some(expected) = frame["crc32"].as_str() {
                assert_eq!(crc(picture(region)), expected, "{name}: {}", found.name());
            }
            let sides =
                |sides: Option<Borders>| json!(sides.map(|s| [s.left, s.right, s.top, s.bottom]));
            assert_eq!(sides(region.borders()), frame["split"], "{name}");
            assert_eq!(found.padding().is_some(), frame.get("pad").is_some(), "{name}");
            let pivot = region.pivot().map(|pivot| (pivot / region.size()).to_array());
            let wanted: Option<[f32; 2]> = serde_json::from_value(frame["pivot"].clone()).unwrap();
            assert_eq!(pivot, wanted, "{name}");
        }
    }
}

#[test]
#[cfg(feature = "aseprite")]
#[ignore = "needs the sample files"]
fn every_native_file() {
    for (name, expected) in expected("native") {
        let sheet = load(&name);
        let region = sheet.frames()[0].region();
        assert_eq!(json!([region.width(), region.height()]), expected["size"], "{name}");
        check_timing(&name, &sheet, &expected);
        for reference in list(&expected["references"]) {
            let found = picture(sheet.frames()[number(&reference["frame"])].region());
            assert_eq!(json!(crc(found)), reference["crc32"], "{name}: {reference}");
        }
        if let Some(twin) = expected["same_pixels_as"].as_str() {
            assert_eq!(crcs(sheet.frames()), crcs(load(twin).frames()), "{name}");
        }
    }
}

#[test]
#[ignore = "needs the sample files"]
fn every_strip() {
    let assets = Assets::new(&gpu(), support::samples()).unwrap();
    for (name, expected) in expected("strips") {
        let texture =
            assets.texture_with(&name, TextureOptions::new().alpha(Alpha::KeepStraight)).unwrap();
        let time = ms(expected["frame_ms"].as_u64().unwrap());
        let strip = Animation::strip(&texture, time, expected["looping"] == true).unwrap();
        let mut player = AnimationPlayer::new(&strip);
        assert_eq!(json!(player.origin().as_ivec2().to_array()), expected["origin"], "{name}");
        player.update(time / 2);
        for expected in list(&expected["crc32"]) {
            let sprite = Sprite::at(player.origin());
            let drawn = draw(64, 64, Sampler::POINT_CLAMP, |sprites| sprites.draw(&player, sprite));
            assert_eq!(&json!(crc(drawn)), expected, "{name}");
            player.update(time);
        }
        let rests_on = if strip.is_looping() { 0 } else { number(&expected["frame_count"]) - 1 };
        assert_eq!(player.frame_index(), rests_on, "{name}");
    }
}

#[test]
#[ignore = "needs the sample files"]
fn every_image() {
    for (name, expected) in expected("images") {
        let image = cleared(Image::load(support::samples().join(&name)).unwrap());
        assert_eq!(json!([image.width(), image.height()]), expected["size"], "{name}");
        let tolerance = expected["tolerance"].as_u64().unwrap_or(0) as usize;
        for pixel in list(&expected["pixels"]) {
            let pixel: Vec<usize> = list(pixel).iter().map(number).collect();
            let found = image.pixel(pixel[0] as u32, pixel[1] as u32).unwrap().to_array();
            let close =
                found.iter().zip(&pixel[2..]).all(|(&a, &b)| b.abs_diff(a.into()) <= tolerance);
            assert!(close, "{name}: {found:?} is not {pixel:?}");
        }
        if let Some(count) = expected.get("magenta_pixels") {
            assert_eq!(
                image.pixels().iter().filter(|&&p| p == Color::MAGENTA).count(),
                number(count)
            );
        }
        if let Some(expected) = expected["crc32"].as_str().filter(|_| tolerance == 0) {
            assert_eq!(crc(image), expected, "{name}");
        }
        if let Some(frames) = expected.get("crc32_per_frame") {
            let sheet = load(&name);
            assert_eq!(&json!(crcs(sheet.frames())), frames, "{name}");
            check_timing(&name, &sheet, &expected);
        }
    }
}

#[test]
#[ignore = "needs the sample files"]
fn rotated_and_trimmed_frames_draw_like_their_rebuilt_pictures() {
    let assets = Assets::new(&gpu(), support::samples()).unwrap();
    for name in ["texturepacker-json/korge/atlas-test.json", "sparrow-xml/korge/atlas-test.xml"] {
        for (packed, straight) in
            assets.sheet(name).unwrap().frames().iter().zip(load(name).frames())
        {
            let rebuilt = upload(&picture(straight.region()));
            for flip in [Flip::None, Flip::Horizontal, Flip::Vertical, Flip::Both] {
                let sprite = Sprite::at(vec2(64.0, 64.0)).origin(vec2(7.0, 40.0));
                for sprite in [sprite.flip(flip), sprite.mirror(flip)] {
                    let shot = |region: &Region| {
                        draw(128, 128, Sampler::POINT_CLAMP, |sprites| sprites.draw(region, sprite))
                    };
                    assert_eq!(
                        shot(packed.region()),
                        shot(&Region::from(&rebuilt)),
                        "{name} {flip:?}"
                    );
                }
            }
        }
    }
}
