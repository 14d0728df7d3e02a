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
        hal.command_encoders.read(),
        device_bytes(gpu),
    ]
}

pub fn device_bytes(gpu: &Gpu) -> isize {
    let hal = gpu.device().get_internal_counters().hal;
    hal.buffer_memory.read() + hal.texture_memory.read()
}
