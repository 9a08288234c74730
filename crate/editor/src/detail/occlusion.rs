//! The two systems that hide what is behind walls: rooms with portals, and rays to furniture.
//!
//! Both take the walls to be whole. So once a building is breached, neither hides what is in it, or anything from within.

use std::sync::Arc;

use cullery_core::detail::DetailRole;
use cullery_core::furniture::{Block, CullingSettings, Item, Occluders, Piece, Reason, Server};
use cullery_core::geometry::{Aabb, Camera};
use cullery_core::rooms::{Contents, End, Level, Object, Sighting, View};
use cullery_document::Document;
use cullery_document::detail::{DetailScene, LodSet};
use glam::IVec3;

use super::cast::{Actor, Instances};
use super::{System, Systems};

/// In metres. Farther furniture is left to adaptive detail.
const RAY_REACH: f32 = 64.0;

pub struct Occlusion {
    level: Option<Level>,
    /// None where rooms have no say.
    view: Option<View>,
    server: Server,
    blocks: Occluders,
    cell: f32,
    /// For each actor, its place among the server's pieces.
    pieces: Vec<Option<usize>>,
    /// For each actor, whether it is larger than the room at its centre, as a crag is than its cave.
    encloses: Vec<bool>,
    /// These two are for each of the kit's clusters.
    breached: Vec<bool>,
    holds_eye: Vec<bool>,
}

impl Occlusion {
    pub fn new(document: &Document, settlement: &DetailScene, kit: &LodSet, cast: &Instances) -> Self {
        let object = |(place, actor): (usize, &Actor)| {
            let fixture = settlement.things.get(place).and_then(|thing| document.site.object_at(thing.node));
            let parent = fixture.and_then(|fixture| document.site.objects[fixture].parent);
            Object { parent, ..Object::new("", actor.bounds.centre(), actor.bounds) }
        };
        let level = document.work.rooms.as_ref().map(|rooms| {
            let objects = cast.actors.iter().enumerate().map(object).collect();
            Level::new(rooms.layout.clone(), Arc::new(Contents::of_boxes(objects)))
        });

        let encloses = |actor: &Actor| {
            let room = level.as_ref().and_then(|level| level.layout().rooms.get(level.room_at(actor.bounds.centre())?));
            room.is_some_and(|room| Aabb::around(room.bound.corners()).radius() < actor.bounds.radius())
        };
        let encloses = cast.actors.iter().map(encloses).collect();

        let mut items = Vec::new();
        let mut placed = Vec::new();
        let cell = kit.cell;
        let mut piece = |Actor { role, bounds, .. }: &Actor| {
            matches!(role, DetailRole::Furniture | DetailRole::Item | DetailRole::Container).then(|| {
                let size = bounds.size() / cell;
                let foot = bounds.centre().with_y(bounds.min.y) / cell;
                placed.push(Piece::new(&items.len().to_string(), items.len(), foot));
                items.push(Item { display_width: size.x.max(size.z), display_height: size.y, ..Item::default() });
                items.len() - 1
            })
        };
        let pieces = cast.actors.iter().map(&mut piece).collect();
        let settings = CullingSettings {
            farthest: RAY_REACH / cell,
            tracking_range: f32::MAX,
            padding_height: 1.0,
            ..Default::default()
        };
        let mut server = Server::new(settings, items);
        server.set_pieces(placed);
        server.join(Default::default(), 0);

        let cells = || kit.clusters.iter().flat_map(|cluster| cluster.cells.iter().copied());
        let [min, max] = [IVec3::min, IVec3::max].map(|end| cells().reduce(end).unwrap_or_default());
        let mut blocks = Occluders::new(min, max - min + 1);
        cells().for_each(|cell| blocks.set(cell, Block::Occluding));
        let none = vec![false; kit.clusters.len()];
        Self { level, view: None, server, blocks, cell, pieces, encloses, breached: none.clone(), holds_eye: none }
    }

