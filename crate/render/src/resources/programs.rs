//! The shaders, and the texture units that they agree on.

use crate::gl::{Gl, Program};

/// Texture units. Each is read by the samplers at the same index in [`SAMPLERS`].
#[derive(Clone, Copy)]
pub enum Unit {
    Vertices,
    Morphs,
    Records,
    Corners,
    OverlayBits,
    Tiles,
    Shadow,
    Scene,
    /// The first of a material's five.
    Maps,
    Heights = 13,
    TerrainAlbedo,
    TerrainNormals,
    Canopy,
    GrassDensity,
    DataOverlay,
    Noise,
    Plants,
    PlantIndices,
    FarShadow,
    LastPlants,
    Bones,
    Motion,
    History,
    TraceScene,
    Atlas,
}

/// The path tracer draws no mesh, and so takes the units of meshes. WebGL2 promises only 32.
impl Unit {
    /// The first of four.
    pub const PATH_SUMS: u32 = Self::Vertices as u32;
    pub const DENOISED: u32 = Self::OverlayBits as u32;
}

pub const SAMPLERS: &[&[&str]] = &[
    &["u_vertices", "u_path_sum"],
    &["u_morphs", "u_path_indirect"],
    &["u_records", "u_path_albedo"],
    &["u_corners", "u_path_normal"],
    &["u_overlay_bits", "u_denoised"],
    &["u_tiles"],
    &["u_shadow"],
    &["u_scene"],
    &["u_base_color_map"],
    &["u_metallic_roughness_map"],
    &["u_normal_map"],
    &["u_occlusion_map"],
    &["u_emissive_map"],
    &["u_heights"],
    &["u_terrain_albedo"],
    &["u_terrain_normals"],
    &["u_canopy"],
    &["u_grass_density"],
    &["u_data_overlay"],
    &["u_noise"],
    &["u_plants"],
    &["u_plant_indices"],
    &["u_far_shadow"],
    &["u_last_plants"],
    &["u_bones"],
    &["u_motion"],
    &["u_history"],
    &["u_trace_scene"],
    &["u_atlas"],
];

/// Joins shader files after common.glsl. Each file is in the binary once.
macro_rules! program {
    ($gl:ident, $($file:literal),+ $(=> $($output:literal),+)?) => {{
        use $crate::resources::programs::SAMPLERS;
        let files = &[$crate::resources::programs::shader!("common"), $($crate::resources::programs::shader!($file)),+];
        Program::new($gl, $crate::gl::Source { files, samplers: SAMPLERS, outputs: &[$($($output),+)?] })
    }};
}

macro_rules! shader {
    ($file:literal) => {
        include_str!(concat!(env!("OUT_DIR"), "/", $file, ".glsl"))
    };
}

pub(crate) use {program, shader};

pub struct Programs {
    pub shadow: Program,
    pub surface: Program,
    pub ghost: Program,
    pub overlay: Program,
    pub ground: Program,
    pub fill: Program,
    pub line: Program,
    pub display: Program,
    pub tile_shadow: Program,
    pub tile_surface: Program,
}

impl Programs {
    pub fn new(gl: &Gl) -> Self {
        Self {
            shadow: program!(gl, "deform", "material", "shadow"),
            surface: program!(gl, "deform", "material", "light", "surface"),
            ghost: program!(gl, "deform", "material", "ghost"),
            overlay: program!(gl, "deform", "overlay"),
            ground: program!(gl, "light", "ground"),
            fill: program!(gl, "fill"),
            line: program!(gl, "line"),
            display: program!(gl, "display"),
            tile_shadow: program!(gl, "tile", "tile_shadow"),
            tile_surface: program!(gl, "tile", "light", "tile_surface"),
        }
    }
}
