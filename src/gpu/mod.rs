//! What lives on the device.

mod atlas;
pub(crate) mod attachments;
pub(crate) mod buffers;
pub(crate) mod compat;
mod device;
mod effect;
#[cfg(feature = "headless")]
pub(crate) mod headless;
mod host_texture;
mod mipmaps;
mod readback;
mod region;
pub(crate) mod registry;
pub(crate) mod shader;
mod state;
mod target;
mod target_info;
mod texture;
mod texture_options;

pub use atlas::{Atlas, AtlasOptions};
pub use device::Gpu;
pub use effect::Effect;
pub(crate) use effect::Program;
pub use host_texture::HostTextureOptions;
pub use readback::PendingImage;
pub use region::Region;
pub use state::{
    Address, BatchOptions, BatchTransform, Blend, Cull, DepthStencil, Filter, Sampler,
};
pub use target::{RenderTarget, RenderTargetOptions};
pub use target_info::{ColorSpace, TargetInfo};
pub use texture::Texture;
pub(crate) use texture::WeakTexture;
pub use texture_options::{Alpha, TextureOptions};
