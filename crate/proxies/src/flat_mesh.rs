//! Triangles of one colour each, which is all that a box, an HLOD proxy or a pile keeps of materials. So all of those
//! share one material, and any number of them can be one draw.

use cullery_core::geometry::{Aabb, Bvh};
use cullery_core::scene::{AlphaMode, Material, Mesh};
use glam::{Affine3A, Vec2, Vec3, Vec4};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct FlatMesh {
    pub triangles: Vec<[Vec3; 3]>,
    /// The linear colour of each triangle.
    pub colors: Vec<Vec3>,
}

/// A small copy of an image, in sRGB with alpha, row by row from the top.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Thumbnail(pub Vec<[u8; 4]>);

impl Thumbnail {
    pub const SIDE: usize = 64;

    /// The linear colour and the alpha of the texel under `uv`.
    fn sample(&self, uv: Vec2) -> Vec4 {
        let [x, y] = (uv - uv.floor())
            .to_array()
            .map(|coordinate| ((coordinate * Self::SIDE as f32) as usize).min(Self::SIDE - 1));
        let [red, green, blue, alpha] = self.0[y * Self::SIDE + x].map(|channel| f32::from(channel) / 255.0);
        Vec3::from([red, green, blue].map(|channel| libm::powf(channel, 2.2))).extend(alpha)
    }
}

impl FlatMesh {
    /// Bakes a mesh's materials into one colour per triangle. `thumbnails` has an entry for each image of the
    /// materials. An image without one counts as grey.
    pub fn from_mesh(mesh: &Mesh, materials: &[Material], thumbnails: &[Option<Thumbnail>]) -> Self {
        let mut flat = Self::default();
        for surface in mesh.surfaces() {
            let material = &materials[surface.material];
            for corners in &mesh.triangles[surface.range.clone()] {
                let texel = material.base_color_texture.map_or(Vec4::ONE, |texture| {
                    let uv = texture
                        .transform
                        .transform_point2(triangle_mean(&mesh.uvs[texture.uv_set], corners).unwrap_or_default());
                    thumbnails[texture.image]
                        .as_ref()
                        .map_or(Vec3::splat(0.4).extend(1.0), |thumbnail| thumbnail.sample(uv))
                });
                let color = material.base_color * texel * triangle_mean(&mesh.colors, corners).unwrap_or(Vec4::ONE);
                // What is cut away has any colour at all, and takes its neighbour's.
                let is_absent = material.alpha_mode != AlphaMode::Opaque && texel.w < 0.1;
                let neighbour = flat.colors.last().copied().filter(|_| is_absent);
                flat.push(corners.map(|vertex| mesh.positions[vertex as usize]), neighbour.unwrap_or(color.truncate()));
            }
        }
        flat
    }

    /// The material to draw it with.
    pub fn material() -> Material {
        Material { name: "Proxy".into(), metallic: 0.0, roughness: 0.9, ..Material::default() }
    }

    pub fn push(&mut self, corners: [Vec3; 3], color: Vec3) {
        self.triangles.push(corners);
        self.colors.push(color);
    }

    pub fn merge<'a>(parts: impl IntoIterator<Item = (&'a Self, Affine3A)>) -> Self {
        let mut all = Self::default();
        for (part, transform) in parts {
            all.add(part, transform);
        }
        all
    }

    /// Moves every colour most of the way to `color`. Black, which is the mean colour of a mesh with no area, changes
    /// nothing.
    pub fn tinted(mut self, color: Vec3) -> Self {
        if color != Vec3::ZERO {
            for old in &mut self.colors {
                *old = old.lerp(color, 0.85);
            }
        }
        self
    }

    pub(crate) fn add(&mut self, other: &Self, transform: Affine3A) {
        let is_mirrored = transform.matrix3.determinant() < 0.0;
        for (corners, &color) in other.triangles.iter().zip(&other.colors) {
            let [a, b, c] = corners.map(|corner| transform.transform_point3(corner));
            self.push(if is_mirrored { [a, c, b] } else { [a, b, c] }, color);
        }
    }

    pub fn bounds(&self) -> Aabb {
        Aabb::around(self.triangles.as_flattened().iter().copied())
    }

    /// The mean colour, weighted by area.
    pub fn mean_color(&self) -> Vec3 {
        let weighed = |(&[a, b, c], color): (&[Vec3; 3], &Vec3)| color.extend(1.0) * (b - a).cross(c - a).length();
        let sum: Vec4 = self.triangles.iter().zip(&self.colors).map(weighed).sum();
        sum.truncate() / sum.w.max(f32::MIN_POSITIVE)
    }

    pub fn to_mesh(&self, material: usize) -> Mesh {
        let normal = |&[a, b, c]: &[Vec3; 3]| [(b - a).cross(c - a).normalize_or(Vec3::Y); 3];
        Mesh {
            normals: self.triangles.iter().flat_map(normal).collect(),
            colors: self.colors.iter().flat_map(|color| [color.min(Vec3::ONE).extend(1.0); 3]).collect(),
            ..Mesh::from_triangles(self.triangles.iter().copied(), material)
        }
    }

    pub(crate) fn bvh(&self) -> Bvh {
        let triangles: Vec<_> = (0..self.triangles.len() as u32)
            .map(|triangle| [3 * triangle, 3 * triangle + 1, 3 * triangle + 2])
            .collect();
        Bvh::new(self.triangles.as_flattened(), &triangles)
    }
}

/// The mean of an attribute over a triangle's corners, if the mesh has that attribute.
fn triangle_mean<T: Copy + std::iter::Sum + std::ops::Div<f32, Output = T>>(
    attribute: &[T],
    corners: &[u32; 3],
) -> Option<T> {
    (!attribute.is_empty()).then(|| corners.iter().map(|&vertex| attribute[vertex as usize]).sum::<T>() / 3.0)
}
