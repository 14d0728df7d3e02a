//! Finding an adapter and opening a device of our own.

use crate::base::{Error, ErrorKind, Result};
use crate::gpu::Gpu;

impl Gpu {
    /// Opens a device with no window, for tests, tools and servers.
    ///
    /// It prefers a fast hardware adapter and falls back to a software one. The environment
    /// variables `WGPU_BACKEND` (`vulkan`, `metal`, `dx12`, `gl`), `WGPU_ADAPTER_NAME` and
    /// `WGPU_POWER_PREF` choose another.
    ///
    /// # Errors
    /// If there is no adapter, or none gives a device.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn headless() -> Result<Self> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        let (_, gpu) = pollster::block_on(open(&wgpu::Instance::new(descriptor), None))?;
        Ok(gpu)
    }
}

/// Picks an adapter, which must be able to present to `surface`, and opens it with its own limits.
pub(crate) async fn open(
    instance: &wgpu::Instance,
    surface: Option<&wgpu::Surface<'_>>,
) -> Result<(wgpu::Adapter, Gpu)> {
    if let Ok(name) = std::env::var("WGPU_ADAPTER_NAME") {
        return open_device(named_adapter(instance, surface, &name).await?).await;
    }
    let best = best_adapter(instance, surface).await?;
    let refused = best.get_info();
    let error = match open_device(best).await {
        Ok(opened) => return Ok(opened),
        Err(error) => error,
    };
    // One API's driver may be broken where another's works, as Direct3D 12 is under Wine 8.
    let mut others = adapters(instance, surface).await;
    others.sort_by_key(|adapter| adapter.get_info().device_type == wgpu::DeviceType::Cpu);
    for adapter in others.into_iter().filter(|adapter| adapter.get_info() != refused) {
        if let Ok(opened) = open_device(adapter).await {
            return Ok(opened);
        }
    }
    Err(error)
}

async fn open_device(adapter: wgpu::Adapter) -> Result<(wgpu::Adapter, Gpu)> {
    let descriptor = wgpu::DeviceDescriptor {
        label: Some("spritebatch"),
        required_limits: adapter.limits(),
        ..Default::default()
    };
    let (device, queue) = adapter.request_device(&descriptor).await.map_err(|error| {
        let name = adapter.get_info().name;
        let message = format!("the adapter {name:?} refused a device ({error}): update its driver");
        Error::new(ErrorKind::Device, message)
    })?;
    Ok((adapter, Gpu::new(&device, &queue)))
}

async fn best_adapter(
    instance: &wgpu::Instance,
    compatible_surface: Option<&wgpu::Surface<'_>>,
) -> Result<wgpu::Adapter> {
    let power_preference =
        wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
    let options =
        wgpu::RequestAdapterOptions { power_preference, compatible_surface, ..Default::default() };
    instance.request_adapter(&options).await.map_err(|error| {
        let cure = match std::env::var("WGPU_BACKEND") {
            Ok(backend) => format!("WGPU_BACKEND is {backend:?}, so unset it, or install"),
            Err(_) => "install".into(),
        };
        let message = format!(
            "no graphics adapter was found: {cure} a Vulkan, Metal, Direct3D 12 or OpenGL driver \
             (on Debian, `apt install mesa-vulkan-drivers libvulkan1` needs no GPU). wgpu says: {error}"
        );
        Error::new(ErrorKind::NoAdapter, message)
    })
}

async fn named_adapter(
    instance: &wgpu::Instance,
    surface: Option<&wgpu::Surface<'_>>,
    name: &str,
) -> Result<wgpu::Adapter> {
    let mut adapters = adapters(instance, surface).await;
    let names: Vec<_> = adapters.iter().map(|adapter| adapter.get_info().name).collect();
    let found = names.iter().position(|found| found.to_lowercase().contains(&name.to_lowercase()));
    found.map(|index| adapters.swap_remove(index)).ok_or_else(|| {
        let message = format!(
            "no graphics adapter matches WGPU_ADAPTER_NAME={name:?}: unset it, or pick from {names:?}"
        );
        Error::new(ErrorKind::NoAdapter, message)
    })
}

async fn adapters(
    instance: &wgpu::Instance,
    surface: Option<&wgpu::Surface<'_>>,
) -> Vec<wgpu::Adapter> {
    let mut adapters = instance.enumerate_adapters(wgpu::Backends::all()).await;
    adapters.retain(|adapter| surface.is_none_or(|surface| adapter.is_surface_supported(surface)));
    adapters
}
