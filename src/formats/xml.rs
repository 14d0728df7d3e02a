//! XML, with errors that give their line.

use crate::base::{Error, Result};
use roxmltree::{Document, Node, ParsingOptions};

/// Elements and the spaces between them. A large font has a few hundred thousand kerning pairs.
const MAX_NODES: u32 = 1_000_000;

pub(super) struct Xml<'a> {
    pub document: Document<'a>,
    skipped_lines: usize,
}

impl<'a> Xml<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        Self::parse_up_to(text, MAX_NODES)
    }

    pub fn parse_up_to(text: &'a str, nodes_limit: u32) -> Result<Self> {
        use roxmltree::Error::{NodesLimitReached, UnclosedRootNode, UnexpectedEndOfStream};
        // XML allows nothing before its declaration, but editors put blank lines there.
        let body = text.trim_start();
        let skipped_lines = text[..text.len() - body.len()].matches('\n').count();
        let options = ParsingOptions { allow_dtd: true, nodes_limit, ..Default::default() };
        let document = Document::parse_with_options(body, options).map_err(|error| {
            match error {
                NodesLimitReached => Error::too_large(format!(
                    "the XML has more than the limit of {nodes_limit} nodes: export it in parts"
                )),
                UnclosedRootNode | UnexpectedEndOfStream => Error::format(format!(
                    "the XML is cut short at line {}: export it again",
                    text.lines().count()
                )),
                _ => Error::format(format!(
                    "the XML is malformed or cut short at line {} ({error}): correct it or export \
                     it again",
                    error.pos().row as usize + skipped_lines
                )),
            }
            .caused_by(error)
        })?;
        Ok(Self { document, skipped_lines })
    }

    /// Takes linear time, so it is for errors.
    pub fn line_of(&self, node: Node<'_, '_>) -> usize {
        self.document.text_pos_at(node.range().start).row as usize + self.skipped_lines
    }
}
