//! Lines and flat shapes, laid over a frame.

use cullery_core::geometry::{Aabb, polygon};
use cullery_render::{Fill, Frame, Line};
use glam::{Vec2, Vec3, Vec4};

use crate::camera::EditorCamera;

/// In pixels.
const DASH: f32 = 5.0;

/// Widths and sizes are in CSS pixels.
pub struct Pen<'a, 'frame> {
    pub frame: &'a mut Frame<'frame>,
    pub camera: &'a EditorCamera,
}

impl Pen<'_, '_> {
    pub fn line(&mut self, ends: [Vec3; 2], width: f32, color: Vec4) {
        let width = width * self.frame.size.y as f32 / self.camera.viewport.y;
        self.frame.lines.push(Line { ends, width, color });
    }

    pub fn outline(&mut self, corners: &[Vec3], width: f32, color: Vec4) {
        polygon::edges(corners).for_each(|ends| self.line(ends, width, color));
    }

    pub fn dashed_outline(&mut self, corners: &[Vec3], width: f32, color: Vec4) {
        for [from, to] in polygon::edges(corners) {
            let dashes =
                (from.distance(to) / (self.camera.pixel_size(from.midpoint(to)) * DASH * 2.0)).clamp(1.0, 12.0).round();
            for dash in 0..dashes as usize {
                self.line([0.2, 0.8].map(|part| from.lerp(to, (dash as f32 + part) / dashes)), width, color);
            }
        }
    }

    pub fn fill(&mut self, corners: &[Vec3], color: Vec4) {
        self.frame.fills.extend(polygon::fan(corners).map(|corners| Fill { corners, color }));
    }

    pub fn box_edges(&mut self, bounds: Aabb, width: f32, color: Vec4) {
        let corners = bounds.corners();
        for (corner, axis) in
            (0..8).flat_map(|corner| [1, 2, 4].map(|axis| (corner, axis))).filter(|(corner, axis)| corner & axis == 0)
        {
            self.line([corners[corner], corners[corner | axis]], width, color);
        }
    }

    /// Of another camera, toward the point that it looks at, which counts as at least `least` away.
    pub fn frustum(&mut self, of: &EditorCamera, least: f32, color: Vec4) {
        let eye = of.eye();
        let reach = of.eye().distance(of.target()).max(least) * 0.6;
        let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| of.ray(corner * of.viewport).at(reach));
        corners.iter().for_each(|&corner| self.line([eye, corner], 1.5, color));
        self.outline(&corners, 1.5, color);
        self.dot(eye, 6.0, color);
    }

    /// Stands on a point.
    pub fn pin(&mut self, foot: Vec3, color: Vec4) {
        let head = foot + Vec3::Y * self.camera.pixel_size(foot) * 34.0;
        self.line([foot, head], 2.0, color);
        self.dot(head, 7.0, color);
    }

    /// A diamond that faces the camera.
    pub fn dot(&mut self, at: Vec3, radius: f32, color: Vec4) {
        let axes = self.frame.view.transpose();
        let size = self.camera.pixel_size(at) * radius;
        let [right, up] = [axes.x_axis, axes.y_axis].map(|axis| axis.truncate() * size);
        self.fill(&[at + right, at + up, at - right, at - up], color);
    }
}
