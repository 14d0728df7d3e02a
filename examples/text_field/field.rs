//! An editor in a box: the mouse, the input method, scrolling and drawing.

use super::editor::Editor;
use spritebatch::*;
use std::time::Duration;

const PADDING: f32 = 8.0;
const DOUBLE_CLICK: Duration = Duration::from_millis(400);
pub const SELECTION: Color = Color::ROYAL_BLUE;
pub const CARET: Color = Color::GOLD;

pub struct Field {
    pub editor: Editor,
    pub is_focused: bool,
    font: Font,
    bounds: Bounds,
    /// The text with any composition in it, and its layout.
    shown: String,
    layout: TextLayout,
    /// The bytes of that which are being composed, and those between which the caret is drawn.
    composing: std::ops::Range<usize>,
    marked: std::ops::Range<usize>,
    scroll: f32,
    is_dragging: bool,
    last_click: Option<(Duration, usize)>,
    /// Since the caret last moved.
    blink: Duration,
}

impl Field {
    pub fn new(font: &Font, corner: Vec2, width: f32) -> Self {
        let size = vec2(width, font.line_height() + 2.0 * PADDING);
        Self {
            editor: Editor::default(),
            is_focused: true,
            font: font.clone(),
            bounds: Bounds::from_position_size(corner, size),
            shown: String::new(),
            layout: font.layout(""),
            composing: 0..0,
            marked: 0..0,
            scroll: 0.0,
            is_dragging: false,
            last_click: None,
            blink: Duration::ZERO,
        }
    }

    pub fn update(&mut self, context: &mut Context, time: GameTime) {
        let input = context.input();
        self.follow_mouse(&input, time.total());
        if self.is_focused {
            input.key_events().iter().for_each(|&event| self.editor.apply(event, context));
        }
        self.blink += time.elapsed();
        self.lay_out(&input);

        let window = context.window_mut();
        window.set_input_method(self.is_focused.then(|| self.caret()));
        let is_over = self.bounds.contains(input.mouse_position());
        window.set_cursor(if is_over { Cursor::Text } else { Cursor::Arrow });
    }

    fn follow_mouse(&mut self, input: &Input, now: Duration) {
        let point = input.mouse_position() - self.text_corner();
        let place = self.layout.caret_at(point);
        self.is_dragging &= input.held(MouseButton::Left) || input.released(MouseButton::Left);
        if input.pressed(MouseButton::Left) {
            self.is_focused = self.bounds.contains(input.mouse_position());
        }
        // The layout's places are not the editor's while it holds a composition.
        if !self.is_focused || !self.composing.is_empty() {
            return;
        }
        if input.pressed(MouseButton::Left) {
            let last = self.last_click.replace((now, place));
            self.is_dragging =
                last.is_none_or(|(then, at)| at != place || now - then > DOUBLE_CLICK);
            self.editor.move_to(place, input.held(Key::ShiftLeft) || input.held(Key::ShiftRight));
            if !self.is_dragging {
                self.editor.select_word_at(self.layout.character_at(point).unwrap_or(place));
            }
        } else if self.is_dragging {
            self.editor.move_to(place, true);
        }
    }

    fn lay_out(&mut self, input: &Input) {
        let composition = if self.is_focused { input.composition() } else { "" };
        if !composition.is_empty() {
            self.editor.insert("");
        }
        let Editor { text, caret, anchor } = &self.editor;
        let parts = [&text[..*caret], composition, &text[*caret..]];
        if !parts.iter().flat_map(|part| part.bytes()).eq(self.shown.bytes()) {
            self.shown = parts.concat();
            self.layout = self.font.layout(&self.shown);
        }
        self.composing = *caret..caret + composition.len();
        let within = input.composition_selection();
        let marked = match composition {
            "" => *anchor..*caret,
            _ => caret + within.start..caret + within.end,
        };
        if std::mem::replace(&mut self.marked, marked) != self.marked {
            self.blink = Duration::ZERO;
        }
        // The caret stays in view, and no room is left empty while text is hidden.
        let (room, x) =
            (self.bounds.size().x - 2.0 * PADDING, self.layout.caret(self.marked.end).min.x);
        self.scroll = self.scroll.clamp(x - room, x).min(self.layout.size().x - room).max(0.0);
    }

    fn text_corner(&self) -> Vec2 {
        self.bounds.min + PADDING - vec2(self.scroll.round(), 0.0)
    }

    pub fn caret(&self) -> Bounds {
        self.layout.caret(self.marked.end).inflate(1.0, 0.0).offset(self.text_corner())
    }

    pub fn draw(&self, sprites: &mut Sprites<'_>) {
        let border = if self.is_focused { Color::LIGHT_STEEL_BLUE } else { Color::DIM_GRAY };
        sprites.draw(&Shape::rect(self.bounds.inflate(2.0, 2.0)).rounded(6.0), border);
        sprites.draw(&Shape::rect(self.bounds).rounded(4.0), Color::BLACK);
        let corner = self.text_corner();
        sprites.clipped(self.bounds.inflate(2.0 - PADDING, 0.0), |sprites| {
            for area in self.layout.selection(self.marked.clone()).filter(|_| self.is_focused) {
                sprites.draw(&Shape::rect(area.offset(corner)), SELECTION);
            }
            sprites.draw(&self.layout, corner);
            for area in self.layout.selection(self.composing.clone()) {
                let underline = Bounds::new(area.min.x, area.max.y, area.size().x, 2.0);
                sprites.draw(&Shape::rect(underline.offset(corner)), Color::WHITE);
            }
            if self.is_focused && self.blink.subsec_millis() < 600 {
                sprites.draw(&Shape::rect(self.caret()), CARET);
            }
        });
    }
}
