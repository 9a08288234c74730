use glam::{Vec3, vec3};

use super::Triangulation;
use super::field::leftward;

/// The heights above a vertex at which nearby surfaces are sought, and how much each may darken it.
const OCCLUSION_PROBES: [(f32, f32); 2] = [(0.008, 0.45), (0.028, 0.45)];

/// A point of a finished surface.
#[derive(Clone, Copy)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// The share of ambient light that reaches it.
    pub openness: f32,
}

/// A smooth surface of one material.
#[derive(Default)]
pub struct Patch {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
}

impl Patch {
    /// Takes ambient occlusion from the field (Evans 2006, "Fast approximations for global illumination").
    pub(super) fn shaded(half: Triangulation, surface: &dyn Fn(Vec3) -> f32) -> Self {
        let normals = vertex_normals(&half.positions, &half.triangles);
        let vertices = half.positions.into_iter().zip(normals).map(|(position, normal)| {
            let normal = if position.x == 0.0 { normal.with_x(0.0).normalize_or(Vec3::Y) } else { normal };
            let openness = OCCLUSION_PROBES.map(|(height, strength)| {
                1.0 - strength * (1.0 - surface(leftward(position + normal * height)) / height).clamp(0.0, 1.0)
            });
            Vertex { position, normal, openness: openness.iter().product() }
        });
        Self { vertices: vertices.collect(), triangles: half.triangles }
    }

    /// Adds the reflection in x = 0, sharing the vertices on that plane.
    pub(super) fn mirrored(mut self) -> Self {
        const MIRROR: Vec3 = vec3(-1.0, 1.0, 1.0);
        let mut twins: Vec<_> = (0..self.vertices.len() as u32).collect();
        for twin in &mut twins {
            let Vertex { position, normal, openness } = self.vertices[*twin as usize];
            if position.x != 0.0 {
                *twin = self.vertices.len() as u32;
                self.vertices.push(Vertex { position: position * MIRROR, normal: normal * MIRROR, openness });
            }
        }
        let reflect = |&[a, b, c]: &[u32; 3]| [a, c, b].map(|vertex| twins[vertex as usize]);
        let reflected: Vec<_> = self.triangles.iter().map(reflect).collect();
        self.triangles.extend(reflected);
        self
    }
}

/// Unit normals, exact on a sphere however uneven its triangles (Max 1999, "Weights for computing vertex normals").
pub fn vertex_normals(positions: &[Vec3], triangles: &[[u32; 3]]) -> Vec<Vec3> {
    let mut sums = vec![Vec3::ZERO; positions.len()];
    for triangle in triangles {
        let [a, b, c] = triangle.map(|vertex| positions[vertex as usize]);
        let opposite = [c - b, a - c, b - a].map(Vec3::length_squared);
        let face = (b - a).cross(c - a) / opposite.iter().product::<f32>();
        triangle.iter().zip(opposite).for_each(|(&vertex, weight)| sums[vertex as usize] += face * weight);
    }
    sums.into_iter().map(|sum| sum.normalize_or(Vec3::Y)).collect()
}
