//! Which frames of an Aseprite export each tag means.
//!
//! Tags and slices keep the numbers of their sprite's timeline, whatever was exported. After
//! Ignore Empty, Split Tags or Split Layers, or with several sprites on one sheet, those are not
//! places in the file. The frames' names tell the rest: by default each is
//! `{title} ({layer}) #{tag} {frame}.{extension}`, less the parts that do not apply.

use crate::base::frames::without_picture_extension;
use crate::base::{Error, Result};
use crate::formats::sheet::cels::{Note, add_notes};
use crate::formats::sheet::clips::{self, group, is_aseprite, split_number};
use crate::formats::sheet::timeline::{self, SliceKeys, Tag};
use crate::formats::sheet::{FrameData, SheetData};
use std::collections::{HashMap, HashSet};

const CURE: &str = "export all the frames, without \"Ignore Empty\"";

/// What else the file says about how it was made.
pub(super) struct Export {
    pub is_aseprite: bool,
    pub is_hash: bool,
    pub version: String,
    pub layers: HashSet<String>,
}

/// The frames whose names differ only in their number.
struct Series<'a> {
    /// The name without the number and the tag.
    name: &'a str,
    /// The part of that which is not the layer.
    sprite: &'a str,
    layer: Option<&'a str>,
    tag: Option<&'a str>,
    /// Each frame's number, and its place in the file.
    frames: Vec<(u64, u32)>,
}

pub(super) fn add(
    sheet: &mut SheetData,
    tags: Vec<Tag>,
    slices: Vec<SliceKeys>,
    mut notes: &[Note],
    export: &Export,
) -> Result<()> {
    let is_default = sheet.frames.iter().all(|frame| is_aseprite(&frame.name));
    let was_sorted = export.is_hash && unsort(&mut sheet.frames, is_default || export.is_aseprite);
    let has_only_notes = tags.is_empty() && slices.is_empty();
    if has_only_notes && notes.is_empty() {
        return Ok(());
    }
    let mut numbers: Vec<u32> = (0..sheet.frames.len() as u32).collect();
    let all = series(&sheet.frames, &tags, is_default, export);
    let sprites = group(all.iter().map(|series| (series.sprite, series)));
    if has_only_notes && (sprites.len() > 1 || all.iter().any(Series::has_repeats)) {
        return Ok(());
    }
    let mut layers = vec![None; numbers.len()];
    for series in &all {
        let layer = series.layer.and_then(|layer| export.layers.get(layer)).map(String::as_str);
        series.frames.iter().for_each(|&(_, place)| layers[place as usize] = layer);
    }
    if was_sorted && sprites.len() > 1 {
        return Err(Error::format(
            "the keys of \"frames\" have been reordered, so the tags no longer match: export it as an \
             Array, not a Hash",
        ));
    }
    if counts_places(&all, &tags, is_default, export) {
        timeline::add_tags(sheet, tags, CURE)?;
    } else {
        if let Some(series) = all.iter().find(|series| series.has_repeats()) {
            return Err(Error::format(format!(
                "several frames of {:?} have one number, so tags and slices cannot be matched to \
                 them: export it without \"Split Grid\", and with no two tags of one name",
                series.name
            )));
        }
        let owned = share_out(&tags, &sprites, !slices.is_empty())?;
        // The file does not say which sprite a layer is of.
        notes = if sprites.len() > 1 { &[] } else { notes };
        let mut clips = Vec::new();
        for ((_, all), tags) in sprites.iter().zip(owned) {
            clips.extend(sprite_clips(all, tags, &mut numbers)?);
        }
        sheet.clips = name_apart(clips);
    }
    add_notes(&mut sheet.frames, notes, numbers.iter().copied().zip(layers));
    timeline::add_slices(sheet, slices, numbers);
    Ok(())
}

/// Undoes a tool's sorting of a hash's keys, which puts "hero 10" before "hero 2". Returns whether
/// there was anything to undo.
fn unsort(frames: &mut [FrameData], is_aseprite: bool) -> bool {
    let numbered = || frames.iter().filter_map(|frame| split_number(&frame.name));
    let is_astray = group(numbered()).iter().any(|(_, numbers)| !numbers.is_sorted());
    let are_distinct = numbered().collect::<HashSet<_>>().len() == numbered().count();
    // Aseprite writes the numbers in order. Another tool's order may be what its tags count.
    let was_sorted =
        is_astray && are_distinct && (is_aseprite || frames.is_sorted_by_key(|frame| &frame.name));
    if was_sorted {
        frames.sort_by_cached_key(|frame| {
            split_number(&frame.name).map(|(name, n)| (name.to_owned(), n))
        });
    }
    was_sorted
}

