//! The text form: a line is a tag and its `name=value` pairs.

use super::{BmFont, record::Record};
use crate::base::{Error, Result};

pub(super) fn read(text: &str, font: &mut BmFont) -> Result<()> {
    let mut values = Vec::new();
    // `lines` does not know the lone CR of old Macs.
    for (index, line) in text.lines().flat_map(|line| line.split('\r')).enumerate() {
        let (tag, mut rest) = split_word(line.trim_start());
        values.clear();
        while let Some((before, after)) = rest.split_once('=') {
            let name = before.split_whitespace().next_back().unwrap_or_default();
            let value;
            (value, rest) = split_value(after);
            values.push((name, value));
        }
        Record { tag, values: &values }
            .add_to(font)
            .map_err(|error| error.at(format_args!("line {}", index + 1)))?;
    }
    check_end(text)
}

/// A file that stops inside `xadvance=12` still parses. What gives it away is a last line with no
/// line end, and without the `page` that the line before it has.
fn check_end(text: &str) -> Result<()> {
    let mut lines = text.rsplit(['\n', '\r']);
    let last = lines.next().unwrap_or_default();
    let before = lines.find(|line| !line.is_empty()).unwrap_or_default();
    let is_char = |line: &str| split_word(line.trim_start()).0.eq_ignore_ascii_case("char");
    if is_char(last) && is_char(before) && before.contains("page=") && !last.contains("page=") {
        return Err(Error::format("the file is cut short inside its last `char`: export it again"));
    }
    Ok(())
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()))
}

/// Splits what follows an `=` into its value and the rest of the line.
fn split_value(text: &str) -> (&str, &str) {
    let trimmed = text.trim_start();
    if let Some(quoted) = trimmed.strip_prefix('"') {
        // Nothing is escaped, as in `letter="""`, so only a quote that ends a word closes it.
        let ends_word =
            |end: &usize| quoted[end + 1..].chars().next().is_none_or(char::is_whitespace);
        return match quoted.match_indices('"').map(|(end, _)| end).find(ends_word) {
            Some(end) => (&quoted[..end], &quoted[end + 1..]),
            None => (quoted.trim_end(), ""),
        };
    }
    // Hiero pads each number to a width, and leaves no space after one that fills it: `id=128512x=0`.
    let after_number = trimmed.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
    let after_name = after_number.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    if after_name.starts_with('=')
        && after_name.len() < after_number.len()
        && after_number.len() < trimmed.len()
    {
        return trimmed.split_at(trimmed.len() - after_number.len());
    }
    let (word, rest) = split_word(trimmed);
    // In `charset= unicode=0` the next word is a name, but in `x = 5` it is the value.
    let is_name = word.contains('=') || rest.trim_start().starts_with('=');
    if trimmed.len() < text.len() && is_name { ("", text) } else { (word, rest) }
}
