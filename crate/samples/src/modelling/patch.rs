use glam::{Vec3, vec3};

use super::Triangulation;
use super::field::probe;

/// Normals are averaged over this distance, in metres, which softens creases too fine for the triangles.
const NORMAL_STEP: f32 = 0.002;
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
    /// Takes normals and ambient occlusion from the field (Evans 2006, "Fast approximations for global illumination").
    pub(super) fn shaded(mesh: Triangulation, surface: &dyn Fn(Vec3) -> f32) -> Self {
        let vertices = mesh.positions.into_iter().map(|position| {
            let gradient = probe(surface, position, NORMAL_STEP).1;
            let normal = (if position.x == 0.0 { gradient.with_x(0.0) } else { gradient }).normalize_or(Vec3::Y);
            let openness = OCCLUSION_PROBES.map(|(height, strength)| {
                let above = position + normal * height;
                1.0 - strength * (1.0 - surface(above.with_x(above.x.abs())) / height).clamp(0.0, 1.0)
            });
            Vertex { position, normal, openness: openness.iter().product() }
        });
        Self { vertices: vertices.collect(), triangles: mesh.triangles }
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
