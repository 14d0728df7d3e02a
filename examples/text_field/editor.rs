//! A line of text, its selection, and what the keys do to them.

use spritebatch::{Context, Key, KeyEvent};
use std::ops::Range;
use unicode_segmentation::UnicodeSegmentation;

/// In bytes. It keeps a careless paste from slowing the game.
const MAX_LEN: usize = 4096;

/// Places are byte offsets. The selection runs from the anchor to the caret.
#[derive(Default)]
pub struct Editor {
    pub text: String,
    pub caret: usize,
    pub anchor: usize,
}

impl Editor {
    pub fn selection(&self) -> Range<usize> {
        self.caret.min(self.anchor)..self.caret.max(self.anchor)
    }

    pub fn move_to(&mut self, place: usize, selects: bool) {
        self.caret = place;
        self.anchor = if selects { self.anchor } else { place };
    }

    pub fn select_word_at(&mut self, place: usize) {
        let words = self.text.split_word_bound_indices();
        if let Some((start, word)) = words.take_while(|&(start, _)| start <= place).last() {
            (self.anchor, self.caret) = (start, start + word.len());
        }
    }

    pub fn apply(&mut self, event: KeyEvent, context: &mut Context) {
        match event {
            KeyEvent::Character(character) => self.insert(character.encode_utf8(&mut [0; 4])),
            KeyEvent::Shortcut('a', _) => (self.anchor, self.caret) = (0, self.text.len()),
            KeyEvent::Shortcut('v', _) => self.insert(&context.clipboard()),
            KeyEvent::Shortcut(letter @ ('c' | 'x'), _) if self.caret != self.anchor => {
                context.set_clipboard(&self.text[self.selection()]);
                if letter == 'x' {
                    self.insert("");
                }
            }
            KeyEvent::Press(key, held) => {
                // A Mac moves by words with Option, and to the ends with Command.
                let (by_word, selection) = (held.control || held.alt, self.selection());
                let collapses = !selection.is_empty() && !held.shift && !by_word;
                let place = match key {
                    Key::Home | Key::Left if key == Key::Home || held.command => 0,
                    Key::End | Key::Right if key == Key::End || held.command => self.text.len(),
                    Key::Backspace | Key::Delete if !selection.is_empty() => {
                        return self.insert("");
                    }
                    Key::Left if collapses => selection.start,
                    Key::Right if collapses => selection.end,
                    Key::Left | Key::Backspace => self.before(by_word),
                    Key::Right | Key::Delete => self.after(by_word),
                    _ => return,
                };
                let deletes = matches!(key, Key::Backspace | Key::Delete);
                self.move_to(place, held.shift || deletes);
                if deletes {
                    self.insert("");
                }
            }
            _ => {}
        }
    }

    /// Replaces the selection with as much as there is room for, on one line.
    pub fn insert(&mut self, text: &str) {
        let selection = self.selection();
        let text = &text[..text.floor_char_boundary(MAX_LEN - self.text.len() + selection.len())];
        let text = text.replace(char::is_control, " ");
        self.text.replace_range(selection.clone(), &text);
        self.move_to(selection.start + text.len(), false);
    }

    fn before(&self, by_word: bool) -> usize {
        let text = &self.text[..self.caret];
        let last = match by_word {
            true => text.unicode_word_indices().next_back(),
            false => text.grapheme_indices(true).next_back(),
        };
        last.map_or(0, |(start, _)| start)
    }

    fn after(&self, by_word: bool) -> usize {
        let text = &self.text[self.caret..];
        let first = match by_word {
            true => text.unicode_word_indices().next(),
            false => text.grapheme_indices(true).next(),
        };
        self.caret + first.map_or(text.len(), |(start, part)| start + part.len())
    }
}
