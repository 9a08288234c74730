//! Textures that lie in the scene's own file.

use cullery_formats::Rgba;

use super::tscn::{Tscn, bytes};

const LOSSLESS: u16 = 0;
const PNG: u16 = 2;
const RGBA8: u32 = 5;

/// A `PortableCompressedTexture2D`, which is a header and a PNG for each mipmap.
pub fn add_texture(scene: &mut Tscn, image: Rgba, is_cut_out: bool) -> String {
    let [width, height] = image.size.map(|side| side as u32);
    let mipmaps: Vec<_> = image.into_mipmaps(is_cut_out).iter().map(Rgba::to_png).collect();
    let mut data = [LOSSLESS, PNG].map(u16::to_le_bytes).concat();
    data.extend([RGBA8, mipmaps.len() as u32, width, height].map(u32::to_le_bytes).concat());
    for png in mipmaps {
        data.extend((png.len() as u32 + 4).to_le_bytes());
        data.extend(b"PNG ");
        data.extend(png);
    }
    scene.add_resource("PortableCompressedTexture2D", &[("_data", bytes(&data))])
}
