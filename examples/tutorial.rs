//! The game that `docs/tutorial.md` builds. Given a file's name, it saves a picture there instead.

use spritebatch::*;
use std::time::Duration;

struct Level {
    map: Map,
    camera: Camera,
    lights: Lights,
    sheet: Sheet,
    hero: AnimationPlayer,
    feet: Vec2,
    facing: Flip,
    keeper: AnimationPlayer,
    speech: Option<Speech>,
    clock: Duration,
}

impl Level {
    fn load(context: &Context) -> Result<Self> {
        let assets = Assets::new(context.gpu(), "assets")?;
        let (map, sheet) = (assets.map("yard")?, assets.sheet("hero")?);
        let shuffle =
            Animation::strip(&assets.texture("zombie")?, Duration::from_millis(150), true)?;
        let mut lights = Lights::new(context.gpu())?;
        lights.ambient = Color::rgb(80, 80, 130);
        Ok(Self {
            camera: Camera::new(context.screen_size()),
            lights,
            hero: AnimationPlayer::new(sheet.animation("idle")?),
            feet: map.object("start")?.position,
            facing: Flip::None,
            keeper: AnimationPlayer::new(&shuffle),
            speech: None,
            clock: Duration::ZERO,
            map,
            sheet,
        })
    }

    fn update(&mut self, input: &Input, font: &Font, elapsed: Duration) -> Result<()> {
        self.clock += elapsed;
        let (way, bounds) = (input.axis(Key::Left, Key::Right), self.map.bounds());
        self.feet.x += way * 150.0 * elapsed.as_secs_f32();
        self.feet = self.feet.clamp(bounds.min, bounds.max);
        if way != 0.0 {
            self.facing = Flip::horizontal_if(way < 0.0);
        }
        self.hero.play(self.sheet.animation(if way == 0.0 { "idle" } else { "run" })?);
        self.hero.update(elapsed);
        self.keeper.update(elapsed);
        self.camera.follow(self.feet, Duration::from_millis(120), elapsed);
        self.camera.keep_inside(bounds);

        let keeper = self.map.object("keeper")?;
        if self.feet.distance(keeper.position) > 70.0 {
            self.speech = None;
        } else if self.speech.is_none() {
            let words = keeper.properties.string("says").unwrap_or("...");
            self.speech = Some(Speech::new(font, words, self.clock));
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) -> Result<()> {
        let options = BatchOptions::new().transform(self.camera.transform());
        let backdrop = self.map.layer("backdrop")?.view(&self.camera, self.clock);
        frame.begin(options).draw(&backdrop, Vec2::ZERO);

        let scene = frame.matching_target()?;
        let mut world = frame.target(&scene).begin(options);
        world.draw(&self.map.layer("world")?.view(&self.camera, self.clock), Vec2::ZERO);
        let post = self.map.object("keeper")?.position;
        world.draw(&self.keeper, Sprite::at(post).mirror(Flip::Horizontal));
        world.draw(&self.hero, Sprite::at(self.feet).mirror(self.facing));

        let lamps = self.map.objects().filter_map(|object| {
            let above = vec2(0.0, object.properties.float("light_height")?);
            let color = object.properties.color("light")?;
            Some(Light::new(object.position - above, 160.0, color).intensity(2.0))
        });
        let lit = self.lights.apply(frame, &scene, None, self.camera.transform(), lamps)?;

        let mut screen = frame.begin(BatchOptions::new());
        screen.draw(&lit, Vec2::ZERO);
        if let Some(speech) = &self.speech {
            speech.draw(&mut screen, self.clock);
        }
        Ok(())
    }
}

struct Speech {
    layout: TextLayout,
    start: Duration,
}

impl Speech {
    fn new(font: &Font, words: &str, start: Duration) -> Self {
        Self { layout: font.layout(Text::new(words).wrap(190.0)), start }
    }

    fn draw(&self, screen: &mut Sprites<'_>, clock: Duration) {
        let panel = Shape::rect(Rect::new(30, 20, 400, 80)).rounded(6.0);
        screen.draw(&panel, Color::BLACK * 0.7);
        screen.draw(&panel.outline(2.0), Color::WHITE);
        let shown = ((clock - self.start).as_secs_f32() * 30.0) as usize;
        screen.draw(&self.layout.first(shown), Sprite::at(vec2(40.0, 30.0)).scale(2.0));
    }
}

#[derive(Clone, Copy)]
enum Mode {
    Title,
    Playing,
    Paused { quit: bool },
}

struct Yard {
    mode: Mode,
    level: Level,
    font: Font,
    blur: Blur,
}

impl Yard {
    fn new(context: &mut Context) -> GameResult<Self> {
        let mut blur = Blur::new(context.gpu())?;
        blur.radius = 8.0;
        let font = Font::builtin(context.gpu())?;
        Ok(Self { mode: Mode::Title, level: Level::load(context)?, font, blur })
    }

