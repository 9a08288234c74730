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
    Shadow,
    Scene,
    /// The first of a material's five.
    Maps,
}

const SAMPLERS: [&str; 12] = [
    "u_vertices",
    "u_morphs",
    "u_records",
    "u_corners",
    "u_overlay_bits",
    "u_shadow",
    "u_scene",
    "u_base_color_map",
    "u_metallic_roughness_map",
    "u_normal_map",
    "u_occlusion_map",
    "u_emissive_map",
];

pub struct Programs {
    pub shadow: Program,
    pub surface: Program,
    pub ghost: Program,
    pub overlay: Program,
    pub ground: Program,
    pub fill: Program,
    pub line: Program,
    pub display: Program,
}

impl Programs {
    pub fn new(gl: &Gl) -> Result<Self> {
        /// Joins shader files after common.glsl. Each file is in the binary once.
        macro_rules! link {
            ($($file:literal),+) => {{
                let files = [include_str!("shaders/common.glsl"), $(include_str!(concat!("shaders/", $file, ".glsl"))),+];
                Program::new(gl, &files.concat(), &SAMPLERS)?
            }};
        }
        Ok(Self {
            shadow: link!("deform", "material", "shadow"),
            surface: link!("deform", "material", "light", "surface"),
            ghost: link!("deform", "material", "ghost"),
            overlay: link!("deform", "overlay"),
            ground: link!("light", "ground"),
            fill: link!("fill"),
            line: link!("line"),
            display: link!("display"),
        })
    }
}
