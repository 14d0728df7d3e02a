//! XML, parsed in linear time and memory.

use crate::base::{Error, Result};
use roxmltree::{Document, Node, ParsingOptions};

/// The parser compares each attribute of an element with every other. A real one has about 15.
const MAX_ATTRIBUTES: usize = 256;
/// A large font has a few hundred thousand kerning pairs.
const MAX_TAGS: usize = 2_000_000;

pub(super) struct Xml<'a> {
    pub document: Document<'a>,
    skipped_lines: usize,
}

impl<'a> Xml<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        check_limits(text)?;
        // XML allows nothing before its declaration, but editors put blank lines there.
        let body = text.trim_start();
        let skipped_lines = text[..text.len() - body.len()].matches('\n').count();
        let options = ParsingOptions { allow_dtd: true, ..Default::default() };
        let document = Document::parse_with_options(body, options).map_err(|error| {
            use roxmltree::Error::{UnclosedRootNode, UnexpectedEndOfStream};
            Error::format(match error {
                UnclosedRootNode | UnexpectedEndOfStream => {
                    format!(
                        "the XML is cut short at line {}: export it again",
                        text.lines().count()
                    )
                }
                _ => format!(
                    "the XML is malformed or cut short at line {} ({error}): correct it or export \
                     it again",
                    error.pos().row as usize + skipped_lines
                ),
            })
            .caused_by(error)
        })?;
        Ok(Self { document, skipped_lines })
    }

    /// Takes linear time, so it is for errors.
    pub fn line_of(&self, node: Node<'_, '_>) -> usize {
        self.document.text_pos_at(node.range().start).row as usize + self.skipped_lines
    }
}

fn check_limits(text: &str) -> Result<()> {
    for (index, tag) in text.split('<').enumerate() {
        let quotes = || tag.bytes().filter(|byte| matches!(byte, b'"' | b'\'')).count();
        let excess = if tag.starts_with("!ENTITY") {
            "defines entities, which can expand past any limit".into()
        } else if index > MAX_TAGS {
            format!("has more than the limit of {MAX_TAGS} tags")
        } else if !tag.starts_with('!') && quotes() > 2 * MAX_ATTRIBUTES {
            format!("has an element with more than the limit of {MAX_ATTRIBUTES} attributes")
        } else {
            continue;
        };
        return Err(Error::too_large(format!("the XML {excess}: export it again")));
    }
    Ok(())
}
