//! Makes what stands in for a mesh: fewer triangles, a block, a shell or a pile. Internal to Cullery: nothing here is a
//! stable interface.

mod boxes;
mod cards;
mod chain;
mod clay;
mod deviation;
mod joining;
mod pile;
mod reduce;
mod voxels;

pub use chain::{GROSS_ERROR, level_of};
pub use clay::{Clay, Swatch};
pub use deviation::{deviation, distance};
pub use joining::{compacted, joined, posed};
pub use reduce::reduced;
