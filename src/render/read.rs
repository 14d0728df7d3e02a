//! Reading a texture back, which for a host's takes a draw.

use super::Renderer;
use crate::base::Result;
use crate::batch::SpriteBatch;
use crate::gpu::{BatchOptions, Blend, PendingImage, RenderTarget, Sampler, Texture, held};

impl Texture {
    /// Starts to read the pixels back, as they are stored after all that has been submitted: XNA's
    /// `GetData`. A host's texture, of any format, gives the pixels that it draws as. That compiles a
    /// pipeline, so to read one in every frame, draw it into a [`RenderTarget`] and read that.
    pub fn read(&self) -> PendingImage {
        held::release();
        PendingImage::start(self, if self.is_hosts() { drawn(self) } else { Ok(self.clone()) })
    }
}

fn drawn(texture: &Texture) -> Result<Texture> {
    let target = RenderTarget::new(texture.gpu(), texture.width(), texture.height())?;
    let mut batch = SpriteBatch::new();
    batch
        .begin(BatchOptions::new().sampler(Sampler::POINT_CLAMP).blend(Blend::OPAQUE))
        .draw(texture, texture.rect());
    Renderer::new(texture.gpu()).draw([&batch], &target, None)?;
    Ok(Texture::clone(&target))
}
