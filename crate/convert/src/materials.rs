//! Each of FBX's and MTL's shading models as a metal-roughness material.

use std::collections::BTreeMap;
use std::sync::Arc;

use cullery_core::scene::{AlphaMode, Image, ImageAlpha, Material, Texture, Wrap};
use cullery_formats::Rgba;
use glam::{Affine2, Vec2, Vec3, Vec3Swizzles};
use ufbx::{MaterialMap, ShaderType};

use crate::losses::Losses;
use crate::math::{affine, vec4};
use crate::pictures::{Pictures, base_name, path_of};

/// The file that a map shows. Of several layers, that is the lowest.
fn file_of(map: &MaterialMap) -> Option<&ufbx::Texture> {
    map.texture.as_ref()?.file_textures.first().map(AsRef::as_ref)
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
        let (pbr, fbx) = (&material.pbr, &material.fbx);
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

/// What a colour and an opacity picture become together.
#[derive(Clone, Copy)]
struct Made {
    image: usize,
    is_cut_out: bool,
}

pub struct Materials<'a> {
    pictures: &'a Pictures,
    made: BTreeMap<[Option<String>; 2], Made>,
    /// One that is missing has its name and no bytes.
    pub images: Vec<Arc<Image>>,
}

impl<'a> Materials<'a> {
    pub fn new(pictures: &'a Pictures) -> Self {
        Self { pictures, made: BTreeMap::new(), images: Vec::new() }
    }

    /// `wearer` is a mesh that has the material, since a texture names its UV set and glTF numbers it.
    pub fn convert(&mut self, own: &ufbx::Material, wearer: Option<&ufbx::Mesh>, losses: &mut Losses) -> Material {
        let (pbr, slots, name) = (&own.pbr, Slots::of(own), &own.element.name);
        let carried: Vec<_> = textures_of(own).map(path_of).collect();
        for texture in own.textures.iter().flat_map(|each| &each.texture.file_textures) {
            if !carried.contains(&path_of(texture)) {
                losses.add("textures for gloss, metal, bump or upper layers", base_name(&path_of(texture)));
            }
        }

        let surface =
            slots.colour.or(slots.opacity).map(|texture| (texture, self.image([slots.colour, slots.opacity], true)));
        let mut plain =
            |texture: Option<&ufbx::Texture>| Some(sampled(texture?, self.image([texture, None], false).image, wearer));
        // A picture takes the place of a colour here, where in glTF it multiplies it.
        let tint = |map: &MaterialMap, picture: Option<&ufbx::Texture>, otherwise: f32| match picture {
            Some(_) => Vec3::ONE,
            None if map.has_value => vec4(map.value_vec4).truncate(),
            None => Vec3::splat(otherwise),
        };
        let (opacity, is_cut_out) =
            (slots.opacity.map_or(opacity(own), |_| 1.0), surface.is_some_and(|(_, made)| made.is_cut_out));
        let colour =
            tint(&pbr.base_color, slots.colour, 0.8) * slots.colour.map_or(share(&pbr.base_factor, 1.0), |_| 1.0);
        Material {
            name: name.to_string(),
            base_color: colour.max(Vec3::ZERO).min(Vec3::ONE).extend(opacity),
            metallic: share(&pbr.metalness, 0.0),
            roughness: share(&pbr.roughness, 0.8),
            emissive: (tint(&pbr.emission_color, slots.emission, 0.0) * share(&pbr.emission_factor, 1.0))
                .max(Vec3::ZERO),
            base_color_texture: surface.map(|(texture, made)| sampled(texture, made.image, wearer)),
            normal_texture: plain(slots.normal),
            emissive_texture: plain(slots.emission),
            occlusion_texture: plain(slots.occlusion),
            alpha_mode: match is_cut_out {
                _ if opacity < 1.0 => AlphaMode::Blend,
                true => AlphaMode::Mask(0.5),
                false => AlphaMode::Opaque,
            },
            // Neither format says. Leaves, hair and lace are cards, which are meant to be seen from behind.
            double_sided: own.features.double_sided.enabled || is_cut_out,
            ..Material::default()
        }
    }

