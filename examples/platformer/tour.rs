//! Plays the level from start to finish, for runs that have no player.

use super::game::Graveyard;
use spritebatch::{Headless, Key};

/// The hero runs to the right, and jumps at each of these places.
const JUMPS: [f32; 9] = [192.0, 340.0, 484.0, 805.0, 990.0, 1145.0, 1292.0, 1420.0, 1668.0];

/// Sets the keys for the next update.
pub fn play(run: &mut Headless<Graveyard>) {
    let x = run.game().round.hero.feet.x;
    run.press(Key::Right);
    if JUMPS.iter().any(|&place| (place..place + 20.0).contains(&x)) {
        run.press(Key::Up);
    } else {
        run.release(Key::Up);
    }
}
