//! Boxes, rays, sets of triangles, and the hierarchy that answers queries about them.

mod bounds;
mod bvh;
mod triangle;
mod triangle_set;

pub use bounds::Bounds;
pub use bvh::{Bvh, Hit, Nearest, Ray};
pub use triangle_set::TriangleSet;
