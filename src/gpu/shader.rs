//! Puts a shader variant together from the files in `shaders/`, and describes its bindings.

use super::geometry::GEOMETRY_WIDTH;
use super::{Address, Filter, Gpu, Sampler};
use crate::quad::{Shader, flag, motion};

/// The bind groups of every pipeline. The last two exist only under an effect.
pub(crate) mod group {
    pub(crate) const GLOBALS: u32 = 0;
    pub(crate) const TEXTURES: u32 = 1;
    pub(crate) const EFFECT_UNIFORMS: u32 = 2;
    pub(crate) const EFFECT_TEXTURES: u32 = 3;
}

/// Bits of the uniform `switches`, for what is too rare to be worth a variant.
pub(crate) mod switch {
    crate::quad::flag::shared_with_wgsl! {
        /// The depth reaches the transform.
        DEPTH_PLACES = 1;
        /// The depth reaches the depth test and the clipping planes.
        DEPTH_CLIPS = 2;
        /// There is no perspective, so a pixel is at the same point of every quad's plane.
        FLAT = 4;
        /// Every quad has [`CLAMP_TO_SOURCE`](crate::quad::flag::CLAMP_TO_SOURCE).
        ALL_CLAMP_TO_SOURCE = 8;
        /// Under the point filter, corners are moved off the centres of pixels.
        AVOID_TIES = 16;
        LINEAR_TEXELS = 32;
        STRAIGHT_TEXELS = 64;
        /// A shape covers a pixel wholly or not at all.
        HARD_EDGES = 128;
        /// The blend adds, so additive quads keep their alpha.
        BLEND_ADDS = 256;
    }
}

const MESH: &str = include_str!("../../shaders/mesh.wgsl");
/// Stands where an effect's source would.
const NO_EFFECT: &str = concat!(
    include_str!("../../shaders/no_effect.wgsl"),
    include_str!("../../shaders/no_displace.wgsl")
);

/// How the bound texture is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Texels {
    Plain,
    /// With gradients, for mipmaps and the anisotropic filter.
    Mipmapped,
    /// A host's linear or straight texels are converted one by one.
    Converted,
}

impl Texels {
    pub(crate) const ALL: [Self; 3] = [Self::Plain, Self::Mipmapped, Self::Converted];

    pub(crate) fn least_shader(self) -> Shader {
        match self {
            Self::Plain => Shader::Plain,
            Self::Mipmapped | Self::Converted => Shader::Rich,
        }
    }
}

/// The rows of the table that one line of its texture holds.
pub(crate) const TABLE_WIDTH: u32 = 64;

/// What the last step does to a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Output {
    Gamma,
    Linear,
    /// To linear, for a blend that takes the colour as straight.
    LinearStraight,
    /// The same small colour for every pixel, to be added up.
    Overdraw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    pub(crate) shader: Shader,
    pub(crate) texels: Texels,
    pub(crate) sampler: Sampler,
    pub(crate) output: Output,
    /// Whether each quad has a course.
    pub(crate) moves: bool,
    /// Whether the shader for meshes draws only ordinary meshes and pictures.
    pub(crate) is_lean: bool,
}

impl Variant {
    /// The one that an effect is checked in. Every variant that takes one has the same names.
    #[cfg(feature = "effects")]
    pub(crate) const FULLEST: Self = Self {
        shader: Shader::Meshes,
        texels: Texels::Converted,
        sampler: Sampler::SHARP_CLAMP,
        output: Output::Linear,
        moves: false,
        is_lean: false,
    };

    /// An effect's source comes first, so that positions in errors are its author's own.
    pub(crate) fn source(self, effect: Option<&str>) -> String {
        let shared = [
            include_str!("../../shaders/quad.wgsl"),
            include_str!("../../shaders/texels.wgsl"),
            include_str!("../../shaders/color.wgsl"),
            include_str!("../../shaders/shape.wgsl"),
        ];
        let rich = [
            include_str!("../../shaders/filter.wgsl"),
            include_str!("../../shaders/sector.wgsl"),
            include_str!("../../shaders/field.wgsl"),
            MESH,
            include_str!("../../shaders/effect_input.wgsl"),
            include_str!("../../shaders/rich.wgsl"),
        ];
        let (effect, own): (_, &[_]) = match self.shader >= Shader::Rich {
            _ if self.is_lean => ("", &[MESH, include_str!("../../shaders/lean_mesh.wgsl")]),
            true => (effect.unwrap_or(NO_EFFECT), &rich),
            false => ("", &[include_str!("../../shaders/plain.wgsl")]),
        };
        let made = [effect, &flag::wgsl(), &switch::wgsl(), &self.constants(), &self.entry_point()];
        [&made[..], &shared, own].concat().join("\n")
    }

    /// The vertex stage takes as much of each record as the shader reads, and moves the quad first
    /// if the variant moves.
    fn entry_point(self) -> String {
        let parts = [
            (Shader::Extras, "extra", "sb_Extra", "sb_Extra(vec4f(0.0), sb_globals.clip)"),
            (Shader::Windows, "window", "sb_Window", "sb_Window()"),
            (Shader::Meshes, "free", "sb_Free", "sb_Free()"),
        ];
        let (mut inputs, mut arguments) = (String::new(), String::new());
        for (least, name, kind, none) in parts.into_iter().filter(|_| self.shader >= Shader::Rich) {
            if self.shader >= least {
                inputs += &format!("{name}: {kind}, ");
            }
            arguments += &format!("{}, ", if self.shader >= least { name } else { none });
        }
        let (mut instance, mut before) = ("instance", String::new());
        if self.moves {
            let files = [
                include_str!("../../shaders/wide.wgsl"),
                include_str!("../../shaders/motion.wgsl"),
            ];
            (instance, before) =
                ("sb_move(instance, course)", motion::mode::wgsl() + &files.concat());
            inputs += "course: sb_Course";
        }
        format!(
            "{before}
            @vertex fn sb_vertex(@builtin(vertex_index) vertex: u32, instance: sb_Instance, {inputs}) -> sb_Fragment {{
                return sb_build(vertex, {instance}, {arguments});
            }}"
        )
    }

