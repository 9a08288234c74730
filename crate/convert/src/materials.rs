//! Each of FBX's and MTL's shading models as a metal-roughness material.

use cullery_core::scene::{AlphaMode, Material, Texture, Wrap};
use glam::{Affine2, Vec2, Vec3, Vec3Swizzles, Vec4Swizzles};
use ufbx::{MaterialMap, ShaderType};

use crate::images::Images;
use crate::losses::Losses;
use crate::math::{affine, vec4};
use crate::pictures::{Pictures, base_name};

/// The file that a map shows. Of several layers, that is the lowest.
fn file_of(map: &MaterialMap) -> Option<&ufbx::Texture> {
    map.texture.as_ref()?.file_textures.first().map(AsRef::as_ref).filter(|texture| texture.has_file)
}

/// Those that are carried over, as they are in [`Slots`].
pub fn textures_of(material: &ufbx::Material) -> impl Iterator<Item = &ufbx::Texture> {
    let Slots { colour, opacity, normal, emission, occlusion } = Slots::of(material);
    [colour, opacity, normal, emission, occlusion].into_iter().flatten()
}

struct Slots<'a> {
    colour: Option<&'a ufbx::Texture>,
    opacity: Option<&'a ufbx::Texture>,
    normal: Option<&'a ufbx::Texture>,
    emission: Option<&'a ufbx::Texture>,
    occlusion: Option<&'a ufbx::Texture>,
}

impl<'a> Slots<'a> {
    fn of(material: &'a ufbx::Material) -> Self {
        let pbr = &material.pbr;
        let fbx = &material.fbx;
        Self {
            colour: file_of(&pbr.base_color).or(file_of(&fbx.diffuse_color)),
            // Whatever the slot is called, exporters put a picture in it that is white where the surface is solid.
            opacity: [&pbr.opacity, &fbx.transparency_color, &fbx.transparency_factor].into_iter().find_map(file_of),
            normal: file_of(&pbr.normal_map),
            emission: file_of(&pbr.emission_color),
            occlusion: file_of(&pbr.ambient_occlusion),
        }
    }
}

pub fn note_losses(own: &ufbx::Material, pictures: &Pictures, losses: &mut Losses) {
    for texture in own.textures.iter().flat_map(|each| &each.texture.file_textures) {
        if textures_of(own).all(|carried| carried.file_index != texture.file_index) {
            losses.add(
                "textures for gloss, metal, bump or upper layers",
                base_name(&crate::pictures::path_of([&texture.relative_filename, ""])),
            );
        }
    }
    let Slots { colour, opacity, .. } = Slots::of(own);
    let apart = opacity.filter(|opacity| colour.is_none_or(|colour| colour.file_index != opacity.file_index));
    if let Some(picture) = apart.map(|opacity| pictures.get(opacity)).filter(|picture| picture.bytes.is_none()) {
        losses.add("opacity maps that did not come with it", picture.name());
    }
}

