//! The pointer: what it picks, and the gizmo that it drags.

use cullery_core::geometry::{Plane, Ray, polygon};
use cullery_core::rooms::Subject;
use cullery_core::scene::TlasHit;
use cullery_core::scene::Transform;
use cullery_document::Invalid;
use cullery_editor::gizmo::{Gizmo, Grip, Handle, Mode, SnapSettings};
use cullery_editor::{EditorCamera, Pointer};
use glam::{Vec2, Vec3};

use super::transform::MovedObjects;
use super::{Context, Rooms, RoomsTool};
use crate::document::Work;

/// An edge or a marker is picked from this many pixels away.
const PICK_RADIUS: f32 = 5.0;

#[derive(Default)]
pub struct PointerState {
    pub hovered: Option<Handle>,
    drag: Option<Box<Drag>>,
}

struct Drag {
    pointer: Pointer,
    grip: Grip,
    start: Work,
    moved_objects: MovedObjects,
    /// The faces and portals that the selection snaps to.
    planes: Vec<Plane>,
}

impl PointerState {
    pub fn held(&self) -> Option<Pointer> {
        self.drag.as_ref().map(|drag| drag.pointer)
    }
}

impl Rooms {
    /// The gizmo on the active subject. An object has one only to be moved.
    pub(super) fn gizmo(&self) -> Option<Gizmo> {
        let active = *self.selection.last()?;
        let mode = match (self.tool, active) {
            (RoomsTool::Move, _) => Mode::Move,
            (_, Subject::Object(_)) => return None,
            (RoomsTool::Rotate, _) => Mode::Rotate,
            (RoomsTool::Resize, _) => Mode::Resize,
            _ => return None,
        };
        let transform = self.transform_of(active)?;
        let scale = if matches!(active, Subject::Portal(_)) { transform.scale.with_z(0.0) } else { transform.scale };
        Some(Gizmo { transform: Transform { scale, ..transform }, mode })
    }

    pub(super) fn grab_handle(&mut self, pointer: Pointer, context: &Context) -> bool {
        let Some(grip) = self.gizmo().and_then(|gizmo| gizmo.grip(pointer.at.into(), &self.camera(context))) else {
            return false;
        };
        let layout = &self.work.layout;
        let is_other = |subject| !self.selection.contains(&subject);
        let around = self.selection.last().map(|&active| self.bounds_of(active).grown(self.player_size.height * 4.0));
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
        let snaps = !matches!(self.selection.last(), Some(Subject::Object(_)));
        let planes =
            rooms.flat_map(|(room, _)| self.level.solid(room).planes()).chain(portals).filter(|_| snaps).collect();
        let hovered = Some(grip.handle);
        let moved_objects = self.moved_objects(&context.document.assets);
        self.pointer_state = PointerState {
            hovered,
            drag: Some(Box::new(Drag { pointer, grip, start: self.work.clone(), moved_objects, planes })),
        };
        true
    }

    pub(super) fn move_pointer(&mut self, pointer: Pointer, context: &mut Context) -> Result<(), Invalid> {
        let camera = self.camera(context);
        let Some(drag) = &self.pointer_state.drag else {
            self.pointer_state.hovered = self.gizmo().and_then(|gizmo| gizmo.handle_at(pointer.at.into(), &camera));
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
            self.transformed(&drag.start, &drag.moved_objects, drag.grip.start(), to, &context.document),
            context,
        )
    }

    pub(super) fn click_at(&mut self, pointer: Pointer, context: &mut Context) -> Result<(), Invalid> {
        let camera = self.camera(context);
        let ray = camera.ray(pointer.at.into());
        let hit = self.raycast(ray, context);
        // With no floors to point at, the storey stands in for one.
        let on_storey = Some(Plane::through(Vec3::Y * self.storey, Vec3::Y).intersect_ray(ray))
            .filter(|&along| along > 0.0 && along.is_finite());
        let reach = hit.filter(|_| self.original.has_surfaces).map(|hit| hit.distance).or(on_storey);
        let foot = reach.map(|reach| {
            let point = ray.at(reach) - ray.direction * self.player_size.radius;
            let floor = self
                .level
                .contents()
                .tlas()
                .raycast(point, Vec3::NEG_Y, f32::MAX)
                .filter(|_| self.original.has_surfaces);
            floor.map_or(ray.at(reach), |floor| point - Vec3::Y * floor.distance)
        });
        let foot = foot.ok_or(Invalid::Refused("Click on a floor."));
        match self.tool {
            RoomsTool::Room => self.add_room(foot?, context)?,
            RoomsTool::Portal => self.add_portal(ray, reach, context)?,
            RoomsTool::Player => {
                let head = foot? + Vec3::Y * self.player_size.eye;
                self.put_player(
                    head,
                    self.level.busiest_heading(head, &self.work.settings).map_or(self.player.forward(), |view| view.0),
                );
            }
            _ => self.select(self.pick(pointer.at.into(), &camera, hit), pointer.shift),
        }
        Ok(())
    }

    /// The first surface that shows along a ray. In the player's view, culled ones count, so that a click on the void
    /// tells what should have been there.
    fn raycast(&self, ray: Ray, context: &Context) -> Option<TlasHit> {
        let tlas = self.level.contents().tlas();
        let view = self.view(context);
        let shows = |hit: TlasHit| {
            ray.at(hit.distance).y <= self.cut() && (!self.frozen || self.display.ghosts || view.draws(hit.object))
        };
        // The back of a wall is not drawn unless its material says so.
        let is_drawn = |hit: TlasHit| hit.front || self.resources.is_double_sided(&context.document.assets, hit.object);
        tlas.first_hit(ray, f32::MAX, |hit| shows(hit) && is_drawn(hit))
    }

    /// Marks are drawn over everything, so their edges are picked first.
    fn pick(&self, at: Vec2, camera: &EditorCamera, hit: Option<TlasHit>) -> Option<Subject> {
        let layout = &self.work.layout;
        let ray = camera.ray(at);
        let shows_marks = self.frozen || self.display.while_walking;
        let is_on = |corners: &[Vec3]| polygon::edges(corners).any(|ends| camera.pixels_from(at, ends) < PICK_RADIUS);
        let portals = (0..layout.portals.len())
            .filter(|&portal| shows_marks && self.display.portals && self.shows_portal(portal));
        let portals = portals.filter_map(|portal| {
            let opening = self.level.portal_polygon(portal);
            let through = opening
                .intersect_ray(ray, 0.0)
                .filter(|&along| along > 0.0 && self.frozen && hit.is_none_or(|hit| along < hit.distance));
            (through.is_some() || is_on(&opening.corners))
                .then(|| (opening.centre(), Subject::Portal(layout.portals[portal].id)))
        });
        let drops = (self.original.objects().len()..)
            .zip(&self.dropped)
            .map(|(index, each)| (each.object.bounds, Subject::Object(index)));
        let drops = drops.filter(|(bounds, _)| {
            camera.pixels_from(at, [bounds.centre(); 2])
                < PICK_RADIUS + bounds.radius() / camera.pixel_size(bounds.centre())
        });
        let markers = self.markers().filter(|&(_, pivot)| camera.pixels_from(at, [pivot; 2]) < PICK_RADIUS);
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
        let pointed = hit.map_or(ray.origin, |hit| ray.at(hit.distance));
        rooms.sort_by(|&a, &b| self.level.solid(a).distance(pointed).total_cmp(&self.level.solid(b).distance(pointed)));
        nearest
            .or(rooms.first().map(|&room| Subject::Room(layout.rooms[room].id)))
            .or(hit.map(|hit| Subject::Object(hit.object)))
    }
}