    fn constants(self) -> String {
        let Self { shader, texels, sampler: Sampler { filter, address }, output, .. } = self;
        let conditions = [
            ("FADES", shader >= Shader::Trimmed),
            ("BARS", shader == Shader::Bars),
            ("LEANING", shader >= Shader::Leaning),
            ("WINDOWS", shader >= Shader::Windows),
            ("MESHES", shader == Shader::Meshes),
            ("MIPMAPPED", texels == Texels::Mipmapped),
            ("CONVERTED", texels == Texels::Converted),
            ("POINT", filter == Filter::Point),
            ("SHARP", filter == Filter::Sharp),
            ("ANISOTROPIC", filter == Filter::Anisotropic),
            ("LINEAR_TARGET", matches!(output, Output::Linear | Output::LinearStraight)),
            ("OVERDRAW", output == Output::Overdraw),
            ("STRAIGHT_OUTPUT", output == Output::LinearStraight),
        ];
        let numbers = [
            ("CLAMP", Address::Clamp as u32),
            ("WRAP", Address::Wrap as u32),
            ("MIRROR", Address::Mirror as u32),
            ("SAMPLERS", Address::SAMPLERS),
            ("ADDRESS_X", address[0] as u32),
            ("ADDRESS_Y", address[1] as u32),
            ("TABLE_WIDTH", TABLE_WIDTH),
            ("GEOMETRY_WIDTH", GEOMETRY_WIDTH),
        ];
        let conditions = conditions.map(|(name, value)| format!("const SB_{name} = {value};\n"));
        let numbers = numbers.map(|(name, value)| format!("const SB_{name} = {value}u;\n"));
        conditions.concat() + &numbers.concat()
    }
}

/// What a binding holds.
#[derive(Clone, Copy)]
pub(crate) enum Slot {
    Texture,
    Sampler,
    Table,
    Uniforms,
    /// Uniforms with a dynamic offset.
    MovingUniforms,
}

pub(crate) fn layout(gpu: &Gpu, slots: impl IntoIterator<Item = Slot>) -> wgpu::BindGroupLayout {
    let texture = |sample_type| wgpu::BindingType::Texture {
        sample_type,
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let uniforms = |has_dynamic_offset| wgpu::BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset,
        min_binding_size: None,
    };
    let entry = |(slot, binding)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
        ty: match slot {
            Slot::Texture => texture(wgpu::TextureSampleType::Float { filterable: true }),
            Slot::Sampler => wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
            Slot::Table => texture(wgpu::TextureSampleType::Uint),
            Slot::Uniforms => uniforms(false),
            Slot::MovingUniforms => uniforms(true),
        },
        count: None,
    };
    let entries: Vec<_> = slots.into_iter().zip(0..).map(entry).collect();
    let descriptor =
        wgpu::BindGroupLayoutDescriptor { label: Some("spritebatch"), entries: &entries };
    gpu.device().create_bind_group_layout(&descriptor)
}

/// A bind group whose bindings count from 0.
pub(crate) fn bind_group<'a>(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entry = |(resource, binding)| wgpu::BindGroupEntry { binding, resource };
    let entries: Vec<_> = resources.into_iter().zip(0..).map(entry).collect();
    let descriptor =
        wgpu::BindGroupDescriptor { label: Some("spritebatch"), layout, entries: &entries };
    gpu.device().create_bind_group(&descriptor)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[ignore = "it writes files for .ci/steps/62-other-shaders"]
    fn write_every_shader() {
        let folder = std::path::PathBuf::from(std::env::var_os("SHADER_FOLDER").unwrap());
        let samplers = [Sampler::POINT_WRAP, Sampler::SHARP_CLAMP, Sampler::ANISOTROPIC_CLAMP];
        let outputs = [Output::Gamma, Output::Linear, Output::LinearStraight, Output::Overdraw];
        let all =
            Shader::ALL.into_iter().flat_map(|shader| Texels::ALL.map(|texels| (shader, texels)));
        let usable = all.filter(|&(shader, texels)| shader >= texels.least_shader());
        // The samplers and outputs take turns, since each changes only a few lines.
        for (turn, (shader, texels)) in usable.enumerate() {
            let (sampler, output) = (samplers[turn % 3], outputs[turn % 4]);
            let can_be_lean = (shader, texels) == (Shader::Meshes, Texels::Plain);
            for (moves, is_lean) in [(false, false), (true, false), (false, can_be_lean)] {
                let source =
                    Variant { shader, texels, sampler, output, moves, is_lean }.source(None);
                let name = format!("{shader:?}-{texels:?}-{moves}-{is_lean}.wgsl");
                std::fs::write(folder.join(name), source).unwrap();
            }
        }
        assert_eq!(folder.read_dir().unwrap().count(), 33);
    }
}
