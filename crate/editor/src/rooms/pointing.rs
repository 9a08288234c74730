//! The pointer: what it picks, and the gizmo that it drags.

use cullery_core::geometry::{Plane, Ray, TlasHit, polygon};
use cullery_core::rooms::Subject;
use cullery_core::scene::Transform;
use cullery_document::{Invalid, RoomsSection};
use glam::{Vec2, Vec3};

use super::moving::Cargo;
use super::{Rooms, RoomsTool};
use crate::action::Pointer;
use crate::camera::EditorCamera;
use crate::gizmo::{Gizmo, Grip, Handle, Mode, SnapSettings};
use crate::workspace::Context;

/// An edge or a marker is picked from this many pixels away.
const NEAR: f32 = 5.0;

#[derive(Default)]
pub struct Pointing {
    pub hot: Option<Handle>,
    drag: Option<Box<Drag>>,
}

struct Drag {
    pointer: Pointer,
    grip: Grip,
    start: RoomsSection,
    cargo: Cargo,
    /// The faces and portals that the selection catches on.
    planes: Vec<Plane>,
}

impl Pointing {
    pub fn held(&self) -> Option<Pointer> {
        self.drag.as_ref().map(|drag| drag.pointer)
    }
}

impl Rooms {
    /// On the chief subject. An object has one only to be moved.
    pub(super) fn gizmo(&self) -> Option<Gizmo> {
        let chief = *self.selection.last()?;
        let mode = match (self.tool, chief) {
            (RoomsTool::Move, _) => Mode::Move,
            (_, Subject::Object(_)) => return None,
            (RoomsTool::Rotate, _) => Mode::Rotate,
            (RoomsTool::Resize, _) => Mode::Resize,
            _ => return None,
        };
        let transform = self.transform_of(chief)?;
        let scale = if matches!(chief, Subject::Portal(_)) { transform.scale.with_z(0.0) } else { transform.scale };
        Some(Gizmo { transform: Transform { scale, ..transform }, mode })
    }

    pub(super) fn take_handle(&mut self, pointer: Pointer, context: &Context) -> bool {
        let Some(grip) = self.gizmo().and_then(|gizmo| gizmo.grip(pointer.at.into(), &self.camera(context))) else {
            return false;
        };
        let layout = &self.section.layout;
        let is_other = |subject| !self.selection.contains(&subject);
        let around = self.selection.last().map(|&chief| self.bounds_of(chief).grown(self.build.height * 4.0));
        let is_near = |subject| {
            around.is_some_and(|around| {
                around.grown(self.bounds_of(subject).radius()).contains(self.bounds_of(subject).centre())
            })
        };
        let rooms = layout
            .rooms
            .iter()
            .enumerate()
            .filter(|(_, room)| is_other(Subject::Room(room.id)) && is_near(Subject::Room(room.id)));
        let portals =
            layout.portals.iter().filter(|portal| is_other(Subject::Portal(portal.id))).map(|portal| portal.polygon());
        let portals = portals
            .filter(|opening| around.is_some_and(|around| around.contains(opening.centre())))
            .map(|opening| opening.plane);
        let catches = !matches!(self.selection.last(), Some(Subject::Object(_)));
        let planes =
            rooms.flat_map(|(room, _)| self.level.solid(room).planes()).chain(portals).filter(|_| catches).collect();
        let hot = Some(grip.handle);
        let cargo = self.cargo(&context.document);
        self.pointing =
            Pointing { hot, drag: Some(Box::new(Drag { pointer, grip, start: self.section.clone(), cargo, planes })) };
        true
    }

    pub(super) fn move_pointer(&mut self, pointer: Pointer, context: &mut Context) -> Result<(), Invalid> {
        let camera = self.camera(context);
        let Some(drag) = &self.pointing.drag else {
            self.pointing.hot = self.gizmo().and_then(|gizmo| gizmo.handle_at(pointer.at.into(), &camera));
            return Ok(());
        };
        let snapping = SnapSettings { snap: self.snapping.snap && !pointer.shift, ..self.snapping };
        let to = drag.grip.dragged(pointer.at.into(), &camera, snapping, &drag.planes);
        let label = match drag.grip.handle {
            Handle::Arrow(_) | Handle::Slide => "moving",
            Handle::Ring(_) => "turning",
            Handle::Face(..) => "resizing",
        };
        self.commit(
            label,
            self.transformed(&drag.start, &drag.cargo, drag.grip.start(), to, &context.document),
            context,
        )
    }

