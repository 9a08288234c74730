use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cullery_core::furniture::CullingSettings;
use cullery_core::geometry::Aabb;
use cullery_core::settings::Settings;
use glam::{IVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::{Build, Properties};
use crate::Invalid;
use crate::stored::{is_near, require};

pub const MAX_PIECES: usize = 100_000;
/// In the box around a build. Rays keep a byte for each.
pub const MAX_CELLS: usize = 1 << 26;
const MAX_EDITS: usize = 20_000;

/// The work of the Furniture workspace.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FurnitureSection {
    /// The side files that hold Nexo's files, each a zip of one drop. Later ones win.
    pub bundles: Vec<String>,
    /// Whole, and not as changes to the file's.
    pub settings: CullingSettings,
    /// Over the file's default properties.
    pub defaults: Properties,
    /// Over each item's own, by its id.
    pub items: BTreeMap<String, Properties>,
    pub pieces: Arc<Vec<Placed>>,
    /// Over the build's own.
    pub blocks: Arc<Vec<BlockEdit>>,
    /// The names of the unknown blocks that occlude.
    pub occluding: BTreeSet<String>,
    /// Where the eye was along the recorded walk.
    pub walk: Vec<Vec3>,
}

/// One row of the placements.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placed {
    pub id: Arc<str>,
    pub item: Arc<str>,
    pub position: Vec3,
    pub yaw: f32,
    /// Empty for the build's own.
    pub world: Arc<str>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BlockEdit {
    pub at: IVec3,
    pub state: String,
}

impl FurnitureSection {
    pub fn check(&self, venue: &Build) -> Result<(), Invalid> {
        self.settings.check()?;
        require(self.settings.nearest <= self.settings.farthest, "The distance must run from near to far.")?;
        require(
            self.items.values().chain([&self.defaults]).all(Properties::is_sound),
            "A display size or a view range must be from 0 to 10,000.",
        )?;
        require(self.pieces.len() <= MAX_PIECES, "A build may have up to 100,000 pieces.")?;
        require(
            self.pieces.iter().all(|piece| is_near(piece.position) && piece.yaw.is_finite())
                && self.walk.iter().all(|&eye| is_near(eye)),
            "A piece must lie within 100,000 blocks of the build's corner.",
        )?;
        let mut ids: Vec<_> = self.pieces.iter().map(|piece| &*piece.id).collect();
        ids.sort_unstable();
        if let Some(pair) = ids.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(Invalid::Repeated(format!("The id “{}”", pair[0])));
        }
        require(self.blocks.len() <= MAX_EDITS, "Up to 20,000 blocks can be changed.")?;
        let cells = self.blocks.iter().map(|edit| edit.at.as_vec3());
        let bounds = cells.fold(venue.blocks.bounds(), |all, min| all.union(Aabb { min, max: min + 1.0 }));
        require(
            bounds.size().element_product() <= MAX_CELLS as f32 && is_near(bounds.min) && is_near(bounds.max),
            "The box around a build may hold up to 67 million blocks.",
        )
    }
}
