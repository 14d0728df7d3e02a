//! Turns the failures of a device, at which wgpu would panic, into errors.

use super::Gpu;
use crate::base::{Error, ErrorKind, Result};
use std::fmt::Arguments;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::task::{Context, Poll, Waker};

impl Gpu {
    pub(crate) fn create_texture(
        &self,
        descriptor: &wgpu::TextureDescriptor<'_>,
    ) -> Result<wgpu::Texture> {
        let wgpu::Extent3d { width, height, .. } = descriptor.size;
        self.allocate(format_args!("a {width}x{height} texture"), |device| {
            device.create_texture(descriptor)
        })
    }

    pub(crate) fn allocate_buffer(
        &self,
        descriptor: &wgpu::BufferDescriptor<'_>,
    ) -> Result<wgpu::Buffer> {
        self.allocate(format_args!("a buffer of {} bytes", descriptor.size), |device| {
            device.create_buffer(descriptor)
        })
    }

    fn allocate<T>(
        &self,
        what: Arguments<'_>,
        create: impl FnOnce(&wgpu::Device) -> T,
    ) -> Result<T> {
        self.catch(wgpu::ErrorFilter::OutOfMemory, || create(self.device())).map_err(|_| {
            let message = format!(
                "there is not enough video memory for {what}: drop some textures, or use smaller ones"
            );
            Error::new(ErrorKind::Device, message)
        })
    }

    /// Keeps an error of this kind, which `work` may raise, from the device's own handler.
    pub(crate) fn catch<T>(
        &self,
        kind: wgpu::ErrorFilter,
        work: impl FnOnce() -> T,
    ) -> Result<T, wgpu::Error> {
        // A browser answers only later, so there the handler must get it.
        if cfg!(target_arch = "wasm32") {
            return Ok(work());
        }
        let scope = self.device().push_error_scope(kind);
        let result = work();
        match std::pin::pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(Some(error)) => Err(error),
            _ => Ok(result),
        }
    }

    /// Runs the callbacks of work that has ended. wgpu's own `poll` panics if the driver has lost
    /// the device, and has no form that does not.
    pub(crate) fn poll(&self, poll: wgpu::PollType) -> Result<()> {
        let cause = match catch_unwind(AssertUnwindSafe(|| self.device().poll(poll))) {
            Ok(Ok(_)) => return Ok(()),
            Ok(Err(error)) => format!("failed ({error})"),
            Err(_) => "was lost".into(),
        };
        Err(Error::new(ErrorKind::Device, format!("the graphics device {cause}: open another")))
    }
}
