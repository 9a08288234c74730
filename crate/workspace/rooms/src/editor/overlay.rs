//! Bounds, portals, frusta, pivots and heat, drawn over the level.

use cullery_core::geometry::{Convex, Plane, polygon};
use cullery_core::rooms::{Passage, Subject, View};
use cullery_editor::marks::Pen;
use cullery_editor::palette::{self, HIDDEN, IDLE, OPEN, SELECTED, SIGHT};
use cullery_render::Fill;
use glam::{Quat, Vec3, Vec4};

use super::{Context, Rooms};

// More marks than these would be unreadable, and slow.
const MAX_FRUSTA: usize = 200;
const MAX_PIVOTS: usize = 5000;
const MAX_BOXES: usize = 200;

impl Rooms {
    pub(super) fn draw_overlay(&self, pen: &mut Pen, view: &View, context: &Context) {
        if self.display.heat_map {
            self.draw_heat(pen);
        }
        if self.frozen && self.display.frusta && !self.display.heat_map {
            self.draw_frusta(pen, view);
        }
        if self.frozen || self.display.while_walking {
            if self.display.bounds {
                self.draw_bounds(pen, view);
            }
            if self.display.portals {
                self.draw_portals(pen, view);
                for corners in &context.document.assets.info.occlusion_planes {
                    pen.fill(corners, IDLE.with_w(0.25));
                    pen.outline(corners, 1.5, IDLE);
                }
            }
            if self.display.pivots {
                self.draw_pivots(pen, view);
            }
        }
        self.draw_markers(pen, view);
        self.draw_selection(pen);
        if let Some(bounds) = self.problem_bounds {
            pen.box_edges(bounds, 3.0, HIDDEN);
        }
        if self.frozen {
            let camera = self.culling_camera(context);
            pen.dot(camera.eye, 9.0, Vec4::W);
            pen.dot(camera.eye, 7.0, SIGHT);
        }
        if let Some(gizmo) = self.gizmo() {
            gizmo.draw(pen, self.pointer_state.hovered);
        }
    }

    fn below_cut(&self) -> Plane {
        Plane::through(Vec3::Y * self.cut().min(1e9), Vec3::Y)
    }

    /// The faces of a room, as far as the cutaway leaves them.
    pub(super) fn outlines(&self, room: usize) -> Vec<Vec<Vec3>> {
        let faces = self.level.solid(room).faces.iter().map(|face| {
            let mut corners = face.corners.clone();
            self.below_cut().clip(&mut corners);
            corners
        });
        faces
            .filter(|corners| !corners.is_empty() && !self.is_downstairs(self.level.solid(room).bounds.max.y))
            .collect()
    }

    pub(super) fn shows_portal(&self, portal: usize) -> bool {
        let heights = || self.level.portal_polygon(portal).corners.iter().map(|corner| corner.y);
        heights().any(|height| height < self.cut()) && !heights().all(|height| self.is_downstairs(height))
    }

    /// Marks are drawn through floors, so those of the storeys below are left out.
    fn is_downstairs(&self, top: f32) -> bool {
        self.frozen && self.display.cutaway && top < self.storey - 0.01
    }

    fn draw_bounds(&self, pen: &mut Pen, view: &View) {
        for is_drawn in [false, true] {
            for room in
                (0..self.work.layout.rooms.len()).filter(|room| view.rooms.binary_search(room).is_ok() == is_drawn)
            {
                for corners in self.outlines(room) {
                    if is_drawn {
                        let width = if view.room == Some(room) { 1.6 } else { 1.0 };
                        pen.outline(&corners, width, OPEN.with_w(0.55));
                    } else {
                        pen.dashed_outline(&corners, 1.0, IDLE.with_w(0.6));
                    }
                }
            }
        }
    }

    fn draw_portals(&self, pen: &mut Pen, view: &View) {
        for (portal, passage) in
            self.level.passages(view).into_iter().enumerate().filter(|&(portal, _)| self.shows_portal(portal))
        {
            let corners = &self.level.portal_polygon(portal).corners;
            match passage {
                Passage::SeenThrough => {
                    pen.fill(corners, OPEN.with_w(if self.frozen { 0.4 } else { 0.06 }));
                    pen.outline(corners, 2.5, OPEN);
                }
                Passage::NotReached | Passage::Idle => pen.dashed_outline(corners, 2.0, IDLE.lerp(Vec4::ONE, 0.25)),
                _ => {
                    pen.outline(corners, 2.0, HIDDEN);
                    for from in 0..2 {
                        pen.line([corners[from], corners[(from + corners.len() / 2) % corners.len()]], 1.5, HIDDEN);
                    }
                }
            }
        }
    }

