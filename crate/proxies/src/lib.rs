//! Makes what stands in for a mesh: a simplified mesh, an impostor, a box, an HLOD proxy or a pile. Internal to Cullery:
//! nothing here is a stable interface.

mod assemble;
mod atlas;
mod borders;
mod boxes;
mod cards;
mod collapse;
mod error;
mod flat_mesh;
mod impostor;
mod lod_chain;
mod merge;
mod motion;
mod pile;
mod seams;
mod shading;
mod simplify;
mod textured;
mod voxels;

pub use atlas::Baked;
pub use borders::{Border, find_pinned_vertices};
pub use error::{geometric_error, one_sided_error};
pub use flat_mesh::{FlatMesh, Thumbnail};
pub use impostor::{IMPOSTOR_TEXELS, IMPOSTOR_TRIANGLES, bake_impostor};
pub use lod_chain::{MAX_GEOMETRIC_ERROR, build_lods};
pub use merge::{bake_pose, compact, merge, surface_bounds};
pub use motion::Motion;
pub use seams::Corner;
pub use shading::Materials;
pub use simplify::{Lod, LodTarget, Simplifier, simplify};
pub use textured::bake_proxy;
