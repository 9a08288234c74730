use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cullery_core::geometry::polygon;
use cullery_core::rooms::{Bound, Contents, Fault, Id, Layout, Level, RoomSettings};
use cullery_core::scene::{NodeId, Scene, Transform};
use cullery_core::settings::Settings;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::stored::is_near;
use crate::{Document, Invalid, Units, some_of};

pub const MAX_ROOMS: usize = 10_000;
pub const MAX_PORTALS: usize = 20_000;
/// In metres. Farther out, an `f32` no longer tells centimetres apart.
pub const MAX_COORDINATE: f32 = 100_000.0;

/// The work of the Rooms workspace.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RoomsSection {
    /// Whole, and not as changes to the file's. The file's rooms have the first ids in its order, and then its portals.
    pub layout: Layout,
    /// In the order of their nodes.
    pub moves: Vec<Move>,
    pub settings: RoomSettings,
}

/// An object that is no longer where the file has it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Move {
    pub node: NodeId,
    /// In the world.
    pub by: Vec3,
    /// The room that it now lies under.
    pub parent: Option<Id>,
    /// How much further its pivot has moved, without its mesh.
    #[serde(default)]
    pub pivot: Vec3,
}

/// What a level's file says beyond its scene. Like the scene, it is read again and never stored.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct LevelInfo {
    /// In the order of their nodes.
    pub objects: Vec<LevelObject>,
    /// A plugin's meshes only stand in for objects, and hide nothing.
    pub is_plugin: bool,
    /// Whether more of the level is in a file that did not come with it.
    pub is_partial: bool,
    /// The names of nodes that were probably meant to be rooms.
    pub misnamed_rooms: Vec<String>,
    /// The corners of a plugin's occlusion planes.
    pub occlusion_planes: Vec<Vec<Vec3>>,
}

/// A node that is one of a level's objects.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct LevelObject {
    pub node: NodeId,
    pub parent: Option<Id>,
    pub assigned: Option<Id>,
    pub is_marker: bool,
}

impl LevelInfo {
    /// The objects where the file has them.
    pub fn contents(&self, scene: &Scene) -> Contents {
        let nodes: Vec<_> = self.objects.iter().map(|fixture| fixture.node).collect();
        let mut contents = Contents::of_scene(scene, &nodes, |place, object| {
            LevelObject { parent: object.parent, assigned: object.assigned, is_marker: object.is_marker, node: _ } =
                self.objects[place];
        });
        contents.has_surfaces &= !self.is_plugin;
        contents.is_whole = !self.is_partial;
        contents
    }

    /// `original` after `moves`.
    pub fn moved(&self, original: &Arc<Contents>, moves: &[Move]) -> Arc<Contents> {
        if moves.is_empty() {
            return original.clone();
        }
        let moves: BTreeMap<_, _> = moves.iter().map(|each| (each.node, each)).collect();
        Arc::new(original.changed(|place, object| {
            moves.get(&self.objects[place].node).map_or(Vec3::ZERO, |each| {
                object.parent = each.parent;
                object.pivot += each.pivot;
                each.by
            })
        }))
    }

    /// Those of a level that was read from this file. If it has no room, they say what would make one.
    pub fn faults(&self, level: &Level, settings: &RoomSettings) -> Vec<Fault> {
        let mut faults = level.faults(settings);
        if let Some(Fault { problem, .. }) = faults.iter_mut().find(|fault| fault.problem.code == "no-rooms") {
            problem.subjects = self.misnamed_rooms.clone();
            problem.message += if self.is_plugin {
                " This cell has no room marker."
            } else {
                " Add rooms in the studio, or end the name of each room's node in -room."
            };
            if !self.misnamed_rooms.is_empty() {
                problem.message += &format!(" These names come close: {}.", some_of(&self.misnamed_rooms));
            }
        }
        faults
    }

    /// The place among the objects of the one at a node.
    pub fn object_at(&self, node: NodeId) -> Option<usize> {
        self.objects.binary_search_by_key(&node, |fixture| fixture.node).ok()
    }

    pub fn units(&self) -> Units {
        if self.is_plugin { Units::CreationKit } else { Units::Metres }
    }
}

impl RoomsSection {
    pub fn moved(&self, node: NodeId) -> Option<&Move> {
        self.moves.binary_search_by_key(&node, |each| each.node).ok().map(|place| &self.moves[place])
    }

    /// An object's move, which is one of no distance if it has not been moved.
    pub fn move_of(&self, LevelObject { node, parent, .. }: LevelObject) -> Move {
        self.moved(node).copied().unwrap_or(Move { node, by: Vec3::ZERO, parent, pivot: Vec3::ZERO })
    }

    pub fn set_move(&mut self, new: Move) {
        match self.moves.binary_search_by_key(&new.node, |each| each.node) {
            Ok(place) => self.moves[place] = new,
            Err(place) => self.moves.insert(place, new),
        }
    }

    pub fn check(&self, scene: &Scene) -> Result<(), Invalid> {
        self.settings.check()?;
        let Layout { rooms, portals, .. } = &self.layout;
        if rooms.len() > MAX_ROOMS || portals.len() > MAX_PORTALS {
            return Err(Invalid::TooManyRooms);
        }
        let is_sound = |Transform { translation, rotation, scale }| {
            is_near(translation) && is_near(scale) && rotation.is_normalized() && scale.min_element() > 0.0
        };
        let rooms = rooms.iter().map(|room| {
            let has_points =
                !matches!(&room.bound, Bound::Hull(_, points) if !points.iter().all(|&point| is_near(point)));
            (room.id, &room.name, has_points && room.bound.transform().is_none_or(is_sound))
        });
        let portals = portals.iter().map(|portal| {
            (
                portal.id,
                &portal.name,
                is_sound(portal.transform)
                    && polygon::area(&portal.polygon().corners).is_finite()
                    && portal.outline.len() >= 3,
            )
        });
        let mut ids = BTreeSet::new();
        for (id, name, is_sound) in rooms.chain(portals) {
            if !is_sound {
                return Err(Invalid::Placement(name.clone()));
            }
            if id >= self.layout.next_id() || !ids.insert(id) {
                return Err(Invalid::Repeated(name.clone()));
            }
        }
        for (place, each) in self.moves.iter().enumerate() {
            scene.mesh_of(each.node).ok_or(Invalid::Node(each.node))?;
            let name = || scene.nodes[each.node].name.clone();
            if !is_near(each.by) || !is_near(each.pivot) {
                return Err(Invalid::Placement(name()));
            }
            if place > 0 && self.moves[place - 1].node >= each.node {
                return Err(Invalid::Repeated(name()));
            }
        }
        Ok(())
    }
}

impl Document {
    pub fn rooms(&self) -> Result<&RoomsSection, Invalid> {
        self.work.rooms.as_ref().ok_or(Invalid::Refused("That needs a level, which the Rooms workspace opens."))
    }

    /// The level as it stands.
    pub fn level(&self) -> Result<(Level, &RoomsSection), Invalid> {
        let section = self.rooms()?;
        let contents = self.site.moved(&Arc::new(self.site.contents(&self.scene)), &section.moves);
        Ok((Level::new(section.layout.clone(), contents), section))
    }
}
