//! The two systems that hide what is behind walls: rooms with portals, and rays to furniture.
//!
//! Both take the walls to be whole. So once a building is breached, neither hides what is in it, or anything from within.

use std::sync::Arc;

use cullery_core::detail::DetailRole;
use cullery_core::furniture::{Block, CullingSettings, Item, Occluders, Piece, Reason, Server};
use cullery_core::geometry::{Aabb, Camera};
use cullery_core::rooms::{Contents, End, Level, Object, View, Visibility};
use glam::IVec3;

use super::world::{Actor, World};
use super::{System, Systems};
use crate::document::{Document, LodSet};

/// How far rays are cast, in metres. Farther furniture is left to adaptive detail.
const MAX_RAY_LENGTH: f32 = 64.0;

pub struct Occlusion {
    level: Option<Level>,
    /// None where rooms do not cull.
    view: Option<View>,
    server: Server,
    blocks: Occluders,
    cell: f32,
    /// For each actor, its index among the server's pieces.
    pieces: Vec<Option<usize>>,
    /// For each actor, whether it is larger than the room at its centre, as a crag is than its cave.
    encloses: Vec<bool>,
    /// For each cluster, whether a wall of it has a hole.
    breached: Vec<bool>,
    /// For each cluster, whether the camera is inside it.
    holds_eye: Vec<bool>,
}

impl Occlusion {
    pub fn new(document: &Document, world: &World) -> Self {
        let scene = &document.assets.scene;
        let lod_set = &document.assets.lod_set;
        let level_info = &document.assets.level;
        let object = |(index, actor): (usize, &Actor)| {
            let object = scene.instances.get(index).and_then(|instance| level_info.object_at(instance.node));
            let parent = object.and_then(|object| level_info.objects[object].parent);
            Object { parent, ..Object::new("", actor.bounds.centre(), actor.bounds) }
        };
        let level = document.work.rooms.as_ref().map(|rooms| {
            let objects = world.actors.iter().enumerate().map(object).collect();
            Level::new(rooms.layout.clone(), Arc::new(Contents::of_boxes(objects)))
        });

        let encloses = |actor: &Actor| {
            let room = level.as_ref().and_then(|level| level.layout().rooms.get(level.room_at(actor.bounds.centre())?));
            room.is_some_and(|room| Aabb::around(room.bound.corners()).radius() < actor.bounds.radius())
        };
        let encloses = world.actors.iter().map(encloses).collect();

        let mut items = Vec::new();
        let mut placed = Vec::new();
        let cell = lod_set.cell;
        let mut piece = |Actor { role, bounds, .. }: &Actor| {
            matches!(role, DetailRole::Furniture | DetailRole::Item | DetailRole::Container).then(|| {
                let size = bounds.size() / cell;
                let foot = bounds.centre().with_y(bounds.min.y) / cell;
                placed.push(Piece::new(&items.len().to_string(), items.len(), foot));
                items.push(Item { display_width: size.x.max(size.z), display_height: size.y, ..Item::default() });
                items.len() - 1
            })
        };
        let pieces = world.actors.iter().map(&mut piece).collect();
        let settings = CullingSettings {
            farthest: MAX_RAY_LENGTH / cell,
            tracking_range: f32::MAX,
            padding_height: 1.0,
            ..Default::default()
        };
        let mut server = Server::new(settings, items);
        server.set_pieces(placed);
        server.join(Default::default(), 0);

        let cells = || lod_set.clusters.iter().flat_map(|cluster| cluster.cells.iter().copied());
        let [min, max] = [IVec3::min, IVec3::max].map(|end| cells().reduce(end).unwrap_or_default());
        let mut blocks = Occluders::new(min, max - min + 1);
        for cell in cells() {
            blocks.set(cell, Block::Occluding);
        }
        let none = vec![false; lod_set.clusters.len()];
        Self { level, view: None, server, blocks, cell, pieces, encloses, breached: none.clone(), holds_eye: none }
    }

    pub fn set_breached(&mut self, lod_set: &LodSet, cluster: usize, is_breached: bool) {
        if self.breached.get(cluster).is_some_and(|&was| was != is_breached) {
            self.breached[cluster] = is_breached;
            let block = if is_breached { Block::Air } else { Block::Occluding };
            for &cell in &lod_set.clusters[cluster].cells {
                self.blocks.set(cell, block);
            }
            self.server.reload(*self.server.settings(), self.server.items().to_vec());
        }
    }

