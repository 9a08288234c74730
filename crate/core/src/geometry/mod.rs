//! Boxes, rays, sets of triangles, and the hierarchy that answers queries about them.

mod adjacency;
mod bounds;
mod bvh;
mod raster;
mod triangle;
mod triangle_set;

pub use adjacency::Adjacency;
pub use bounds::Bounds;
pub use bvh::{Bvh, Hit, Nearest, Ray};
pub(crate) use raster::{DepthImage, Fragment, Numbered, Pixel, View};
pub use triangle_set::TriangleSet;
