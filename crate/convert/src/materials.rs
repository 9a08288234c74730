//! Each of FBX's and MTL's shading models as a metal-roughness material.

use cullery_core::scene::{AlphaMode, Material, Texture, Wrap};
use glam::{Affine2, Vec2, Vec3, Vec3Swizzles, Vec4Swizzles};
use ufbx::{MaterialMap, ShaderType};

use crate::image_files::{ImageFiles, base_name};
use crate::images::Images;
use crate::losses::Losses;
use crate::math::{affine, vec4};

/// The file that a map shows. Of several layers, that is the lowest.
fn file_of(map: &MaterialMap) -> Option<&ufbx::Texture> {
    map.texture.as_ref()?.file_textures.first().map(AsRef::as_ref).filter(|texture| texture.has_file)
}

/// The textures that are carried over, in the order of [`TextureSlots`].
pub fn textures_of(material: &ufbx::Material) -> impl Iterator<Item = &ufbx::Texture> {
    let TextureSlots { color, opacity, normal, emission, occlusion } = TextureSlots::new(material);
    [color, opacity, normal, emission, occlusion].into_iter().flatten()
}

struct TextureSlots<'a> {
    color: Option<&'a ufbx::Texture>,
    opacity: Option<&'a ufbx::Texture>,
    normal: Option<&'a ufbx::Texture>,
    emission: Option<&'a ufbx::Texture>,
    occlusion: Option<&'a ufbx::Texture>,
}

impl<'a> TextureSlots<'a> {
    fn new(material: &'a ufbx::Material) -> Self {
        let pbr = &material.pbr;
        let fbx = &material.fbx;
        Self {
            color: file_of(&pbr.base_color).or(file_of(&fbx.diffuse_color)),
            // Whatever the slot is called, exporters put an image in it that is white where the surface is solid.
            opacity: [&pbr.opacity, &fbx.transparency_color, &fbx.transparency_factor].into_iter().find_map(file_of),
            normal: file_of(&pbr.normal_map),
            emission: file_of(&pbr.emission_color),
            occlusion: file_of(&pbr.ambient_occlusion),
        }
    }
}

pub fn note_losses(source: &ufbx::Material, files: &ImageFiles, losses: &mut Losses) {
    for texture in source.textures.iter().flat_map(|slot| &slot.texture.file_textures) {
        if textures_of(source).all(|carried| carried.file_index != texture.file_index) {
            losses.add(
                "textures for gloss, metal, bump or upper layers",
                base_name(&crate::image_files::path_of([&texture.relative_filename, ""])),
            );
        }
    }
    let TextureSlots { color, opacity, .. } = TextureSlots::new(source);
    let separate = opacity.filter(|opacity| color.is_none_or(|color| color.file_index != opacity.file_index));
    if let Some(file) = separate.map(|opacity| files.get(opacity)).filter(|file| file.bytes.is_none()) {
        losses.add("opacity maps that did not come with it", file.name());
    }
}