    pub fn update(&mut self, world: &World, camera: &Camera, systems: Systems) {
        for (holds, group) in self.holds_eye.iter_mut().zip(&world.groups) {
            *holds = group.lod_group.bounds.contains(camera.eye);
        }
        let is_in_breach = self.holds_eye.iter().zip(&self.breached).any(|(&holds, &breached)| holds && breached);
        // A level that is all indoors would vanish whole when it is looked at from outside.
        let can_cull = |level: &&Level| {
            level.layout().portals.iter().any(|portal| portal.ends.contains(&End::Outside))
                || level.room_at(camera.eye).is_some()
        };
        self.view = self
            .level
            .as_ref()
            .filter(|_| systems.rooms && !is_in_breach)
            .filter(can_cull)
            .map(|level| level.view(camera));
        if systems.furniture {
            self.server.move_player(0, camera.eye / self.cell, 0);
            self.server.tick(&self.blocks);
        }
    }

    /// The first system that hides an actor in the frustum.
    pub fn hidden_by(&self, world: &World, actor: usize, systems: Systems) -> Option<System> {
        let view = self.view.as_ref().filter(|_| !self.is_exempt(world, actor));
        if view.is_some_and(|view| !view.draws(actor)) {
            return Some(System::Rooms);
        }
        (systems.furniture && self.reason(actor) == Some(Reason::Occluded)).then_some(System::Furniture)
    }

    pub fn has_rooms(&self) -> bool {
        self.level.is_some()
    }

    pub fn has_furniture(&self) -> bool {
        !self.server.pieces().is_empty()
    }

    /// What room culling says of an actor, as a sentence.
    pub fn explain_rooms(&self, world: &World, actor: usize) -> Option<String> {
        let level = self.level.as_ref()?;
        let Some(view) = self.view.as_ref().filter(|_| !self.is_exempt(world, actor)) else {
            return Some(match world.root_group(actor).and_then(|root_group| self.breached.get(root_group)) {
                Some(true) => "Its building is breached, so room culling is off for it.".into(),
                _ => "Room culling does not apply to it from this camera.".into(),
            });
        };
        let bounds: Aabb = world.actors[actor].bounds;
        let room = level.room_at(bounds.centre());
        let location = room.map_or("outside".into(), |room| format!("in {}", level.layout().rooms[room].name));
        let layout = level.layout();
        let last = |path: &[usize]| path.last().map(|&portal| layout.portal_label(&layout.portals[portal]));
        Some(match level.explain_visibility(view, room.as_slice(), bounds) {
            Visibility::Drawn { path } => last(&path)
                .map_or(format!("It is {location}, as the camera is."), |portal| {
                    format!("It is {location}, and seen through {portal}.")
                }),
            Visibility::OffScreen => format!("It is {location}."),
            Visibility::OutsideFrusta { path } => {
                format!(
                    "It is {location}, beside what is seen through {}.",
                    last(&path).unwrap_or("the portals".into())
                )
            }
            Visibility::Blocked { path } => {
                format!("It is {location}, and {} is not seen through.", last(&path).unwrap_or("its portal".into()))
            }
            Visibility::NoRoute => format!("It is {location}, and no portal leads there."),
        })
    }

    pub fn explain_rays(&self, actor: usize) -> Option<String> {
        Some(match self.reason(actor)? {
            Reason::Occluded => "Walls stop all seven rays to it.".into(),
            Reason::RayClear => "One of seven rays gets to it.".into(),
            Reason::TooFar => format!("It is over {MAX_RAY_LENGTH} m away, so no ray is cast."),
            _ => "It has no size to cast rays at.".into(),
        })
    }

    fn reason(&self, actor: usize) -> Option<Reason> {
        Some(self.server.verdict(0, self.pieces[actor]?)?.reason)
    }

    /// Whether rooms never cull an actor. Walls stand outside the rooms that they enclose, and are seen from within all the same.
    fn is_exempt(&self, world: &World, actor: usize) -> bool {
        let root_group = world.root_group(actor).filter(|&root_group| root_group < self.breached.len());
        self.encloses[actor]
            || root_group.is_some_and(|root_group| {
                self.breached[root_group] || self.holds_eye[root_group] && world.actors[actor].role.is_wall()
            })
    }
}
