//! Boxes, cameras and sets of triangles.

#[doc(hidden)]
mod adjacency;
mod bounds;
#[doc(hidden)]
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
#[doc(hidden)]
mod sets;
mod triangle;
mod triangle_set;

pub use bounds::Bounds;
pub use lens::Lens;
pub(crate) use raster::{DepthImage, Fragment, Numbered, Pixel, View};
pub use triangle_set::TriangleSet;
#[doc(hidden)]
pub use {
    adjacency::Adjacency,
    bvh::{BoxTree, Bvh, Hit, Nearest, Ray},
    convex::Convex,
    lens::upright,
    polygon::{Plane, Polygon},
    sampling::scattered,
    scenery::{Piece, Scenery, Shape, Strike},
    sets::Sets,
};
