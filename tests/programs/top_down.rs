//! A walk over a million tiles: WASD moves, the wheel zooms or scrolls, and the button digs.

use spritebatch::*;
use std::time::Duration;

const SIDE: u32 = 1000;
const TILE: u32 = 16;
const WORLD: Rect = Rect::new(0, 0, (SIDE * TILE) as i32, (SIDE * TILE) as i32);
/// Two grasses and a hole.
const GROUND: [Color; 3] = [Color::SEA_GREEN, Color::rgb(52, 148, 92), Color::SADDLE_BROWN];
const HOLE: usize = 2;

const PANEL: Rect = Rect::new(8, 8, 120, 124);
const LIST: Bounds = Bounds::new(16.0, 32.0, 104.0, 64.0);
const BUTTON: Bounds = Bounds::new(16.0, 104.0, 104.0, 20.0);
const ROW: f32 = 14.0;

struct TopDown {
    tiles: Sheet,
    map: Retained,
    prop_sheet: Sheet,
    props: Vec<(usize, Vec2)>,
    hero_sheet: Sheet,
    hero: AnimationPlayer,
    feet: Vec2,
    facing: Flip,
    camera: Camera,
    font: Font,
    panel: NineSlice,
    holes: Vec<UVec2>,
    scroll: f32,
}

fn corner(cell: UVec2) -> Vec2 {
    (cell * TILE).as_vec2()
}

impl TopDown {
    fn new(context: &mut Context) -> GameResult<Self> {
        let gpu = context.gpu();
        let assets = Assets::new(gpu, "assets")?;
        let mut atlas = Atlas::new(gpu);

        let ground = Image::from_fn(3 * TILE, TILE, |x, _| GROUND[(x / TILE) as usize])?;
        let tiles = Sheet::grid(atlas.add(&ground)?, Grid::new(TILE, TILE))?;
        let map = Retained::new(gpu, SortMode::Deferred, |sprites| {
            for cell in (0..SIDE * SIDE).map(|i| uvec2(i % SIDE, i / SIDE)) {
                sprites.draw(&tiles.frames()[(cell.x + cell.y) as usize % 2], corner(cell));
            }
        })?;

        let edge = |at| at == 0 || at == 4;
        let shade = |x, y| if edge(x) || edge(y) { Color::WHEAT } else { Color::MIDNIGHT_BLUE };
        let border = atlas.add(&Image::from_fn(5, 5, shade)?)?.with_borders(Borders::all(2));

        let prop = |i: u32| (i as usize % 5, corner(uvec2(i % 125, i / 125) * 8 + 2));
        let hero_sheet = assets.sheet("hero.json")?;
        let mut camera = Camera::new(context.screen_size());
        camera.set_position(WORLD.center());
        camera.set_pixel_snap(true);
        Ok(Self {
            tiles,
            map,
            prop_sheet: Sheet::grid(
                assets.texture("props")?,
                Grid::new(96, 96).pivot(vec2(48.0, 96.0)),
            )?,
            props: (0..125 * 125).map(prop).collect(),
            hero: AnimationPlayer::new(hero_sheet.animation("idle")?),
            hero_sheet,
            feet: WORLD.center(),
            facing: Flip::None,
            camera,
            font: Font::builtin(gpu)?,
            panel: NineSlice::new(border)?.pixel_size(2.0),
            holes: Vec::new(),
            scroll: 0.0,
        })
    }

    fn dig(&mut self) -> Result<()> {
        let cell = self.feet.as_uvec2() / TILE;
        self.holes.push(cell);
        let quad = (cell.y * SIDE + cell.x) as usize;
        self.map.rewrite(quad, |sprites| sprites.draw(&self.tiles.frames()[HOLE], corner(cell)))
    }

    fn draw_world(&self, sprites: &mut Sprites<'_>) {
        sprites.draw_retained(&self.map);
        let near = self.camera.visible_bounds().inflate(96.0, 96.0);
        for &(kind, foot) in self.props.iter().filter(|(_, foot)| near.contains(*foot)) {
            sprites.draw(&self.prop_sheet.frames()[kind], foot);
        }
        let feet = self.camera.snap(self.feet);
        let shadow = Sprite::at(feet - 2.0 * Vec2::Y).scale_xy(vec2(3.0, 1.0)).foot(feet.y);
        sprites.draw(&Shape::circle(Vec2::ZERO, 4.0), shadow.tint(Color::BLACK * 0.4));
        sprites.draw(&self.hero, Sprite::at(feet).mirror(self.facing));
    }

    fn draw_ui(&self, sprites: &mut Sprites<'_>, mouse: Vec2) {
        sprites.draw(&self.panel, PANEL);
        let title = Text::new("Holes: ").span(self.holes.len(), Color::GOLD);
        sprites.draw_text(&self.font, title, PANEL.position() + 8.0);
        sprites.clipped(LIST, |sprites| {
            for (i, cell) in self.holes.iter().enumerate() {
                let top_left = LIST.min + vec2(0.0, i as f32 * ROW - self.scroll);
                let row = Bounds::from_position_size(top_left, vec2(LIST.size().x, ROW - 2.0));
                sprites.draw(&Shape::rect(row), Color::SLATE_GRAY);
                sprites.draw_text(&self.font, format!("{}. {cell}", i + 1), top_left + Vec2::ONE);
            }
        });
        let color = if BUTTON.contains(mouse) { Color::TOMATO } else { Color::FIREBRICK };
        sprites.draw(&Shape::rect(BUTTON).rounded(4.0), color);
        sprites.draw_text(&self.font, "Dig", Sprite::at(BUTTON.center()).anchor(vec2(0.5, 0.5)));
    }
}

