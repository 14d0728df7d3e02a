//! The XML form: the text form's tags as elements, and its values as attributes.

use super::{BmFont, record::Record};
use crate::base::Result;
use crate::formats::xml::Xml;
use roxmltree::Node;
use std::borrow::Cow;

pub(super) fn read(text: &str, font: &mut BmFont) -> Result<()> {
    let mut text = Cow::from(text);
    // Some exporters name each glyph in a `letter` attribute, and do not escape it.
    for broken in ["letter=\"\"\"", "letter=\"<\"", "letter=\"&\""] {
        if text.contains(broken) {
            text = text.replace(broken, "").into();
        }
    }
    let xml = Xml::parse(&text)?;
    let mut values = Vec::new();
    for node in xml.document.descendants().filter(Node::is_element) {
        values.clear();
        values.extend(node.attributes().map(|attribute| (attribute.name(), attribute.value())));
        Record { tag: node.tag_name().name(), values: &values }
            .add_to(font)
            .map_err(|error| error.at(format_args!("line {}", xml.line_of(node))))?;
    }
    Ok(())
}
