use std::collections::BTreeSet;

use cullery_core::body::{Fit, Item, Mask, Masks, Outfit, Pair, ProbeSettings, SweepSettings};
use cullery_core::geometry::TriangleSet;
use cullery_core::scene::{NodeId, Parts, Scene};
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
    /// What masks were last imported onto, unless Auto has run since. No rebuild replaces them.
    #[serde(default)]
    pub imported: Option<Stamp>,
}

impl BodySection {
    pub(crate) fn new(outfit: Outfit) -> Self {
        let (probes, masks, method, sweep, varied_morphs, rebuild, built_from) = Default::default();
        Self { outfit, probes, masks, method, sweep, varied_morphs, rebuild, built_from, imported: None }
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

    /// The triangles of the file's mesh at `source` that `garment` hides while it is worn, in whichever of its parts.
    pub fn hidden_in_source(&self, parts: &Parts, garment: &Item, source: NodeId) -> TriangleSet {
        parts.gather(source, |node| self.hidden_by(garment, node))
    }

    /// The keep marks of `pair`. A garment that Auto has found nothing for yet gets those of all the others too.
    pub fn kept(&self, pair: Pair) -> TriangleSet {
        let own = self.masks.get(pair);
        let is_new = own.is_none_or(|mask| mask.auto.is_empty() && mask.exposed.is_empty());
        let mut kept = TriangleSet::default();
        self.masks.on(pair.target).filter(|_| is_new).for_each(|mask| kept.add(&mask.kept));
        if let Some(own) = own {
            kept.remove(&own.painted);
            kept.add(&own.kept);
        }
        kept
    }

    /// Whether Auto took `garment` to clip in the rest pose. None if it made no such decision.
    pub fn clips_at_rest(&self, garment: &Item) -> Option<bool> {
        let has_decided = self.built_from.is_some_and(|built| built.decides_fit) && self.imported.is_none();
        let mut masks = self.masks.iter().filter(|mask| garment.has(mask.pair.garment));
        (has_decided && self.outfit.takes_part(garment))
            .then(|| garment.fit == Fit::Clipping || masks.any(Mask::fixes_clipping))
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
