//! XNA's "Shooter" tutorial: the arrows move, Space fires and Escape quits.

use spritebatch::*;
use std::time::Duration;

const SCREEN: Rect = Rect::new(0, 0, 640, 360);
const SPAWN_TIME: Duration = Duration::from_secs(1);
const FIRE_TIME: Duration = Duration::from_millis(150);
const LASER_COLOR: Color = Color::LIME;

struct Actor {
    animation: AnimationPlayer,
    position: Vec2,
    health: i32,
}

impl Actor {
    fn new(animation: &Animation, position: Vec2, health: i32) -> Self {
        Self { animation: AnimationPlayer::new(animation), position, health }
    }

    fn sprite(&self) -> Sprite {
        Sprite::at(self.position).anchor(vec2(0.5, 0.5))
    }

    /// Smaller than the frame, which is mostly air.
    fn hit_box(&self) -> Bounds {
        self.animation.bounds(self.sprite()).inflate(-16.0, -8.0)
    }
}

struct Shooter {
    sky: Texture,
    layers: [(Texture, f32); 3],
    laser: Texture,
    font: Font,
    walk: Animation,
    burst: Animation,
    player: Actor,
    enemies: Vec<Actor>,
    explosions: Vec<Actor>,
    projectiles: Vec<Vec2>,
    next_spawn: Duration,
    next_shot: Duration,
    spawned: u32,
    score: u32,
}

impl Shooter {
    fn new(context: &mut Context) -> GameResult<Self> {
        let gpu = context.gpu();
        let content = Assets::new(gpu, "assets")?;
        let frame_time = Duration::from_millis(80);
        let running = Region::new(&content.texture("hero")?, Rect::new(0, 64, 512, 64))?;
        let running = Animation::row(running, 8, frame_time, true)?;
        Ok(Self {
            sky: content.texture("sky")?,
            layers: [
                (content.texture("castle")?, 15.0),
                (content.texture("woods")?, 60.0),
                (content.texture("fence")?, 120.0),
            ],
            laser: Texture::from_rgba(gpu, 12, 4, &LASER_COLOR.to_array().repeat(12 * 4))?,
            font: Font::builtin(gpu)?.with_size(20.0),
            walk: Animation::strip(content.texture("zombie")?, frame_time, true)?,
            burst: Animation::strip(content.texture("sparkle")?, frame_time, false)?,
            player: Actor::new(&running, vec2(64.0, 180.0), 100),
            enemies: Vec::new(),
            explosions: Vec::new(),
            projectiles: Vec::new(),
            next_spawn: SPAWN_TIME,
            next_shot: Duration::ZERO,
            spawned: 0,
            score: 0,
        })
    }

    fn collide(&mut self) {
        for enemy in &mut self.enemies {
            let hit_box = enemy.hit_box();
            let hits = |shot: &mut Vec2| {
                Bounds::from_center_size(*shot, self.laser.size()).intersects(hit_box)
            };
            enemy.health -= self.projectiles.extract_if(.., hits).count() as i32;
            if enemy.health <= 0 {
                self.score += 100;
            } else if hit_box.intersects(self.player.hit_box()) {
                self.player.health -= 10;
                enemy.health = 0;
            }
        }
        for enemy in self.enemies.extract_if(.., |enemy| enemy.health <= 0) {
            self.explosions.push(Actor::new(&self.burst, enemy.position, 0));
        }
        if self.player.health <= 0 {
            (self.player.health, self.score) = (100, 0);
        }
    }
}

