use cullery_core::problem::Problem;
use serde::Serialize;
use tsify::Tsify;

use crate::document::Document;

/// What `cullery inspect` reports of a build.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct BuildSummary {
    /// In blocks, along x, y and z.
    pub size: [i32; 3],
    /// How many blocks it has, without air and structure void.
    pub blocks: usize,
    pub pieces: usize,
    pub problems: Vec<Problem>,
}

impl BuildSummary {
    pub fn new(Document { assets, work, notices, .. }: &Document) -> Self {
        let blocks = assets.blocks_after(work);
        let size = (blocks.max - blocks.min).into();
        Self { size, blocks: blocks.filled().count(), pieces: work.pieces.len(), problems: notices.clone() }
    }
}
