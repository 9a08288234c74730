//! What a textured mesh looks like along a ray, before it is lit.

use std::cell::OnceCell;
use std::sync::Arc;

use cullery_core::geometry::{Bvh, Hit, Ray};
use cullery_core::scene::{AlphaMode, Image, Material, Mesh};
use cullery_formats::Rgba;
use glam::{Vec2, Vec3, Vec4};

/// A blended surface counts as absent below this alpha.
const BLEND_CUTOFF: f32 = 0.3;
/// The colour of an image that cannot be decoded.
const UNKNOWN_COLOR: Vec4 = Vec4::new(0.4, 0.4, 0.4, 1.0);

/// Materials whose images are decoded when they are first needed.
pub struct Materials<'a> {
    materials: &'a [Material],
    images: Vec<(&'a Image, OnceCell<Option<Rgba>>)>,
    /// The linear value of each byte of sRGB.
    linear: [f32; 256],
}

impl<'a> Materials<'a> {
    pub fn new(materials: &'a [Material], images: &'a [Arc<Image>]) -> Self {
        let decode =
            |value: f32| if value <= 0.04045 { value / 12.92 } else { libm::powf((value + 0.055) / 1.055, 2.4) };
        Self {
            materials,
            images: images.iter().map(|image| (&**image, OnceCell::new())).collect(),
            linear: std::array::from_fn(|byte| decode(byte as f32 / 255.0)),
        }
    }

    /// Whether every base colour texture of a mesh is there, as a PNG, a JPEG or a WebP.
    pub fn can_shade(&self, mesh: &Mesh) -> bool {
        let mut textures = mesh.surfaces().filter_map(|surface| self.materials[surface.material].base_color_texture);
        textures.all(|texture| self.image(texture.image).is_some())
    }

    fn image(&self, index: usize) -> Option<&Rgba> {
        let (image, decoded) = &self.images[index];
        decoded.get_or_init(|| Rgba::decode(&image.encoded)).as_ref()
    }

    fn base_color(&self, material: &Material, uv_of: impl Fn(usize) -> Vec2) -> Vec4 {
        let Some(texture) = material.base_color_texture else { return material.base_color };
        let Some(image) = self.image(texture.image) else { return material.base_color * UNKNOWN_COLOR };
        let uv = texture.transform.transform_point2(uv_of(texture.uv_set));
        let [x, y] = [0, 1].map(|axis| texture.wrap[axis].texel(uv[axis], image.size[axis]));
        let [red, green, blue, alpha] = image.texels[y * image.size[0] + x];
        let color = Vec3::from([red, green, blue].map(|byte| self.linear[usize::from(byte)]));
        material.base_color * color.extend(f32::from(alpha) / 255.0)
    }
}

#[derive(Clone, Copy)]
pub struct Sample {
    /// Linear.
    pub color: Vec3,
    pub normal: Vec3,
}

pub struct ShadedMesh<'a> {
    mesh: &'a Mesh,
    materials: &'a Materials<'a>,
    bvh: Bvh,
}

impl<'a> ShadedMesh<'a> {
    pub fn new(mesh: &'a Mesh, materials: &'a Materials<'a>) -> Self {
        Self { mesh, materials, bvh: Bvh::new(&mesh.positions, &mesh.triangles) }
    }

    pub fn radius(&self) -> f32 {
        self.bvh.bounds().radius()
    }

    /// The first surface that a viewer would draw.
    pub fn trace(&self, ray: Ray, max_distance: f32) -> Option<Sample> {
        let is_drawn = |hit: Hit| {
            let material = self.material_of(hit.triangle);
            let alpha = || self.shade(hit.triangle, ray.at(hit.distance)).0.w;
            (hit.front || material.double_sided)
                && match material.alpha_mode {
                    AlphaMode::Opaque => true,
                    AlphaMode::Mask(cutoff) => alpha() >= cutoff,
                    AlphaMode::Blend => alpha() >= BLEND_CUTOFF,
                }
        };
        let hit = self.bvh.first_hit(ray, max_distance, is_drawn)?;
        let (color, normal) = self.shade(hit.triangle, ray.at(hit.distance));
        Some(Sample { color: color.truncate(), normal: if hit.front { normal } else { -normal } })
    }

    pub fn nearest_color(&self, point: Vec3) -> Option<Vec3> {
        let nearest = self.bvh.nearest(point, 2.0 * self.radius())?;
        Some(self.shade(nearest.triangle, nearest.point).0.truncate())
    }

    /// A material for a baked texture, with this mesh's mean roughness and metalness.
    pub fn mean_material(&self) -> Material {
        let mut sum = Vec3::ZERO;
        for surface in self.mesh.surfaces() {
            let Material { metallic, roughness, metallic_roughness_texture, .. } =
                self.materials.materials[surface.material];
            // With a texture, the factors are only upper bounds.
            let own =
                metallic_roughness_texture.map_or(Vec2::new(metallic, roughness), |_| Vec2::new(0.0, 0.8 * roughness));
            sum += own.extend(1.0) * surface.range.len() as f32;
        }
        let unlit = self.mesh.surfaces().all(|surface| self.materials.materials[surface.material].unlit);
        Material { metallic: sum.x / sum.z.max(1.0), roughness: sum.y / sum.z.max(1.0), unlit, ..Material::default() }
    }

    fn material_of(&self, triangle: usize) -> &Material {
        let surface = self.mesh.surfaces().find(|surface| surface.range.contains(&triangle));
        &self.materials.materials[surface.map_or(0, |surface| surface.material)]
    }

    /// The base colour and the normal at a point of a triangle.
    fn shade(&self, triangle: usize, point: Vec3) -> (Vec4, Vec3) {
        let Mesh { positions, normals, uvs, colors, triangles, .. } = self.mesh;
        let vertices = triangles[triangle].map(|vertex| vertex as usize);
        let [a, b, c] = vertices.map(|vertex| positions[vertex] - point);
        let face = (b - a).cross(c - a);
        let areas = [b.cross(c), c.cross(a), a.cross(b)].map(|area| area.length());
        let weights = areas.map(|area| area / areas.iter().sum::<f32>().max(f32::MIN_POSITIVE));

        let uv_of = |set: usize| interpolate(&uvs[set], vertices, weights).unwrap_or_default();
        let tint = interpolate(colors, vertices, weights).unwrap_or(Vec4::ONE);
        let normal = interpolate(normals, vertices, weights).and_then(Vec3::try_normalize);
        (
            self.materials.base_color(self.material_of(triangle), uv_of) * tint,
            normal.unwrap_or(face.normalize_or(Vec3::Y)),
        )
    }
}

/// None if the mesh lacks the attribute.
fn interpolate<T>(attribute: &[T], vertices: [usize; 3], weights: [f32; 3]) -> Option<T>
where
    T: Copy + std::iter::Sum + std::ops::Mul<f32, Output = T>,
{
    (!attribute.is_empty()).then(|| vertices.into_iter().zip(weights).map(|(at, weight)| attribute[at] * weight).sum())
}
