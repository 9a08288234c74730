//! The signed distance to water, by dead reckoning: Grevera (2004).

use glam::Vec2;

use crate::vegetation::Grid;

/// What the distance to water is where no shore is nearer, in metres.
pub const NO_SHORE: f32 = 10_000.0;

/// `over` is how far water stands over each sample. Shores lie between samples, where it passes zero.
pub fn distance(over: &Grid, cell: Vec2) -> Grid {
    let Grid { columns, rows, .. } = *over;
    let place = |[x, y]: [usize; 2]| Vec2::new(x as f32, y as f32) * cell;
    let mut nearest = Grid::filled(columns, rows, Vec2::splat(1e9));
    let offer = |nearest: &mut Grid<Vec2>, at: [usize; 2], shore: Vec2| {
        if shore.distance_squared(place(at)) < nearest[at].distance_squared(place(at)) {
            nearest[at] = shore;
        }
    };
    let samples = || (0..rows).flat_map(|y| (0..columns).map(move |x| [x, y]));
    for at @ [x, y] in samples() {
        for next in [[x + 1, y], [x, y + 1]] {
            if next[0] < columns && next[1] < rows && (over[at] > 0.0) != (over[next] > 0.0) {
                let (wet, dry) = if over[at] > 0.0 { (at, next) } else { (next, at) };
                let shore = place(wet).lerp(place(dry), over[wet] / (over[wet] - over[dry]));
                [at, next].into_iter().for_each(|end| offer(&mut nearest, end, shore));
            }
        }
    }
    let mut pull = |at @ [x, y]: [usize; 2], back: isize| {
        for [right, down] in [[back, 0], [-1, back], [0, back], [1, back]] {
            let from = [x.wrapping_add_signed(right), y.wrapping_add_signed(down)];
            if from[0] < columns && from[1] < rows {
                let shore = nearest[from];
                offer(&mut nearest, at, shore);
            }
        }
    };
    samples().for_each(|at| pull(at, -1));
    samples().rev().for_each(|at| pull(at, 1));
    Grid::from_fn(columns, rows, |x, y| {
        nearest[[x, y]].distance(place([x, y])).min(NO_SHORE) * if over[[x, y]] > 0.0 { -1.0 } else { 1.0 }
    })
}
