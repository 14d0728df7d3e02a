//! What lives on the device.

mod atlas;
pub(crate) mod attachments;
mod buffers;
pub(crate) mod compat;
mod device;
mod effect;
mod failure;
pub(crate) mod geometry;
#[cfg(feature = "headless")]
pub(crate) mod headless;
pub(crate) mod held;
mod host_texture;
mod ink;
mod mipmaps;
mod pool;
mod readback;
mod region;
pub(crate) mod registry;
pub(crate) mod shader;
mod state;
mod target;
mod target_info;
mod texture;
mod texture_options;
mod texture_reload;

pub use atlas::{Atlas, AtlasOptions};
pub(crate) use buffers::{LEAST_BUFFER_BYTES, split_at_multiples};
pub use device::Gpu;
pub use effect::Effect;
pub(crate) use effect::{Program, RustType, with_stack_for};
pub(crate) use geometry::GeometryTexture;
pub use host_texture::HostTextureOptions;
pub(crate) use pool::Pool;
pub use readback::PendingImage;
pub use region::Region;
pub use state::{
    Address, BatchOptions, BatchTransform, Blend, Cull, DepthStencil, Filter, Sampler,
};
pub use target::{RenderTarget, RenderTargetOptions};
pub use target_info::{ColorSpace, TargetInfo};
pub use texture::Texture;
pub(crate) use texture::{Encoding, WeakTexture};
pub use texture_options::{Alpha, TextureOptions};
pub(crate) use texture_reload::Cut;
