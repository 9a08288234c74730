//! The shaders, and the texture units that they agree on.

use crate::gl::{Gl, Program, Result};

/// Texture units. Each is read by the sampler at the same place in [`SAMPLERS`].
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
}

const SAMPLERS: [&str; 13] = [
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
];

/// Joins shader files after common.glsl. Each file is in the binary once.
macro_rules! link {
    ($gl:ident, $($file:literal),+) => {{
        let files = [include_str!("shaders/common.glsl"), $(include_str!(concat!("shaders/", $file, ".glsl"))),+];
        Program::new($gl, &files.concat(), &SAMPLERS)?
    }};
}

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
            shadow: link!(gl, "deform", "material", "shadow"),
            surface: link!(gl, "deform", "material", "light", "surface"),
            ghost: link!(gl, "deform", "material", "ghost"),
            overlay: link!(gl, "deform", "overlay"),
            ground: link!(gl, "light", "ground"),
            fill: link!(gl, "fill"),
            line: link!(gl, "line"),
            display: link!(gl, "display"),
            tiles: None,
        })
    }

    pub fn link_tiles(&mut self, gl: &Gl) -> Result<()> {
        if self.tiles.is_none() {
            let (shadow, surface) = (link!(gl, "tile", "tile_shadow"), link!(gl, "tile", "light", "tile_surface"));
            self.tiles = Some(TilePrograms { shadow, surface });
        }
        Ok(())
    }
}
