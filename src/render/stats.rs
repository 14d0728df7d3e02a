//! Counts of what drawing took.

/// Why a draw call ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BreakReason {
    /// There was nothing more to draw.
    End,
    /// The next sprite needed one texture more than there are slots. An `Atlas` cures it.
    TextureSlots,
    /// A long run of one texture began or ended. It is cheaper in a draw call of its own.
    LongRun,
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
    /// Culling, the depth or stencil test or the alpha cut-off changed, or the use of clips or
    /// per-sprite values did.
    State,
    /// A retained batch, or a visible part of one, began or ended.
    Retained,
    /// The vertex buffer had reached the device's largest size.
    BufferFull,
}

impl BreakReason {
    const ALL: [Self; 11] = [
        Self::End,
        Self::TextureSlots,
        Self::LongRun,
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
    pub(super) sprite_bytes: usize,
    pub(super) uniform_bytes: usize,
    pub(super) bind_groups_created: usize,
    pub(super) breaks: [usize; BreakReason::ALL.len()],
}

impl Stats {
    /// The quads drawn. Of a retained batch, only those near the screen count.
    pub fn sprites(&self) -> usize {
        self.sprites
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

    /// All the bytes uploaded: those of the sprites, and up to 256 for each change of state.
    pub fn bytes_uploaded(&self) -> usize {
        self.sprite_bytes + self.uniform_bytes
    }

    /// The bytes uploaded for sprites: 48 each, or 80 in a `begin` with clips or values.
    pub fn sprite_bytes(&self) -> usize {
        self.sprite_bytes
    }

    /// The sets of textures that had no bind group yet. It is 0 in a steady frame.
    pub fn bind_groups_created(&self) -> usize {
        self.bind_groups_created
    }
}

impl std::ops::AddAssign for Stats {
    fn add_assign(&mut self, other: Self) {
        self.sprites += other.sprites;
        self.sprite_bytes += other.sprite_bytes;
        self.uniform_bytes += other.uniform_bytes;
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
}

impl RendererUsage {
    /// The compiled pipelines.
    pub fn pipelines(&self) -> usize {
        self.pipelines
    }

    /// The cached bind groups: at most 4,096, or twice the number of live textures if that is more.
    pub fn bind_groups(&self) -> usize {
        self.bind_groups
    }

    /// The memory for uploads, idle or in flight.
    pub fn staging_bytes(&self) -> usize {
        self.staging_bytes
    }
}
