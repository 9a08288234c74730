//! Makes what stands in for a mesh: a simplified mesh, a box, an HLOD proxy or a pile. Internal to Cullery: nothing
//! here is a stable interface.

mod boxes;
mod cards;
mod error;
mod flat_mesh;
mod lod_chain;
mod merge;
mod pile;
mod simplify;
mod voxels;

pub use error::{geometric_error, one_sided_error};
pub use flat_mesh::{FlatMesh, Thumbnail};
pub use lod_chain::{MAX_GEOMETRIC_ERROR, build_lod};
pub use merge::{bake_pose, compact, merge};
pub use simplify::simplify;
