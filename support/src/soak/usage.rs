//! What is alive on the device.

use spritebatch::{Gpu, wgpu};

pub const COUNTED: [&str; 10] = [
    "buffers",
    "textures",
    "views",
    "samplers",
    "bind groups",
    "layouts",
    "shaders",
    "pipelines",
    "encoders",
    "device bytes",
];

/// Waits for the device, after which wgpu has freed all that was dropped.
pub fn settle(gpu: &Gpu) {
    gpu.device().poll(wgpu::PollType::wait_indefinitely()).expect("the device was lost");
}

/// wgpu's own counts of the things in [`COUNTED`]. They need its `counters` feature.
pub fn counts(gpu: &Gpu) -> [isize; COUNTED.len()] {
    let hal = gpu.device().get_internal_counters().hal;
    [
        hal.buffers.read(),
        hal.textures.read(),
        hal.texture_views.read(),
        hal.samplers.read(),
        hal.bind_groups.read(),
        hal.bind_group_layouts.read() + hal.pipeline_layouts.read(),
        hal.shader_modules.read(),
        hal.render_pipelines.read(),
        encoders_in_use(gpu),
        device_bytes(gpu),
    ]
}

/// wgpu's count includes its pool of idle encoders, which is as large as the most that were ever in
/// flight, and so depends on timing. Borrowing more than that empties the pool for the count.
fn encoders_in_use(gpu: &Gpu) -> isize {
    let device = gpu.device();
    let borrowed = [(); 64].map(|()| device.create_command_encoder(&Default::default()));
    device.get_internal_counters().hal.command_encoders.read() - borrowed.len() as isize
}

pub fn device_bytes(gpu: &Gpu) -> isize {
    let hal = gpu.device().get_internal_counters().hal;
    hal.buffer_memory.read() + hal.texture_memory.read()
}
