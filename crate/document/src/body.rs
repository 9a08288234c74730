use cullery_core::body::{Item, Masks, Outfit, ProbeSettings};
use cullery_core::geometry::TriangleSet;
use cullery_core::scene::{NodeId, Scene};
use cullery_core::settings::Settings;
use serde::{Deserialize, Serialize};

use crate::Invalid;

/// The work of the Body workspace.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BodySection {
    pub outfit: Outfit,
    pub probes: ProbeSettings,
    pub masks: Masks,
}

impl BodySection {
    pub(crate) fn new(outfit: Outfit) -> Self {
        Self { outfit, probes: ProbeSettings::default(), masks: Masks::default() }
    }

    /// The triangles of `node` that its covers hide.
    pub fn hidden(&self, node: NodeId) -> TriangleSet {
        self.masks.hidden(&self.outfit, node)
    }

    /// Whether every value is in range and every id names something in `scene`.
    pub fn check(&self, scene: &Scene) -> Result<(), Invalid> {
        self.probes.check()?;
        if !(1e-6..=1e6).contains(&self.outfit.metres_per_unit) {
            return Err(Invalid::Unit);
        }
        if self.outfit.items.iter().any(|item| item.layer > Item::TOP_LAYER) {
            return Err(Invalid::Layer);
        }
        let triangles = |node: NodeId| scene.mesh_of(node).map(|mesh| mesh.triangles.len()).ok_or(Invalid::Node(node));
        let mut listed = vec![false; scene.nodes.len()];
        for item in &self.outfit.items {
            triangles(item.node)?;
            if std::mem::replace(&mut listed[item.node], true) {
                return Err(Invalid::Repeated(scene.nodes[item.node].name.clone()));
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
