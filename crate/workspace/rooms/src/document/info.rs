use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use cullery_core::rooms::{Contents, Id, Level, LevelProblem, RoomSettings};
use cullery_core::scene::{NodeId, Pose, Scene};
use cullery_formats::names::some_of;
use cullery_formats::plugin::Units;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::work::{Move, Work};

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
    /// See [`Assets::pose`](super::Assets::pose).
    #[serde(skip)]
    pub cached_pose: OnceLock<Arc<Pose>>,
    /// See [`Assets::contents`](super::Assets::contents).
    #[serde(skip)]
    pub cached_contents: OnceLock<Arc<Contents>>,
}

/// A node that is one of a level's objects.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct LevelObject {
    pub node: NodeId,
    /// The room whose node it lies under.
    pub parent: Option<Id>,
    /// The room that a plugin assigns it to, wherever it is.
    pub assigned: Option<Id>,
    /// Whether its size is unknown, so that its mesh only marks its pivot.
    pub is_marker: bool,
}

impl LevelInfo {
    /// The objects where the file has them.
    pub fn contents(&self, scene: &Scene, pose: &Pose) -> Contents {
        let nodes: Vec<_> = self.objects.iter().map(|object| object.node).collect();
        let mut contents = Contents::of_posed_scene(scene, pose, &nodes, |index, object| {
            let LevelObject { parent, assigned, is_marker, .. } = self.objects[index];
            object.parent = parent;
            object.assigned = assigned;
            object.is_marker = is_marker;
        });
        contents.has_surfaces &= !self.is_plugin;
        contents.nests_rooms = !self.is_plugin;
        contents.is_complete = !self.is_partial;
        contents
    }

    /// The objects of `original` as they are after `moves`.
    pub fn moved(&self, original: &Arc<Contents>, moves: &[Move]) -> Arc<Contents> {
        if moves.is_empty() {
            return original.clone();
        }
        let moves: BTreeMap<_, _> = moves.iter().map(|each| (each.node, each)).collect();
        Arc::new(original.with_changes(|index, object| {
            moves.get(&self.objects[index].node).map_or(Vec3::ZERO, |each| {
                object.parent = each.parent;
                object.pivot += each.pivot;
                each.by
            })
        }))
    }

    /// The problems of a level that was read from this file. If it has no room, they say what would make one.
    pub fn find_problems(&self, level: &Level, settings: &RoomSettings) -> Vec<LevelProblem> {
        let mut problems = level.problems(settings);
        if let Some(LevelProblem { problem, .. }) = problems.iter_mut().find(|each| each.problem.code == "no-rooms") {
            problem.subjects = self.misnamed_rooms.clone();
            problem.message += if self.is_plugin {
                " This cell has no room marker."
            } else {
                " Generate rooms, add them by hand, or end the name of each room's node in -room."
            };
            if !self.misnamed_rooms.is_empty() {
                problem.message += &format!(" These names come close: {}.", some_of(&self.misnamed_rooms));
            }
        }
        problems
    }

    /// The index of the object at a node.
    pub fn object_at(&self, node: NodeId) -> Option<usize> {
        self.objects.binary_search_by_key(&node, |object| object.node).ok()
    }

    pub fn units(&self) -> Units {
        if self.is_plugin { Units::CreationKit } else { Units::Metres }
    }
}

impl LevelObject {
    /// How `work` has moved it. The move is of no distance if it has not been moved.
    pub(crate) fn move_in(self, work: &Work) -> Move {
        let unmoved = Move { node: self.node, by: Vec3::ZERO, parent: self.parent, pivot: Vec3::ZERO };
        work.find_move(self.node).copied().unwrap_or(unmoved)
    }
}
