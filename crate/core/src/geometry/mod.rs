//! Bounding boxes, cameras, convex solids, ray casts and sets of triangles.

mod aabb;
mod adjacency;
mod bvh;
mod camera;
mod convex;
mod frustum;
mod hull;
pub mod polygon;
#[cfg(feature = "body")]
mod raster;
mod sampling;
mod triangle;
mod triangle_set;
mod union_find;

pub use aabb::Aabb;
pub use adjacency::Adjacency;
pub use bvh::{AabbTree, Bvh, Hit, Nearest, Ray};
pub use camera::{Camera, upright_rotation};
pub use convex::Convex;
pub use frustum::Frustum;
pub use polygon::{Plane, Polygon};
#[cfg(feature = "body")]
pub(crate) use raster::{DepthImage, Fragment, IndexedTriangle, OrthoView, Pixel};
pub use sampling::r2_point;
pub(crate) use triangle::closest_point;
pub use triangle_set::TriangleSet;
pub use union_find::UnionFind;
