//! The game: its rules, and how a frame is drawn.

use super::art::{self, Art};
use super::controls::Controls;
use super::hero::Hero;
use super::hud::{self, Hud};
use super::level::{self, Level, depth};
use super::zombie::Zombie;
use spritebatch::*;
use std::time::Duration;

pub const SCREEN: Vec2 = vec2(640.0, 360.0);

pub fn options() -> Result<GameOptions> {
    let options = GameOptions::new("Graveyard").pixel_art(SCREEN.x as u32, SCREEN.y as u32);
    Ok(options.low_resolution(true).icon(art::icon()?))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Playing,
    Dead,
    Won,
}

/// One attempt at the level. Starting again is making a new one.
pub struct Round {
    pub phase: Phase,
    pub hero: Hero,
    pub zombies: Vec<Zombie>,
    pub gems: Vec<Vec2>,
    pub score: u32,
    /// How long ago the round ended.
    pub over_for: Duration,
    sparkles: Vec<(Vec2, AnimationPlayer)>,
    camera: Camera,
}

impl Round {
    fn new(art: &Art, level: &Level) -> Self {
        let mut camera = Camera::new(SCREEN);
        camera.set_pixel_snap(true);
        camera.set_dead_zone(vec2(24.0, 0.0));
        Self {
            phase: Phase::Playing,
            hero: Hero::new(level.start, art),
            zombies: level.places("zombie").map(|feet| Zombie::new(feet, art)).collect(),
            gems: level.places("gem").collect(),
            score: 0,
            over_for: Duration::ZERO,
            sparkles: Vec::new(),
            camera,
        }
    }

    fn update(&mut self, controls: Controls, elapsed: Duration, art: &Art, level: &Level) {
        if self.phase == Phase::Playing {
            self.hero.steer(controls, elapsed.as_secs_f32(), level);
            self.hero.animate(art);
            self.apply_rules(art, level);
        } else {
            self.hero.steer(Controls::default(), elapsed.as_secs_f32(), level);
            self.hero.player.play(if self.phase == Phase::Won { &art.cheer } else { &art.die });
            self.over_for += elapsed;
        }
        // Players advance by game time, so animations keep their speed at every game rate.
        self.hero.player.update(elapsed);
        self.zombies.iter_mut().for_each(|zombie| zombie.update(elapsed, level));
        self.sparkles.retain_mut(|(_, player)| {
            player.update(elapsed);
            !player.is_finished()
        });
        self.camera.update(elapsed);
        self.camera.follow(self.hero.feet + vec2(80.0, 0.0), Duration::from_millis(150), elapsed);
        self.camera.keep_inside(level.bounds);
    }

    fn apply_rules(&mut self, art: &Art, level: &Level) {
        let hero = &self.hero;
        let taken =
            |gem: &mut Vec2| hero.touches(Bounds::new(gem.x - 12.0, gem.y - 32.0, 24.0, 28.0));
        for gem in self.gems.extract_if(.., taken) {
            self.score += 100;
            self.sparkles.push((gem + vec2(0.0, 6.0), AnimationPlayer::new(&art.sparkle)));
        }
        let bitten = self.zombies.iter().any(|zombie| hero.touches(zombie.body()));
        if bitten || hero.feet.y > level.bounds.max.y + 64.0 {
            self.phase = Phase::Dead;
            self.camera.shake(5.0, Duration::from_millis(400));
        } else if self.gems.is_empty() && hero.on_ground {
            self.phase = Phase::Won;
        }
    }
}

pub struct Graveyard {
    pub round: Round,
    art: Art,
    level: Level,
    hud: Hud,
    /// All gems share one player, and so do all bats.
    gem: AnimationPlayer,
    bat: AnimationPlayer,
    /// How far the title has faded into the level, from 0 to 1.
    fade: f32,
}

impl Graveyard {
    pub fn new(context: &mut Context) -> GameResult<Self> {
        let assets = art::assets(context.gpu());
        let (art, level) = (Art::load(&assets)?, Level::load(&assets)?);
        Ok(Self {
            round: Round::new(&art, &level),
            hud: Hud::default(),
            gem: AnimationPlayer::new(&art.gem),
            bat: AnimationPlayer::new(&art.bat),
            fade: 0.0,
            art,
            level,
        })
    }

    fn draw_level(&self, frame: &mut Frame, time: Duration) {
        let (round, art, seconds) = (&self.round, &self.art, time.as_secs_f32());
        let world = BatchOptions::new().sort(SortMode::BackToFront);
        let sprites = &mut frame.begin(world.transform(round.camera.transform()));
        self.level.draw(sprites, art, &round.camera, time);
        let left = round.camera.visible_bounds().min.x;
        for bat in [0.0, 1.0, 2.0_f32] {
            let x = (400.0 + bat * 34.0 + seconds * 22.0 - left * 0.15).rem_euclid(720.0) - 40.0;
            let y = 112.0 - bat * 13.0 + (seconds * 2.0 + bat * 2.5).sin() * 9.0;
            sprites.draw(&self.bat, Sprite::at(vec2(left + x, y)).depth(depth::BATS));
        }
        for &gem in &round.gems {
            let foot = gem + vec2(0.0, (seconds * 3.0 + gem.x / 40.0).sin() * 3.0 - 6.0);
            level::light(sprites, art, foot - vec2(0.0, 12.0), Color::rgb(10, 90, 120));
            sprites.draw(&self.gem, Sprite::at(foot).depth(depth::GEMS));
        }
        round.sparkles.iter().for_each(|(foot, player)| sprites.draw(player, *foot));
        round.zombies.iter().for_each(|zombie| zombie.draw(sprites));
        sprites.draw(&round.hero.player, round.hero.sprite());
        self.hud.draw(&mut frame.begin(BatchOptions::new()), round, art);
    }
}

impl Game for Graveyard {
    fn update(&mut self, context: &mut Context, time: GameTime) -> GameResult {
        let controls = Controls::read(&context.input());
        // The pause keeps a last desperate jump from starting the next round.
        if controls.confirm && self.round.over_for > Duration::from_millis(600) {
            self.round = Round::new(&self.art, &self.level);
        }
        if self.fade > 0.0 || controls != Controls::default() {
            self.fade = (self.fade + 2.0 * time.elapsed_secs()).min(1.0);
            self.round.update(controls, time.elapsed(), &self.art, &self.level);
        }
        self.gem.update(time.elapsed());
        self.bat.update(time.elapsed());
        self.hud.update(context, time)
    }

    fn draw(&mut self, frame: &mut Frame, time: GameTime) -> GameResult {
        self.draw_level(frame, time.total());
        if self.fade < 1.0 {
            let title = frame.matching_target()?;
            hud::draw_title(frame.target(&title), &self.round, &self.art, time.total());
            frame.begin(BatchOptions::new()).draw(&title, Color::WHITE * (1.0 - self.fade));
        }
        Ok(())
    }
}
