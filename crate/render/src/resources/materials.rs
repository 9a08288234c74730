//! Binds a material for a draw.

use std::sync::Arc;

use cullery_core::scene::{AlphaMode, Image, Material};
use glam::{Vec3, Vec4};

use super::Resources;
use super::images::texture_slots;
use super::programs::Unit;
use crate::frame::MaterialOverride;
use crate::gl::Program;

/// Leaf cards are cut out at this alpha, since so many cannot be sorted.
pub const BLEND_AS_CUTOUT: f32 = 0.5;

impl Resources {
    /// Sets the uniforms of material.glsl.
    pub fn bind_material(&self, program: &Program, material: &Material, sources: &[Arc<Image>]) {
        let Self { images, samplers, placeholder, .. } = self;
        let mut present = 0;
        let mut uv_rows = [[Vec4::ZERO; 2]; 5];
        for (map, (texture, srgb)) in texture_slots(material).into_iter().enumerate() {
            let unit = Unit::Maps as u32 + map as u32;
            let loaded = texture.and_then(|texture| Some((texture, images.get(&sources[texture.image], srgb)?)));
            loaded.map_or(placeholder, |(_, image)| image).bind(unit);
            if let Some((texture, _)) = loaded {
                samplers.bind(unit, texture.wrap, texture.nearest);
                let columns = texture.transform.to_cols_array_2d();
                uv_rows[map] =
                    [0, 1].map(|row| Vec3::from(columns.map(|column| column[row])).extend(texture.uv_set as f32));
                present |= 1 << map;
            }
        }
        program.set_int("u_maps", present);
        program.set_vec4s("u_uv_rows", uv_rows.as_flattened());
        program.set_vec4("u_base_color", material.base_color);
        program.set_vec4("u_emissive", material.emissive.extend(0.0));
        let Material { metallic, roughness, normal_scale, occlusion_strength, .. } = *material;
        program.set_vec4("u_factors", Vec4::new(metallic, roughness, normal_scale, occlusion_strength));
    }
}

impl Program {
    pub fn set_material_override(&self, MaterialOverride { mip_bias, color }: MaterialOverride) {
        self.set_float("u_mip_bias", mip_bias);
        self.set_vec4("u_override_color", color);
    }
}

/// The alpha cutoff of a material. `blended` is the cutoff that this pass gives a blended one.
pub fn cutoff(mode: AlphaMode, blended: f32) -> f32 {
    match mode {
        AlphaMode::Opaque => 0.0,
        AlphaMode::Mask(cutoff) => cutoff,
        AlphaMode::Blend => blended,
    }
}
