//! The signed distance to water, by dead reckoning: Grevera (2004).

use glam::Vec2;

use crate::landscape::Grid;

/// The water distance map is clamped to this, in metres.
pub const MAX_SHORE_DISTANCE: f32 = 10_000.0;

/// `water_height` is how far water stands over each sample. Shores lie between samples, where it passes zero.
pub fn distance(water_height: &Grid, cell: Vec2) -> Grid {
    let Grid { columns, rows, .. } = *water_height;
    let position = |[x, y]: [usize; 2]| Vec2::new(x as f32, y as f32) * cell;
    let mut nearest = Grid::filled(columns, rows, Vec2::splat(1e9));
    let keep_nearer = |nearest: &mut Grid<Vec2>, at: [usize; 2], shore: Vec2| {
        if shore.distance_squared(position(at)) < nearest[at].distance_squared(position(at)) {
            nearest[at] = shore;
        }
    };
    let samples = || (0..rows).flat_map(|y| (0..columns).map(move |x| [x, y]));
    for at @ [x, y] in samples() {
        for next in [[x + 1, y], [x, y + 1]] {
            if next[0] < columns && next[1] < rows && (water_height[at] > 0.0) != (water_height[next] > 0.0) {
                let (wet, dry) = if water_height[at] > 0.0 { (at, next) } else { (next, at) };
                let shore =
                    position(wet).lerp(position(dry), water_height[wet] / (water_height[wet] - water_height[dry]));
                for end in [at, next] {
                    keep_nearer(&mut nearest, end, shore);
                }
            }
        }
    }
    let mut propagate = |at @ [x, y]: [usize; 2], back: isize| {
        for [right, down] in [[back, 0], [-1, back], [0, back], [1, back]] {
            let from = [x.wrapping_add_signed(right), y.wrapping_add_signed(down)];
            if from[0] < columns && from[1] < rows {
                let shore = nearest[from];
                keep_nearer(&mut nearest, at, shore);
            }
        }
    };
    samples().for_each(|at| propagate(at, -1));
    samples().rev().for_each(|at| propagate(at, 1));
    Grid::from_fn(columns, rows, |x, y| {
        nearest[[x, y]].distance(position([x, y])).min(MAX_SHORE_DISTANCE)
            * if water_height[[x, y]] > 0.0 { -1.0 } else { 1.0 }
    })
}
