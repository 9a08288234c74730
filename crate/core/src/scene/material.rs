use glam::{Affine2, Vec2, Vec3, Vec4};
use serde::{Deserialize, Serialize};

/// A glTF metal-roughness material. Colours are linear, and each texture multiplies its factor.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Material {
    /// The name that the user knows it by.
    pub name: String,
    /// Albedo and alpha.
    pub base_color: Vec4,
    /// Metalness, from 0 to 1.
    pub metallic: f32,
    /// Perceptual roughness, from 0 to 1.
    pub roughness: f32,
    /// Light that the surface gives off.
    pub emissive: Vec3,
    /// Albedo in sRGB, with alpha.
    pub base_color_texture: Option<Texture>,
    /// Roughness in green, metalness in blue.
    pub metallic_roughness_texture: Option<Texture>,
    /// Tangent-space normals.
    pub normal_texture: Option<Texture>,
    /// Scales the x and y of `normal_texture`.
    pub normal_scale: f32,
    /// Ambient occlusion in red.
    pub occlusion_texture: Option<Texture>,
    /// How much of `occlusion_texture` applies, from 0 to 1.
    pub occlusion_strength: f32,
    /// Emitted light in sRGB.
    pub emissive_texture: Option<Texture>,
    /// What alpha means.
    pub alpha_mode: AlphaMode,
    /// Whether back faces are drawn.
    pub double_sided: bool,
    /// Whether the base colour is shown as it is, without light.
    pub unlit: bool,
}

/// The sRGB encoding of a linear channel from 0 to 1.
pub fn to_srgb(linear: f32) -> f32 {
    if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * libm::powf(linear, 1.0 / 2.4) - 0.055 }
}

impl Material {
    /// All the textures that it has.
    pub fn textures_mut(&mut self) -> impl Iterator<Item = &mut Texture> {
        let Self {
            base_color_texture,
            metallic_roughness_texture,
            normal_texture,
            occlusion_texture,
            emissive_texture,
            ..
        } = self;
        [base_color_texture, metallic_roughness_texture, normal_texture, occlusion_texture, emissive_texture]
            .into_iter()
            .flatten()
    }
}

/// The default material of the glTF specification.
impl Default for Material {
    fn default() -> Self {
        Self {
            name: String::new(),
            base_color: Vec4::ONE,
            metallic: 1.0,
            roughness: 1.0,
            emissive: Vec3::ZERO,
            base_color_texture: None,
            metallic_roughness_texture: None,
            normal_texture: None,
            normal_scale: 1.0,
            occlusion_texture: None,
            occlusion_strength: 1.0,
            emissive_texture: None,
            alpha_mode: AlphaMode::Opaque,
            double_sided: false,
            unlit: false,
        }
    }
}

/// What a material's alpha means.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum AlphaMode {
    /// Alpha is ignored.
    Opaque,
    /// The surface is absent where alpha is below this cutoff.
    Mask(f32),
    /// The surface is blended over what lies behind it.
    Blend,
}

/// An image and the way that a material samples it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Texture {
    /// An index into [`Scene::images`](super::Scene::images).
    pub image: usize,
    /// Which of [`Mesh::uvs`](super::Mesh::uvs) it reads.
    pub uv_set: usize,
    /// Applied to the texture coordinates first.
    pub transform: Affine2,
    /// The wrap mode along u and along v.
    pub wrap: [Wrap; 2],
    /// Whether magnified texels stay square.
    pub nearest: bool,
}

/// What a texture shows outside 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wrap {
    /// The image tiles.
    #[default]
    Repeat,
    /// The image tiles, with every other copy flipped.
    Mirror,
    /// The edge texels extend outward.
    Clamp,
}

impl Wrap {
    /// The index of the texel under a texture coordinate, along a side of `texels`, which must not be zero.
    pub fn texel(self, coordinate: f32, texels: usize) -> usize {
        let within = match self {
            Self::Repeat => coordinate - coordinate.floor(),
            Self::Mirror => 1.0 - (coordinate.rem_euclid(2.0) - 1.0).abs(),
            Self::Clamp => coordinate.clamp(0.0, 1.0),
        };
        ((within * texels as f32) as usize).min(texels - 1)
    }
}

/// An image file, kept encoded: whoever draws it decodes it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Image {
    /// The name that the user knows it by. If its file is missing, the path that the model gives for that.
    pub name: String,
    /// The file's bytes.
    #[serde(with = "crate::bulk")]
    pub encoded: Vec<u8>,
    /// Alpha decides what cloth covers, so it alone is decoded ahead.
    pub alpha: ImageAlpha,
}

/// What is known of an image's alpha.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub enum ImageAlpha {
    /// It was not needed, or could not be read.
    Unknown,
    /// It is one everywhere.
    #[default]
    Opaque,
    /// It varies.
    Map(AlphaMap),
}

/// The alpha channel of an image.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct AlphaMap {
    /// Width and height in texels, neither zero.
    pub size: [usize; 2],
    /// One byte per texel, row by row from the top.
    #[serde(with = "crate::bulk")]
    pub texels: Vec<u8>,
}

impl AlphaMap {
    /// The alpha of the texel under `uv`, from 0 to 1.
    pub(crate) fn sample(&self, uv: Vec2, wrap: [Wrap; 2]) -> f32 {
        let [x, y] = [0, 1].map(|axis| wrap[axis].texel(uv[axis], self.size[axis]));
        f32::from(self.texels[y * self.size[0] + x]) / 255.0
    }
}
