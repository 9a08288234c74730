//! Boxes, rays, sets of triangles, and the hierarchy that answers queries about them.

mod adjacency;
mod bounds;
mod bvh;
#[doc(hidden)]
mod convex;
mod hull;
mod lens;
#[doc(hidden)]
pub mod polygon;
mod raster;
mod sampling;
#[doc(hidden)]
mod scenery;
mod triangle;
mod triangle_set;

pub use adjacency::Adjacency;
pub use bounds::Bounds;
#[doc(hidden)]
pub use bvh::BoxTree;
pub use bvh::{Bvh, Hit, Nearest, Ray};
pub use lens::Lens;
pub(crate) use raster::{DepthImage, Fragment, Numbered, Pixel, View};
pub use triangle_set::TriangleSet;
#[doc(hidden)]
pub use {
    convex::Convex,
    lens::upright,
    polygon::{Plane, Polygon},
    sampling::scattered,
    scenery::{Piece, Scenery, Shape, Strike},
};
