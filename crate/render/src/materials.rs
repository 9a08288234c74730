//! A material's part in a draw.

use std::sync::Arc;

use cullery_core::scene::{AlphaMode, Image, Material};
use glam::{Vec3, Vec4};

use crate::frame::Coat;
use crate::gl::Program;
use crate::images::maps;
use crate::programs::Unit;
use crate::renderer::Renderer;

/// Leaf cards are cut out at this alpha, since so many cannot be sorted.
pub const BLEND_AS_CUTOUT: f32 = 0.5;

impl Renderer {
    /// Sets the uniforms of material.glsl.
    pub(crate) fn bind_material(&self, program: &Program, material: &Material, sources: &[Arc<Image>]) {
        let Renderer { images, samplers, placeholder, .. } = self;
        let mut present = 0;
        let mut uv_rows = [[Vec4::ZERO; 2]; 5];
        for (map, (texture, srgb)) in maps(material).into_iter().enumerate() {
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
    pub(crate) fn set_coat(&self, Coat { blur, paint }: Coat) {
        self.set_float("u_blur", blur);
        self.set_vec4("u_paint", paint);
    }
}

/// The least alpha that is drawn, given that of a blended material in this pass.
pub fn cutoff(mode: AlphaMode, blended: f32) -> f32 {
    match mode {
        AlphaMode::Opaque => 0.0,
        AlphaMode::Mask(cutoff) => cutoff,
        AlphaMode::Blend => blended,
    }
}
