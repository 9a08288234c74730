//! A build, the furniture that can stand in it, and the work on both.

mod catalogue;
mod furnishing;
mod kinds;
mod notation;
mod problems;
mod section;
mod visit;

pub use catalogue::{Catalogue, Cullable, Hitbox, ItemType, Part, Properties};
use cullery_core::furniture::{Block, Blocks};
pub use furnishing::Furnishing;
pub use kinds::{MAX_KINDS, kind_of, place_of_kind};
pub use notation::{decimal, duration_text, range_of, ticks_of};
pub use problems::{BuildProblem, nothing_checked, tidy};
pub use section::{BlockEdit, FurnitureSection, MAX_CELLS, MAX_PIECES, Placed};
use serde::{Deserialize, Serialize};
pub use visit::{BuildReport, PieceReport, Visit};

use crate::{Document, Invalid};

/// What the built-in house is called as a build.
pub const HOUSE_NAME: &str = "House.schem";
/// Its items go on to a user's build, so that there is something to place, until they are of no more use.
pub const SAMPLE_BUNDLE: &str = "nexo-sample.zip";

/// What a build's file and Nexo's files say. Like a scene, it is read again and never stored.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Build {
    pub blocks: Blocks,
    pub catalogue: Catalogue,
}

impl Document {
    pub fn build(&self) -> Result<(&Build, &FurnitureSection), Invalid> {
        let refusal = Invalid::Refused("That needs a build, which the Furniture workspace opens.");
        Ok((&self.venue, self.work.furniture.as_ref().ok_or(refusal)?))
    }
}

impl Build {
    /// The blocks as the user has changed them.
    pub fn blocks_after(&self, section: &FurnitureSection) -> Blocks {
        let mut blocks = self.blocks.clone();
        for BlockEdit { at, state } in section.blocks.iter() {
            let kind = place_of_kind(&mut blocks, state);
            blocks.set(*at, kind);
        }
        for kind in blocks.kinds.iter_mut().filter(|kind| !kind.is_known && section.occluding.contains(kind.name())) {
            kind.to_rays = Block::Occluding;
            kind.is_opaque = true;
        }
        blocks
    }
}
