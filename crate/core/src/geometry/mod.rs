//! Bounding boxes, cameras, convex solids, ray casts and sets of triangles.
//!
//! ```
//! use cullery_core::geometry::{Bvh, Ray};
//! use cullery_core::glam::{Vec3, vec3};
//!
//! let floor = Bvh::new(&[vec3(-1.0, 0.0, -1.0), vec3(0.0, 0.0, 1.0), vec3(1.0, 0.0, -1.0)], &[[0, 1, 2]]);
//! let down = Ray { origin: Vec3::Y * 2.0, direction: Vec3::NEG_Y };
//! assert_eq!(floor.first_hit(down, 10.0, |_| true).map(|hit| hit.distance), Some(2.0));
//! ```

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
mod view_volume;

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
#[cfg(feature = "rooms")]
pub(crate) use triangle::area_vector;
pub(crate) use triangle::closest_point;
pub use triangle::squared_distances_to_triangle;
pub use triangle_set::TriangleSet;
pub use union_find::UnionFind;
#[cfg(feature = "rooms")]
pub(crate) use view_volume::NearFace;
pub use view_volume::{DepthRange, ViewVolume};
