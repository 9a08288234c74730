//! Boxes, cameras and sets of triangles.

mod aabb;
#[doc(hidden)]
mod adjacency;
#[doc(hidden)]
mod bvh;
mod camera;
#[doc(hidden)]
mod convex;
mod hull;
#[doc(hidden)]
pub mod polygon;
mod raster;
mod sampling;
#[doc(hidden)]
mod tlas;
mod triangle;
mod triangle_set;
#[doc(hidden)]
mod union_find;

pub use aabb::Aabb;
pub use camera::Camera;
pub(crate) use raster::{DepthImage, Fragment, Numbered, Pixel, View};
pub use triangle_set::TriangleSet;
#[doc(hidden)]
pub use {
    adjacency::Adjacency,
    bvh::{BoxTree, Bvh, Hit, Nearest, Ray},
    camera::upright,
    convex::Convex,
    polygon::{Plane, Polygon},
    sampling::scattered,
    tlas::{Piece, Shape, Tlas, TlasHit},
    union_find::UnionFind,
};
