//! Everything that can be drawn.

mod animation;
#[cfg(feature = "maps")]
mod map;
mod mesh;
mod nine_slice;
mod picture;
mod points;
mod shape;
pub(crate) mod text;

pub use animation::{
    Animation, AnimationEvent, AnimationEvents, AnimationPlayer, Grid, PlacedSlice, Sheet,
    SheetFrame,
};
#[cfg(feature = "maps")]
pub use map::{Collider, LayerKind, Map, MapLayer, MapView, TileInfo};
pub use mesh::{Mesh, Ribbon, RibbonPoint, Warped};
pub use nine_slice::{Fill, NineSlice, Tiled};
pub use shape::Shape;
pub use text::{Align, Font, FontMetrics, Glyph, Letter, Letters, Text, TextLayout};