impl Game for Shooter {
    fn update(&mut self, context: &mut Context, time: GameTime) -> GameResult {
        let (input, seconds) = (context.input(), time.elapsed_secs());
        if input.pressed(Key::Escape) {
            context.exit();
        }

        let heading = vec2(input.axis(Key::Left, Key::Right), input.axis(Key::Up, Key::Down));
        let half = self.player.animation.frame_size() / 2.0;
        let moved = self.player.position + heading * 240.0 * seconds;
        self.player.position = moved.clamp(half, SCREEN.size() - half);

        if input.held(Key::Space) && time.total() >= self.next_shot {
            self.next_shot = time.total() + FIRE_TIME;
            self.projectiles.push(self.player.position + vec2(half.x, 0.0));
        }
        if time.total() >= self.next_spawn {
            self.next_spawn += SPAWN_TIME;
            // The stride shares no factor with the range, so the heights look random.
            let y = 60 + (120 + self.spawned * 97) % 240;
            self.enemies.push(Actor::new(&self.walk, vec2(SCREEN.size().x + 32.0, y as f32), 2));
            self.spawned += 1;
        }

        self.projectiles.iter_mut().for_each(|shot| shot.x += 600.0 * seconds);
        self.projectiles.retain(|&shot| SCREEN.contains(shot));
        self.enemies.iter_mut().for_each(|enemy| enemy.position.x -= 200.0 * seconds);
        self.enemies.retain(|enemy| enemy.position.x > -32.0);
        self.collide();

        for actor in self.enemies.iter_mut().chain(&mut self.explosions).chain([&mut self.player]) {
            actor.animation.update(time.elapsed());
        }
        self.explosions.retain(|explosion| !explosion.animation.is_finished());
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame, time: GameTime) -> GameResult {
        frame.clear(Color::CORNFLOWER_BLUE);
        let mut sprites = frame.begin(BatchOptions::xna().sampler(Sampler::POINT_WRAP));
        sprites.draw(&self.sky, SCREEN);
        for (layer, speed) in &self.layers {
            let scrolled = (time.total().as_secs_f32() * speed) as i32;
            sprites.draw(layer, Sprite::dest(SCREEN).source(layer.rect().offset(scrolled, 0)));
        }

        let mut sprites = frame.begin(BatchOptions::xna().sort(SortMode::BackToFront));
        sprites.draw(&self.player.animation, self.player.sprite());
        for enemy in &self.enemies {
            sprites.draw(&enemy.animation, enemy.sprite().flip(Flip::Horizontal).depth(0.5));
        }
        for &shot in &self.projectiles {
            sprites.draw(&self.laser, Sprite::at(shot).origin(self.laser.size() / 2.0));
        }

        let mut sprites = frame.begin(BatchOptions::xna().blend(Blend::ADDITIVE));
        for explosion in &self.explosions {
            sprites.draw(&explosion.animation, explosion.sprite().scale(2.0).tint(Color::ORANGE));
        }

        let mut sprites = frame.begin(BatchOptions::xna());
        sprites.draw_text(&self.font, format!("score: {}", self.score), vec2(8.0, 8.0));
        let below = Sprite::at(vec2(8.0, 8.0 + self.font.line_height())).tint(Color::RED);
        sprites.draw_text(&self.font, format!("health: {}", self.player.health), below);
        Ok(())
    }
}

fn options() -> GameOptions {
    GameOptions::new("Shooter").size(SCREEN.width as u32, SCREEN.height as u32).resizable(false)
}

fn main() -> Result<()> {
    run(options(), Shooter::new)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_player_stops_at_the_edge_and_escape_quits() -> Result<()> {
        let mut run = Headless::new(options(), Shooter::new)?;
        run.press(Key::Down);
        run.run_for(Duration::from_secs(1))?;
        assert_eq!(run.game().player.position, vec2(64.0, 328.0));
        run.tap(Key::Escape);
        run.step()?;
        assert!(run.has_exited());
        Ok(())
    }

    #[test]
    fn a_shot_enemy_scores_and_explodes_once() -> Result<()> {
        let mut run = Headless::new(options(), Shooter::new)?;
        run.press(Key::Space);
        run.run_for(Duration::from_millis(1450))?;
        let (game, image) = (run.game(), run.image()?);
        assert_eq!((game.score, game.enemies.len(), game.explosions.len()), (100, 0, 1));
        let shot = game.projectiles.last().expect("Space is held");
        assert_eq!(run.pixel(*shot)?, LASER_COLOR);
        assert!(image.pixels().contains(&Color::RED), "the health is written in red");

        run.run_for(Duration::from_millis(450))?;
        assert!(run.game().explosions.is_empty());
        Ok(())
    }

    #[test]
    fn an_enemy_that_gets_through_hurts() -> Result<()> {
        let mut run = Headless::new(options(), Shooter::new)?;
        run.run_for(Duration::from_millis(4100))?;
        let game = run.game();
        assert_eq!((game.player.health, game.score, game.spawned), (90, 0, 4));
        Ok(())
    }
}
