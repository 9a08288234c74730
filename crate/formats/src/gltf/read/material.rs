//! Materials and their images.

use std::sync::Arc;

use cullery_core::problem::{Problem, Severity};
use cullery_core::scene::{AlphaMode, Image, ImageAlpha, Material, Texture, Wrap};
use glam::{Affine2, Vec2, Vec3, Vec4};
use gltf::json::texture::{MagFilter, WrappingMode};
use gltf::json::validation::Checked::{self, Valid};
use gltf::json::{self as schema, material};
use serde_json::Value;

use super::name_or;
use crate::gltf::asset::Asset;
use crate::gltf::schema::{checked, entry, index, numbers};
use crate::gltf::uri;
use crate::{Result, alpha};

const UNLIT: &str = "KHR_materials_unlit";
const EMISSIVE_STRENGTH: &str = "KHR_materials_emissive_strength";
const SPECULAR_GLOSSINESS: &str = "KHR_materials_pbrSpecularGlossiness";
const TRANSMISSION: &str = "KHR_materials_transmission";
pub const EXTENSIONS: [&str; 4] = [UNLIT, EMISSIVE_STRENGTH, SPECULAR_GLOSSINESS, TRANSMISSION];

/// Glass is drawn by blending, and keeps this much alpha so that it can still be seen.
const GLASS_ALPHA: f32 = 0.3;

/// The file's materials, and then the default one.
pub fn materials(asset: &Asset) -> Result<Vec<Material>> {
    let own = asset.root.materials.iter().enumerate().map(|(index, source)| read(asset, index, source));
    own.chain([Ok(Material::default())]).collect()
}

fn read(asset: &Asset, index: usize, source: &schema::Material) -> Result<Material> {
    let raw = &asset.json()["materials"][index];
    let pbr = &source.pbr_metallic_roughness;
    let extensions = &raw["extensions"];
    let number = |value: &Value, default: f32| value.as_f64().map_or(default, |number| number as f32);
    let mut material = Material {
        name: name_or(source.name.as_ref(), "Material", index),
        base_color: pbr.base_color_factor.0.into(),
        metallic: pbr.metallic_factor.0,
        roughness: pbr.roughness_factor.0,
        emissive: Vec3::from(source.emissive_factor.0)
            * number(&extensions[EMISSIVE_STRENGTH]["emissiveStrength"], 1.0),
        base_color_texture: texture(asset, &raw["pbrMetallicRoughness"]["baseColorTexture"])?,
        metallic_roughness_texture: texture(asset, &raw["pbrMetallicRoughness"]["metallicRoughnessTexture"])?,
        normal_texture: texture(asset, &raw["normalTexture"])?,
        normal_scale: source.normal_texture.as_ref().map_or(1.0, |texture| texture.scale),
        occlusion_texture: texture(asset, &raw["occlusionTexture"])?,
        occlusion_strength: source.occlusion_texture.as_ref().map_or(1.0, |texture| texture.strength.0),
        emissive_texture: texture(asset, &raw["emissiveTexture"])?,
        alpha_mode: match source.alpha_mode {
            Valid(material::AlphaMode::Mask) => AlphaMode::Mask(source.alpha_cutoff.unwrap_or_default().0),
            Valid(material::AlphaMode::Blend) => AlphaMode::Blend,
            _ => AlphaMode::Opaque,
        },
        double_sided: source.double_sided,
        unlit: extensions.get(UNLIT).is_some(),
    };

    if let Some(older) = extensions.get(SPECULAR_GLOSSINESS) {
        material.base_color = numbers(&older["diffuseFactor"]).map_or(Vec4::ONE, Vec4::from);
        material.base_color_texture = texture(asset, &older["diffuseTexture"])?;
        material.metallic = 0.0;
        material.roughness = (1.0 - number(&older["glossinessFactor"], 1.0)).max(0.4);
    }
    let transmission = number(&extensions[TRANSMISSION]["transmissionFactor"], 0.0).clamp(0.0, 1.0);
    if transmission > 0.0 {
        material.alpha_mode = AlphaMode::Blend;
        material.base_color.w *= 1.0 - transmission * (1.0 - GLASS_ALPHA);
    }
    Ok(material)
}