    pub(super) fn click_at(&mut self, pointer: Pointer, context: &mut Context) -> Result<(), Invalid> {
        let camera = self.camera(context);
        let ray = camera.ray(pointer.at.into());
        let strike = self.strike(ray, context);
        // With no floors to point at, the storey stands in for one.
        let on_storey = Some(Plane::through(Vec3::Y * self.storey, Vec3::Y).crossing(ray))
            .filter(|&along| along > 0.0 && along.is_finite());
        let reach = strike.filter(|_| self.original.has_surfaces).map(|strike| strike.distance).or(on_storey);
        let foot = reach.map(|reach| {
            let point = ray.at(reach) - ray.direction * self.build.radius;
            let floor = self
                .level
                .contents()
                .scenery()
                .touch(point, Vec3::NEG_Y, f32::MAX)
                .filter(|_| self.original.has_surfaces);
            floor.map_or(ray.at(reach), |floor| point - Vec3::Y * floor.distance)
        });
        let foot = foot.ok_or(Invalid::Refused("Click on a floor."));
        match self.tool {
            RoomsTool::Room => self.add_room(foot?, context)?,
            RoomsTool::Portal => self.add_portal(ray, reach, context)?,
            RoomsTool::Player => {
                let head = foot? + Vec3::Y * self.build.eye;
                self.put_player(
                    head,
                    self.level
                        .busiest_heading(head, &self.section.settings)
                        .map_or(self.player.forward(), |view| view.0),
                );
            }
            _ => self.select(self.pick(pointer.at.into(), &camera, strike), pointer.shift),
        }
        Ok(())
    }

    /// The first surface that shows along a ray. In the player's view, culled ones count, so that a click on the void
    /// tells what should have been there.
    fn strike(&self, ray: Ray, context: &Context) -> Option<TlasHit> {
        let scenery = self.level.contents().scenery();
        let view = self.view(context);
        let shows = |strike: TlasHit| {
            ray.at(strike.distance).y <= self.cut()
                && (!self.frozen || self.display.ghosts || view.draws(strike.object))
        };
        // The back of a wall is not drawn unless its material says so.
        let is_drawn = |strike: TlasHit| strike.front || self.props.is_double_sided(&context.document, strike.object);
        scenery.first(ray, f32::MAX, |strike| shows(strike) && is_drawn(strike))
    }

    /// Marks are drawn over everything, so their edges are picked first.
    fn pick(&self, at: Vec2, camera: &EditorCamera, strike: Option<TlasHit>) -> Option<Subject> {
        let layout = &self.section.layout;
        let ray = camera.ray(at);
        let shows_marks = self.frozen || self.display.while_walking;
        let is_on = |corners: &[Vec3]| polygon::edges(corners).any(|ends| camera.pixels_from(at, ends) < NEAR);
        let portals = (0..layout.portals.len())
            .filter(|&portal| shows_marks && self.display.portals && self.shows_portal(portal));
        let portals = portals.filter_map(|portal| {
            let opening = self.level.opening(portal);
            let through = opening
                .crossing(ray, 0.0)
                .filter(|&along| along > 0.0 && self.frozen && strike.is_none_or(|strike| along < strike.distance));
            (through.is_some() || is_on(&opening.corners))
                .then(|| (opening.centre(), Subject::Portal(layout.portals[portal].id)))
        });
        let drops = (self.original.objects().len()..)
            .zip(&self.dropped)
            .map(|(number, each)| (each.object.bounds, Subject::Object(number)));
        let drops = drops.filter(|(bounds, _)| {
            camera.pixels_from(at, [bounds.centre(); 2]) < NEAR + bounds.radius() / camera.pixel_size(bounds.centre())
        });
        let markers = self.markers().filter(|&(_, pivot)| camera.pixels_from(at, [pivot; 2]) < NEAR);
        let nearest = portals
            .chain(drops.map(|(bounds, subject)| (bounds.centre(), subject)))
            .chain(markers.map(|(object, pivot)| (pivot, Subject::Object(object))));
        let nearest = nearest
            .min_by(|a, b| a.0.distance(ray.origin).total_cmp(&b.0.distance(ray.origin)))
            .map(|(_, subject)| subject);

        // Neighbours share their edges, and the one that the pointer is over is meant.
        let mut rooms: Vec<_> = (0..layout.rooms.len())
            .filter(|&room| {
                shows_marks && self.display.bounds && self.outlines(room).iter().any(|corners| is_on(corners))
            })
            .collect();
        let pointed = strike.map_or(ray.origin, |strike| ray.at(strike.distance));
        rooms.sort_by(|&a, &b| self.level.solid(a).distance(pointed).total_cmp(&self.level.solid(b).distance(pointed)));
        nearest
            .or(rooms.first().map(|&room| Subject::Room(layout.rooms[room].id)))
            .or(strike.map(|strike| Subject::Object(strike.object)))
    }
}
