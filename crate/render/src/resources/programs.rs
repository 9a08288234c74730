//! The shaders, and the texture units that they agree on.

use crate::gl::{Gl, Program, Result};

/// Texture units. Each is read by the sampler at the same index in [`SAMPLERS`].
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
    /// The first of two.
    Sums,
}

pub const SAMPLERS: &[&str] = &[
    "u_vertices",
    "u_morphs",
    "u_records",
    "u_corners",
    "u_overlay_bits",
    "u_tiles",
    "u_shadow",
    "u_scene",
    "u_base_color_map",
    "u_metallic_roughness_map",
    "u_normal_map",
    "u_occlusion_map",
    "u_emissive_map",
    "u_heights",
    "u_terrain_albedo",
    "u_terrain_normals",
    "u_canopy",
    "u_grass_density",
    "u_data_overlay",
    "u_noise",
    "u_plants",
    "u_plant_indices",
    "u_far_shadow",
    "u_last_plants",
    "u_bones",
    "u_motion",
    "u_history",
    "u_trace_scene",
    "u_atlas",
    "u_old_sums",
    "u_new_sums",
];

/// Joins shader files after common.glsl. Each file is in the binary once.
macro_rules! program {
    ($gl:ident, $($file:literal),+ $(=> $($output:literal),+)?) => {{
        let files = [$crate::resources::programs::shader!("common"), $($crate::resources::programs::shader!($file)),+];
        Program::new($gl, &files.concat(), $crate::resources::programs::SAMPLERS, &[$($($output),+)?])?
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
    /// None until a frame has tiles, so that no other waits for them.
    pub tiles: Option<TilePrograms>,
}

pub struct TilePrograms {
    pub shadow: Program,
    pub surface: Program,
}

impl Programs {
    pub fn new(gl: &Gl) -> Result<Self> {
        Ok(Self {
            shadow: program!(gl, "deform", "material", "shadow"),
            surface: program!(gl, "deform", "material", "light", "surface"),
            ghost: program!(gl, "deform", "material", "ghost"),
            overlay: program!(gl, "deform", "overlay"),
            ground: program!(gl, "light", "ground"),
            fill: program!(gl, "fill"),
            line: program!(gl, "line"),
            display: program!(gl, "display"),
            tiles: None,
        })
    }

    pub fn link_tiles(&mut self, gl: &Gl) -> Result<()> {
        if self.tiles.is_none() {
            let shadow = program!(gl, "tile", "tile_shadow");
            let surface = program!(gl, "tile", "light", "tile_surface");
            self.tiles = Some(TilePrograms { shadow, surface });
        }
        Ok(())
    }
}
