//! The scene drawn by a program that can do nothing else: no API, no checks, one draw call.
//! It shows what a library could cost. Several textures are the layers of one array texture.

use bench_scene::scene::{self, HEIGHT, Scene, TEXTURE_SIDE, WIDTH};
use bench_scene::stopwatch::{self, Stopwatch, WARM_UP};
use bytemuck::{Pod, Zeroable};
use wgpu::util::DeviceExt;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Instance {
    position: [f32; 2],
    size: [f32; 2],
    uv: [f32; 4],
    color: [u8; 4],
    angle: f32,
    depth: f32,
    slot: u32,
}

fn shader(layered: bool) -> String {
    let (kind, layer) = if layered { ("texture_2d_array", ", v.slot") } else { ("texture_2d", "") };
    include_str!("floor.wgsl").replace("texture_2d", kind).replace("/* layer */", layer)
}

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let a = Scene::parse(&arguments).unwrap();
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();

    let texture = |width, height, layers, usage| wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: layers },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8Unorm,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    };
    let upload = |range: std::ops::Range<usize>, dimension| {
        let mut data: Vec<u8> = range.clone().flat_map(scene::texture).collect();
        for p in data.chunks_mut(4) {
            (0..3).for_each(|c| p[c] = (p[c] as u32 * p[3] as u32 / 255) as u8);
        }
        let desc = texture(
            TEXTURE_SIDE,
            TEXTURE_SIDE,
            range.len() as u32,
            wgpu::TextureUsages::TEXTURE_BINDING,
        );
        let made = device.create_texture_with_data(&queue, &desc, Default::default(), &data);
        made.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(dimension),
            ..Default::default()
        })
    };
    let layered = a.textures > 1;
    let dimension =
        if layered { wgpu::TextureViewDimension::D2Array } else { wgpu::TextureViewDimension::D2 };
    let views = [upload(0..a.textures, dimension)];
    let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
    let target = device.create_texture(&texture(WIDTH, HEIGHT, 1, usage));
    let target_view = target.create_view(&Default::default());

    let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(shader(layered).into()),
    });
    let per_instance = wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Unorm8x4, 3 => Float32x2, 4 => Uint32];
    let (array_stride, step_mode, attributes) =
        (48, wgpu::VertexStepMode::Instance, &per_instance[..]);
    let topology = wgpu::PrimitiveTopology::TriangleStrip;
    let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module: &module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[Some(wgpu::VertexBufferLayout { array_stride, step_mode, attributes })],
        },
        primitive: wgpu::PrimitiveState { topology, ..Default::default() },
        depth_stencil: None,
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module: &module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState {
                format: wgpu::TextureFormat::Rgba8Unorm,
                blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                write_mask: wgpu::ColorWrites::ALL,
            })],
        }),
        multiview_mask: None,
        cache: None,
    });
    let linear = wgpu::FilterMode::Linear;
    let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: linear,
        min_filter: linear,
        ..Default::default()
    });
    let resources = [wgpu::BindingResource::Sampler(&sampler)]
        .into_iter()
        .chain(views.iter().map(wgpu::BindingResource::TextureView));
    let entries: Vec<_> = resources
        .zip(0..)
        .map(|(resource, binding)| wgpu::BindGroupEntry { binding, resource })
        .collect();
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &entries,
    });

    let bytes = (a.n.max(1) * 48) as u64;
    let buffer = |size, usage| {
        device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        })
    };
    let vertices = buffer(bytes, wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST);
    let mut belt = wgpu::util::StagingBelt::new(device.clone(), bytes);

    let items = a.items();
    let (mut queued, mut sorted) = (Vec::<Instance>::new(), Vec::<Instance>::new());
    let (mut keys, mut spare) = (Vec::<u64>::new(), Vec::<u64>::new());
    let mut watch = Stopwatch::start();
    for frame in 0..WARM_UP + a.frames {
        let shift = scene::shift(frame);
        queued.clear();
        queued.extend(items.iter().map(|i| Instance {
            position: [i.x + shift, i.y + shift],
            size: [a.size; 2],
            uv: [0.0, 0.0, 1.0, 1.0],
            color: [i.tint[0], i.tint[1], i.tint[2], 255],
            angle: i.angle,
            depth: i.depth,
            slot: i.texture,
        }));
        if a.sort {
            keys.clear();
            keys.extend(queued.iter().zip(0..).map(|(q, i)| (!q.depth.to_bits() as u64) << 32 | i));
            radix_sort(&mut keys, &mut spare);
            sorted.clear();
            sorted.extend(keys.iter().map(|&k| queued[k as u32 as usize]));
        }
        let ordered = if a.sort { &sorted } else { &queued };
        let data: &[u8] = bytemuck::cast_slice(ordered);
        let mut encoder = device.create_command_encoder(&Default::default());
        if let Some(size) = wgpu::BufferSize::new(data.len() as u64) {
            belt.write_buffer(&mut encoder, &vertices, 0, size).copy_from_slice(data);
        }
        belt.finish_and_recall_on_submit(&encoder);
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target_view,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..Default::default()
        });
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.set_vertex_buffer(0, vertices.slice(..));
        pass.draw(0..4, 0..a.n as u32);
        drop(pass);
        queue.submit([encoder.finish()]);
        watch.lap(|| device.poll(wgpu::PollType::wait_indefinitely())).unwrap();
    }
    println!(
        "{}",
        stopwatch::report("floor", &adapter.get_info().name, Some(&a), watch.times(), Some(1), "")
    );

    if let Ok(path) = std::env::var("SHOT") {
        let out = buffer(
            (WIDTH * HEIGHT * 4) as u64,
            wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
        );
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(WIDTH * 4),
            rows_per_image: None,
        };
        let mut encoder = device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            target.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &out, layout },
            target.size(),
        );
        queue.submit([encoder.finish()]);
        out.map_async(wgpu::MapMode::Read, .., Result::unwrap);
        device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        scene::save_png(&path, &out.get_mapped_range(..).unwrap()).unwrap();
    }
}

/// Stable, on the high 32 bits, in three passes of 11.
fn radix_sort(keys: &mut Vec<u64>, spare: &mut Vec<u64>) {
    spare.resize(keys.len(), 0);
    let digit = |key: u64, pass: usize| (key >> (32 + 11 * pass)) as usize & 2047;
    let mut counts = [[0u32; 2048]; 3];
    for &key in keys.iter() {
        (0..3).for_each(|pass| counts[pass][digit(key, pass)] += 1);
    }
    for (pass, next) in counts.iter_mut().enumerate() {
        next.iter_mut().fold(0, |sum, count| sum + std::mem::replace(count, sum));
        for &key in keys.iter() {
            let place = &mut next[digit(key, pass)];
            spare[*place as usize] = key;
            *place += 1;
        }
        std::mem::swap(keys, spare);
    }
}
