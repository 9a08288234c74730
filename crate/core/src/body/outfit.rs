use serde::{Deserialize, Serialize};

use super::Mask;
use crate::geometry::TriangleSet;
use crate::scene::NodeId;

/// Which meshes of a scene are skin, which are clothes, and what lies over what.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Outfit {
    /// Between them, they hold each shown node that has triangles once.
    pub items: Vec<Item>,
    /// The size of the scene's unit, since distances in settings are metres: 0.01 for centimetres.
    pub metres_per_unit: f32,
    /// Garments in these slots hide nothing, and nothing hides them.
    pub ignored_slots: Vec<Slot>,
    /// Whether brushwork applies on top of what Auto finds.
    pub use_manual_masks_when_available: bool,
}

/// One thing that a character is made of or wears.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Item {
    /// The node that carries its first mesh, and by which it is known.
    #[cfg_attr(feature = "typescript", tsify(type = "number"))]
    pub node: NodeId,
    /// Its part in masking.
    pub role: Role,
    /// A garment hides those on lower layers, except on layer 0, which nothing hides.
    pub layer: u8,
    /// An item that is not worn hides nothing and is not shown.
    pub worn: bool,
    /// Where on the body a garment goes.
    pub slot: Slot,
    /// How a garment hides the body.
    pub mode: Mode,
    /// Whether a garment is taken to clip in the rest pose.
    #[serde(default)]
    pub fit: Fit,
    /// The nodes of its other meshes.
    #[cfg_attr(feature = "typescript", tsify(type = "number[]"))]
    pub parts: Vec<NodeId>,
}

/// The part that an item plays in masking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub enum Role {
    /// Skin, which every garment may hide.
    Body,
    /// Something worn.
    Garment,
    /// A prop: it hides nothing, and nothing hides it.
    Other,
}

/// How a garment hides the body. It hides lower layers whatever this says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Mode {
    /// It hides none of the body.
    None,
    /// It hides only what is painted.
    Manual,
    /// It hides what Auto finds covered.
    #[default]
    Auto,
}

/// What [`sweep`](super::sweep()) makes of a surface that stands out of a garment in the rest pose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Fit {
    /// The geometry decides.
    #[default]
    Auto,
    /// The rest pose looks as its artist meant, so nothing that shows in it is hidden.
    Finished,
    /// The surface pokes through, and is hidden.
    Clipping,
}

/// Where on the body a garment goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[expect(missing_docs, reason = "the names say it")]
#[non_exhaustive]
pub enum Slot {
    Hair,
    Face,
    Head,
    Neck,
    Torso,
    Arms,
    Hands,
    Waist,
    Legs,
    Feet,
    Back,
    /// Torso and legs at once.
    Outfit,
    /// Any number of these go together.
    #[default]
    Accessory,
}

impl Item {
    /// The highest layer.
    pub const TOP_LAYER: u8 = 10;

    /// A worn item of one mesh.
    pub fn new(node: NodeId, role: Role, layer: u8) -> Self {
        Self {
            node,
            role,
            layer,
            worn: true,
            slot: Slot::default(),
            mode: Mode::default(),
            fit: Fit::default(),
            parts: Vec::new(),
        }
    }

    /// The nodes of all its meshes.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> + Clone {
        [self.node].into_iter().chain(self.parts.iter().copied())
    }

    /// A copy of the item on the meshes of `nodes`. None if that list is empty.
    pub fn with_nodes(&self, nodes: &[NodeId]) -> Option<Self> {
        let (&node, parts) = nodes.split_first()?;
        Some(Self { node, parts: parts.into(), ..*self })
    }

    /// Whether `node` carries one of its meshes.
    pub fn has(&self, node: NodeId) -> bool {
        self.node == node || self.parts.contains(&node)
    }

    /// Whether wearing this means taking off `other`: they are garments in one slot and on one layer.
    pub fn displaces(&self, other: &Self) -> bool {
        let key = |item: &Self| (item.role, item.slot, item.layer);
        self.role == Role::Garment && self.slot != Slot::Accessory && self.node != other.node && key(self) == key(other)
    }
}

impl Outfit {
    /// An outfit with the usual rules.
    pub fn new(items: Vec<Item>, metres_per_unit: f32) -> Self {
        Self {
            items,
            metres_per_unit,
            ignored_slots: vec![Slot::Hair, Slot::Face],
            use_manual_masks_when_available: true,
        }
    }

    /// The item that `node` belongs to.
    pub fn item(&self, node: NodeId) -> Option<&Item> {
        self.items.iter().find(|item| item.has(node))
    }

    /// The items that play `role`.
    pub fn with_role(&self, role: Role) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(move |item| item.role == role)
    }

    /// The garments that take part in masking, worn or not.
    pub fn garments(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(|item| self.takes_part(item))
    }

    /// Whether roles, slots and layers allow `garment` to hide triangles of `target`.
    pub fn may_hide(&self, garment: &Item, target: &Item) -> bool {
        let is_lower = self.takes_part(target) && (1..garment.layer).contains(&target.layer);
        self.takes_part(garment) && (target.role == Role::Body || is_lower)
    }

    /// The garments that may hide triangles of the mesh at `target`, worn or not.
    pub fn covers_of(&self, target: NodeId) -> impl Iterator<Item = &Item> {
        let target = self.item(target);
        self.items.iter().filter(move |item| target.is_some_and(|target| self.may_hide(item, target)))
    }

    /// Whether what Auto found counts in `mask`, and whether its brushwork does.
    pub fn uses(&self, mask: &Mask) -> (bool, bool) {
        let garment = self.item(mask.pair.garment);
        let target = self.item(mask.pair.target);
        match garment.zip(target).filter(|(garment, target)| self.may_hide(garment, target)) {
            None => (false, false),
            Some((garment, target)) if target.role == Role::Body && garment.mode != Mode::Auto => {
                (false, garment.mode == Mode::Manual)
            }
            Some((garment, _)) => (true, self.use_manual_masks_when_available || garment.mode == Mode::Manual),
        }
    }

    /// The triangles that `mask` takes away while its garment is worn.
    pub fn effect(&self, mask: &Mask) -> TriangleSet {
        let (auto, brushwork) = self.uses(mask);
        let mut hidden = if auto { mask.auto.clone() } else { TriangleSet::default() };
        if brushwork {
            hidden.add(&mask.painted);
            hidden.remove(&mask.kept);
        }
        hidden
    }

    /// Whether `item` is a garment in a slot that is not ignored.
    pub fn takes_part(&self, item: &Item) -> bool {
        item.role == Role::Garment && !self.ignored_slots.contains(&item.slot)
    }
}