fn texture(asset: &Asset, info: &Value) -> Result<Option<Texture>> {
    let Some(texture_index) = index(&info["index"]) else { return Ok(None) };
    let source = entry(&asset.root.textures, texture_index, "texture")?;
    let raw = &asset.json()["textures"][texture_index];
    let choices = [&raw["extensions"]["EXT_texture_webp"], raw];
    let others = raw["extensions"].as_object().into_iter().flat_map(|extensions| extensions.values());
    let Some(image) = choices.into_iter().chain(others).find_map(|choice| index(&choice["source"])) else {
        return Ok(None);
    };
    entry(&asset.root.images, image, "image")?;

    let sampler = source.sampler.map(|sampler| entry(&asset.root.samplers, sampler.value(), "sampler")).transpose()?;
    let wrap = |mode: Checked<WrappingMode>| match mode {
        Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
        Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
        _ => Wrap::Repeat,
    };
    let moved = &info["extensions"]["KHR_texture_transform"];
    Ok(Some(Texture {
        image,
        uv_set: index(&moved["texCoord"]).or(index(&info["texCoord"])).unwrap_or(0).min(1),
        // The extension's rotation is counter-clockwise in a space whose v runs downward.
        transform: Affine2::from_scale_angle_translation(
            numbers(&moved["scale"]).map_or(Vec2::ONE, Vec2::from),
            -moved["rotation"].as_f64().unwrap_or(0.0) as f32,
            numbers(&moved["offset"]).map_or(Vec2::ZERO, Vec2::from),
        ),
        wrap: sampler.map_or([Wrap::Repeat; 2], |sampler| [sampler.wrap_s, sampler.wrap_t].map(wrap)),
        nearest: sampler.is_some_and(|sampler| sampler.mag_filter == Some(Valid(MagFilter::Nearest))),
    }))
}

/// An image that cannot be shown is left without bytes.
pub fn images(asset: &Asset, materials: &[Material], notices: &mut Vec<Problem>) -> Result<Vec<Arc<Image>>> {
    let translucent = materials.iter().filter(|material| material.alpha_mode != AlphaMode::Opaque);
    let with_alpha: Vec<_> = translucent.filter_map(|material| Some(material.base_color_texture?.image)).collect();
    let mut images = Vec::new();
    let mut unshown = Vec::new();
    for (index, image) in asset.root.images.iter().enumerate() {
        // Only a missing image still has its `uri`, and an export must refer to it by that.
        let name = image.uri.as_deref().map_or_else(|| name_or(image.name.as_ref(), "Image", index), uri::path);
        let view = image.buffer_view.map(|view| checked(&asset.root.buffer_views, view, "buffer view")).transpose()?;
        let mut bytes = view.map_or(&[][..], |view| &asset.package.views[view]);
        if view.is_some() && matches!(alpha::media_type(bytes), None | Some("image/ktx2" | "image/vnd-ms.dds")) {
            unshown.push(name.clone());
            bytes = &[];
        }
        asset.budget.spend(bytes.len() as u64, 1)?;
        let alpha = if with_alpha.contains(&index) { alpha::decode(bytes, &asset.budget) } else { ImageAlpha::Unknown };
        images.push(Arc::new(Image { name, encoded: bytes.to_vec(), alpha }));
    }
    if let Some(first) = unshown.first() {
        let which = if unshown.len() == 1 {
            format!("{first} is")
        } else {
            format!("{first} and {} more are", unshown.len() - 1)
        };
        let message =
            format!("{which} not PNG, JPEG or WebP, so flat colour stands in. The export keeps every texture.");
        notices.push(Problem::new(Severity::Notice, "unshown-texture", None, message).with_subjects(unshown));
    }
    Ok(images)
}