    pub fn set_breached(&mut self, kit: &LodSet, cluster: usize, is_breached: bool) {
        if self.breached.get_mut(cluster).is_some_and(|was| std::mem::replace(was, is_breached) != is_breached) {
            let block = if is_breached { Block::Air } else { Block::Occluding };
            kit.clusters[cluster].cells.iter().for_each(|&cell| self.blocks.set(cell, block));
            self.server.reload(*self.server.settings(), self.server.items().to_vec());
        }
    }

    pub fn update(&mut self, cast: &Instances, lens: &Camera, systems: Systems) {
        self.holds_eye
            .iter_mut()
            .zip(&cast.bands)
            .for_each(|(holds, band)| *holds = band.group.bounds.contains(lens.eye));
        let is_in_breach = self.holds_eye.iter().zip(&self.breached).any(|(&holds, &breached)| holds && breached);
        // A level that is all indoors would vanish whole when it is looked at from outside.
        let is_judged = |level: &&Level| {
            level.layout().portals.iter().any(|portal| portal.ends.contains(&End::Outside))
                || level.room_at(lens.eye).is_some()
        };
        self.view = self
            .level
            .as_ref()
            .filter(|_| systems.rooms && !is_in_breach)
            .filter(is_judged)
            .map(|level| level.view(lens));
        if systems.furniture {
            self.server.move_player(0, lens.eye / self.cell, 0);
            self.server.tick(&self.blocks);
        }
    }

    /// The first that hides an actor which is in view.
    pub fn hider(&self, cast: &Instances, actor: usize, systems: Systems) -> Option<System> {
        let view = self.view.as_ref().filter(|_| !self.is_exempt(cast, actor));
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

    /// What rooms make of an actor.
    pub fn account_of_rooms(&self, cast: &Instances, actor: usize) -> Option<String> {
        let level = self.level.as_ref()?;
        let Some(view) = self.view.as_ref().filter(|_| !self.is_exempt(cast, actor)) else {
            return Some(match cast.home(actor).and_then(|home| self.breached.get(home)) {
                Some(true) => "Its building is breached, so portals have no say.".into(),
                _ => "Portals have no say on it from here.".into(),
            });
        };
        let bounds: Aabb = cast.actors[actor].bounds;
        let room = level.room_at(bounds.centre());
        let place = room.map_or("outside".into(), |room| format!("in {}", level.layout().rooms[room].name));
        let last = |path: &[usize]| path.last().map(|&portal| level.layout().portals[portal].name.as_str());
        Some(match level.sighting(view, room.as_slice(), bounds) {
            Sighting::Drawn { path } => last(&path).map_or(format!("It is {place}, as the camera is."), |portal| {
                format!("It is {place}, and seen through {portal}.")
            }),
            Sighting::OffScreen => format!("It is {place}."),
            Sighting::OutsideFrusta { path } => {
                format!("It is {place}, beside what is seen through {}.", last(&path).unwrap_or("the portals"))
            }
            Sighting::Blocked { path } => {
                format!("It is {place}, and {} is not seen through.", last(&path).unwrap_or("its portal"))
            }
            Sighting::NoRoute => format!("It is {place}, and no portal leads there."),
        })
    }

    pub fn account_of_rays(&self, actor: usize) -> Option<String> {
        Some(match self.reason(actor)? {
            Reason::Occluded => "Walls stop all seven rays to it.".into(),
            Reason::RayClear => "One of seven rays gets to it.".into(),
            Reason::TooFar => format!("It is over {RAY_REACH} m away, so no ray is cast."),
            _ => "It has no size to cast rays at.".into(),
        })
    }

    fn reason(&self, actor: usize) -> Option<Reason> {
        Some(self.server.verdict(0, self.pieces[actor]?)?.reason)
    }

    /// Walls stand outside the rooms that they enclose, and are seen from within all the same.
    fn is_exempt(&self, cast: &Instances, actor: usize) -> bool {
        let home = cast.home(actor).filter(|&home| home < self.breached.len());
        self.encloses[actor]
            || home.is_some_and(|home| self.breached[home] || self.holds_eye[home] && cast.actors[actor].role.is_wall())
    }
}
