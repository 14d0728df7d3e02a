//! Reading pixels back from the device.

use super::{Gpu, Texture};
use crate::base::{Error, ErrorKind, Image, Result, lock};
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker};

/// Pixels on their way back from the device. [`wait`](Self::wait) for them, or `.await` them in a
/// browser, which cannot block.
///
/// On WebGL2 a read moves on only when the device is polled or submitted to, as a running game does.
#[must_use = "a read gives its pixels only when it is waited for"]
pub struct PendingImage {
    gpu: Gpu,
    size: [u32; 2],
    premultiplied: bool,
    /// Rows are split over several buffers where one would pass the device's limit.
    bands: Vec<wgpu::Buffer>,
    progress: Arc<Mutex<Progress>>,
}

#[derive(Default)]
struct Progress {
    mapped: usize,
    error: Option<Error>,
    waker: Option<Waker>,
}

impl PendingImage {
    /// `copy` is the texture itself or, for a host's, what it was drawn into.
    pub(crate) fn start(texture: &Texture, copy: Result<Texture>) -> Self {
        let mut read = Self {
            gpu: texture.gpu().clone(),
            size: [texture.width(), texture.height()],
            premultiplied: true,
            bands: Vec::new(),
            progress: Arc::default(),
        };
        if let Err(error) = copy.and_then(|copy| read.copy(&copy)) {
            lock(&read.progress).error = Some(error);
        }
        read
    }

    fn copy(&mut self, texture: &Texture) -> Result<()> {
        self.premultiplied = texture.stores_premultiplied("read")?;
        let ([width, height], pitch) = (self.size, self.pitch());
        let rows = (self.gpu.limits().max_buffer_size / u64::from(pitch)).min(height.into()) as u32;
        if rows == 0 {
            return Err(Error::too_large(format!(
                "a row of {texture:?} is above the device's max_buffer_size: raise that to {pitch}"
            )));
        }
        let mut encoder = self.gpu.device().create_command_encoder(&Default::default());
        for top in (0..height).step_by(rows as usize) {
            let height = rows.min(height - top);
            let buffer = self.gpu.allocate_buffer(&wgpu::BufferDescriptor {
                label: Some("spritebatch read"),
                size: u64::from(pitch) * u64::from(height),
                usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })?;
            let layout =
                wgpu::TexelCopyBufferLayout { bytes_per_row: Some(pitch), ..Default::default() };
            encoder.copy_texture_to_buffer(
                texture.copy_at(0, top),
                wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
                wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            );
            let progress = self.progress.clone();
            encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |result| {
                let mut progress = lock(&progress);
                match result {
                    Ok(()) => progress.mapped += 1,
                    Err(error) => progress.error = Some(failed(error)),
                }
                let waker = progress.waker.take();
                drop(progress);
                waker.into_iter().for_each(Waker::wake);
            });
            self.bands.push(buffer);
        }
        self.gpu.queue().submit([encoder.finish()]);
        Ok(())
    }

    /// Whether the read has ended, so that waiting for it takes no time.
    pub fn is_ready(&self) -> bool {
        self.gpu.poll(wgpu::PollType::Poll).is_err() || self.has_ended(&lock(&self.progress))
    }

    /// Blocks until the pixels are here.
    ///
    /// # Errors
    /// If the device was lost or is out of memory. In a browser, also if the read
    /// [is not ready](Self::is_ready).
    pub fn wait(self) -> Result<Image> {
        self.block().and_then(|()| self.finish())
    }

    fn block(&self) -> Result<()> {
        // Another thread's poll may have taken our callbacks and not have run them yet.
        while cfg!(not(target_arch = "wasm32")) && !self.has_ended(&lock(&self.progress)) {
            self.gpu.poll(wgpu::PollType::wait_indefinitely())?;
            std::thread::yield_now();
        }
        Ok(())
    }

    fn has_ended(&self, progress: &Progress) -> bool {
        progress.error.is_some() || progress.mapped == self.bands.len()
    }

    fn finish(&self) -> Result<Image> {
        let mut progress = lock(&self.progress);
        if !self.has_ended(&progress) {
            return Err(Error::invalid(
                "a browser cannot wait for pixels: `.await` the read instead",
            ));
        }
        progress.error.take().map_or(Ok(()), Err)?;
        let [width, height] = self.size;
        let mut rgba = Vec::with_capacity(width as usize * height as usize * 4);
        for band in &self.bands {
            for row in band.get_mapped_range(..).map_err(failed)?.chunks(self.pitch() as usize) {
                rgba.extend_from_slice(&row[..width as usize * 4]);
            }
        }
        Ok(Image::from_rgba(width, height, rgba)?.known_as(self.premultiplied))
    }

    fn pitch(&self) -> u32 {
        (self.size[0] * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
    }
}

/// Outside a browser, nothing else may be polling the device, so awaiting blocks as `wait` does.
impl Future for PendingImage {
    type Output = Result<Image>;

    fn poll(self: std::pin::Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        self.block()?;
        lock(&self.progress).waker = Some(context.waker().clone());
        if self.is_ready() { Poll::Ready(self.finish()) } else { Poll::Pending }
    }
}

impl std::fmt::Debug for PendingImage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "PendingImage({}x{})", self.size[0], self.size[1])
    }
}

fn failed(error: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Device, format!("the device could not give the pixels back: {error}"))
}
