//! How textures are read.

/// How a texture is read between its texels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Filter {
    /// The nearest texel.
    Point,
    /// A mix of the four nearest texels, and of two mipmaps if there are any.
    #[default]
    Linear,
    /// As `Linear`, and up to four times sharper where a mipmapped picture is squeezed one way.
    Anisotropic,
    /// For pixel art at any scale: texels stay flat, and only the pixel on their edge is mixed.
    Sharp,
}

/// What lies beyond a picture's edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Address {
    /// The edge's texels, repeated.
    #[default]
    Clamp,
    /// The texture again.
    Wrap,
    /// The texture again, mirrored each time.
    Mirror,
}

impl Address {
    /// In place of a mode's number, it leaves the choice to the batch's sampler.
    pub(crate) const SAMPLERS: u32 = 3;
}

/// A filter and an address mode for each axis: XNA's `SamplerState`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Sampler {
    pub(crate) filter: Filter,
    pub(crate) address: [Address; 2],
}

impl Sampler {
    /// Nearest texel, clamped.
    pub const POINT_CLAMP: Self = Self::new(Filter::Point, Address::Clamp);
    /// Nearest texel, repeating.
    pub const POINT_WRAP: Self = Self::new(Filter::Point, Address::Wrap);
    /// Smooth, clamped. The default.
    pub const LINEAR_CLAMP: Self = Self::new(Filter::Linear, Address::Clamp);
    /// Smooth, repeating.
    pub const LINEAR_WRAP: Self = Self::new(Filter::Linear, Address::Wrap);
    /// Anisotropic, clamped.
    pub const ANISOTROPIC_CLAMP: Self = Self::new(Filter::Anisotropic, Address::Clamp);
    /// Anisotropic, repeating.
    pub const ANISOTROPIC_WRAP: Self = Self::new(Filter::Anisotropic, Address::Wrap);
    /// Crisp pixel art at any scale, clamped.
    pub const SHARP_CLAMP: Self = Self::new(Filter::Sharp, Address::Clamp);

    /// A sampler with one address mode for both axes.
    pub const fn new(filter: Filter, address: Address) -> Self {
        Self { filter, address: [address; 2] }
    }

    /// Gives each axis its own address mode, as for a background that repeats only sideways.
    pub const fn address_xy(mut self, x: Address, y: Address) -> Self {
        self.address = [x, y];
        self
    }

    /// Whether it repeats a picture on either axis.
    #[inline]
    pub fn repeats(self) -> bool {
        self.address != [Address::Clamp; 2]
    }

    pub(crate) fn descriptor(self) -> wgpu::SamplerDescriptor<'static> {
        let [address_mode_u, address_mode_v] = self.address.map(|address| match address {
            Address::Clamp => wgpu::AddressMode::ClampToEdge,
            Address::Wrap => wgpu::AddressMode::Repeat,
            Address::Mirror => wgpu::AddressMode::MirrorRepeat,
        });
        let (filter, mipmap_filter) = match self.filter {
            Filter::Point => (wgpu::FilterMode::Nearest, wgpu::MipmapFilterMode::Nearest),
            _ => (wgpu::FilterMode::Linear, wgpu::MipmapFilterMode::Linear),
        };
        wgpu::SamplerDescriptor {
            label: Some("spritebatch"),
            address_mode_u,
            address_mode_v,
            mag_filter: filter,
            min_filter: filter,
            mipmap_filter,
            anisotropy_clamp: if self.filter == Filter::Anisotropic { 4 } else { 1 },
            ..Default::default()
        }
    }
}
