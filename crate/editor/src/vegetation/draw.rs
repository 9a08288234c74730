//! The picture, and the marks over it.

use std::f32::consts::TAU;

use cullery_core::geometry::Aabb;
use cullery_render::Frame;
use cullery_render::outdoors::{Outdoors, Selection};
use glam::{UVec2, Vec2, Vec4};

use super::{Topic, Vegetation, VegetationTool};
use crate::camera::EditorCamera;
use crate::marks::Pen;
use crate::palette;
use crate::staging::Staging;
use crate::workspace::Context;

/// The stretches in which a line is draped over the ground.
const STRETCHES: usize = 48;

impl Vegetation {
    pub(super) fn main_picture<'a>(&'a self, context: &'a Context) -> Frame<'a> {
        let mut frame = self.landscape(context, &context.camera, context.pixels, &self.view.seen);
        frame.projection = self.picture.jitter(context.pixels) * frame.projection;
        if let Some(outdoors) = &mut frame.outdoors {
            outdoors.swarm = Some(&self.life.leaves);
            outdoors.film = self.picture.film(context.pixels);
        }
        let pen = &mut Pen { frame: &mut frame, camera: &context.camera };
        self.frozen.iter().for_each(|frozen| pen.frustum(frozen, 30.0, palette::SIGHT));
        self.mark_tool(pen);
        if self.topic == Topic::Mask {
            let corners = self.section.mask.area.corners();
            (0..4).for_each(|side| {
                self.drape(pen, |along| corners[side].lerp(corners[(side + 1) % 4], along), palette::SIGHT)
            });
        }
        self.asked.into_iter().for_each(|at| pen.pin(self.terrain().point(at), palette::CHOSEN));
        frame
    }

    pub(super) fn frozen_picture<'a>(&'a self, context: &'a Context, size: UVec2) -> Option<Frame<'a>> {
        Some(self.landscape(context, self.frozen.as_ref()?, size, &self.view.frozen))
    }

    fn landscape<'a>(
        &'a self,
        context: &'a Context,
        camera: &EditorCamera,
        size: UVec2,
        seen: &'a Selection,
    ) -> Frame<'a> {
        let outdoors = Outdoors {
            terrain: &self.baked.terrain,
            bounds: self.bounds,
            earth: &self.baked.looks.earth,
            form: &self.baked.looks.form,
            canopy: &self.cover.canopy,
            turf: &self.cover.grass,
            meadow: &self.view.meadow,
            winds: self.life.winds,
            rain: self.section.weather.rain,
            swarm: None,
            film: None,
            water: Some(&self.water).filter(|_| !self.shows_map()),
            wash: self.wash.as_ref(),
            seen,
            near_shadow: self.view.near_shadow.as_ref(),
            far_shadow: &self.far_shadow,
        };
        let bare = Staging::around(Aabb::EMPTY).frame(&context.document.scene, camera, size);
        Frame { sun: self.sun(), ground: None, outdoors: Some(outdoors), ..bare }
    }

    fn mark_tool(&self, pen: &mut Pen) {
        if self.tool == VegetationTool::River || self.topic == Topic::Water {
            for river in &self.section.ground.water.rivers {
                river.course().windows(2).for_each(|ends| pen.line([ends[0], ends[1]], 1.5, palette::OPEN));
                river.points.iter().for_each(|&point| pen.dot(point, 4.0, Vec4::ONE));
            }
        }
        let Some(aim) = self.pointing.aim else { return };
        if let Some(value) = self.brush_value(self.pointing.is_reversed) {
            let color = if value == 0 { palette::CLOSED } else { palette::OPEN };
            for (radius, alpha) in [(self.radius(), 1.0), (self.radius() * (1.0 - self.brush.softness), 0.5)] {
                self.drape(pen, |along| aim + Vec2::from_angle(along * TAU) * radius, color.with_w(alpha));
            }
        } else if let Some(last) =
            self.open_river().and_then(|river| self.section.ground.water.rivers[river].points.last())
        {
            pen.line([*last, self.terrain().point(aim)], 1.5, palette::OPEN.with_w(0.6));
        }
    }

    /// Lays a path, which goes from 0 to 1, on the ground.
    fn drape(&self, pen: &mut Pen, path: impl Fn(f32) -> Vec2, color: Vec4) {
        let point = |stretch: usize| self.terrain().point(path(stretch as f32 / STRETCHES as f32));
        (0..STRETCHES).for_each(|stretch| pen.line([point(stretch), point(stretch + 1)], 2.0, color));
    }
}
