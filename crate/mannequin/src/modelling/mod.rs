//! Turns distance fields into evenly triangulated surfaces that are symmetric about x = 0.

mod atlas;
mod contour;
mod fans;
pub mod field;
mod hem;
mod patch;
mod remesh;
pub mod sculpt;

pub use atlas::Atlas;
use glam::Vec3;
pub use hem::Hem;
pub use patch::{Patch, Vertex, vertex_normals};

/// A piece of an implicit surface. Its fields are read only where x ≥ 0, and should change by about a metre a metre.
pub struct Sheet<'a> {
    /// Zero on the surface, negative inside.
    pub surface: &'a dyn Fn(Vec3) -> f32,
    /// Negative on the part of the surface that is kept.
    pub outline: &'a dyn Fn(Vec3) -> f32,
    /// The size of the finest feature to resolve, in metres. It may change by at most [`Sheet::GRADING`] a metre.
    pub detail: &'a dyn Fn(Vec3) -> f32,
    /// The edge length to aim for, in metres.
    pub edge_length: &'a dyn Fn(Vec3) -> f32,
}

impl Sheet<'_> {
    /// Any steeper, and neighbouring cells of the contouring grid would no longer share whole faces.
    pub const GRADING: f32 = 0.13;

    /// Both halves of the sheet, welded along the mirror plane.
    pub fn triangulate(&self) -> Patch {
        let half = remesh::remesh(contour::contour(self), self);
        Patch::shaded(half, self.surface).mirrored()
    }
}

/// Bare triangles over shared corners. A corner whose x is exactly zero lies on the mirror seam.
#[derive(Default)]
struct Triangulation {
    positions: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
}

/// The three directed edges of a triangle.
fn edges([a, b, c]: [u32; 3]) -> [[u32; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}
