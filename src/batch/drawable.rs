//! What can be drawn.

use super::SpriteBatch;
use crate::base::Sprite;
use crate::gpu::RenderTarget;

/// Something that [`Sprites::draw`](crate::Sprites::draw) can draw. Other crates cannot implement it.
#[expect(private_bounds, reason = "that seals it, and hides how quads are recorded")]
pub trait Drawable: Record {}

pub(crate) trait Record {
    /// Pushes the quads. The caller sees to the sprite's foot and value.
    fn record(&self, batch: &mut SpriteBatch, sprite: &Sprite);
}

macro_rules! through_deref {
    ($(impl$(<$t:ident>)? for $kind:ty;)*) => {$(
        impl$(<$t: Drawable + ?Sized>)? Drawable for $kind {}

        impl$(<$t: Drawable + ?Sized>)? Record for $kind {
            #[inline(always)]
            fn record(&self, batch: &mut SpriteBatch, sprite: &Sprite) {
                (**self).record(batch, sprite);
            }
        }
    )*};
}

through_deref! {
    impl for RenderTarget;
    impl<T> for &T;
    impl<T> for &mut T;
    impl<T> for Box<T>;
    impl<T> for std::rc::Rc<T>;
    impl<T> for std::sync::Arc<T>;
}
