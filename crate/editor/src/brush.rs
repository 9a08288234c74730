//! A round brush on a posed surface. What a dab does is up to the workspace.

use std::f32::consts::TAU;

use cullery_core::scene::PickMesh;
use cullery_render::{Fill, Frame, Line};
use glam::{Vec2, Vec4};

use crate::posing::Pick;

/// Dabs are at most this many radii apart, so that a fast stroke has no gaps and a smooth edge.
const SPACING: f32 = 0.4;
const DISC_SEGMENTS: usize = 48;

/// Where to dab on the way from one pointer position to the next, ending there. All in pixels.
pub fn dabs(from: Vec2, to: Vec2, radius: f32) -> impl Iterator<Item = Vec2> {
    let count = (from.distance(to) / (radius * SPACING).max(1.0)).ceil().max(1.0) as usize;
    (1..=count).map(move |dab| from.lerp(to, dab as f32 / count as f32))
}

/// The triangles in the brush that face the same way as the one picked, which spares the far side of a limb.
pub fn touched(surface: &PickMesh, pick: Pick, radius: f32) -> Vec<usize> {
    let mut triangles = Vec::new();
    surface.visit_within(pick.point, radius, |triangle, [a, b, c]| {
        if (b - a).cross(c - a).dot(pick.normal) > 0.0 {
            triangles.push(triangle);
        }
    });
    triangles
}

/// Adds the brush's disc, lying on the surface, with a stalk along the normal.
pub fn draw_disc(frame: &mut Frame, pick: Pick, radius: f32, color: Vec4, line_width: f32) {
    let (across, along) = pick.normal.any_orthonormal_pair();
    let rim = |segment: usize| {
        let spoke = Vec2::from_angle(TAU * segment as f32 / DISC_SEGMENTS as f32) * radius;
        pick.point + across * spoke.x + along * spoke.y
    };
    let segments = (0..DISC_SEGMENTS).map(|segment| [rim(segment), rim(segment + 1)]);
    frame.fills.extend(segments.clone().map(|[a, b]| Fill { corners: [pick.point, a, b], color: color.with_w(0.18) }));
    let stalk = [pick.point, pick.point + pick.normal * radius / 2.0];
    frame.lines.extend(segments.chain([stalk]).map(|ends| Line { ends, width: line_width, color }));
}
