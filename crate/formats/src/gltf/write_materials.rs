//! A scene's materials, with their images packed in. An image with no bytes is written as a side file of its name.

use cullery_core::scene::{AlphaMode, Material, Scene, Texture, Wrap};
use glam::Affine2;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::package::Package;
use super::schema::push;
use super::write::pruned;
use crate::alpha::media_type;

const UNLIT: &str = "KHR_materials_unlit";
const TRANSFORM: &str = "KHR_texture_transform";
const NEAREST: u32 = 9728;
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_').remove(b'/');

pub fn materials(out: &mut Package, scene: &Scene) -> Value {
    // What a texture must say to refer to each image.
    let mut sources = Vec::new();
    for image in &scene.images {
        if image.encoded.is_empty() {
            let uri = utf8_percent_encode(&image.name, RESERVED).to_string();
            sources.push(Some(json!({ "source": push(&mut out.json, "images", json!({ "uri": uri })) })));
            continue;
        }
        let (kind, extension) = match media_type(&image.encoded) {
            Some(kind @ ("image/png" | "image/jpeg")) => (kind, None),
            Some(kind @ "image/webp") => (kind, Some("EXT_texture_webp")),
            Some(kind @ "image/ktx2") => (kind, Some("KHR_texture_basisu")),
            _ => {
                sources.push(None);
                continue;
            }
        };
        let view = out.add_view(json!({}), image.encoded.clone());
        let source = json!({ "source": push(&mut out.json, "images", json!({ "name": image.name, "mimeType": kind, "bufferView": view })) });
        extension.inspect(|name| out.declare(name, true));
        sources.push(Some(extension.map_or(source.clone(), |name| json!({ "extensions": { name: source } }))));
    }
    scene.materials.iter().map(|each| material(out, &sources, each)).collect()
}

fn material(out: &mut Package, sources: &[Option<Value>], material: &Material) -> Value {
    let (alpha_mode, cutoff) = match material.alpha_mode {
        AlphaMode::Opaque => ("OPAQUE", None),
        AlphaMode::Mask(cutoff) => ("MASK", Some(cutoff)),
        AlphaMode::Blend => ("BLEND", None),
    };
    if material.unlit {
        out.declare(UNLIT, false);
    }
    let mut slot = |own: Option<Texture>, fields: Value| {
        own.and_then(|own| Some(texture(out, sources[own.image].clone()?, own, fields)))
    };
    let metal_rough = pruned(json!({
        "baseColorFactor": material.base_color,
        "baseColorTexture": slot(material.base_color_texture, json!({})),
        "metallicFactor": material.metallic,
        "roughnessFactor": material.roughness,
        "metallicRoughnessTexture": slot(material.metallic_roughness_texture, json!({})),
    }));
    pruned(json!({
        "name": material.name,
        "pbrMetallicRoughness": metal_rough,
        "normalTexture": slot(material.normal_texture, json!({ "scale": material.normal_scale })),
        "occlusionTexture": slot(material.occlusion_texture, json!({ "strength": material.occlusion_strength })),
        "emissiveTexture": slot(material.emissive_texture, json!({})),
        "emissiveFactor": material.emissive.min(glam::Vec3::ONE),
        "alphaMode": alpha_mode,
        "alphaCutoff": cutoff,
        "doubleSided": material.double_sided,
        "extensions": material.unlit.then(|| json!({ UNLIT: {} })),
    }))
}

/// Adds a texture on `source`, and returns `slot` pointed at it.
fn texture(out: &mut Package, mut source: Value, texture: Texture, mut slot: Value) -> Value {
    let [wrap_s, wrap_t] = texture.wrap.map(|wrap| match wrap {
        Wrap::Repeat => 10497,
        Wrap::Mirror => 33648,
        Wrap::Clamp => 33071,
    });
    let sampler = pruned(json!({ "wrapS": wrap_s, "wrapT": wrap_t, "magFilter": texture.nearest.then_some(NEAREST) }));
    source["sampler"] = push(&mut out.json, "samplers", sampler).into();
    slot["index"] = push(&mut out.json, "textures", source).into();
    slot["texCoord"] = texture.uv_set.into();
    if texture.transform != Affine2::IDENTITY && texture.transform.matrix2.determinant().is_normal() {
        let (scale, angle, offset) = texture.transform.to_scale_angle_translation();
        slot["extensions"] = json!({ TRANSFORM: { "scale": scale, "rotation": -angle, "offset": offset } });
        out.declare(TRANSFORM, false);
    }
    slot
}
