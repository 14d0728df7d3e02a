//! An effect's text: places in it, errors at them, and the edits that fit it into the shader.

use crate::base::{Error, ErrorKind};
use crate::gpu::compat::naga::Span;
use std::ops::Range;

pub(super) struct Source<'a> {
    name: &'a str,
    pub text: &'a str,
    edits: Vec<(Range<usize>, String)>,
}

impl<'a> Source<'a> {
    pub fn new(name: &'a str, text: &'a str) -> Self {
        Self { name, text, edits: Vec::new() }
    }

    pub fn name(&self) -> &'a str {
        self.name
    }

    /// What a span covers, if that is in the user's text and not in ours after it.
    pub fn range(&self, span: Span) -> Option<Range<usize>> {
        span.to_range().filter(|range| range.end <= self.text.len())
    }

    /// Edits must not overlap. An empty range inserts.
    pub fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.edits.push((range, text.into()));
    }

    pub fn edited(mut self) -> String {
        self.edits.sort_by_key(|(range, _)| (range.start, range.end));
        self.edits.dedup();
        let (mut edited, mut done) = (String::new(), 0);
        for (range, text) in &self.edits {
            edited.extend([&self.text[done..range.start], text]);
            done = range.end;
        }
        edited + &self.text[done..]
    }

    /// As "file:line:column".
    pub fn place(&self, span: Span) -> String {
        let before = &self.text[..self.range(span).map_or(0, |range| range.start)];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        format!("{}:{line}:{column}", self.name)
    }

    pub fn error(&self, span: Span, message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Shader, message).at(self.place(span))
    }

    pub fn too_large(&self, span: Span, message: impl Into<String>) -> Error {
        Error::too_large(message).at(self.place(span))
    }
}