fn series<'a>(
    frames: &'a [FrameData],
    tags: &[Tag],
    is_default: bool,
    export: &Export,
) -> Vec<Series<'a>> {
    let tags: HashSet<&str> = tags.iter().map(|tag| &*tag.name).collect();
    let marked =
        |name: &'a str| split_off(name, |before, end| before.ends_with('#') && tags.contains(end));
    let groups = group((0..).zip(frames).map(|(place, frame)| {
        let bare = without_picture_extension(&frame.name);
        let split = match is_default {
            // A tag of one frame has no number, though its name may end in one.
            true if marked(bare).is_some() => None,
            true => bare.rsplit_once(' ').and_then(|(name, n)| Some((name, n.parse().ok()?))),
            false => split_number(bare),
        };
        let (name, number) = split.unwrap_or((bare, 0));
        (name, (number, place))
    }));
    // A single name of the artist's own may end like a tag by chance, as in "hero_run 3".
    let needs_mark = is_default || groups.len() == 1;
    let series = groups.into_iter().map(|(whole, mut frames)| {
        let tagged = match needs_mark {
            true => marked(whole),
            false => split_off(whole, |_, end| tags.contains(end)),
        };
        let name = tagged.map_or(whole, |(before, _)| before);
        let is_layer = |layer: &str| export.layers.contains(layer);
        let bracketed = name.strip_suffix(')').and_then(|name| {
            split_off(name, |before, end| {
                before.ends_with(" (") && (export.layers.is_empty() || is_layer(end))
            })
        });
        let listed = || split_off(name, |_, end| !is_default && is_layer(end));
        let (sprite, layer) = bracketed.or_else(listed).unzip();
        frames.sort_unstable();
        Series {
            name,
            sprite: sprite.unwrap_or(name),
            layer,
            tag: tagged.map(|(_, tag)| tag),
            frames,
        }
    });
    series.collect()
}

/// Splits a name at the first start of a word for which `is_wanted` holds of the two parts.
fn split_off(name: &str, is_wanted: impl Fn(&str, &str) -> bool) -> Option<(&str, &str)> {
    let mut splits = name.char_indices().map(|(at, _)| name.split_at(at));
    let (before, end) = splits
        .find(|(before, end)| !before.ends_with(char::is_alphanumeric) && is_wanted(before, end))?;
    Some((before.trim_end_matches(['#', '(', ' ', '_', '-', '/', ':']), end))
}

impl Series<'_> {
    fn has_repeats(&self) -> bool {
        self.frames.windows(2).any(|pair| pair[0].0 == pair[1].0)
    }

    fn span(&self) -> (u64, u64) {
        (self.frames[0].0, self.frames[self.frames.len() - 1].0)
    }
}

/// Whether the tags' numbers are places in the file after all.
fn counts_places(all: &[Series<'_>], tags: &[Tag], is_default: bool, export: &Export) -> bool {
    let count = all.iter().map(|series| series.frames.len() as i64).sum::<i64>();
    let start = tags.iter().map(|tag| tag.from).min();
    let end = tags.iter().map(|tag| tag.to).max();
    let fills_file = (start, end) == (Some(0), Some(count - 1));
    let (first, last) = all[0].span();
    let has_layers = all[0].name != all[0].sprite;
    match all {
        _ if all.iter().any(Series::has_repeats) => !is_default,
        // A name of the artist's own may show a frame's tag without the sheet being split by it.
        _ if all.iter().any(|series| series.tag.is_some()) => {
            let ranges: HashMap<_, _> = tags.iter().map(|t| (&*t.name, t.from..=t.to)).collect();
            let agrees = |Series { tag, frames, .. }: &Series<'_>| {
                tag.is_none_or(|tag| frames.iter().all(|f| ranges[tag].contains(&f.1.into())))
            };
            !is_default && end < Some(count) && all.iter().all(agrees)
        }
        // Numbers with no gap may still have lost their first, unless `{frame1}` counts from 1.
        [_] if last - first < count as u64 => {
            !is_default || fills_file || end.is_some_and(|end| end < first as i64)
        }
        [_] => (export.moves_tags() && !has_layers) || (!is_default && first > 0 && fills_file),
        _ if is_default || has_layers => false,
        // Other names are of several sprites only if each counts afresh, and so do the tags.
        _ => {
            let goes_on = end.is_none_or(|end| end >= all[0].frames.len() as i64);
            !export.is_aseprite || goes_on || all[1].span().0 > last
        }
    }
}

