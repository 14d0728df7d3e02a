//! Draw calls that are ready for a pass.

use super::Stats;
use super::stream::Stream;
use super::table::Table;
use super::uniforms::{Place, Uniforms};
use super::upload::STRIDES;
use crate::base::{Color, Rect};
use crate::gpu::attachments::{set_scissor, set_viewport};
use crate::gpu::{GeometryTexture, Gpu, TargetInfo, Texture};
use std::ops::Range;

/// The draw calls of one [`prepare`](crate::Renderer::prepare), and the buffers that they read.
///
/// Keep one for each place in the frame where sprites are drawn, and its memory is reused. It can
/// be prepared again as soon as its pass has been recorded, before that is submitted.
#[derive(Default)]
pub struct Prepared {
    pub(super) gpu: Option<Gpu>,
    pub(super) target: Option<TargetInfo>,
    pub(super) commands: Vec<Command>,
    pub(super) stats: Stats,
    pub(super) instances: [Stream; STRIDES.len()],
    pub(super) uniforms: Uniforms,
    pub(super) table: Table,
    pub(super) geometry: GeometryTexture,
    /// The pool's. Holding it keeps writes reaching its copies, after the pool has moved on.
    pub(super) page: Option<Texture>,
}

pub(super) enum Command {
    Pipeline(wgpu::RenderPipeline),
    /// A group's number, and the group.
    Textures(u32, wgpu::BindGroup),
    Uniforms(Place),
    Instances(Buffer),
    Scissor(Rect),
    BlendConstant(Color),
    StencilReference(u8),
    /// The vertices of each instance, and the instances.
    Draw(u32, Range<u32>),
}

/// A buffer of instances.
#[derive(Clone, PartialEq)]
pub(super) enum Buffer {
    Uploaded { stream: usize, number: usize },
    Retained(wgpu::Buffer),
}

impl Prepared {
    /// One that draws nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Records the draw calls in a pass that matches the `TargetInfo` that they were prepared for.
    /// The encoder that was given to `prepare` must be this pass's, or be submitted before it.
    ///
    /// It changes the pass's pipeline, vertex buffer 0 and bind groups 0 and 1; under an effect also
    /// groups 2 and 3; and the blend constant and stencil reference if a batch uses them. It leaves
    /// the viewport, with depths from 0 to 1, and the scissor as the `TargetInfo` gave them.
    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        let Some(target) = self.target.filter(|_| !self.commands.is_empty()) else { return };
        set_viewport(pass, target.rect);
        for command in &self.commands {
            match command {
                Command::Pipeline(pipeline) => pass.set_pipeline(pipeline),
                Command::Textures(number, group) => pass.set_bind_group(*number, group, &[]),
                Command::Uniforms(place) => self.uniforms.bind(pass, *place),
                Command::Instances(Buffer::Retained(buffer)) => {
                    pass.set_vertex_buffer(0, buffer.slice(..))
                }
                Command::Instances(Buffer::Uploaded { stream, number }) => {
                    pass.set_vertex_buffer(0, self.instances[*stream].buffers[*number].slice(..));
                }
                Command::Scissor(rect) => set_scissor(pass, *rect),
                Command::BlendConstant(color) => {
                    let [r, g, b, a] = color.to_f32().map(f64::from);
                    pass.set_blend_constant(wgpu::Color { r, g, b, a });
                }
                Command::StencilReference(value) => pass.set_stencil_reference((*value).into()),
                Command::Draw(vertices, instances) => pass.draw(0..*vertices, instances.clone()),
            }
        }
        target.restrict(pass);
    }

    /// What the last prepare took.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Draws nothing from now on, and lets go of the textures.
    pub(super) fn clear(&mut self) {
        self.commands.clear();
        self.page = None;
        self.stats = Stats::default();
    }
}

impl std::fmt::Debug for Prepared {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Prepared").field("stats", &self.stats).finish_non_exhaustive()
    }
}
