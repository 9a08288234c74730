use cullery_core::body::{Item, Outfit, Slot};
use serde::Deserialize;
use tsify::Tsify;

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum WardrobeChange {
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

impl WardrobeChange {
    pub(super) fn made_to(self, before: &Outfit) -> Outfit {
        let mut outfit = before.clone();
        let place = |node| before.items.iter().position(|item| item.has(node));
        let items = &mut outfit.items;
        match self {
            Self::SetItem { mut item } => {
                if let Some(place) = place(item.node) {
                    item.node = items[place].node;
                    item.parts = items[place].parts.clone();
                    items[place] = item;
                }
            }
            Self::Wear { node, worn } => {
                if let Some(place) = place(node) {
                    items
                        .iter_mut()
                        .filter(|other| worn && before.items[place].displaces(other))
                        .for_each(|other| other.worn = false);
                    items[place].worn = worn;
                }
            }
            Self::Join { node, into } => {
                if let Some((part, whole)) = place(node).zip(place(into)).filter(|(part, whole)| part != whole) {
                    items[whole].parts.extend(before.items[part].nodes());
                    items.remove(part);
                }
            }
            Self::Separate { node } => {
                if let Some(place) = place(node) {
                    let alone = |node| {
                        let mut item = before.items[place].clone();
                        item.node = node;
                        item.parts = Vec::new();
                        item
                    };
                    items.splice(place..=place, before.items[place].nodes().map(alone));
                }
            }
            Self::SetUnit { metres_per_unit } => outfit.metres_per_unit = metres_per_unit,
            Self::SetIgnoredSlots { slots } => outfit.ignored_slots = slots,
            Self::UseManualMasks { used } => outfit.use_manual_masks_when_available = used,
        }
        outfit
    }
}
