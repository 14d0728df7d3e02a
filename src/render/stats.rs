//! Counts of what drawing took.

use crate::quad::Shader;

/// Why a draw call ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BreakReason {
    /// There was nothing more to draw.
    End,
    /// The next sprite's texture was another, and not both were in the pool. A render target, a
    /// host's texture, one with mipmaps and one under a repeating sampler never are.
    Texture,
    /// Many plain sprites met shapes, meshes, clips or values, whose shader would have slowed them.
    Shader,
    /// The blend state changed.
    Blend,
    /// The sampler changed.
    Sampler,
    /// The transform or the viewport changed.
    Transform,
    /// The scissor changed.
    Scissor,
    /// The effect, its textures or its uniforms changed.
    Effect,
    /// Culling, the depth or stencil test or the alpha cut-off changed.
    State,
    /// A retained batch, or a visible part of one, began or ended.
    Retained,
    /// The vertex buffer had reached the device's largest size.
    BufferFull,
}

impl BreakReason {
    const ALL: [Self; 11] = [
        Self::End,
        Self::Texture,
        Self::Shader,
        Self::Blend,
        Self::Sampler,
        Self::Transform,
        Self::Scissor,
        Self::Effect,
        Self::State,
        Self::Retained,
        Self::BufferFull,
    ];
}

/// What one prepare took. Add several with `+=`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    pub(super) sprites: usize,
    pub(super) culled: usize,
    pub(super) pixels: u64,
    pub(super) shaders: [usize; Shader::ALL.len()],
    pub(super) sprite_bytes: usize,
    pub(super) mesh_bytes: usize,
    pub(super) other_bytes: usize,
    pub(super) bind_groups_created: usize,
    pub(super) breaks: [usize; BreakReason::ALL.len()],
}

impl Stats {
    /// The quads drawn, of which a mesh is one. Those that were left out for being off the target do not count.
    pub fn sprites(&self) -> usize {
        self.sprites
    }

    /// The quads that were left out for being off the target.
    pub fn culled(&self) -> usize {
        self.culled
    }

    /// About how many pixels the quads cover, less what was trimmed or hidden. A pixel counts once
    /// for each quad on it, and a long run is estimated from a sample.
    pub fn pixels(&self) -> u64 {
        self.pixels
    }

    /// Each shader that was used, and in how many draw calls.
    pub fn shaders(&self) -> impl Iterator<Item = (Shader, usize)> + use<> {
        Shader::ALL.into_iter().zip(self.shaders).filter(|&(_, count)| count > 0)
    }

    /// The number of draw calls.
    pub fn draw_calls(&self) -> usize {
        self.breaks.iter().sum()
    }

    /// The number of draw calls that ended for this reason.
    pub fn ended_by(&self, reason: BreakReason) -> usize {
        self.breaks[reason as usize]
    }

    /// Each reason that ended a draw call, and how many it ended.
    pub fn break_reasons(&self) -> impl Iterator<Item = (BreakReason, usize)> + use<> {
        BreakReason::ALL.into_iter().zip(self.breaks).filter(|&(_, count)| count > 0)
    }

    /// All the bytes uploaded: those of the sprites, 20 for each vertex of a mesh and 6 for each
    /// triangle, up to 256 for each change of state, and 16 for each texture and each trimmed source of each `begin`.
    pub fn bytes_uploaded(&self) -> usize {
        self.sprite_bytes + self.mesh_bytes + self.other_bytes
    }

    /// The bytes uploaded for sprites: 48 each, 80 in a run with clips or values, 112 in one
    /// with the [`Windows`](Shader::Windows) shader, and 160 in one with [`Meshes`](Shader::Meshes).
    pub fn sprite_bytes(&self) -> usize {
        self.sprite_bytes
    }

    /// The bind groups of textures that had to be made. It is 0 in a steady frame.
    pub fn bind_groups_created(&self) -> usize {
        self.bind_groups_created
    }
}

impl std::ops::AddAssign for Stats {
    fn add_assign(&mut self, other: Self) {
        self.sprites += other.sprites;
        self.culled += other.culled;
        self.pixels += other.pixels;
        self.shaders.iter_mut().zip(other.shaders).for_each(|(count, more)| *count += more);
        self.sprite_bytes += other.sprite_bytes;
        self.mesh_bytes += other.mesh_bytes;
        self.other_bytes += other.other_bytes;
        self.bind_groups_created += other.bind_groups_created;
        self.breaks.iter_mut().zip(other.breaks).for_each(|(count, more)| *count += more);
    }
}

/// What a [`Renderer`](crate::Renderer) is holding on to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RendererUsage {
    pub(super) pipelines: usize,
    pub(super) bind_groups: usize,
    pub(super) staging_bytes: usize,
    pub(super) pool_bytes: usize,
    pub(super) pooled_textures: usize,
    pub(super) spare_targets: usize,
}

impl RendererUsage {
    /// The compiled pipelines.
    pub fn pipelines(&self) -> usize {
        self.pipelines
    }

    /// The cached bind groups: one for each live texture and sampler that was bound.
    pub fn bind_groups(&self) -> usize {
        self.bind_groups
    }

    /// The memory for uploads, idle or in flight.
    pub fn staging_bytes(&self) -> usize {
        self.staging_bytes
    }

    /// The video memory of the pool, which is never above 128 MiB.
    pub fn pool_bytes(&self) -> usize {
        self.pool_bytes
    }

    /// The textures that have a copy in the pool.
    pub fn pooled_textures(&self) -> usize {
        self.pooled_textures
    }

    /// The render targets that it keeps for full-screen effects.
    pub fn spare_targets(&self) -> usize {
        self.spare_targets
    }
}
