use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cullery_core::furniture::{CullingSettings, ItemChange, Plan};
use cullery_core::geometry::Aabb;
use cullery_core::settings::Settings;
use cullery_document::{Invalid, is_in_range, require};
use cullery_formats::builds::{MAX_CELLS, Placement};
use glam::{IVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::{Assets, Catalogue, Cullable, Properties, tidy};

pub const MAX_PIECES: usize = 100_000;
const MAX_EDITS: usize = 20_000;

/// The work of the Furniture workspace.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Work {
    /// The side files that hold Nexo's files, each a zip of one drop. Later ones win.
    pub bundles: Vec<String>,
    /// All the culling settings, and not only those that differ from the files.
    pub settings: CullingSettings,
    /// The user's layer over the files' default properties.
    pub defaults: Properties,
    /// The user's layer over each item's properties, by its id.
    pub items: BTreeMap<String, Properties>,
    pub pieces: Arc<Vec<Placement>>,
    /// The blocks that the user has placed or broken.
    pub blocks: Arc<Vec<BlockEdit>>,
    /// The names of the unknown blocks that occlude.
    pub occluding: BTreeSet<String>,
    /// Where the eye was along the recorded walk.
    pub walk: Vec<Vec3>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BlockEdit {
    pub at: IVec3,
    pub state: String,
}

impl Work {
    pub fn change_item(&mut self, id: &str, change: ItemChange) {
        let own = self.items.entry(id.into()).or_default();
        match change {
            ItemChange::Size(size) => [own.display_width, own.display_height] = size.to_array().map(tidy).map(Some),
            ItemChange::NeverCull => own.cullable = Some(Cullable::False),
        }
    }

    /// The plan must come of a check with this catalogue.
    pub fn follow(&mut self, plan: &Plan, catalogue: &Catalogue) {
        if let Some(padding) = plan.padding {
            [self.settings.padding_width, self.settings.padding_height] = padding.into();
        }
        for &(item, change) in &plan.items {
            self.change_item(&catalogue.items[item].id, change);
        }
    }

    pub fn check(&self, assets: &Assets) -> Result<(), Invalid> {
        self.settings.check()?;
        require(self.settings.nearest <= self.settings.farthest, "The distance must run from near to far.")?;
        require(
            self.items.values().chain([&self.defaults]).all(Properties::is_valid),
            "A display size or a view range must be from 0 to 10,000.",
        )?;
        require(self.pieces.len() <= MAX_PIECES, "A build may have up to 100,000 pieces.")?;
        require(
            self.pieces.iter().all(|piece| is_in_range(piece.position) && piece.yaw.is_finite())
                && self.walk.iter().all(|&eye| is_in_range(eye)),
            "A piece must lie within 100,000 blocks of the build's corner.",
        )?;
        let mut ids: Vec<_> = self.pieces.iter().map(|piece| &*piece.id).collect();
        ids.sort_unstable();
        if let Some(pair) = ids.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(Invalid::listed_twice(&format!("The id “{}”", pair[0])));
        }
        require(self.blocks.len() <= MAX_EDITS, "Up to 20,000 blocks can be changed.")?;
        let cells = self.blocks.iter().map(|edit| edit.at.as_vec3());
        let bounds = cells.fold(assets.blocks.bounds(), |all, min| all.union(Aabb { min, max: min + 1.0 }));
        require(
            bounds.size().element_product() <= MAX_CELLS as f32 && is_in_range(bounds.min) && is_in_range(bounds.max),
            "The box around a build may hold up to 67 million blocks.",
        )
    }
}
