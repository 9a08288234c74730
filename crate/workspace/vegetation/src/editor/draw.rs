//! The frame, and the marks over it.

use std::f32::consts::TAU;

use cullery_core::geometry::Aabb;
use cullery_render::Frame;
use cullery_render::outdoors::{DrawList, Outdoors};
use glam::{UVec2, Vec2, Vec3Swizzles, Vec4};

use super::{Topic, Vegetation, VegetationTool};
use crate::document::Assets;
use cullery_core::scene::Scene;
use cullery_editor::EditorCamera;
use cullery_editor::marks::Pen;
use cullery_editor::palette;
use cullery_editor::staging::Staging;
use std::sync::LazyLock;

/// The segments in which a line is draped over the ground.
const SEGMENTS: usize = 48;
/// Of the points of clearings, so many of the nearest to the camera are marked.
const MAX_MARKED_POINTS: usize = 2000;
/// So many edges of the nearest clearings are draped over the ground. The others are drawn straight.
const MAX_DRAPED_EDGES: usize = 200;

impl Vegetation {
    pub(super) fn main_frame<'a>(&'a self, assets: &'a Assets, camera: &EditorCamera, pixels: UVec2) -> Frame<'a> {
        let mut frame = self.landscape(assets, camera, pixels, &self.view.seen);
        frame.projection = self.render.jitter(pixels) * frame.projection;
        if let Some(outdoors) = &mut frame.outdoors {
            outdoors.leaves = Some(&self.animation.leaves);
            outdoors.taa = self.render.taa(pixels);
        }
        let pen = &mut Pen { frame: &mut frame, camera };
        if let Some(frozen) = &self.frozen {
            pen.frustum(frozen, 30.0, palette::SIGHT);
        }
        self.mark_tool(pen);
        if self.topic == Topic::Mask {
            let corners = self.work.mask.area.corners();
            for side in 0..4 {
                self.drape(pen, |along| corners[side].lerp(corners[(side + 1) % 4], along), palette::SIGHT);
            }
        }
        if let Some(at) = self.asked_at {
            pen.pin(self.terrain().point(at), palette::SELECTED);
        }
        frame
    }

    /// What the frozen camera sees, if there is one.
    pub(super) fn frozen_frame<'a>(&'a self, assets: &'a Assets, size: UVec2) -> Option<Frame<'a>> {
        Some(self.landscape(assets, self.frozen.as_ref()?, size, &self.view.frozen))
    }

    fn landscape<'a>(
        &'a self,
        assets: &'a Assets,
        camera: &EditorCamera,
        size: UVec2,
        seen: &'a DrawList,
    ) -> Frame<'a> {
        static EMPTY: LazyLock<Scene> = LazyLock::new(Scene::default);
        let outdoors = Outdoors {
            terrain: self.baked.terrain.arc(),
            bounds: self.bounds,
            albedo_map: self.baked.color_texture.arc(),
            normal_map: self.baked.normal_texture.arc(),
            canopy: &self.cover.canopy,
            grass_density: &self.cover.grass,
            meadow: &self.view.meadow,
            winds: self.animation.winds,
            rain: self.work.weather.rain,
            leaves: None,
            taa: None,
            water: Some(&self.water).filter(|_| !self.shows_map()),
            overlay: self.overlay_texture.as_ref(),
            visible: seen,
            near_shadow: self.view.near_shadow.as_ref(),
            far_shadow: &self.far_shadow,
        };
        let bare = Staging::around(Aabb::EMPTY).frame(&EMPTY, camera, size);
        Frame {
            sun: self.sun(),
            ground: None,
            outdoors: Some(outdoors),
            materials: &assets.materials,
            images: &assets.images,
            ..bare
        }
    }

    fn mark_tool(&self, pen: &mut Pen) {
        if self.tool == VegetationTool::River || self.topic == Topic::Water {
            for river in &self.work.ground.water.rivers {
                for ends in river.smoothed_path().windows(2) {
                    pen.line([ends[0], ends[1]], 1.5, palette::OPEN);
                }
                for &point in &river.points {
                    pen.dot(point, 4.0, Vec4::ONE);
                }
            }
        }
        if self.tool == VegetationTool::Road {
            self.mark_clearings(pen);
        }
        let Some(aim) = self.pointing.aim else { return };
        if let Some(end) = self.open_road_end() {
            self.drape(pen, |along| end.lerp(aim, along), palette::HIDDEN.with_w(0.6));
        }
        if let Some(value) = self.brush_value(self.pointing.is_reversed) {
            let color = if value == 0 { palette::HIDDEN } else { palette::OPEN };
            for (radius, alpha) in [(self.radius(), 1.0), (self.radius() * (1.0 - self.brush.softness), 0.5)] {
                self.drape(pen, |along| aim + Vec2::from_angle(along * TAU) * radius, color.with_w(alpha));
            }
        } else if let Some(last) =
            self.open_river().and_then(|river| self.work.ground.water.rivers[river].points.last())
        {
            pen.line([*last, self.terrain().point(aim)], 1.5, palette::OPEN.with_w(0.6));
        }
    }

    fn mark_clearings(&self, pen: &mut Pen) {
        let paths = self.work.clearings.all().flat_map(|clearing| &clearing.paths);
        let edges = paths.flat_map(|path| path.iter().zip(path.iter().skip(1).chain(path.last())));
        let mut edges: Vec<_> = edges.map(|(&from, &to)| [from, to]).collect();
        let middle = pen.camera.target().xz();
        let by_distance =
            |[a, _]: &[Vec2; 2], [b, _]: &[Vec2; 2]| a.distance_squared(middle).total_cmp(&b.distance_squared(middle));
        if edges.len() > MAX_MARKED_POINTS {
            edges.select_nth_unstable_by(MAX_MARKED_POINTS, by_distance);
            edges.truncate(MAX_MARKED_POINTS);
        }
        edges.sort_by(by_distance);
        for (index, [from, to]) in edges.into_iter().enumerate() {
            if index < MAX_DRAPED_EDGES {
                self.drape(pen, |along| from.lerp(to, along), palette::HIDDEN);
            } else {
                pen.line([from, to].map(|end| self.terrain().point(end)), 2.0, palette::HIDDEN);
            }
            pen.dot(self.terrain().point(from), 4.0, Vec4::ONE);
        }
    }

    /// Lays a path, which goes from 0 to 1, on the ground.
    fn drape(&self, pen: &mut Pen, path: impl Fn(f32) -> Vec2, color: Vec4) {
        let point = |segment: usize| self.terrain().point(path(segment as f32 / SEGMENTS as f32));
        for segment in 0..SEGMENTS {
            pen.line([point(segment), point(segment + 1)], 2.0, color);
        }
    }
}
