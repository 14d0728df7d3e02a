//! The one palette: a cold violet dusk, so that the hero's warm colours stand out.

/// `0xRRGGBBAA`.
pub type Color = u32;
/// Shadow, body and highlight.
pub type Ramp = [Color; 3];

pub const CLEAR: Color = 0;
pub const INK: Color = 0x0b081aff;
pub const WHITE: Color = 0xffffffff;

/// From the zenith to the horizon. The backdrop's layers are these too, darker as they come nearer.
pub const DUSK: [Color; 9] = [
    0x120e2eff, 0x1b1543ff, 0x281c58ff, 0x3a256cff, 0x522e7cff, 0x723a88ff, 0x9c4a8cff, 0xcc648cff,
    0xf09184ff,
];
pub const MOON: Ramp = [0xd9b8a8ff, 0xf2deb8ff, 0xfff8dcff];
pub const STONE: Ramp = [0x414670ff, 0x68719aff, 0xa3aec8ff];
pub const IRON: Ramp = [DUSK[1], 0x2b2e52ff, STONE[0]];
pub const GRASS: Ramp = [0x154446ff, 0x227058ff, 0x4cab68ff];
pub const EARTH: Ramp = [0x1d1229ff, 0x30203aff, 0x4b3049ff];
pub const LEATHER: Ramp = [EARTH[2], 0x7a4a42ff, 0xa9704eff];
pub const SKIN: Ramp = [0xc4735aff, 0xf2ab80ff, 0xffdab2ff];
pub const AMBER: Ramp = [0xad5a24ff, 0xea962eff, 0xffd262ff];
pub const RED: Ramp = [0x861a3cff, 0xd83442ff, 0xff725eff];
pub const DENIM: Ramp = [0x23396eff, 0x3562a8ff, 0x5e9cd8ff];
pub const ROT: Ramp = [0x40704cff, 0x78ad5cff, 0xbcdf82ff];
pub const GEM: Ramp = [0x14739aff, 0x26bcd4ff, 0x92f6f0ff];

/// The ramp of a limb on the far side of the body.
pub const fn shaded([dark, body, _]: Ramp) -> Ramp {
    [dark, dark, body]
}
