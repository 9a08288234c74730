use cullery_core::problem::Problem;
use cullery_formats::Result;
use cullery_formats::builds::world::Survey;
use serde::Serialize;
use tsify::Tsify;

use crate::document::Document;

/// What `cullery inspect` reports of a build.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct BuildSummary {
    /// In blocks, along x, y and z.
    pub size: [i32; 3],
    /// How many blocks it has, without air and structure void.
    pub blocks: u64,
    pub pieces: usize,
    pub problems: Vec<Problem>,
}

impl BuildSummary {
    pub fn new(Document { assets, work, notices, .. }: &Document) -> Self {
        let blocks = assets.blocks_after(work);
        let size = (blocks.max - blocks.min).into();
        Self { size, blocks: blocks.filled().count() as u64, pieces: work.pieces.len(), problems: notices.clone() }
    }

    /// A world is counted as it is read, so it may be larger than any build.
    pub fn of_world(survey: &Survey) -> Result<Self> {
        let problems = survey.provenance()?.problems();
        Ok(Self { size: survey.size().into(), blocks: survey.blocks, pieces: survey.pieces(), problems })
    }
}