    /// `textures` are for colour and for opacity. Only in a surface's does alpha matter.
    fn image(&mut self, textures: [Option<&ufbx::Texture>; 2], is_surface: bool) -> Made {
        let paths = textures.map(|texture| texture.map(path_of));
        if let Some(&made) = self.made.get(&paths) {
            return made;
        }
        let [colour, opacity] = paths.each_ref().map(|path| self.pictures.get(path.as_ref()?));
        let missing = paths.iter().flatten().find(|path| self.pictures.get(path).is_none());
        let (encoded, is_cut_out) = match (missing, opacity.and_then(Rgba::decode)) {
            (Some(_), _) => (Vec::new(), paths[1].is_some()),
            (None, Some(opacity)) if paths[0] != paths[1] => {
                (cut_out(colour.and_then(Rgba::decode), &opacity).to_png(), true)
            }
            (None, opacity) => {
                let picture = opacity.or_else(|| Rgba::decode(colour.filter(|_| is_surface)?));
                (colour.unwrap_or_default().to_vec(), picture.is_some_and(|picture| has_holes(&picture)))
            }
        };
        let name = missing.or(paths.iter().flatten().next()).map_or("", |path| base_name(path)).into();
        self.images.push(Arc::new(Image { name, encoded, alpha: ImageAlpha::Unknown }));
        *self.made.entry(paths).or_insert(Made { image: self.images.len() - 1, is_cut_out })
    }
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
    let stated = own.element.props.props.iter().find(|property| property.name == "Opacity");
    let colour = vec4(own.fbx.transparency_color.value_vec4).truncate().element_sum() / 3.0;
    let phong =
        stated.map_or(1.0 - share(&own.fbx.transparency_factor, 0.0) * colour, |stated| stated.value_vec4.x as f32);
    let is_phong = matches!(own.shader_type, ShaderType::FbxPhong | ShaderType::FbxLambert);
    // Exporters that leave the factor at one and the colour at white mean a solid surface, as nobody models an invisible one.
    Some(share(&own.pbr.opacity, if is_phong && phong.is_finite() { phong } else { 1.0 }))
        .filter(|&opacity| opacity > 0.0)
        .unwrap_or(1.0)
}

/// Alpha that is low all over is something else, such as smoothness.
fn has_holes(picture: &Rgba) -> bool {
    [true, false].into_iter().all(|is_hole| picture.texels.iter().any(|texel| (texel[3] < 128) == is_hole))
}

/// `colour`, or white, with the alpha of `opacity` or, if it has none, its brightness.
fn cut_out(colour: Option<Rgba>, opacity: &Rgba) -> Rgba {
    let channel = if opacity.texels.iter().any(|texel| texel[3] < u8::MAX) { 3 } else { 1 };
    let size =
        colour.as_ref().map_or(opacity.size, |colour| [0, 1].map(|axis| colour.size[axis].max(opacity.size[axis])));
    let mut joined = colour
        .map_or_else(|| Rgba { size, texels: vec![[u8::MAX; 4]; size[0] * size[1]] }, |colour| colour.resized(size));
    joined.texels.iter_mut().zip(opacity.resized(size).texels).for_each(|(texel, opacity)| texel[3] = opacity[channel]);
    joined
}

fn sampled(own: &ufbx::Texture, image: usize, wearer: Option<&ufbx::Mesh>) -> Texture {
    let (flip, matrix) =
        (Affine2::from_scale_angle_translation(Vec2::new(1.0, -1.0), 0.0, Vec2::Y), affine(&own.texture_to_uv));
    let transform = Affine2::from_cols(matrix.x_axis.xy(), matrix.y_axis.xy(), matrix.translation.xy());
    Texture {
        image,
        uv_set: wearer
            .and_then(|mesh| mesh.uv_sets.iter().take(2).position(|set| *set.name == *own.uv_set))
            .unwrap_or(0),
        transform: if own.has_uv_transform { flip * transform * flip } else { Affine2::IDENTITY },
        wrap: [own.wrap_u, own.wrap_v]
            .map(|wrap| if wrap == ufbx::WrapMode::Clamp { Wrap::Clamp } else { Wrap::Repeat }),
        nearest: false,
    }
}
