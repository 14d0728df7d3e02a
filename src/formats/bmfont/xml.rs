//! The XML form: the text form's tags as elements, and its values as attributes.

use super::{BmFont, record::Record};
use crate::{Error, Result};
use roxmltree::{Document, Node, ParsingOptions};

/// The parser takes quadratic time in one element's attributes. A real one has about 15.
const MAX_ATTRIBUTES: usize = 256;

pub(super) fn read(text: &str, font: &mut BmFont) -> Result<()> {
    if text.contains("<!ENTITY")
        || text.split('<').any(|tag| tag.matches('=').nth(MAX_ATTRIBUTES).is_some())
    {
        return Err(Error::too_large(format!(
            "the XML defines entities or has over {MAX_ATTRIBUTES} attributes in an element, as no \
             BMFont does: export it again"
        )));
    }
    // Some exporters name each glyph in a `letter` attribute, and do not escape it.
    let text = ["letter=\"\"\"", "letter=\"<\"", "letter=\"&\""]
        .into_iter()
        .fold(text.trim_end_matches('\0').to_owned(), |text, broken| text.replace(broken, ""));
    let body = text.trim_start();
    let skipped_lines = text[..text.len() - body.len()].matches('\n').count();
    let options = ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = Document::parse_with_options(body, options).map_err(|error| {
        Error::format(format!("the XML is damaged or cut short ({error}): export it again"))
            .caused_by(error)
    })?;
    let mut values = Vec::new();
    for node in document.descendants().filter(Node::is_element) {
        values.clear();
        values.extend(node.attributes().map(|attribute| (attribute.name(), attribute.value())));
        Record { tag: node.tag_name().name(), values: &values }.add_to(font).map_err(|error| {
            let line = document.text_pos_at(node.range().start).row as usize + skipped_lines;
            error.at(format_args!("line {line}"))
        })?;
    }
    Ok(())
}
