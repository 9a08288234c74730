//! The lines over a frame: the selection with its rays, the player's view, the walk, and where a tool would land.

use std::f32::consts::TAU;

use cullery_core::furniture::{CachedRays, ray_targets, standing_box};
use cullery_core::geometry::{Aabb, Camera};
use cullery_editor::marks::Pen;
use cullery_editor::palette;
use glam::{IVec3, Vec2, Vec3, Vec4};

use super::palette::{PREVIEW, SEE_THROUGH, reason_color};
use super::{Furniture, FurnitureTool};

const MAX_OUTLINED: usize = 300;
/// How far the outline of the player's view reaches.
const FRUSTUM_LENGTH: f32 = 2.2;

impl Furniture {
    pub(super) fn draw_overlay(&self, pen: &mut Pen, player_camera: &Camera, is_first_person: bool) {
        if self.overlays.boxes {
            self.draw_boxes(pen, player_camera.eye, self.ceiling(is_first_person) as f32);
        }
        if !is_first_person {
            self.draw_player(pen, player_camera);
        }
        for &index in self.selected.iter().rev().take(MAX_OUTLINED) {
            pen.box_edges(self.culling_box(index).unwrap_or(self.bounds_of(index)), 2.0, palette::SELECTED);
        }
        if let Some(primary) = self.primary() {
            for (bounds, _) in self.hitboxes_of(primary) {
                pen.box_edges(bounds, 1.0, Vec4::ONE.with_w(0.7));
            }
            if let Some(evidence) = self.server.cached_rays(self.active_player, primary) {
                self.draw_rays(pen, &evidence);
            }
        }
        if is_first_person == self.walking {
            self.draw_aim(pen);
            if let Some(gizmo) = self.gizmo() {
                gizmo.draw(pen, self.pointer_state.hot);
            }
        }
    }

    fn draw_boxes(&self, pen: &mut Pen, eye: Vec3, ceiling: f32) {
        let position = |index: usize| self.resolved.pieces[index].position;
        let mut indices: Vec<_> = self.pieces_in_world().filter(|&index| position(index).y < ceiling).collect();
        indices.sort_by_cached_key(|&index| position(index).distance_squared(eye).to_bits());
        for (index, bounds) in
            indices.into_iter().filter_map(|index| Some((index, self.culling_box(index)?))).take(MAX_OUTLINED)
        {
            let reason = self.server.verdict(self.active_player, index).map(|verdict| verdict.reason);
            pen.box_edges(bounds, 1.0, reason_color(reason).with_w(0.7));
        }
    }

    fn draw_player(&self, pen: &mut Pen, player_camera: &Camera) {
        let walk = self.recording.as_ref().unwrap_or(&self.work.walk);
        // A longer stride was a teleport.
        let strides = walk.windows(2).filter(|pair| pair[0].distance(pair[1]) < 3.0);
        for pair in strides {
            pen.line([pair[0], pair[1]], 2.0, palette::PAINT);
        }

        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|at| player_camera.eye + player_camera.ray_direction(at.into()) * FRUSTUM_LENGTH);
        for corner in corners {
            pen.line([player_camera.eye, corner], 1.0, palette::SIGHT.with_w(0.8));
        }
        pen.outline(&corners, 1.5, palette::SIGHT);
        if self.overlays.range {
            for radius in [self.work.settings.nearest, self.work.settings.farthest] {
                pen.outline(&circle(player_camera.eye, radius), 1.5, palette::SIGHT);
            }
        }
    }

    /// A blocked ray is solid as far as the block that ends it, and faint beyond.
    fn draw_rays(&self, pen: &mut Pen, &CachedRays { eye, position, size, .. }: &CachedRays) {
        for target in ray_targets(position, size) {
            let trace = self.voxels.occluders.trace(eye, target, self.work.settings.sixth_is_clear);
            let color = if trace.is_clear { palette::OPEN } else { palette::HIDDEN };
            let along = |cell: IVec3| eye + (cell.as_vec3() + 0.5 - eye).project_onto(target - eye);
            let end = trace.ended_at.filter(|_| !trace.is_clear).map_or(target, along);
            pen.line([eye, end], 1.75, color);
            pen.line([end, target], 1.0, color.with_w(0.4));
            pen.dot(target, 4.0, color);
            for &cell in &trace.passed {
                pen.box_edges(cell_box(cell), 1.0, SEE_THROUGH.with_w(0.9));
            }
            if let Some(cell) = trace.ended_at {
                pen.box_edges(cell_box(cell), 1.5, color);
            }
        }
    }

    fn draw_aim(&self, pen: &mut Pen) {
        let Some(aim) = self.pointer_state.aim else { return };
        match self.tool {
            FurnitureTool::Build => pen.box_edges(cell_box(aim.landing.cell + aim.landing.normal), 2.0, palette::PAINT),
            FurnitureTool::Break => pen.box_edges(cell_box(aim.landing.cell), 2.0, palette::ERASE),
            FurnitureTool::Scatter => pen.outline(&circle(aim.foot, self.scatter.radius), 2.0, PREVIEW),
            FurnitureTool::Player => pen.outline(&circle(aim.foot, 0.4), 2.0, palette::SIGHT),
            _ => {}
        }
    }

    /// The box that rays are cast at, if the piece has a size.
    fn culling_box(&self, index: usize) -> Option<Aabb> {
        let piece = &self.resolved.pieces[index];
        let settings = self.work.settings;
        let size = Some(self.server.item_of(piece)?.size(piece.yaw)).filter(|&size| size != Vec2::ZERO)?;
        Some(standing_box(piece.position, size + Vec2::new(settings.padding_width, settings.padding_height)))
    }
}

fn cell_box(cell: IVec3) -> Aabb {
    Aabb { min: cell.as_vec3(), max: cell.as_vec3() + 1.0 }
}

fn circle(centre: Vec3, radius: f32) -> [Vec3; 64] {
    std::array::from_fn(|step| {
        let Vec2 { x, y } = Vec2::from_angle(TAU * step as f32 / 64.0) * radius;
        centre + Vec3::new(x, 0.0, y)
    })
}
