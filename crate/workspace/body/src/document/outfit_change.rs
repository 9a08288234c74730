use cullery_core::body::{Item, Outfit, Slot};
use serde::Deserialize;
use tsify::Tsify;

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum OutfitChange {
    /// Replaces the item that is known by the same node. Its meshes stay as they are.
    SetItem {
        item: Item,
    },
    /// Putting a garment on takes off any other in its slot and on its layer.
    Wear {
        node: usize,
        worn: bool,
    },
    /// Makes one item's meshes part of another.
    Join {
        node: usize,
        into: usize,
    },
    /// Makes an item of each of an item's meshes.
    Separate {
        node: usize,
    },
    SetUnit {
        metres_per_unit: f32,
    },
    SetIgnoredSlots {
        slots: Vec<Slot>,
    },
    UseManualMasks {
        used: bool,
    },
}

impl OutfitChange {
    pub(crate) fn applied_to(self, before: &Outfit) -> Outfit {
        let mut outfit = before.clone();
        let index_of = |node| before.items.iter().position(|item| item.has(node));
        let items = &mut outfit.items;
        match self {
            Self::SetItem { mut item } => {
                if let Some(index) = index_of(item.node) {
                    item.node = items[index].node;
                    item.parts = items[index].parts.clone();
                    items[index] = item;
                }
            }
            Self::Wear { node, worn } => {
                if let Some(index) = index_of(node) {
                    for other in items.iter_mut() {
                        if worn && before.items[index].displaces(other) {
                            other.worn = false;
                        }
                    }
                    items[index].worn = worn;
                }
            }
            Self::Join { node, into } => {
                if let Some((part, whole)) = index_of(node).zip(index_of(into)).filter(|(part, whole)| part != whole) {
                    items[whole].parts.extend(before.items[part].nodes());
                    items.remove(part);
                }
            }
            Self::Separate { node } => {
                if let Some(index) = index_of(node) {
                    let alone = |node| {
                        let mut item = before.items[index].clone();
                        item.node = node;
                        item.parts = Vec::new();
                        item
                    };
                    items.splice(index..=index, before.items[index].nodes().map(alone));
                }
            }
            Self::SetUnit { metres_per_unit } => outfit.metres_per_unit = metres_per_unit,
            Self::SetIgnoredSlots { slots } => outfit.ignored_slots = slots,
            Self::UseManualMasks { used } => outfit.use_manual_masks_when_available = used,
        }
        outfit
    }
}
