//! A MonoGame project's drawing code, ported, over its compiled content. Give it the `Content`
//! folder of a built Platformer sample. The arrow keys run.

use spritebatch::*;
use std::path::Path;
use std::time::Duration;

const RUN: &str = "Sprites/Player/Run";
const GEM: &str = "Sprites/Gem";
const HUD: &str = "Fonts/Hud";

struct Game1 {
    content: Assets,
    loading: Loading,
    level: Option<Level>,
}

struct Level {
    player: AnimationPlayer,
    gem: Texture,
    font: Font,
    position: Vec2,
    flip: Flip,
}

impl Game1 {
    fn new(context: &mut Context, folder: &Path) -> GameResult<Self> {
        let content = Assets::new(context.gpu(), folder)?;
        Ok(Self { loading: content.preload([RUN, GEM, HUD]), content, level: None })
    }

    fn load_content(&self) -> Result<Level> {
        let run = Animation::strip(&self.content.texture(RUN)?, Duration::from_millis(100), true)?;
        Ok(Level {
            player: AnimationPlayer::new(&run),
            gem: self.content.texture(GEM)?,
            font: self.content.font(HUD)?,
            position: vec2(100.0, 150.0),
            flip: Flip::None,
        })
    }
}

impl Game for Game1 {
    fn update(&mut self, context: &mut Context, time: GameTime) -> GameResult {
        let Some(level) = &mut self.level else {
            if self.loading.poll()? {
                self.level = Some(self.load_content()?);
            }
            return Ok(());
        };
        let input = context.input();
        let movement = f32::from(input.held(Key::Right)) - f32::from(input.held(Key::Left));
        if movement != 0.0 {
            level.position.x += movement * 200.0 * time.elapsed_secs();
            level.flip = Flip::horizontal_if(movement > 0.0);
            level.player.update(time.elapsed());
        }
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame, time: GameTime) -> GameResult {
        frame.clear(Color::CORNFLOWER_BLUE);
        let mut sprites = frame.begin(BatchOptions::xna());
        let Some(level) = &self.level else {
            let bar = Bounds::new(60.0, 86.0, 200.0 * self.loading.progress(), 8.0);
            sprites.draw(&Shape::rect(bar), Color::WHITE);
            return Ok(());
        };
        let seconds = time.total().as_secs_f32();
        let gem = Sprite::at(vec2(240.0, 110.0 + 6.0 * (3.0 * seconds).sin()));
        sprites.draw(&level.gem, gem.origin(level.gem.size() / 2.0).tint(Color::YELLOW));
        sprites.draw(&level.player, Sprite::at(level.position).flip(level.flip));
        let text = format!("TIME: {seconds:.0}");
        sprites.draw_text(&level.font, &text, Sprite::at(vec2(9.0, 9.0)).tint(Color::BLACK));
        sprites.draw_text(&level.font, &text, Sprite::at(vec2(8.0, 8.0)).tint(Color::YELLOW));
        Ok(())
    }
}

fn options() -> GameOptions {
    GameOptions::new("Game1").size(320, 180)
}

fn main() -> GameResult {
    let folder = std::env::args_os().nth(1).ok_or("name the Content folder of a built game")?;
    let folder = std::path::absolute(folder)?;
    Ok(run(options(), move |context| Game1::new(context, &folder))?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use support::files::xnb::Xnb;
    use support::{Folder, count, extent};

    /// The picture after half a second of running right.
    fn play(files: [Vec<u8>; 3]) -> Image {
        let add = |folder: Folder, (name, file)| folder.with(&format!("{name}.xnb"), file);
        let folder = [RUN, GEM, HUD].into_iter().zip(files).fold(Folder::new(), add);
        let mut game =
            Headless::new(options(), |context| Game1::new(context, &folder.path(""))).unwrap();
        game.game_mut().loading.wait().unwrap();
        game.step().unwrap();
        game.press(Key::Right);
        game.run_for(Duration::from_millis(500)).unwrap();
        game.image().unwrap()
    }

    #[test]
    fn it_loads_its_content_and_runs() {
        let solid = |width, color| Xnb::picture(&Image::new(width, 8, color).unwrap()).lzx();
        let picture = play([solid(32, Color::RED), solid(8, Color::LIME), Xnb::font().plain()]);
        let player = extent(&picture, |color| color == Color::RED);
        assert!(player.center().abs_diff_eq(vec2(200.0, 146.0), 4.0), "{player}");
        assert!(count(&picture, Color::LIME) > 40 && count(&picture, Color::YELLOW) > 0);
    }

    #[test]
    #[ignore = "needs other people's files"]
    fn the_platformer_samples_content_is_drawn() {
        let names =
            ["textures/platformer_run", "textures/platformer_gem_macos", "fonts/platformer_hud"];
        let read = |name| std::fs::read(support::samples().join(format!("../xnb/{name}.xnb")));
        let picture = play(names.map(|name| read(name).unwrap()));
        for area in
            [Rect::new(8, 8, 80, 24), Rect::new(170, 86, 50, 64), Rect::new(228, 98, 24, 24)]
        {
            let background = count(&support::crop(&picture, area), Color::CORNFLOWER_BLUE);
            assert!(background + 100 < (area.width * area.height) as usize, "{area}");
        }
    }
}
