//! Gives a river's course its heights.

use cullery_core::landscape::Area;
use cullery_core::vegetation::River;
use cullery_formats::heightmap::Heightmap;
use glam::{Vec3, Vec3Swizzles};

use super::Ground;

pub const MAX_RIVER_POINTS: usize = 256;
/// A river's surface lies this share of its depth below the ground.
const SUNK: f32 = 0.3;

/// The depth of a new river.
pub fn usual_depth(width: f32) -> f32 {
    (width / 0.8).round().min(200.0) / 10.0
}

/// Lays a river on the ground. It runs from the higher of its ends, and cuts through whatever rises in its way. Over a gap
/// in the heightmap, a point keeps the height that it has.
pub fn lay_river(River { points, depth, .. }: &mut River, heightmap: &Heightmap, ground: &Ground) {
    let metres = heightmap.metres(ground.heights);
    let area = Area::centred(ground.extent);
    for point in points.iter_mut() {
        let undug = metres(heightmap.samples.sample(area.uv_of(point.xz())));
        if !undug.is_nan() {
            point.y = undug - *depth * SUNK;
        }
    }
    if points.first().map(|first| first.y) >= points.last().map(|last| last.y) {
        force_downhill(points.iter_mut());
    } else {
        force_downhill(points.iter_mut().rev());
    }
}

/// Lowers each point that is higher than one before it.
fn force_downhill<'a>(points: impl Iterator<Item = &'a mut Vec3>) {
    let mut lowest = f32::MAX;
    for point in points {
        point.y = point.y.min(lowest);
        lowest = point.y;
    }
}
