//! What an exported PNG says about itself, so that it finds its way back whatever it has been renamed to.

use cullery_core::geometry::TriangleSet;
use cullery_formats::{Error, Result, versioned};
use serde::{Deserialize, Serialize};

use crate::files::masks::texels::{Face, TexelRule, Texels};

/// The keyword of its `iTXt` chunk.
pub const KEYWORD: &str = "cullery";
/// Format 1 had no label, and rounded UVs from the top row.
pub const VERSION: u32 = 2;

/// A name, and which of those with that name is meant.
pub type Name = (String, usize);

#[derive(Serialize, Deserialize)]
pub struct Label {
    pub version: u32,
    pub garment: Name,
    pub mesh: Name,
    pub material: Name,
    pub rule: TexelRule,
    /// Checksums of the UVs that it was made for, and of its own texels.
    pub uvs: u32,
    pub texels: u32,
    /// How many triangles it was meant to hide.
    pub hidden: usize,
    /// Those of them that its texels cannot express.
    pub left: TriangleSet,
}

impl Label {
    pub fn parse(text: &str) -> Result<Self> {
        serde_json::from_value(versioned::parse(text.as_bytes(), VERSION)?)
            .map_err(|cause| Error::Damaged(format!("its label cannot be read ({cause})")))
    }
}

pub fn checksum_of_uvs(faces: &[Face]) -> u32 {
    let mut hash = crc32fast::Hasher::new();
    for (triangle, corners) in faces {
        hash.update(&(*triangle as u32).to_le_bytes());
        for number in corners.iter().flat_map(|uv| uv.to_array()) {
            hash.update(&number.to_le_bytes());
        }
    }
    hash.finalize()
}

pub fn checksum_of_texels(image: &Texels) -> u32 {
    crc32fast::hash(bytemuck::cast_slice(&image.black))
}
