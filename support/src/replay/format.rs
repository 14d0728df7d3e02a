//! The JSON of a scene, as `tests/conformance/README.md` describes it.

use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Deserialize)]
pub struct Scene {
    pub size: [u32; 2],
    #[serde(default)]
    pub textures: BTreeMap<String, TextureFile>,
    #[serde(default)]
    pub targets: BTreeMap<String, [u32; 2]>,
    pub font: Option<String>,
    #[serde(default)]
    pub depth_buffer: bool,
    pub passes: Vec<Pass>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TextureFile {
    pub file: String,
    pub premultiply: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pass {
    pub target: Option<String>,
    pub clear: Option<[u8; 4]>,
    pub batches: Vec<Batch>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Batch {
    pub sort: Option<String>,
    pub blend: Option<BlendChoice>,
    pub sampler: Option<String>,
    pub cull: Option<String>,
    pub depth_state: Option<String>,
    pub transform: Option<Vec<f32>>,
    pub viewport: Option<[i32; 4]>,
    pub scissor: Option<[i32; 4]>,
    pub draws: Vec<Draw>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a blend's name, or an object with its six factors and operations")]
pub enum BlendChoice {
    Stock(String),
    Custom(Box<CustomBlend>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CustomBlend {
    pub color_src: String,
    pub color_dst: String,
    pub color_op: String,
    pub alpha_src: String,
    pub alpha_dst: String,
    pub alpha_op: String,
    pub write_mask: Option<String>,
    pub blend_factor: Option<[u8; 4]>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Draw {
    pub texture: Option<String>,
    pub text: Option<String>,
    pub position: Option<[f32; 2]>,
    pub dest: Option<[i32; 4]>,
    pub scale: Option<[f32; 2]>,
    pub source: Option<[f64; 4]>,
    pub color: Option<[u8; 4]>,
    #[serde(default)]
    pub rotation: f32,
    #[serde(default)]
    pub origin: [f32; 2],
    pub effects: Option<String>,
    #[serde(default)]
    pub depth: f32,
    pub grid: Option<Grid>,
    pub mesh: Option<Mesh>,
    #[serde(default)]
    pub skew: [f32; 2],
    pub corners: Option<[[u8; 4]; 4]>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mesh {
    /// x, y, u, v and a colour.
    pub vertices: Vec<[f32; 8]>,
    pub indices: Option<Vec<u32>>,
}

#[derive(Deserialize)]
pub struct Font {
    pub texture: String,
    pub line_spacing: f32,
    pub spacing: f32,
    pub default_char: Option<char>,
    pub glyphs: Vec<Glyph>,
}

#[derive(Deserialize)]
pub struct Glyph {
    pub char: char,
    pub bounds: [i32; 4],
    pub cropping: [i32; 4],
    pub kerning: [f32; 3],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Grid {
    pub count: u32,
    pub columns: std::num::NonZeroU32,
    pub step: [f32; 2],
    #[serde(default)]
    pub textures: Vec<String>,
    #[serde(default)]
    pub colors: Vec<[u8; 4]>,
    pub depth_stride: Option<u32>,
}
