//! Aseprite's JSON under each export setting. Its tags keep the timeline's numbers throughout.

use spritebatch::{Rect, Result, Sheet, vec2};
use support::assert_error;
use support::files::sheets::folder;

const SLICE: &str = r#""slices": [{"name": "hit", "keys": [
    {"frame": 0, "bounds": {"x": 0, "y": 0, "w": 1, "h": 1}},
    {"frame": 3, "bounds": {"x": 3, "y": 0, "w": 1, "h": 1}}]}],"#;

/// A hash of frames with these names, to which `meta` adds members.
fn export(names: &[&str], tags: &[(&str, u32, u32)], meta: &str) -> Result<Sheet> {
    let frame = |name| format!(r#""{name}": {{"frame": {{"x": 0, "y": 0, "w": 1, "h": 1}}}}"#);
    let tag = |(name, from, to): &_| format!(r#"{{"name": "{name}", "from": {from}, "to": {to}}}"#);
    let frames = names.iter().map(frame).collect::<Vec<_>>().join(",");
    let tags = tags.iter().map(tag).collect::<Vec<_>>().join(",");
    let meta = format!(r#"{meta} "app": "https://www.aseprite.org/", "frameTags": [{tags}]"#);
    folder(format!(r#"{{"frames": {{{frames}}}, "meta": {{{meta}, "image": "page.png"}}}}"#))
        .load("hero.txt")
}

/// With the extension that Aseprite's default names have.
fn by_default(names: &[&str], tags: &[(&str, u32, u32)], meta: &str) -> Result<Sheet> {
    let names: Vec<_> = names.iter().map(|name| format!("{name}.aseprite")).collect();
    export(&names.iter().map(String::as_str).collect::<Vec<_>>(), tags, meta)
}

/// Each animation as "name: frame, frame".
fn played(sheet: Result<Sheet>) -> Vec<String> {
    let sheet = sheet.unwrap();
    let describe = |animation: &spritebatch::Animation| {
        let names = animation.cycle_frames().map(|frame| frame.name().replace(".aseprite", ""));
        format!("{}: {}", animation.name(), names.collect::<Vec<_>>().join(", "))
    };
    sheet.animations().iter().map(describe).collect()
}

fn slice_lefts(sheet: Result<Sheet>) -> Vec<i32> {
    sheet.unwrap().frames().iter().map(|frame| frame.slice("hit").unwrap().rect().x).collect()
}

#[test]
fn ignore_empty_leaves_gaps_in_the_numbers() {
    let (names, tags) = (["a 0", "a 2", "a 3", "a 4"], [("idle", 0, 0), ("run", 2, 3)]);
    assert_eq!(played(by_default(&names, &tags, "")), ["idle: a 0", "run: a 2, a 3"]);
    assert_eq!(played(export(&["0", "2", "3", "4"], &tags, ""))[1], "run: 2, 3");
    assert_eq!(played(by_default(&names[1..], &tags[1..], "")), ["run: a 2, a 3"]);
    assert_eq!(slice_lefts(by_default(&names, &tags, SLICE)), [0, 0, 3, 3]);
    assert_error(by_default(&names, &[("blink", 0, 2)], ""), &["blink", "Ignore Empty"]);
    let closed_up = by_default(&names, &[("run", 1, 2)], r#""version": "1.2.25-x64","#);
    assert_eq!(played(closed_up), ["run: a 2, a 3"]);
}

#[test]
fn split_tags_leave_out_untagged_frames_and_repeat_shared_ones() {
    let names = ["a #run 0", "a #run 1", "a #hit 1", "a #fall 0", "a #fall 1"];
    let tags = [("run", 2, 3), ("hit 1", 3, 3), ("fall", 5, 6)];
    let expected = ["run: a #run 0, a #run 1", "hit 1: a #hit 1", "fall: a #fall 0, a #fall 1"];
    assert_eq!(played(by_default(&names, &tags, "")), expected);
    assert_eq!(slice_lefts(by_default(&names, &tags, SLICE)), [0, 3, 3, 3, 3]);
    assert_eq!(played(by_default(&names[3..], &tags, "")), expected[2..], "one tag was chosen");
    assert_error(by_default(&names[1..], &tags, ""), &["run", "Ignore Empty"]);
    let own = export(&["run_0", "run_1", "fall_0", "fall_1"], &[tags[0], tags[2]], "");
    assert_eq!(played(own), ["run: run_0, run_1", "fall: fall_0, fall_1"]);
}

#[test]
fn split_layers_give_each_layer_its_own_animations() {
    let (names, tags) = (["a (Body) 0", "a (Body) 1", "a (Arm) 0", "a (Arm) 1"], [("run", 1, 1)]);
    let sheet = by_default(&names, &tags, "").unwrap();
    assert_error(sheet.animation("run"), &["Split Layers", "a (Body) #run", "a (Arm) #run"]);
    assert_eq!(played(Ok(sheet)), ["a (Body) #run: a (Body) 1", "a (Arm) #run: a (Arm) 1"]);
    assert_eq!(played(by_default(&names[..2], &tags, "")), ["run: a (Body) 1"]);

    let (own, layers) =
        (["Body-0", "Body-1", "Arm-0", "Arm-1"], r#"{"name": "Body"}, {"name": "Arm"}"#);
    let listed = export(&own, &tags, &format!(r#""layers": [{layers}],"#));
    assert_eq!(played(listed), ["Body #run: Body-1", "Arm #run: Arm-1"]);
    assert_error(export(&own, &tags, ""), &["Split Layers", "default item filename"]);
}

#[test]
fn each_of_several_sprites_counts_from_its_own_first_frame() {
    let names = ["hero 0", "hero 1", "slime 0", "slime 1"];
    let tags = [("idle", 0, 0), ("walk", 1, 1), ("idle", 0, 0), ("ooze", 1, 1)];
    let expected = ["hero #idle: hero 0", "walk: hero 1", "slime #idle: slime 0", "ooze: slime 1"];
    assert_eq!(played(by_default(&names, &tags, "")), expected);
    assert_error(by_default(&names, &tags[..2], ""), &["several sprites", "whose its tags"]);
    assert_error(by_default(&names, &tags, SLICE), &["several sprites", "whose its slices"]);
}

#[test]
fn a_hash_whose_keys_were_sorted_is_put_back_in_order() {
    let mut names: Vec<_> = (0..12).map(|number| format!("a {number}")).collect();
    names.sort();
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    assert_eq!(played(by_default(&names, &[("run", 1, 3)], "")), ["run: a 1, a 2, a 3"]);
    assert_eq!(played(export(&names, &[("run", 9, 10)], "")), ["run: a 9, a 10"]);
    assert_eq!(by_default(&names, &[], "").unwrap().frames()[2].name(), "a 2.aseprite");
    let shuffled = by_default(&["a 2", "a 0", "a 1"], &[("run", 0, 2)], "");
    assert_eq!(played(shuffled), ["run: a 0, a 1, a 2"]);
    let by_tag = export(&["fall 0", "run 0", "run 1"], &[("run", 0, 1), ("fall", 2, 2)], "");
    assert_eq!(played(by_tag), ["fall: fall 0", "run: run 0, run 1"]);
    let two = [&names[..], &["b 0"]].concat();
    assert_error(by_default(&two, &[("x", 0, 0), ("y", 0, 0)], ""), &["reordered", "Array"]);
}

#[test]
fn names_of_the_artists_own_leave_tags_counting_places() {
    let tags = [("start", 0, 0), ("run", 1, 2)];
    for names in [["a_run 1", "a_run 2", "a_run 3"], ["start 0", "run 1", "run 2"], ["x", "y", "z"]]
    {
        assert_eq!(
            played(export(&names, &tags, ""))[1],
            format!("run: {}, {}", names[1], names[2])
        );
    }
    assert_eq!(played(by_default(&["a 1", "a 2", "a 3"], &tags, ""))[1], "run: a 2, a 3");
}

#[test]
fn split_grid_gives_whole_cells() {
    let cell = r#"{"frames": [{"frame": {"x": 4, "y": 0, "w": 4, "h": 4}, "trimmed": true,
        "spriteSourceSize": {"x": 4, "y": 8, "w": 4, "h": 4}, "sourceSize": {"w": 4, "h": 4}}],
        "meta": {"image": "page.png"}}"#;
    let sheet = folder(cell).load("hero.txt").unwrap();
    let region = sheet.frames()[0].region();
    assert_eq!((region.area(), region.size()), (Rect::new(4, 0, 4, 4), vec2(4.0, 4.0)));
    assert_error(by_default(&["a 0", "a 0"], &[("run", 0, 0)], ""), &["Split Grid"]);
}

#[test]
fn user_data_may_have_lines_and_tabs() {
    for end in ["\n", "\r\n"] {
        let data = format!("\"data\": \"say \\\"hi\\\"{end}\tstun\\\\\", \"keys\"");
        let sheet = by_default(&["a"], &[], &SLICE.replace("\"keys\"", &data)).unwrap();
        assert_eq!(sheet.frames()[0].slice("hit").unwrap().user_data(), "say \"hi\"\n\tstun\\");
    }
}

#[test]
fn user_data_follows_its_frame_and_its_layer() {
    let layers = r##""layers": [{"name": "Arm", "cels": [{"frame": 2, "data": "hit"}]},
        {"name": "Leg", "cels": [{"frame": 0, "color": "#ff0000ff"}, {"frame": 2, "data": 7}]}],"##;
    let notes = |names: &[&str], tags: &[_]| {
        let sheet = by_default(names, tags, layers).unwrap();
        let each = sheet.frames().iter().map(|frame| {
            String::from_iter(frame.user_data().map(|(layer, text)| format!("{layer}={text};")))
        });
        Vec::from_iter(each)
    };
    let both = "Arm=hit;Leg=7;";
    assert_eq!(notes(&["a 0", "a 1", "a 2"], &[]), ["", "", both]);
    assert_eq!(notes(&["a 0", "a 2", "a 3"], &[]), ["", both, ""]);
    assert_eq!(notes(&["a #run 0", "a #run 1"], &[("run", 1, 2)]), ["", both]);
    let split = ["a (Arm) 1", "a (Arm) 2", "a (Leg) 1", "a (Leg) 2"];
    assert_eq!(notes(&split, &[("run", 1, 2)]), ["", "Arm=hit;", "", "Leg=7;"]);
    assert_eq!(notes(&["a 1", "a 2", "b 1", "b 2"], &[]), [""; 4]);

    let tagged = r#"{"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}], "meta": {"image":
        "page.png", "frameTags": [{"name": "cut", "from": 0, "to": 0, "data": "damage=3"}]}}"#;
    let sheet = folder(tagged).load("hero.txt").unwrap();
    assert_eq!(sheet.animation("cut").unwrap().user_data(), "damage=3");
}
