//! The device and its queue.

use super::ink::Epoch;
use crate::base::live::Shareable;
use crate::base::{Error, Image, Result};
use std::any::Any;
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, OnceLock};

/// A wgpu device and its queue, from which textures and renderers are made.
///
/// It is a cheap handle. Make one for a device and clone it: things made from different `Gpu`s
/// cannot be drawn together.
#[derive(Clone)]
pub struct Gpu(Arc<Shared>);

struct Shared {
    device: wgpu::Device,
    queue: wgpu::Queue,
    limits: wgpu::Limits,
    /// Written through the queue since the last submit that we know of.
    queued_bytes: AtomicUsize,
    epoch: Epoch,
    #[cfg(not(target_arch = "wasm32"))]
    watchers: OnceLock<Box<dyn Any + Send + Sync>>,
    #[cfg(target_arch = "wasm32")]
    watchers: OnceLock<Box<dyn Any>>,
}

impl Gpu {
    /// Uses a host's device. It needs no optional feature, and no more than WebGL2's limits.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self(Arc::new(Shared {
            device: device.clone(),
            queue: queue.clone(),
            limits: device.limits(),
            queued_bytes: AtomicUsize::new(0),
            epoch: Epoch::default(),
            watchers: OnceLock::new(),
        }))
    }

    /// The device.
    pub fn device(&self) -> &wgpu::Device {
        &self.0.device
    }

    /// The queue.
    pub fn queue(&self) -> &wgpu::Queue {
        &self.0.queue
    }

    pub(crate) fn limits(&self) -> &wgpu::Limits {
        &self.0.limits
    }

    /// Where `Assets` keep what outlives them. The type is theirs, and must not hold the `Gpu`.
    pub(crate) fn watchers<T: Default + Shareable>(&self) -> &T {
        let kept = self.0.watchers.get_or_init(|| Box::new(T::default()));
        kept.downcast_ref().expect("only one type is kept")
    }

    pub(super) fn epoch(&self) -> &Epoch {
        &self.0.epoch
    }

    pub(super) fn queued_bytes(&self) -> &AtomicUsize {
        &self.0.queued_bytes
    }

    /// The longest side of a texture.
    pub(crate) fn max_side(&self) -> u32 {
        self.limits().max_texture_dimension_2d.min(Image::MAX_SIDE)
    }

    pub(crate) fn check_size(&self, width: u32, height: u32) -> Result<()> {
        if width.max(height) > self.max_side() {
            return Err(Error::too_large(format!(
                "the size {width}x{height} is above this device's limit of {} a side: \
                 scale it down or split it",
                self.max_side()
            )));
        }
        Image::check_size(width, height).map(drop)
    }

    /// Refuses `what` unless its owner is this `Gpu`.
    pub(crate) fn check_owns(&self, owner: &Gpu, what: impl std::fmt::Debug) -> Result<()> {
        if self == owner {
            return Ok(());
        }
        Err(Error::invalid(format!(
            "{what:?} was made from another Gpu: make one Gpu for a device, and clone it"
        )))
    }
}

/// Clones of one `Gpu` are equal.
impl PartialEq for Gpu {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Gpu {}

impl std::fmt::Debug for Gpu {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let info = self.device().adapter_info();
        write!(f, "Gpu({} on {:?})", info.name, info.backend)
    }
}
