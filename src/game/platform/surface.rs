//! The window's wgpu surface.

use super::swapchain::{Acquired, Settings, Swapchain};
use super::{host, window_error};
use crate::base::Result;
use crate::gpu::{Gpu, compat, headless};
use glam::{UVec2, uvec2};
use std::sync::Arc;
use wgpu::{CurrentSurfaceTexture, PresentMode, TextureFormat};
use winit::dpi::PhysicalSize;
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

pub(super) struct Surface {
    /// `None` while it is lost, or the program is suspended.
    surface: Option<wgpu::Surface<'static>>,
    configured: Option<Settings>,
    config: wgpu::SurfaceConfiguration,
    instance: wgpu::Instance,
    pub(super) gpu: Gpu,
    pub(super) window: Arc<Window>,
}

impl Surface {
    pub(super) async fn open(display: OwnedDisplayHandle, window: Arc<Window>) -> Result<Self> {
        let descriptor =
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display));
        let instance = wgpu::util::new_instance_with_webgpu_detection(descriptor).await;
        #[cfg(target_arch = "wasm32")]
        host::make_opaque(&window).await;
        let surface = match instance.create_surface(window.clone()) {
            Ok(surface) => surface,
            Err(error) => {
                // With no driver this is what fails first, and the lack of an adapter is the cause.
                let cause = headless::open(&instance, None).await.err();
                return Err(host::explain(cause.unwrap_or_else(|| window_error(error))));
            }
        };
        let (adapter, gpu) =
            headless::open(&instance, Some(&surface)).await.map_err(host::explain)?;
        let mut config = surface
            .get_default_config(&adapter, 1, 1)
            .ok_or_else(|| window_error(format_args!("{gpu:?} cannot present to it")))?;
        // Blending is in gamma space, as in XNA, wherever the display allows it.
        let formats = surface.get_capabilities(&adapter).formats;
        let plain = [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm];
        let best = formats
            .iter()
            .min_by_key(|format| (!plain.contains(format), compat::is_srgb(**format)));
        config.format = best.copied().unwrap_or(config.format);
        Ok(Self { surface: Some(surface), configured: None, config, instance, gpu, window })
    }

    pub(super) fn format(&self) -> TextureFormat {
        self.config.format
    }

    /// A surface cannot be larger than a texture.
    pub(super) fn drawable(&self, size: PhysicalSize<u32>) -> UVec2 {
        uvec2(size.width, size.height).min(UVec2::splat(self.gpu.max_side()))
    }
}

impl Swapchain for Surface {
    type Image = wgpu::SurfaceTexture;

    fn configured(&mut self) -> &mut Option<Settings> {
        &mut self.configured
    }

    fn size(&self) -> UVec2 {
        self.drawable(self.window.inner_size())
    }

    fn configure(&mut self, Settings { size, vsync }: Settings) -> Result<()> {
        let surface = match self.surface.take() {
            Some(surface) => surface,
            None => self.instance.create_surface(self.window.clone()).map_err(window_error)?,
        };
        (self.config.width, self.config.height) = size.into();
        self.config.present_mode = if vsync { PresentMode::Fifo } else { PresentMode::AutoNoVsync };
        let device = self.gpu.device();
        host::catch(device, || self.surface.insert(surface).configure(device, &self.config))
    }

    fn acquire(&mut self) -> Acquired<Self::Image> {
        match self.surface.as_ref().map(wgpu::Surface::get_current_texture) {
            Some(CurrentSurfaceTexture::Success(image)) => Acquired::Good(image),
            Some(CurrentSurfaceTexture::Suboptimal(image)) => Acquired::Suboptimal(image),
            Some(CurrentSurfaceTexture::Outdated) => Acquired::Outdated,
            Some(CurrentSurfaceTexture::Lost) | None => Acquired::Lost,
            // A validation error has gone to the device's error handler, which ends the game.
            Some(_) => Acquired::Unavailable,
        }
    }

    fn release(&mut self) {
        (self.surface, self.configured) = (None, None);
    }
}