    fn draw_frusta(&self, pen: &mut Pen, view: &View) {
        let outside = Convex::box_around(&self.extent().corners(), Quat::IDENTITY);
        let parts = self.level.frusta(view, &outside).filter_map(|(_, part)| part.cut([self.below_cut()], 0.0));
        for part in parts.filter(|part| !self.is_downstairs(part.bounds.max.y)).take(MAX_FRUSTA) {
            for face in &part.faces {
                if face.plane.distance(pen.camera.eye()) > 0.0 {
                    pen.fill(&face.corners, SIGHT.with_w(0.07));
                }
                pen.outline(&face.corners, 1.0, SIGHT.with_w(0.4));
            }
        }
        for window in self
            .level
            .clipped_portals(view)
            .take(MAX_FRUSTA)
            .filter(|window| window.iter().any(|corner| corner.y < self.cut()))
        {
            pen.outline(&window, 1.5, SIGHT);
        }
    }

    fn draw_pivots(&self, pen: &mut Pen, view: &View) {
        let objects = self.level.contents().objects().iter().enumerate();
        let shown = objects.filter(|&(object, each)| {
            each.pivot.y < self.cut() && (view.draws(object) || self.level.rooms_of(object).is_empty())
        });
        for (object, each) in shown.take(MAX_PIVOTS) {
            let is_outside = self.level.rooms_of(object).is_empty();
            pen.dot(each.pivot, if is_outside { 6.5 } else { 4.5 }, Vec4::W);
            pen.dot(each.pivot, if is_outside { 5.0 } else { 3.0 }, if is_outside { HIDDEN } else { Vec4::ONE });
        }
    }

    /// The objects of no known size that show in the overview, with their pivots.
    pub(super) fn markers(&self) -> impl Iterator<Item = (usize, Vec3)> {
        let objects = self.level.contents().objects().iter().enumerate();
        let shown = objects.filter(|(_, each)| self.frozen && each.is_marker && each.pivot.y < self.cut());
        shown.map(|(object, each)| (object, each.pivot)).take(MAX_PIVOTS)
    }

    /// Draws a dot on each marker, whose mesh is too small to find from afar.
    fn draw_markers(&self, pen: &mut Pen, view: &View) {
        for (object, pivot) in self.markers().filter(|&(object, _)| self.display.ghosts || view.draws(object)) {
            pen.dot(pivot, 4.0, if view.draws(object) { OPEN } else { IDLE });
        }
    }

    fn draw_selection(&self, pen: &mut Pen) {
        for &subject in self.selection.iter().rev().take(MAX_BOXES) {
            match subject {
                Subject::Room(id) => {
                    let faces = self.level.find_room(id).into_iter().flat_map(|room| &self.level.solid(room).faces);
                    for face in faces {
                        pen.outline(&face.corners, 2.0, SELECTED);
                    }
                }
                Subject::Portal(id) => {
                    if let Some(portal) = self.work.layout.portal(id) {
                        pen.outline(&portal.polygon().corners, 3.0, SELECTED);
                    }
                }
                Subject::Object(object) => {
                    let Some(object) = self.object(object) else { continue };
                    pen.box_edges(object.bounds, 1.5, SELECTED);
                    pen.dot(object.pivot, 7.0, Vec4::ONE);
                    pen.dot(object.pivot, 5.0, SELECTED);
                }
            }
        }
    }

    fn draw_heat(&self, pen: &mut Pen) {
        let max_frust_ops = self.max_frust_ops().unwrap_or_default().max(1) as f32;
        for cell in self.heat_map().iter().filter(|cell| cell.foot.y < self.cut()) {
            let centre = cell.foot + Vec3::Y * self.player_size.height * 0.02;
            let half = cell.size / 2.0;
            let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]]
                .map(|[x, z]| centre + Vec3::new(x * half.x, 0.0, z * half.y));
            let color = palette::heat(cell.frust_ops as f32 / max_frust_ops);
            pen.frame.decals.extend(polygon::fan(&corners).map(|corners| Fill { corners, color }));
        }
    }
}