impl Export {
    /// From 1.2.14 to 1.2.34, and in the betas of that time, tags closed up over ignored frames.
    fn moves_tags(&self) -> bool {
        let number = |prefix| {
            let rest = self.version.trim_start_matches('v').strip_prefix(prefix)?;
            rest.split(|c: char| !c.is_ascii_digit()).next()?.parse::<u32>().ok()
        };
        matches!(number("1.2."), Some(14..=34)) || matches!(number("1.3-beta"), Some(..=14))
    }
}

/// Gives each sprite its tags. They are listed sprite by sprite, each one's by their first frame
/// and the longer first, so a tag that is out of that order starts the next sprite's.
fn share_out<'a>(
    tags: &'a [Tag],
    sprites: &[(&str, Vec<&Series<'_>>)],
    has_slices: bool,
) -> Result<Vec<&'a [Tag]>> {
    let [(first, _), (second, _), ..] = sprites else { return Ok(vec![tags]) };
    let runs: Vec<_> = tags.chunk_by(|a, b| (a.from, b.to) < (b.from, a.to)).collect();
    if has_slices || runs.len() != sprites.len() {
        let what = if has_slices { "slices" } else { "tags" };
        return Err(Error::format(format!(
            "the sheet holds several sprites or layers, such as {first:?} and {second:?}, and does \
             not say whose its {what} are: export each sprite by itself, and for \"Split Layers\" \
             keep the default item filename"
        )));
    }
    Ok(runs)
}

/// The clips of one sprite, each with the name of its series. Sets each frame's place in `numbers`
/// to its number on the timeline.
fn sprite_clips<'a>(
    all: &[&Series<'a>],
    tags: &[Tag],
    numbers: &mut [u32],
) -> Result<Vec<(&'a str, clips::Clip)>> {
    let (mut made, mut total) = (Vec::new(), 0);
    let by_name: HashMap<_, _> =
        group(tags.iter().map(|tag| (&*tag.name, tag))).into_iter().collect();
    let is_split = all.iter().any(|series| series.tag.is_some());
    for series in all {
        let own = match series.tag {
            Some(name) => by_name.get(name).map_or(&[][..], |named| &named[..1]).to_vec(),
            None if is_split => Vec::new(),
            None => tags.iter().collect(),
        };
        // The frames of a split tag are counted from its start, except by old versions.
        let (first, last) = series.span();
        let shift = match own[..] {
            [Tag { from, to, .. }] if is_split && (first as i64, last as i64) != (*from, *to) => {
                *from
            }
            _ => 0,
        };
        let on_timeline = |number: u64| i64::from(number as u32) + shift;
        for &(number, place) in &series.frames {
            numbers[place as usize] = on_timeline(number) as u32;
        }
        for tag in own {
            let before = |end: i64| series.frames.partition_point(|f| on_timeline(f.0) < end);
            let frames = match series.tag {
                Some(_) => &series.frames[..],
                None => series.frames.get(before(tag.from)..before(tag.to + 1)).unwrap_or_default(),
            };
            total += frames.len().max(1);
            clips::check_total(total)?;
            // A layer that is blank throughout a tag has no such animation.
            if frames.is_empty() && series.name != series.sprite {
                continue;
            }
            if frames.is_empty() || frames.len() as i64 != tag.to - tag.from + 1 {
                return Err(Error::format(format!(
                    "the tag {:?} covers frames {} to {}, but only {} of them are in the sheet, \
                     and the times of the others are lost: {CURE}",
                    tag.name,
                    tag.from,
                    tag.to,
                    frames.len()
                )));
            }
            made.push((series.name, tag.clip(frames.iter().map(|&(_, place)| place).collect())));
        }
    }
    Ok(made)
}

/// A tag that several layers or sprites have is named as their frames are: "hero (Arm) #run".
fn name_apart(clips: Vec<(&str, clips::Clip)>) -> Vec<clips::Clip> {
    let mut owners: HashMap<String, HashSet<&str>> = HashMap::new();
    for (series, clip) in &clips {
        owners.entry(clip.name.clone()).or_default().insert(series);
    }
    let named = clips.into_iter().map(|(series, clip)| match owners[&clip.name].len() {
        1 => clip,
        _ => clips::Clip { name: format!("{series} #{}", clip.name), ..clip },
    });
    named.collect()
}
