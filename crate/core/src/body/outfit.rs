use serde::{Deserialize, Serialize};

use crate::scene::NodeId;

/// Which meshes of a scene are skin, which are clothes, and what lies over what.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Outfit {
    /// One for each shown node that has triangles.
    pub items: Vec<Item>,
    /// The size of the scene's unit, since distances in settings are metres: 0.01 for centimetres.
    pub metres_per_unit: f32,
}

/// One mesh of a character.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Item {
    /// The node that carries the mesh.
    #[cfg_attr(feature = "typescript", tsify(type = "number"))]
    pub node: NodeId,
    /// Its part in masking.
    pub role: Role,
    /// A garment hides those on lower layers, except on layer 0, which nothing hides.
    pub layer: u8,
    /// An item that is not worn hides nothing and is not shown.
    pub worn: bool,
}

/// The part that a mesh plays in masking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Role {
    /// Skin, which every garment may hide.
    Body,
    /// Clothing.
    Garment,
    /// Hair, eyes or a prop: it hides nothing, and nothing hides it.
    Other,
}

impl Item {
    /// The highest layer.
    pub const TOP_LAYER: u8 = 10;

    /// Whether this item is allowed to hide triangles of `target`, when it is worn.
    pub fn may_hide(&self, target: &Self) -> bool {
        self.role == Role::Garment
            && match target.role {
                Role::Body => true,
                Role::Garment => (1..self.layer).contains(&target.layer),
                Role::Other => false,
            }
    }
}

impl Outfit {
    /// The item that `node` carries.
    pub fn item(&self, node: NodeId) -> Option<&Item> {
        self.items.iter().find(|item| item.node == node)
    }

    /// The items that play `role`.
    pub fn with_role(&self, role: Role) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(move |item| item.role == role)
    }

    /// The worn garments that may hide triangles of `target`.
    pub fn covers_of(&self, target: NodeId) -> impl Iterator<Item = &Item> {
        let target = self.item(target);
        self.items.iter().filter(move |item| item.worn && target.is_some_and(|target| item.may_hide(target)))
    }
}
