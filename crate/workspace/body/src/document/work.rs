use std::collections::{BTreeMap, BTreeSet};

use cullery_core::body::{Fit, Item, Mask, Masks, Outfit, Pair, ProbeSettings, SweepSettings};
use cullery_core::geometry::TriangleSet;
use cullery_core::scene::{NodeId, Parts, Scene};
use cullery_core::settings::Settings;
use cullery_document::{Invalid, require};
use serde::{Deserialize, Serialize};

use super::{Attachments, Method, RebuildSettings, Stamp};

/// All that the user can change on a character.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Work {
    /// Morph weights that the user has set, by target name. They override the file and its clips.
    pub morphs: BTreeMap<String, f32>,
    pub attachments: Attachments,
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
    pub imported: Option<Stamp>,
}

impl Work {
    pub(crate) fn new(outfit: Outfit) -> Self {
        Self {
            morphs: BTreeMap::new(),
            attachments: Attachments::default(),
            outfit,
            probes: ProbeSettings::default(),
            masks: Masks::default(),
            method: Method::default(),
            sweep: SweepSettings::default(),
            varied_morphs: BTreeSet::new(),
            rebuild: RebuildSettings::default(),
            built_from: None,
            imported: None,
        }
    }

    /// The triangles of `node` that `garment` hides while it is worn.
    pub fn hidden_by(&self, garment: &Item, node: NodeId) -> TriangleSet {
        let mut hidden = TriangleSet::default();
        for mask in self.masks.on(node).filter(|mask| garment.has(mask.pair.garment)) {
            hidden.add(&self.outfit.effect(mask));
        }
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
        if is_new {
            for mask in self.masks.on(pair.target) {
                kept.add(&mask.kept);
            }
        }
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
    pub fn validate(&self, scene: &Scene) -> Result<(), Invalid> {
        if let Some((name, _)) = self.morphs.iter().find(|(_, weight)| !(-10.0..=10.0).contains(*weight)) {
            return Err(Invalid::Message(format!("The weight of the morph “{name}” must be from -10 to 10.")));
        }
        self.probes.check().and(self.sweep.check()).and(self.rebuild.check())?;
        let is_unit_in_range = (1e-6..=1e6).contains(&self.outfit.metres_per_unit);
        require(is_unit_in_range, "The model's unit must be from a micrometre to 1,000 km.")?;
        if self.outfit.items.iter().any(|item| item.layer > Item::TOP_LAYER) {
            return Err(Invalid::Message(format!("A layer must be from 0 to {}.", Item::TOP_LAYER)));
        }
        let triangles = |node: NodeId| {
            scene.mesh_of(node).map(|mesh| mesh.triangles.len()).ok_or_else(|| Invalid::no_mesh_at(node))
        };
        let mut listed = vec![false; scene.nodes.len()];
        for node in self.outfit.items.iter().flat_map(Item::nodes) {
            triangles(node)?;
            if std::mem::replace(&mut listed[node], true) {
                return Err(Invalid::listed_twice(&scene.nodes[node].name));
            }
        }
        for mask in self.masks.iter() {
            triangles(mask.pair.garment)?;
            let count = triangles(mask.pair.target)?;
            if mask.sets().iter().any(|set| set.iter().next_back().is_some_and(|last| last >= count)) {
                let name = &scene.nodes[mask.pair.target].name;
                return Err(Invalid::Message(format!("A mask has more triangles than {name}.")));
            }
        }
        Ok(())
    }
}
