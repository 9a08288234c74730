//! A build, the furniture that can stand in it, and the work on both.

mod catalogue;
mod notation;
mod problems;
mod resolved;
mod work;

pub use catalogue::{Catalogue, Cullable, Hitbox, ItemType, Part, Properties, Quad, Texture};
use cullery_core::furniture::{Block, Blocks};
use cullery_document::Asset;
use cullery_formats::builds::intern_block_kind;
use glam::IVec3;
pub(crate) use notation::{format_duration, parse_decimal, parse_duration, parse_range, tidy};
pub(crate) use problems::{BuildProblem, nothing_checked, sixth_block_notice};
pub use resolved::ResolvedWork;
use serde::{Deserialize, Serialize};
pub use work::{BlockEdit, MAX_PIECES, Work};

pub type Document = cullery_document::Document<Assets, Work>;

/// The file name of the built-in house.
pub(crate) const HOUSE_NAME: &str = "House.schem";
/// The bundle of the house's items. A user's build keeps it, so that there is something to place, until it has its own.
pub(crate) const SAMPLE_BUNDLE: &str = "nexo-sample.zip";

/// What a build's file and Nexo's files say.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Assets {
    pub blocks: Asset<Blocks>,
    pub catalogue: Asset<Catalogue>,
    /// Where the build's lowest corner lies in the world that it was cut out of, if it was.
    pub world_corner: Option<IVec3>,
    /// How many times files have been added since the project was opened.
    pub imports: u32,
}

impl Assets {
    pub fn new(blocks: Blocks, catalogue: Catalogue) -> Self {
        Self { blocks: Asset::new(blocks), catalogue: Asset::new(catalogue), world_corner: None, imports: 0 }
    }

    /// The blocks as the user has changed them.
    pub fn blocks_after(&self, work: &Work) -> Blocks {
        let mut blocks = Blocks::clone(&self.blocks);
        for BlockEdit { at, state } in work.blocks.iter() {
            let kind = intern_block_kind(&mut blocks, state);
            blocks.set(*at, kind);
        }
        for kind in blocks.kinds.iter_mut().filter(|kind| !kind.is_known && work.occluding.contains(kind.name())) {
            kind.to_rays = Block::Occluding;
            kind.is_opaque = true;
        }
        blocks
    }
}