    fn label(&self, frame: &mut Frame, words: &str, y: f32, scale: f32, color: Color) {
        let place = Sprite::at(vec2(frame.size().x / 2.0, y)).anchor(vec2(0.5, 0.5)).scale(scale);
        let text = Text::new(words).outline(1.0, Color::BLACK);
        frame.begin(BatchOptions::new()).draw_text(&self.font, text, place.tint(color));
    }

    fn draw_title(&self, frame: &mut Frame) {
        frame.clear(Color::MIDNIGHT_BLUE);
        self.label(frame, "The Yard", 150.0, 6.0, Color::GOLD);
        self.label(frame, "Press Enter", 220.0, 2.0, Color::WHITE);
    }
}

impl Game for Yard {
    fn update(&mut self, context: &mut Context, time: GameTime) -> GameResult {
        let input = context.input();
        let (enter, escape) = (input.pressed(Key::Enter), input.pressed(Key::Escape));
        match self.mode {
            Mode::Title if enter => self.mode = Mode::Playing,
            Mode::Playing if escape => self.mode = Mode::Paused { quit: false },
            Mode::Playing => self.level.update(&input, &self.font, time.elapsed())?,
            Mode::Paused { quit: true } if enter => context.exit(),
            Mode::Paused { .. } if enter || escape => self.mode = Mode::Playing,
            Mode::Paused { quit } if input.pressed(Key::Up) || input.pressed(Key::Down) => {
                self.mode = Mode::Paused { quit: !quit };
            }
            _ => {}
        }
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame, _: GameTime) -> GameResult {
        if let Mode::Paused { quit } = self.mode {
            let game = frame.matching_target()?;
            self.level.draw(frame.target(&game))?;
            let blurred = self.blur.apply(frame, &game)?;
            frame.begin(BatchOptions::new()).draw(&blurred, Color::GRAY);
            let color = |is_chosen| if is_chosen { Color::GOLD } else { Color::WHITE };
            self.label(frame, "Resume", 160.0, 3.0, color(!quit));
            self.label(frame, "Quit", 200.0, 3.0, color(quit));
            return Ok(());
        }
        self.level.draw(frame)?;
        let opacity = 1.0 - self.level.clock.as_secs_f32();
        if opacity > 0.0 {
            let title = frame.matching_target()?;
            self.draw_title(frame.target(&title));
            frame.begin(BatchOptions::new()).draw(&title, Color::WHITE * opacity);
        }
        Ok(())
    }
}

fn main() -> Result<()> {
    let options = GameOptions::new("The Yard").pixel_art(640, 360);
    let Some(picture) = std::env::args_os().nth(1) else {
        return run(options, Yard::new);
    };
    let mut game = Headless::new(options, Yard::new)?;
    game.tap(Key::Enter);
    game.press(Key::Right);
    game.run_for(Duration::from_secs(2))?;
    game.release(Key::Right);
    game.run_for(Duration::from_millis(2900))?;
    game.image()?.save(picture)
}

#[test]
fn the_title_fades_and_the_menu_stops_the_level_and_quits() -> Result<()> {
    let options = GameOptions::new("Test").pixel_art(640, 360).size(640, 360);
    let mut game = Headless::new(options, Yard::new)?;
    game.run_for(Duration::from_secs(2))?;
    assert_eq!(game.pixel(vec2(5.0, 5.0))?, Color::MIDNIGHT_BLUE);
    game.tap(Key::Enter);
    game.run_for(Duration::from_secs(2))?;
    assert_ne!(game.pixel(vec2(5.0, 5.0))?, Color::MIDNIGHT_BLUE);

    let clock = game.game().level.clock;
    for key in [Key::Escape, Key::Down, Key::Enter] {
        assert!(!game.has_exited());
        game.tap(key);
        game.step()?;
    }
    assert_eq!(game.game().level.clock, clock);
    assert!(game.has_exited());
    Ok(())
}