/// `wearer` is a mesh that has the material, since a texture names its UV set and glTF numbers it.
pub fn convert(own: &ufbx::Material, wearer: Option<&ufbx::Mesh>, images: &mut Images) -> Material {
    let pbr = &own.pbr;
    let slots = Slots::of(own);
    let (image, mode) = images.surface(slots.colour, slots.opacity).unzip();
    let mut plain = |texture: Option<&ufbx::Texture>| Some(sampled(texture?, images.plain(texture?), wearer));
    // A picture takes the place of a colour here, where in glTF it multiplies it.
    let tint = |map: &MaterialMap, picture: Option<&ufbx::Texture>, otherwise: f32| match picture {
        Some(_) => Vec3::ONE,
        None if map.has_value => vec4(map.value_vec4).xyz().max(Vec3::ZERO).min(Vec3::ONE),
        None => Vec3::splat(otherwise),
    };
    let opacity = slots.opacity.map_or(opacity(own), |_| 1.0);
    let colour = tint(&pbr.base_color, slots.colour, 0.8) * slots.colour.map_or(share(&pbr.base_factor, 1.0), |_| 1.0);
    Material {
        name: own.element.name.to_string(),
        base_color: colour.extend(opacity),
        metallic: share(&pbr.metalness, 0.0),
        roughness: share(&pbr.roughness, 0.8),
        emissive: tint(&pbr.emission_color, slots.emission, 0.0) * share(&pbr.emission_factor, 1.0),
        base_color_texture: slots
            .colour
            .or(slots.opacity)
            .zip(image)
            .map(|(texture, image)| sampled(texture, image, wearer)),
        normal_texture: plain(slots.normal),
        emissive_texture: plain(slots.emission),
        occlusion_texture: plain(slots.occlusion),
        alpha_mode: if opacity < 1.0 { AlphaMode::Blend } else { mode.unwrap_or(AlphaMode::Opaque) },
        // Neither format says. Leaves, hair and lace are cards, which are meant to be seen from behind.
        double_sided: own.features.double_sided.enabled || matches!(mode, Some(AlphaMode::Mask(_))),
        ..Material::default()
    }
}

/// One that the file itself states, and not its template.
fn stated(element: &ufbx::Element, name: &str) -> Option<glam::Vec4> {
    element.props.props.iter().find(|property| property.name == name).map(|property| vec4(property.value_vec4))
}

/// A number from 0 to 1.
fn share(map: &MaterialMap, otherwise: f32) -> f32 {
    Some(map.value_vec4.x as f32)
        .filter(|value| map.has_value && value.is_finite())
        .unwrap_or(otherwise)
        .clamp(0.0, 1.0)
}

/// Blender states a transparency, 3ds Max an opacity, and Maya a factor of one on a transparent colour.
fn opacity(own: &ufbx::Material) -> f32 {
    let clear = share(&own.fbx.transparency_factor, 0.0)
        * vec4(own.fbx.transparency_color.value_vec4).xyz().element_sum()
        / 3.0;
    let otherwise = match own.shader_type {
        ShaderType::FbxPhong | ShaderType::FbxLambert => {
            stated(&own.element, "Opacity").map_or(1.0 - clear, |opacity| opacity.x)
        }
        _ => stated(&own.element, "Tr").map_or(1.0, |transparency| 1.0 - transparency.x),
    };
    // Nobody models an invisible surface, so that is an exporter's default.
    Some(share(&own.pbr.opacity, otherwise)).filter(|&opacity| opacity > 0.0).unwrap_or(1.0)
}

fn sampled(own: &ufbx::Texture, image: usize, wearer: Option<&ufbx::Mesh>) -> Texture {
    let flip = Affine2::from_scale_angle_translation(Vec2::new(1.0, -1.0), 0.0, Vec2::Y);
    let fbx = affine(&own.texture_to_uv);
    let option = |name: &str, otherwise: Vec2| stated(&own.element, name).map_or(otherwise, Vec4Swizzles::xy);
    let transform = match own.has_uv_transform {
        true => Affine2::from_cols(fbx.x_axis.xy(), fbx.y_axis.xy(), fbx.translation.xy()),
        false => Affine2::from_scale_angle_translation(option("s", Vec2::ONE), 0.0, option("o", Vec2::ZERO)),
    };
    let is_named = |set: &ufbx::UvSet| *set.name == *own.uv_set;
    Texture {
        image,
        uv_set: wearer.and_then(|mesh| mesh.uv_sets.iter().take(2).position(is_named)).unwrap_or(0),
        transform: Some(flip * transform * flip).filter(Affine2::is_finite).unwrap_or_default(),
        wrap: [own.wrap_u, own.wrap_v]
            .map(|wrap| if wrap == ufbx::WrapMode::Clamp { Wrap::Clamp } else { Wrap::Repeat }),
        nearest: false,
    }
}
