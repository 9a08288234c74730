use std::collections::BTreeSet;

use cullery_core::body::{Item, Masks, Outfit, ProbeSettings, SweepSettings};
use cullery_core::geometry::TriangleSet;
use cullery_core::scene::{NodeId, Scene};
use cullery_core::settings::Settings;
use serde::{Deserialize, Serialize};

use crate::{Invalid, Method, RebuildSettings, Stamp};

/// The work of the Body workspace.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BodySection {
    pub outfit: Outfit,
    pub probes: ProbeSettings,
    pub masks: Masks,
    pub method: Method,
    pub sweep: SweepSettings,
    /// The morphs that the user has ticked, for Auto and the check to try through their range.
    pub varied_morphs: BTreeSet<String>,
    pub rebuild: RebuildSettings,
    /// What Auto was last run on, if it has been.
    pub built_from: Option<Stamp>,
}

impl BodySection {
    pub(crate) fn new(outfit: Outfit) -> Self {
        let (probes, masks, method, sweep, varied_morphs, rebuild, built_from) = Default::default();
        Self { outfit, probes, masks, method, sweep, varied_morphs, rebuild, built_from }
    }

    /// The triangles of `node` that `garment` hides while it is worn.
    pub fn hidden_by(&self, garment: &Item, node: NodeId) -> TriangleSet {
        let mut hidden = TriangleSet::default();
        let masks = self.masks.on(node).filter(|mask| garment.has(mask.pair.garment));
        masks.for_each(|mask| hidden.add(&self.outfit.effect(mask)));
        hidden
    }

    /// The triangles of `node` that its covers hide.
    pub fn hidden(&self, node: NodeId) -> TriangleSet {
        self.masks.hidden(&self.outfit, node)
    }

    /// Whether every value is in range and every id names something in `scene`.
    pub fn check(&self, scene: &Scene) -> Result<(), Invalid> {
        self.probes.check().and(self.sweep.check()).and(self.rebuild.check())?;
        if !(1e-6..=1e6).contains(&self.outfit.metres_per_unit) {
            return Err(Invalid::Unit);
        }
        if self.outfit.items.iter().any(|item| item.layer > Item::TOP_LAYER) {
            return Err(Invalid::Layer);
        }
        let triangles = |node: NodeId| scene.mesh_of(node).map(|mesh| mesh.triangles.len()).ok_or(Invalid::Node(node));
        let mut listed = vec![false; scene.nodes.len()];
        for node in self.outfit.items.iter().flat_map(Item::nodes) {
            triangles(node)?;
            if std::mem::replace(&mut listed[node], true) {
                return Err(Invalid::Repeated(scene.nodes[node].name.clone()));
            }
        }
        for mask in self.masks.iter() {
            triangles(mask.pair.garment)?;
            let count = triangles(mask.pair.target)?;
            if mask.sets().iter().any(|set| set.iter().next_back().is_some_and(|last| last >= count)) {
                return Err(Invalid::Mask(scene.nodes[mask.pair.target].name.clone()));
            }
        }
        Ok(())
    }
}
