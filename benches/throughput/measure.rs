//! Runs frames on a device and times them.

use crate::scene::{HEIGHT, WIDTH};
use crate::stopwatch::{Stopwatch, Times, WARM_UP, median};
use crate::{Result, work::Work};
use spritebatch::{Gpu, Prepared, RenderTarget, Renderer, SpriteBatch, Stats, wgpu};
use std::time::Instant;

pub struct Bench {
    pub gpu: Gpu,
    pub target: RenderTarget,
}

pub struct Figures {
    pub times: Times,
    /// The wall time to record, prepare and encode, which is what more threads shorten.
    pub host_ms: f64,
    /// The pass's time by the device's own clock, or NaN if it has none.
    pub gpu_ms: f64,
    pub stats: Stats,
}

impl Bench {
    /// Prefers a hardware GPU, and asks for timestamps if it has them.
    pub fn new() -> Result<Self> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let power_preference = wgpu::PowerPreference::HighPerformance;
        let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options)).map_err(|error| {
            format!("no graphics adapter was found: install a Vulkan driver ({error})")
        })?;
        let (device, queue) =
            pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
                required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
                required_limits: adapter.limits(),
                ..Default::default()
            }))?;
        let gpu = Gpu::new(&device, &queue);
        Ok(Self { target: RenderTarget::new(&gpu, WIDTH, HEIGHT)?, gpu })
    }

    pub fn is_software(&self) -> bool {
        self.gpu.device().adapter_info().device_type == wgpu::DeviceType::Cpu
    }

    pub fn describe(&self) -> String {
        let info = self.gpu.device().adapter_info();
        let kind = if self.is_software() { "a software rasteriser" } else { "a hardware GPU" };
        format!("{} on {:?}, {kind}", info.name, info.backend)
    }

    /// Each frame is recorded anew, drawn, and waited for.
    pub fn measure(&self, mut work: Work, frames: usize) -> Result<Figures> {
        let mut renderer = Renderer::new(&self.gpu);
        let (mut batches, mut prepared) =
            ([SpriteBatch::new(), SpriteBatch::new()], Prepared::new());
        let (mut watch, mut host_ms) = (Stopwatch::start(), Vec::new());
        for frame in 0..WARM_UP + frames {
            let start = Instant::now();
            batches.iter_mut().for_each(SpriteBatch::clear);
            work(frame, &mut batches);
            let mut encoder = self.gpu.device().create_command_encoder(&Default::default());
            renderer.prepare(&mut encoder, &batches, &self.target.info(), &mut prepared)?;
            self.pass(&mut encoder, &prepared, None);
            let commands = encoder.finish();
            host_ms.push(start.elapsed().as_secs_f64() * 1e3);
            self.gpu.queue().submit([commands]);
            watch.lap(|| self.gpu.device().poll(wgpu::PollType::wait_indefinitely()))?;
        }
        let host_ms = median(host_ms.split_off(WARM_UP));
        Ok(Figures {
            times: watch.times(),
            host_ms,
            gpu_ms: self.gpu_ms(&prepared)?,
            stats: prepared.stats(),
        })
    }

    fn pass(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        prepared: &Prepared,
        timestamps: Option<&wgpu::QuerySet>,
    ) {
        prepared.render(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: self.target.view(),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                    store: wgpu::StoreOp::Store,
                },
            })],
            timestamp_writes: timestamps.map(|query_set| wgpu::RenderPassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: Some(0),
                end_of_pass_write_index: Some(1),
            }),
            ..Default::default()
        }));
    }

    /// Draws the last frame three more times, so that queries are no part of the other figures.
    fn gpu_ms(&self, prepared: &Prepared) -> Result<f64> {
        use wgpu::BufferUsages as Usage;
        let (device, queue) = (self.gpu.device(), self.gpu.queue());
        if !device.features().contains(wgpu::Features::TIMESTAMP_QUERY) {
            return Ok(f64::NAN);
        }
        let once = |_| {
            let ty = wgpu::QueryType::Timestamp;
            let queries =
                device.create_query_set(&wgpu::QuerySetDescriptor { label: None, ty, count: 2 });
            let [resolved, read] =
                [Usage::QUERY_RESOLVE | Usage::COPY_SRC, Usage::COPY_DST | Usage::MAP_READ]
                    .map(|usage| wgpu::BufferDescriptor {
                        label: None,
                        size: 16,
                        usage,
                        mapped_at_creation: false,
                    })
                    .map(|descriptor| device.create_buffer(&descriptor));
            let mut encoder = device.create_command_encoder(&Default::default());
            self.pass(&mut encoder, prepared, Some(&queries));
            encoder.resolve_query_set(&queries, 0..2, &resolved, 0);
            encoder.copy_buffer_to_buffer(&resolved, 0, &read, 0, 16);
            encoder.map_buffer_on_submit(&read, wgpu::MapMode::Read, .., drop);
            queue.submit([encoder.finish()]);
            device.poll(wgpu::PollType::wait_indefinitely())?;
            let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(&read.get_mapped_range(..)?);
            Ok(end.saturating_sub(start) as f64 * f64::from(queue.get_timestamp_period()) / 1e6)
        };
        Ok(median((0..3).map(once).collect::<Result<_>>()?))
    }
}
