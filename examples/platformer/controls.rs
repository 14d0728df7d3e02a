//! What the player wants, from the keyboard or from touches.

use spritebatch::{Bounds, Input, Key};

/// Where a finger means left, right and jump. They reach into any bars around the screen.
pub const TOUCH_ZONES: [Bounds; 3] = [
    Bounds::new(-999.0, -999.0, 999.0 + 88.0, 9999.0),
    Bounds::new(88.0, -999.0, 152.0, 9999.0),
    Bounds::new(400.0, -999.0, 9999.0, 9999.0),
];

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Controls {
    /// -1, 0 or 1.
    pub run: f32,
    pub jump: bool,
    pub confirm: bool,
}

impl Controls {
    pub fn read(input: &Input) -> Self {
        let [left, right, jump] = TOUCH_ZONES
            .map(|zone| input.touches().iter().any(|touch| zone.contains(touch.position())));
        // A tap between two updates is pressed but never held.
        let down = |keys: &[Key]| keys.iter().any(|&key| input.held(key) || input.pressed(key));
        let tapped = input.touches().iter().any(|touch| touch.pressed());
        Self {
            run: f32::from(right || down(&[Key::Right, Key::D]))
                - f32::from(left || down(&[Key::Left, Key::A])),
            jump: jump || down(&[Key::Space, Key::Up, Key::W]),
            confirm: tapped || input.pressed(Key::Space) || input.pressed(Key::Enter),
        }
    }
}
