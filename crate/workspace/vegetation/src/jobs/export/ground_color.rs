//! The ground's colours for an engine. Blades of grass are not exported, so the ground stands in for them.

use cullery_core::math::smoothstep;
use cullery_core::scene::to_srgb;
use cullery_core::vegetation::{Field, GroundCover};
use cullery_formats::Rgba;
use glam::Vec3;

use crate::document::Baked;

// In linear RGB. They are the means of what `terrain_maps.glsl` varies by noise.
const GREEN: Vec3 = Vec3::new(0.094, 0.158, 0.027);
const STRAW: Vec3 = Vec3::new(0.306, 0.243, 0.09);
const LEAF_LITTER: Vec3 = Vec3::new(0.12, 0.08, 0.04);

/// In sRGB: soil and rock, with leaf litter under the crowns, and the colour of grass where that grows.
pub fn color_image(Baked { color_texture, normal_texture, .. }: &Baked, field: &mut Field) -> Rgba {
    let cover = GroundCover::complete(field);
    let grass = &field.planting.biome.grass;
    let texels = color_texture.map_indices(|index| {
        let uv = color_texture.uv_of(index % color_texture.columns, index / color_texture.columns);
        let [red, green, blue, stoniness] = color_texture.values[index].map(|byte| f32::from(byte) / 255.0);
        let bare = Vec3::new(red * red, green * green, blue * blue);
        let littered = 0.7 * cover.canopy.sample(uv) / 255.0 * (1.0 - smoothstep(0.25, 0.6, stoniness));
        let mut color = bare.lerp(LEAF_LITTER, littered);
        if grass.ground_tint {
            let nearest = (uv * normal_texture.cells()).round();
            let parched = f32::from(normal_texture[[nearest.x as usize, nearest.y as usize]][3]) / 255.0;
            let turf = GREEN.lerp(STRAW, (0.55 * parched + grass.dryness).min(1.0));
            color = color.lerp(turf, smoothstep(0.15, 0.75, cover.grass.sample(uv) / 255.0));
        }
        color.extend(1.0).to_array().map(|part| (to_srgb(part) * 255.0).round() as u8)
    });
    Rgba { size: [texels.columns, texels.rows], texels: texels.values }
}
