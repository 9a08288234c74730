use std::collections::{BTreeMap, BTreeSet};

use cullery_core::geometry::polygon;
use cullery_core::rooms::{Bound, Id, Layout, Portal, Room, RoomGeneratorSettings, RoomSettings};
use cullery_core::scene::{NodeId, Scene, Transform};
use cullery_core::settings::Settings;
use cullery_document::{Invalid, is_in_range};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub const MAX_ROOMS: usize = 10_000;
pub const MAX_PORTALS: usize = 20_000;

/// The work of the Rooms workspace.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Work {
    /// Whole, and not as changes to the file's. The file's rooms have the first ids in its order, and then its portals.
    pub layout: Layout,
    /// In the order of their nodes.
    pub moves: Vec<Move>,
    pub settings: RoomSettings,
    #[serde(default)]
    pub generator: RoomGeneratorSettings,
    /// Whole, as the layout is. No entry has the default mark.
    #[serde(default)]
    pub marks: BTreeMap<NodeId, Mark>,
}

/// What the user says of an object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Mark {
    /// None leaves it to the object's name and shape.
    pub is_door: Option<bool>,
    /// Whether an export must not split it along the rooms that it spans.
    pub keep_whole: bool,
}

/// An object that is no longer where the file has it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Move {
    pub node: NodeId,
    /// The offset, in world space.
    pub by: Vec3,
    /// The room that it now lies under.
    pub parent: Option<Id>,
    /// How much further its pivot has moved, without its mesh.
    #[serde(default)]
    pub pivot: Vec3,
}

impl Work {
    pub fn find_move(&self, node: NodeId) -> Option<&Move> {
        self.moves.binary_search_by_key(&node, |each| each.node).ok().map(|index| &self.moves[index])
    }

    pub fn set_move(&mut self, new: Move) {
        match self.moves.binary_search_by_key(&new.node, |each| each.node) {
            Ok(index) => self.moves[index] = new,
            Err(index) => self.moves.insert(index, new),
        }
    }

    pub fn mark_of(&self, node: NodeId) -> Mark {
        self.marks.get(&node).copied().unwrap_or_default()
    }

    pub fn set_mark(&mut self, node: NodeId, mark: Mark) {
        if mark == Mark::default() {
            self.marks.remove(&node);
        } else {
            self.marks.insert(node, mark);
        }
    }

    /// Whether it is within the limits, and moves and marks only meshes that `scene` has.
    pub fn validate(&self, scene: &Scene) -> Result<(), Invalid> {
        self.settings.check()?;
        self.generator.check()?;
        for &node in self.marks.keys() {
            scene.mesh_of(node).ok_or_else(|| Invalid::no_mesh_at(node))?;
        }
        let Layout { rooms, portals, .. } = &self.layout;
        if rooms.len() > MAX_ROOMS || portals.len() > MAX_PORTALS {
            let message = format!("A level may have up to {MAX_ROOMS} rooms and {MAX_PORTALS} portals.");
            return Err(Invalid::Message(message));
        }
        let rooms = rooms.iter().map(|room| (room.id, &room.name, is_valid_room(room)));
        let portals = portals.iter().map(|portal| (portal.id, &portal.name, is_valid_portal(portal)));
        let mut ids = BTreeSet::new();
        for (id, name, is_valid) in rooms.chain(portals) {
            if !is_valid {
                return Err(Invalid::misplaced(name));
            }
            if id >= self.layout.next_id() || !ids.insert(id) {
                return Err(Invalid::listed_twice(name));
            }
        }
        for (index, each) in self.moves.iter().enumerate() {
            scene.mesh_of(each.node).ok_or_else(|| Invalid::no_mesh_at(each.node))?;
            let name = &scene.nodes[each.node].name;
            if !is_in_range(each.by) || !is_in_range(each.pivot) {
                return Err(Invalid::misplaced(name));
            }
            if index > 0 && self.moves[index - 1].node >= each.node {
                return Err(Invalid::listed_twice(name));
            }
        }
        Ok(())
    }
}

fn is_valid_transform(Transform { translation, rotation, scale }: Transform) -> bool {
    is_in_range(translation) && is_in_range(scale) && rotation.is_normalized() && scale.min_element() > 0.0
}

fn is_valid_room(room: &Room) -> bool {
    let are_points_in_range = match &room.bound {
        Bound::Hull(_, points) => points.iter().all(|&point| is_in_range(point)),
        _ => true,
    };
    are_points_in_range && room.bound.transform().is_none_or(is_valid_transform)
}

fn is_valid_portal(portal: &Portal) -> bool {
    is_valid_transform(portal.transform)
        && polygon::area(&portal.polygon().corners).is_finite()
        && portal.outline.len() >= 3
}
