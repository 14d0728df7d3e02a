//! Files that are saved while a game runs.

mod animations;
mod handles;
mod kinds;
mod saving;

use spritebatch::*;
use support::{Folder, POINT, crop, ms};

type Draw = Box<dyn FnMut(&mut Sprites<'_>)>;

/// Draws whatever it is given, and keeps no `Assets`.
struct Show {
    draw: Draw,
    reloaded: Vec<String>,
    fails: bool,
}

impl Game for Show {
    fn reloaded(&mut self, _: &mut Context, files: &Reloaded) -> GameResult {
        self.reloaded.extend(files.names().map(Into::into));
        if self.fails { Err("the game cannot use it".into()) } else { Ok(()) }
    }

    fn draw(&mut self, frame: &mut Frame, _: GameTime) -> GameResult {
        (self.draw)(&mut frame.begin(POINT));
        Ok(())
    }
}

fn options() -> GameOptions {
    GameOptions::new("Reload").size(400, 240).live_reload(true)
}

fn show(folder: &Folder, load: impl FnOnce(&Assets) -> Result<Draw>) -> Headless<Show> {
    let mut run = Headless::new(options(), |context| {
        let draw = load(&Assets::new(context.gpu(), folder.path(""))?)?;
        Ok(Show { draw, reloaded: Vec::new(), fails: false })
    })
    .unwrap();
    run.step().unwrap();
    run
}

fn drawing(thing: impl Drawable + 'static) -> Result<Draw> {
    Ok(Box::new(move |sprites| sprites.draw(&thing, vec2(16.0, 16.0))))
}

/// The game's corner of the window after half a second, and whether an error is shown.
fn soon<G: Game>(run: &mut Headless<G>) -> (Image, bool) {
    run.run_for(ms(500)).unwrap();
    let image = run.image().unwrap();
    (crop(&image, Rect::new(0, 0, 64, 48)), image.pixel(0, 239) == Some(Color::DARK_RED))
}

fn save(folder: &Folder, name: &str, bytes: impl AsRef<[u8]>) {
    std::fs::write(folder.path(name), bytes).unwrap();
}

fn plain(width: u32, height: u32, color: Color) -> Vec<u8> {
    Image::new(width, height, color).unwrap().to_png().unwrap()
}
