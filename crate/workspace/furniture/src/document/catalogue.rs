//! What Nexo's files say.

use cullery_core::furniture::{CullingSettings, Item, standing_box};
use cullery_core::geometry::Aabb;
use glam::{Affine3A, Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// The side of the cube that stands for an item of which no size at all is known.
const MARKER: f32 = 0.5;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Catalogue {
    pub settings: CullingSettings,
    pub defaults: Properties,
    /// Sorted by id.
    pub items: Vec<ItemType>,
    /// Those that the items use.
    pub textures: Vec<Texture>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Texture {
    #[serde(with = "serde_bytes")]
    pub png: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Cullable {
    True,
    False,
    NotSet,
}

/// One layer of properties. What it leaves out comes from the layer below.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct Properties {
    pub cullable: Option<Cullable>,
    pub display_width: Option<f32>,
    pub display_height: Option<f32>,
    pub view_range: Option<f32>,
}

/// A furniture item. Its coordinates are from the bottom centre of a piece at yaw 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ItemType {
    pub id: String,
    pub file: String,
    /// Whether that file has it under `items:`.
    pub is_nested: bool,
    pub properties: Properties,
    pub hitboxes: Vec<Hitbox>,
    /// The boxes of its model, or none if no model was found.
    pub model: Vec<Part>,
    /// The faces of its model, or none if no texture was found.
    pub quads: Vec<Quad>,
}

/// One face of a model.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quad {
    /// Clockwise, as seen from outside.
    pub corners: [Vec3; 4],
    pub uvs: [Vec2; 4],
    /// An index into the catalogue's textures.
    pub texture: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hitbox {
    pub bounds: Aabb,
    /// All but an interaction stop a player.
    pub is_solid: bool,
}

/// One box of a model.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    /// Maps the cube from 0 to 1 to this box.
    pub transform: Affine3A,
    /// Parts with the same texture have the same number.
    pub texture_index: u8,
}

impl Properties {
    /// The maximum of a display size or a view range.
    pub const MAX_VALUE: f32 = 10_000.0;

    pub fn or(self, below: Self) -> Self {
        Self {
            cullable: self.cullable.or(below.cullable),
            display_width: self.display_width.or(below.display_width),
            display_height: self.display_height.or(below.display_height),
            view_range: self.view_range.or(below.view_range),
        }
    }

    pub fn is_valid(&self) -> bool {
        let numbers = [self.display_width, self.display_height, self.view_range];
        numbers.iter().flatten().all(|number| (0.0..=Self::MAX_VALUE).contains(number))
    }
}

impl Part {
    pub fn filling(bounds: Aabb, texture_index: u8) -> Self {
        Self {
            transform: Affine3A::from_scale_rotation_translation(bounds.size(), Quat::IDENTITY, bounds.min),
            texture_index,
        }
    }
}

impl ItemType {
    /// The item as the server sees it, given all its layers of properties.
    pub fn to_server_item(&self, properties: Properties) -> Item {
        Item {
            cullable: properties.cullable.filter(|&each| each != Cullable::NotSet).map(|each| each == Cullable::True),
            display_width: properties.display_width.unwrap_or(0.0),
            display_height: properties.display_height.unwrap_or(0.0),
            view_range: properties.view_range.filter(|&range| range > 0.0).unwrap_or(1.0),
            hitbox: self.hitboxes.iter().map(|hitbox| hitbox.bounds).collect::<Aabb>(),
        }
    }

    /// Its model, or else its hitboxes, or else the display box that its files give it.
    pub fn drawn_parts(&self, defaults: Properties) -> Vec<Part> {
        if !self.model.is_empty() {
            return self.model.clone();
        }
        if !self.hitboxes.is_empty() {
            return self.hitboxes.iter().map(|hitbox| Part::filling(hitbox.bounds, 0)).collect();
        }
        let size = self.to_server_item(self.properties.or(defaults)).size(0.0);
        let bare = standing_box(Vec3::ZERO, Vec2::select(size.cmpgt(Vec2::ZERO), size, Vec2::splat(MARKER)));
        vec![Part::filling(bare, 0)]
    }
}

impl Catalogue {
    /// The index of the item with this id, exactly or else in any letter case and without `nexo:`.
    pub fn find(&self, id: &str) -> Option<usize> {
        self.items.binary_search_by(|item| item.id.as_str().cmp(id)).ok().or_else(|| {
            let id = id.to_lowercase();
            self.items.iter().position(|item| item.id.to_lowercase() == id.trim_start_matches("nexo:"))
        })
    }
}
