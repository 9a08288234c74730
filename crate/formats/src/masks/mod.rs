//! Masks as files of their own, for other tools and for another export of the same body.

pub mod json;
mod texels;
pub mod textures;

use cullery_core::body::{Masks, Pair};
use cullery_core::problem::Problem;
pub use texels::TexelRule;

/// Masks that are to replace those of the same pairs, and what there is to say about them.
#[derive(Debug)]
pub struct Imported {
    pub masks: Masks,
    /// Those that are to be emptied are among these, but not in `masks`.
    pub pairs: Vec<Pair>,
    pub problems: Vec<Problem>,
}
