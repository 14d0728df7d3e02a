//! The field, played by a script. The font's digits are 12 wide, and the text starts at 24.

use super::field::{CARET, SELECTION};
use super::*;
use Key::*;
use std::time::Duration;

fn start(text: &str) -> Headless<Form> {
    let mut run = Headless::new(options(), |context| Form::new(context, None)).unwrap();
    run.type_text(text);
    run.step().unwrap();
    run
}

/// Plays a slow frame, and gives the text with its selection in brackets.
fn settle(run: &mut Headless<Form>) -> String {
    run.advance(Duration::from_millis(200)).unwrap();
    let editor = &run.game().field.editor;
    let mut text = editor.text.clone();
    text.insert(editor.selection().end, ']');
    text.insert(editor.selection().start, '[');
    text
}

fn chord(run: &mut Headless<Form>, keys: &[Key]) -> String {
    keys.iter().for_each(|&key| run.press(key));
    keys.iter().rev().for_each(|&key| run.release(key));
    settle(run)
}

#[test]
fn keys_move_select_and_delete_by_characters_and_words() {
    let mut run = start("old oak, cafe\u{301}");
    for (keys, expected) in [
        (&[Left][..], "old oak, caf[]e\u{301}"),
        (&[Delete], "old oak, caf[]"),
        (&[ControlLeft, Left], "old oak, []caf"),
        (&[ControlLeft, ShiftLeft, Left], "old [oak, ]caf"),
        (&[Right], "old oak, []caf"),
        (&[AltLeft, Backspace], "old []caf"),
        (&[ShiftRight, Home], "[old ]caf"),
        (&[Backspace], "[]caf"),
        (&[Backspace], "[]caf"),
        (&[ControlLeft, Right], "caf[]"),
        (&[SuperLeft, A], "[caf]"),
    ] {
        assert_eq!(chord(&mut run, keys), expected, "{keys:?}");
    }
    run.type_text("ab");
    run.tap(Left);
    run.type_text("c");
    run.tap(End);
    run.tap(Backspace);
    assert_eq!(settle(&mut run), "ac[]");
}

#[test]
fn it_copies_cuts_and_pastes() {
    let mut run = start("red fox");
    chord(&mut run, &[ControlLeft, ShiftLeft, Left]);
    assert_eq!(chord(&mut run, &[ControlLeft, X]), "red []");
    chord(&mut run, &[ControlLeft, C]);
    assert_eq!(run.context_mut().clipboard(), "fox");
    run.context_mut().set_clipboard("two\r\nlines");
    assert_eq!(chord(&mut run, &[ControlLeft, V]), "red two lines[]");
    run.context_mut().set_clipboard("é".repeat(1 << 20));
    assert_eq!(chord(&mut run, &[ControlLeft, V]).len(), 4095 + 2);
}

#[test]
fn the_mouse_selects_and_takes_the_focus_away() {
    let mut run = start("1234 567");
    run.move_mouse(vec2(37.0, 30.0));
    run.press(MouseButton::Left);
    run.move_mouse(vec2(58.0, 90.0));
    run.release(MouseButton::Left);
    run.move_mouse(vec2(90.0, 30.0));
    assert_eq!(settle(&mut run), "1[23]4 567");
    let row = [35.0, 36.0, 58.0, 60.0].map(|x| run.pixel(vec2(x, 24.0)).unwrap());
    assert_eq!(row, [Color::BLACK, SELECTION, SELECTION, CARET]);
    (0..2).for_each(|_| run.tap(MouseButton::Left));
    assert_eq!(settle(&mut run), "1234 [567]");
    run.move_mouse(vec2(5.0, 90.0));
    run.tap(MouseButton::Left);
    run.type_text("x");
    assert_eq!(settle(&mut run), "1234 [567]");
    assert_eq!(run.context().window().input_method(), None);
}

#[test]
fn a_composition_is_shown_at_the_caret_until_it_is_finished() {
    let mut run = start("129");
    chord(&mut run, &[Left]);
    run.compose("345", 1..1);
    assert_eq!(settle(&mut run), "12[]9");
    let underline = [47.0, 48.0, 83.0, 84.0].map(|x| run.pixel(vec2(x, 45.0)).unwrap());
    assert_eq!(underline, [Color::BLACK, Color::WHITE, Color::WHITE, Color::BLACK]);
    assert_eq!(run.context().window().input_method(), Some(Bounds::new(59.0, 24.0, 2.0, 20.0)));
    run.type_text("三");
    assert_eq!(settle(&mut run), "12三[]9");
    assert_eq!(run.pixel(vec2(50.0, 45.0)).unwrap(), Color::BLACK);
}

#[test]
fn a_long_text_scrolls_to_its_caret() {
    let mut run = start(&"0123456789".repeat(9));
    assert_eq!(run.pixel(vec2(376.0, 24.0)).unwrap(), CARET);
    assert_eq!(run.pixel(vec2(20.0, 34.0)).unwrap(), Color::BLACK);
    run.move_mouse(vec2(364.0, 30.0));
    run.press(MouseButton::Left);
    assert!(settle(&mut run).ends_with("8[]9"));
    run.move_mouse(vec2(0.0, 30.0));
    run.run_for(Duration::from_secs(1)).unwrap();
    assert!(settle(&mut run).starts_with("[012"));
    assert_eq!(run.game().field.caret().center().x, 24.0);
}