/// Converts a material. `mesh` is one that uses it, since FBX names a texture's UV set and glTF numbers it.
pub fn convert(source: &ufbx::Material, mesh: Option<&ufbx::Mesh>, images: &mut Images) -> Material {
    let pbr = &source.pbr;
    let slots = TextureSlots::new(source);
    let (image, mode) = images.add_base_color(slots.color, slots.opacity).unzip();
    let mut plain = |texture: Option<&ufbx::Texture>| Some(convert_texture(texture?, images.add_plain(texture?), mesh));
    // In FBX a texture replaces the colour, whereas in glTF it multiplies it.
    let tint = |map: &MaterialMap, texture: Option<&ufbx::Texture>, fallback: f32| match texture {
        Some(_) => Vec3::ONE,
        None if map.has_value => vec4(map.value_vec4).xyz().max(Vec3::ZERO).min(Vec3::ONE),
        None => Vec3::splat(fallback),
    };
    let opacity = slots.opacity.map_or(opacity(source), |_| 1.0);
    let color = tint(&pbr.base_color, slots.color, 0.8) * slots.color.map_or(factor(&pbr.base_factor, 1.0), |_| 1.0);
    Material {
        name: source.element.name.to_string(),
        base_color: color.extend(opacity),
        metallic: factor(&pbr.metalness, 0.0),
        roughness: factor(&pbr.roughness, 0.8),
        emissive: tint(&pbr.emission_color, slots.emission, 0.0) * factor(&pbr.emission_factor, 1.0),
        base_color_texture: slots
            .color
            .or(slots.opacity)
            .zip(image)
            .map(|(texture, image)| convert_texture(texture, image, mesh)),
        normal_texture: plain(slots.normal),
        emissive_texture: plain(slots.emission),
        occlusion_texture: plain(slots.occlusion),
        alpha_mode: if opacity < 1.0 { AlphaMode::Blend } else { mode.unwrap_or(AlphaMode::Opaque) },
        // Neither format says. Leaves, hair and lace are cards, which are meant to be seen from behind.
        double_sided: source.features.double_sided.enabled || matches!(mode, Some(AlphaMode::Mask(_))),
        ..Material::default()
    }
}

/// A property that the file itself sets, and not its template.
fn own_property(element: &ufbx::Element, name: &str) -> Option<glam::Vec4> {
    element.props.props.iter().find(|property| property.name == name).map(|property| vec4(property.value_vec4))
}

/// A map's value, clamped to 0 to 1.
fn factor(map: &MaterialMap, fallback: f32) -> f32 {
    Some(map.value_vec4.x as f32).filter(|value| map.has_value && value.is_finite()).unwrap_or(fallback).clamp(0.0, 1.0)
}

/// Blender states a transparency, 3ds Max an opacity, and Maya a factor of one on a transparent colour.
fn opacity(source: &ufbx::Material) -> f32 {
    let transparency = factor(&source.fbx.transparency_factor, 0.0)
        * vec4(source.fbx.transparency_color.value_vec4).xyz().element_sum()
        / 3.0;
    let fallback = match source.shader_type {
        ShaderType::FbxPhong | ShaderType::FbxLambert => {
            own_property(&source.element, "Opacity").map_or(1.0 - transparency, |opacity| opacity.x)
        }
        _ => own_property(&source.element, "Tr").map_or(1.0, |transparency| 1.0 - transparency.x),
    };
    // Nobody models an invisible surface, so that is an exporter's default.
    Some(factor(&source.pbr.opacity, fallback)).filter(|&opacity| opacity > 0.0).unwrap_or(1.0)
}

fn convert_texture(source: &ufbx::Texture, image: usize, mesh: Option<&ufbx::Mesh>) -> Texture {
    let flip = Affine2::from_scale_angle_translation(Vec2::new(1.0, -1.0), 0.0, Vec2::Y);
    let fbx = affine(&source.texture_to_uv);
    let option = |name: &str, fallback: Vec2| own_property(&source.element, name).map_or(fallback, Vec4Swizzles::xy);
    let transform = if source.has_uv_transform {
        Affine2::from_cols(fbx.x_axis.xy(), fbx.y_axis.xy(), fbx.translation.xy())
    } else {
        Affine2::from_scale_angle_translation(option("s", Vec2::ONE), 0.0, option("o", Vec2::ZERO))
    };
    let is_named = |set: &ufbx::UvSet| *set.name == *source.uv_set;
    Texture {
        image,
        uv_set: mesh.and_then(|mesh| mesh.uv_sets.iter().take(2).position(is_named)).unwrap_or(0),
        transform: Some(flip * transform * flip).filter(Affine2::is_finite).unwrap_or_default(),
        wrap: [source.wrap_u, source.wrap_v]
            .map(|wrap| if wrap == ufbx::WrapMode::Clamp { Wrap::Clamp } else { Wrap::Repeat }),
        nearest: false,
    }
}
