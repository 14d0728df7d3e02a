//! Noticing that the device has failed.

use crate::base::{Error, ErrorKind, Result, lock};
use crate::gpu::Gpu;
use std::sync::{Arc, Mutex};

/// The first failure of a device that we opened. Left to itself, wgpu would panic or say nothing.
#[derive(Clone, Default)]
pub(super) struct Health(Arc<Mutex<Option<String>>>);

impl Health {
    pub(super) fn watch(gpu: &Gpu) -> Self {
        let health = Self::default();
        let (lost, failed) = (health.clone(), health.clone());
        gpu.device().set_device_lost_callback(move |reason, detail| {
            lost.lose(format!("{reason:?} {detail}").trim_end());
        });
        gpu.device().on_uncaptured_error(Arc::new(move |error| {
            lock(&failed.0).get_or_insert_with(|| format!("the graphics device failed: {error}"));
        }));
        health
    }

    /// Replaces any earlier failure, which the loss may have caused.
    pub(super) fn lose(&self, reason: &str) {
        *lock(&self.0) = Some(format!(
            "the graphics device was lost ({reason}): start the game again, and if it keeps \
             happening, update the driver"
        ));
    }

    pub(super) fn check(&self, gpu: &Gpu) -> Result<()> {
        self.failure()?;
        // Polling is what runs the callbacks, which say more than its own error does.
        let polled = gpu.poll(wgpu::PollType::Poll);
        self.failure().and(polled)
    }

    fn failure(&self) -> Result<()> {
        lock(&self.0).as_ref().map_or(Ok(()), |message| Err(Error::new(ErrorKind::Device, message)))
    }
}
