//! What can be drawn.

use super::Quads;
use crate::base::{Placement, Sprite};

/// Something that [`Sprites::draw`](crate::Sprites::draw) can draw: one of our pictures, shapes and
/// texts, or a type of your own.
///
/// All that one draw records has the sprite's foot and effect value, so it sorts as one thing.
///
/// ```
/// # use spritebatch::*;
/// struct Knight { body: Texture, sword: Texture }
///
/// impl Drawable for Knight {
///     fn record(&self, quads: &mut Quads<'_>, sprite: &Sprite) {
///         let knight = sprite.placement(vec2(16.0, 24.0), vec2(8.0, 24.0));
///         quads.draw(&self.body, knight.part(Vec2::ZERO));
///         quads.draw(&self.sword, knight.part(Sprite::at(vec2(13.0, 12.0)).rotation(0.4)));
///     }
/// }
/// ```
pub trait Drawable {
    /// Writes its quads, where `sprite` says.
    fn record(&self, quads: &mut Quads<'_>, sprite: &Sprite);

    /// Where `sprite` puts its box. A sprite's corner colours span that box, and its skew is in
    /// the box's units. Without one, they span the upright bounds of all that is drawn.
    fn placement(&self, sprite: &Sprite) -> Option<Placement> {
        let _ = sprite;
        None
    }
}

macro_rules! through_deref {
    ($($pointer:ty),*) => {$(
        impl<T: Drawable + ?Sized> Drawable for $pointer {
            #[inline(always)]
            fn record(&self, quads: &mut Quads<'_>, sprite: &Sprite) {
                (**self).record(quads, sprite);
            }

            fn placement(&self, sprite: &Sprite) -> Option<Placement> {
                (**self).placement(sprite)
            }
        }
    )*};
}

through_deref!(&T, &mut T, Box<T>, std::rc::Rc<T>, std::sync::Arc<T>);