impl Game for TopDown {
    fn update(&mut self, context: &mut Context, time: GameTime) -> GameResult {
        let input = context.input();
        let heading = vec2(input.axis(Key::A, Key::D), input.axis(Key::W, Key::S));
        self.feet += heading.normalize_or_zero() * 120.0 * time.elapsed_secs();
        self.feet = self.feet.clamp(Vec2::ZERO, WORLD.size() - 1.0);
        if heading.x != 0.0 {
            self.facing = Flip::horizontal_if(heading.x < 0.0);
        }
        let name = if heading == Vec2::ZERO { "idle" } else { "run" };
        self.hero.play(self.hero_sheet.animation(name)?);
        self.hero.update(time.elapsed());

        let (mouse, notches) = (input.mouse_position(), input.wheel().y);
        if input.pressed(MouseButton::Left) && BUTTON.contains(mouse) {
            self.dig()?;
        }
        if PANEL.contains(mouse) {
            let hidden = (self.holes.len() as f32 * ROW - LIST.size().y).max(0.0);
            self.scroll = (self.scroll - notches * ROW).clamp(0.0, hidden);
        } else {
            self.camera.set_zoom((self.camera.zoom() * notches.exp2()).clamp(0.25, 4.0));
        }
        self.camera.follow(self.feet, Duration::from_millis(100), time.elapsed());
        self.camera.keep_inside(WORLD);
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame, _: GameTime) -> GameResult {
        let mouse = frame.context().input().mouse_position();
        let pixels = BatchOptions::new().sampler(Sampler::POINT_CLAMP);
        let world = pixels.sort(SortMode::DepthThenFoot).transform(self.camera.transform());
        self.draw_world(&mut frame.begin(world));
        self.draw_ui(&mut frame.begin(pixels), mouse);
        Ok(())
    }
}

fn options() -> GameOptions {
    let resolution = VirtualResolution::new(480, 270, ScaleMode::Fit);
    GameOptions::new("Top down").size(960, 540).resolution(resolution)
}

fn main() -> Result<()> {
    run(options(), TopDown::new)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn the_camera_follows_and_props_sort_by_foot() -> Result<()> {
        let mut run = Headless::new(options(), TopDown::new)?;
        run.move_mouse(vec2(300.0, 200.0));
        run.scroll(Vec2::Y);
        run.press(Key::A);
        run.run_for(SECOND)?;
        assert_eq!(run.game().hero.animation().name(), "run");
        run.release(Key::A);
        run.run_for(SECOND)?;
        let game = run.game();
        assert!(game.feet.distance(WORLD.center() - vec2(120.0, 0.0)) < 3.0);
        assert!(game.camera.position().distance(game.feet) < 1.0);
        assert_eq!((game.camera.zoom(), game.facing), (2.0, Flip::Horizontal));
        assert!(run.context().stats().sprites() < 250_000, "most of the map is skipped");

        let (_, crypt) = game.props[1004];
        let door = Assets::new(run.context().gpu(), "assets")?.image("props")?.pixel(432, 70);
        for (step, hidden) in [(-4.0, true), (4.0, false)] {
            run.game_mut().feet = crypt + vec2(0.0, step);
            run.run_for(2 * SECOND)?;
            let at = run.game().camera.world_to_screen(crypt + vec2(0.5, -25.5));
            assert_eq!(Some(run.pixel(at)?) == door, hidden);
        }
        Ok(())
    }

    #[test]
    fn the_button_digs_and_the_list_scrolls_inside_its_clip() -> Result<()> {
        let mut run = Headless::new(options(), TopDown::new)?;
        run.move_mouse(BUTTON.center());
        run.press(Key::D);
        for _ in 0..8 {
            run.tap(MouseButton::Left);
            run.run_for(SECOND / 5)?;
        }
        let game = run.game();
        assert_eq!(game.holes.len(), 8);
        let hole = game.camera.world_to_screen(corner(game.holes[4]) + 8.0);
        assert_eq!(run.pixel(hole)?, GROUND[HOLE]);
        assert_eq!(run.pixel(BUTTON.min + 5.0)?, Color::TOMATO);
        assert_eq!(run.pixel(LIST.max - 2.0)?, Color::SLATE_GRAY);
        assert_eq!(run.pixel(LIST.max + vec2(-2.0, 2.0))?, Color::MIDNIGHT_BLUE);

        run.scroll(vec2(0.0, -10.0));
        run.step()?;
        assert_eq!((run.game().scroll, run.game().camera.zoom()), (48.0, 1.0));
        assert_eq!(run.pixel(LIST.max - 2.0)?, Color::MIDNIGHT_BLUE);
        Ok(())
    }
}
