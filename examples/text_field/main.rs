//! A complete text field: `cargo run --features ttf --example text_field -- [FONT]`
//!
//! Name a font that has the letters for an input method, such as Chinese or Japanese ones.

mod editor;
mod field;
#[cfg(test)]
mod tests;

use field::Field;
use spritebatch::*;

const HELP: &str = "Drag, double-click or hold Shift to select. Control and an arrow move by words.\n\
                    Control with A, C, X and V selects all, copies, cuts and pastes.";

struct Form {
    small: Font,
    field: Field,
}

impl Form {
    fn new(context: &mut Context, font_file: Option<String>) -> GameResult<Self> {
        let small = Font::builtin(context.gpu())?;
        let font = match font_file.as_deref().map(std::path::Path::new) {
            Some(path) => {
                let path = std::path::absolute(path)?;
                let assets = Assets::new(context.gpu(), path.parent().unwrap_or(&path))?;
                assets.font(&path.file_name().unwrap_or_default().to_string_lossy())?
            }
            None => small.clone(),
        };
        Ok(Self { field: Field::new(&font.with_size(20.0), vec2(16.0, 16.0), 368.0), small })
    }
}

impl Game for Form {
    fn update(&mut self, context: &mut Context, time: GameTime) -> GameResult {
        self.field.update(context, time);
        let editor = &self.field.editor;
        context.window_mut().set_title(format!("{:?} {:?}", editor.text, editor.selection()));
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame, _: GameTime) -> GameResult {
        frame.clear(Color::rgb(40, 44, 56));
        let mut sprites = frame.begin(BatchOptions::new());
        self.field.draw(&mut sprites);
        sprites.draw_text(&self.small, HELP, vec2(16.0, 70.0));
        Ok(())
    }
}

fn options() -> GameOptions {
    GameOptions::new("Text field").size(400, 104)
}

fn main() -> Result<()> {
    run(options(), |context| Form::new(context, std::env::args().nth(1)))
}
