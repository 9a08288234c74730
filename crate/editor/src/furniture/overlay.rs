//! The marks over a picture: the selection with its rays, the player's view, the walk, and where a tool would land.

use std::f32::consts::TAU;

use cullery_core::furniture::{Evidence, ray_targets, standing_box};
use cullery_core::geometry::{Aabb, Camera};
use glam::{IVec3, Vec2, Vec3, Vec4};

use super::{Furniture, FurnitureTool};
use crate::marks::Pen;
use crate::palette;

const MAX_OUTLINED: usize = 300;
/// How far the outline of the player's view reaches.
const CONE: f32 = 2.2;

impl Furniture {
    pub(super) fn draw_overlay(&self, pen: &mut Pen, lens: &Camera, is_theirs: bool) {
        if self.showing.boxes {
            self.draw_boxes(pen, lens.eye, self.ceiling(is_theirs) as f32);
        }
        if !is_theirs {
            self.draw_player(pen, lens);
        }
        for &place in self.chosen.iter().rev().take(MAX_OUTLINED) {
            pen.box_edges(self.box_of(place).unwrap_or(self.bounds_of(place)), 2.0, palette::CHOSEN);
        }
        if let Some(chief) = self.chief() {
            self.hitboxes_of(chief).for_each(|(bounds, _)| pen.box_edges(bounds, 1.0, Vec4::ONE.with_w(0.7)));
            self.server.evidence(self.active, chief).inspect(|evidence| self.draw_rays(pen, evidence));
        }
        if is_theirs == self.walking {
            self.draw_aim(pen);
            self.gizmo().inspect(|gizmo| gizmo.draw(pen, self.pointing.hot));
        }
    }

    fn draw_boxes(&self, pen: &mut Pen, eye: Vec3, ceiling: f32) {
        let position = |place: usize| self.furnishing.pieces[place].position;
        let mut places: Vec<_> = self.here().filter(|&place| position(place).y < ceiling).collect();
        places.sort_by_cached_key(|&place| position(place).distance_squared(eye).to_bits());
        for (place, bounds) in
            places.into_iter().filter_map(|place| Some((place, self.box_of(place)?))).take(MAX_OUTLINED)
        {
            let reason = self.server.verdict(self.active, place).map(|verdict| verdict.reason);
            pen.box_edges(bounds, 1.0, palette::of_reason(reason).with_w(0.7));
        }
    }

    fn draw_player(&self, pen: &mut Pen, lens: &Camera) {
        let walk = self.recording.as_ref().unwrap_or(&self.section.walk);
        // A longer stride was a teleport.
        let strides = walk.windows(2).filter(|pair| pair[0].distance(pair[1]) < 3.0);
        strides.for_each(|pair| pen.line([pair[0], pair[1]], 2.0, palette::PAINT));

        let corners =
            [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|at| lens.eye + lens.through(at.into()) * CONE);
        corners.iter().for_each(|&corner| pen.line([lens.eye, corner], 1.0, palette::SIGHT.with_w(0.8)));
        pen.outline(&corners, 1.5, palette::SIGHT);
        for radius in
            [self.section.settings.nearest, self.section.settings.farthest].into_iter().filter(|_| self.showing.range)
        {
            pen.outline(&circle(lens.eye, radius), 1.5, palette::SIGHT);
        }
    }

    /// A blocked ray is solid as far as the block that ends it, and faint beyond.
    fn draw_rays(&self, pen: &mut Pen, &Evidence { eye, position, size, .. }: &Evidence) {
        for target in ray_targets(position, size) {
            let trace = self.grounds.occluders.trace(eye, target, self.section.settings.sixth_is_clear);
            let color = if trace.is_clear { palette::OPEN } else { palette::CLOSED };
            let along = |cell: IVec3| eye + (cell.as_vec3() + 0.5 - eye).project_onto(target - eye);
            let end = trace.ended_at.filter(|_| !trace.is_clear).map_or(target, along);
            pen.line([eye, end], 1.75, color);
            pen.line([end, target], 1.0, color.with_w(0.4));
            pen.dot(target, 4.0, color);
            trace.passed.iter().for_each(|&cell| pen.box_edges(cell_box(cell), 1.0, palette::KEPT.0.with_w(0.9)));
            trace.ended_at.inspect(|&cell| pen.box_edges(cell_box(cell), 1.5, color));
        }
    }

    fn draw_aim(&self, pen: &mut Pen) {
        let Some(aim) = self.pointing.aim else { return };
        match self.tool {
            FurnitureTool::Build => pen.box_edges(cell_box(aim.landing.cell + aim.landing.normal), 2.0, palette::PAINT),
            FurnitureTool::Break => pen.box_edges(cell_box(aim.landing.cell), 2.0, palette::ERASE),
            FurnitureTool::Scatter => pen.outline(&circle(aim.foot, self.scatter.radius), 2.0, palette::GHOST_IN_HAND),
            FurnitureTool::Player => pen.outline(&circle(aim.foot, 0.4), 2.0, palette::SIGHT),
            _ => {}
        }
    }

    /// The one that rays are cast at, if it has a size.
    fn box_of(&self, place: usize) -> Option<Aabb> {
        let piece = &self.furnishing.pieces[place];
        let settings = self.section.settings;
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
