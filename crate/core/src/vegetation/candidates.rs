//! Evenly spread points over the whole plane, which never repeat and can be listed for any area on its own.
//!
//! They are Poisson-disc corner tiles: Lagae and Dutré (2006), "An alternative for Wang tiles". Each corner of a
//! lattice gets one of three colours by a hash. The points near a corner depend on its colour alone, and those near an
//! edge on the colours of its ends, so any two tiles that meet keep the spacing between them.

use std::sync::LazyLock;

use glam::{DVec2, IVec2, Vec2};

use crate::landscape::Area;
use crate::math::Rng;

/// The number of points per square whose side is the spacing.
pub const PACKING: f32 = 0.68;

/// Tiles are built on an integer grid, on which the spacing is this.
const SPACING: i32 = 10;
const SIDE: i32 = 12 * SPACING;
/// Half the width of an edge's region, which keeps the interiors of two tiles apart.
const EDGE: i32 = SPACING / 2 + 1;
/// Half the width of a corner's region, which keeps two edges apart.
const CORNER: i32 = EDGE + SPACING * 3 / 4 + 1;
const COLORS: usize = 3;

/// One tile for each colouring of the four corners. Points are in units of a side, and sorted by rank.
static TILES: LazyLock<Vec<Vec<Vec2>>> = LazyLock::new(make_tiles);

/// The candidate positions of one species.
pub struct Candidates {
    rng: Rng,
    origin: DVec2,
    /// One side of a tile, in the world.
    side: DVec2,
}

/// One tile of the lattice, which is rotated in the world.
pub struct CandidateTile {
    /// The box around it.
    pub area: Area,
    corner: Vec2,
    side: Vec2,
    points: &'static [Vec2],
    rng: Rng,
}

impl Candidates {
    pub fn new(mut rng: Rng, spacing: f32) -> Self {
        let (sine, cosine) = libm::sincos(rng.between(0.15, 1.4).into());
        let side = DVec2::new(cosine, sine) * f64::from(spacing) * f64::from(SIDE / SPACING);
        Self { origin: side.rotate(Vec2::new(rng.unit(), rng.unit()).into()), side, rng }
    }

    /// The tiles that touch `area`, in an order that does not depend on it.
    pub fn tiles_in(&self, area: Area) -> impl Iterator<Item = CandidateTile> {
        let inverse_side = DVec2::new(self.side.x, -self.side.y) / self.side.length_squared();
        let cells =
            area.corners().map(|corner| inverse_side.rotate(DVec2::from(corner) - self.origin).floor().as_ivec2());
        let [first, last] = [IVec2::min, IVec2::max].map(|pick| cells.into_iter().fold(cells[0], pick));
        let side = self.side.as_vec2();
        let tiles = &*TILES;
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| (x, y))).filter_map(move |(x, y)| {
            let corner = (self.origin + self.side.rotate(DVec2::new(x.into(), y.into()))).as_vec2();
            let bounds = Area { min: corner - Vec2::X * side.y, max: corner + Vec2::new(side.x, side.x + side.y) };
            (!bounds.grown(0.01).intersection(area).is_empty()).then(|| {
                let colors = [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]
                    .map(|(x, y)| self.rng.fork_cell(x, y).below(COLORS));
                let points = &tiles[colors.iter().fold(0, |all, color| all * COLORS + color)];
                CandidateTile { area: bounds, corner, side, points, rng: self.rng.fork(0).fork_cell(x, y) }
            })
        })
    }
}

impl CandidateTile {
    /// Each point whose rank is below `density`, with its rank and its index. Those of low rank are evenly spread too.
    pub fn points_below(&self, density: f32) -> impl Iterator<Item = (Vec2, f32, u32)> {
        let step = (self.points.len() as f32).recip();
        let offset = { self.rng }.unit();
        let ranked =
            self.points.iter().zip(0..).map(move |(&point, index)| {
                (self.corner + self.side.rotate(point), (index as f32 + offset) * step, index)
            });
        ranked.take_while(move |&(_, rank, _)| rank < density)
    }

    /// The random stream of one of its points.
    pub fn rng(&self, index: u32) -> Rng {
        self.rng.fork(index)
    }
}

fn make_tiles() -> Vec<Vec<Vec2>> {
    let rng = Rng(0);
    let wider = IVec2::splat(2 * SPACING);
    let shifted = |points: &[IVec2], offset: IVec2| points.iter().map(|&point| point + offset).collect::<Vec<_>>();
    // A corner or an edge is cut from a wider patch, or points would crowd along its border.
    let cut = |rng: Rng, given: &[IVec2], min: IVec2, max: IVec2, margin: IVec2| {
        let mut points = saturate(rng, given, min - margin, max + margin);
        points.retain(|point| point.cmpge(min).all() && point.cmplt(max).all());
        points
    };
    let half_width = IVec2::splat(CORNER);
    let corners: Vec<_> =
        (0..COLORS).map(|color| cut(rng.fork(color as u32), &[], -half_width, half_width, wider)).collect();
    let [eastward, southward] = [IVec2::X, IVec2::Y].map(|along| {
        let across = IVec2::ONE - along;
        let min = along * CORNER - across * EDGE;
        let max = along * (SIDE - CORNER) + across * EDGE;
        let edge = |ends: usize| {
            let given = [corners[ends / COLORS].clone(), shifted(&corners[ends % COLORS], along * SIDE)].concat();
            cut(rng.fork_cell(along.x, ends as i32), &given, min, max, across * wider)
        };
        (0..COLORS * COLORS).map(edge).collect::<Vec<_>>()
    });
    let tile = |index: usize| {
        let [a, b, c, d] = [3, 2, 1, 0].map(|digit| index / COLORS.pow(digit) % COLORS);
        let east = IVec2::X * SIDE;
        let south = IVec2::Y * SIDE;
        let parts = [
            (&corners[a], IVec2::ZERO),
            (&corners[b], east),
            (&corners[c], south),
            (&corners[d], east + south),
            (&eastward[a * COLORS + b], IVec2::ZERO),
            (&eastward[c * COLORS + d], south),
            (&southward[a * COLORS + c], IVec2::ZERO),
            (&southward[b * COLORS + d], east),
        ];
        let mut points = parts.map(|(points, offset)| shifted(points, offset)).concat();
        let rng = rng.fork_cell(2, index as i32);
        points.extend(saturate(rng, &points, IVec2::splat(EDGE), IVec2::splat(SIDE - EDGE)));
        points.retain(|point| point.min_element() >= 0 && point.max_element() < SIDE);
        rank_points(points, rng)
    };
    (0..COLORS.pow(4)).map(tile).collect()
}

/// Dart throwing: adds points to a box that already holds `given`, until no more fit.
fn saturate(mut rng: Rng, given: &[IVec2], min: IVec2, max: IVec2) -> Vec<IVec2> {
    let size = max - min;
    let mut is_taken = vec![false; size.element_product() as usize];
    let take = |is_taken: &mut [bool], point: IVec2| {
        let point = point - min;
        for y in (point.y - SPACING).max(0)..=(point.y + SPACING).min(size.y - 1) {
            let half = (SPACING.pow(2) - (y - point.y).pow(2)).isqrt();
            let [from, to] = [point.x - half, point.x + half + 1].map(|x| (y * size.x + x.clamp(0, size.x)) as usize);
            is_taken[from..to].fill(true);
        }
    };
    for &point in given {
        take(&mut is_taken, point);
    }
    let mut untried = (0..size.element_product()).collect::<Vec<_>>();
    let mut points = Vec::new();
    while !untried.is_empty() {
        let cell = untried.swap_remove(rng.below(untried.len()));
        if !is_taken[cell as usize] {
            points.push(min + IVec2::new(cell % size.x, cell / size.x));
            take(&mut is_taken, points[points.len() - 1]);
        }
    }
    points
}

/// Orders the points so that each is far from all before it, as if the tile wrapped around.
fn rank_points(points: Vec<IVec2>, mut rng: Rng) -> Vec<Vec2> {
    let mut remaining: Vec<_> =
        points.into_iter().map(|point| (point, SIDE * SIDE, 64 + rng.below(64) as i32)).collect();
    let mut ranked = Vec::new();
    while let Some(next) = (0..remaining.len()).max_by_key(|&index| remaining[index].1 * remaining[index].2) {
        let (point, ..) = remaining.swap_remove(next);
        for (other, nearest, _) in &mut remaining {
            let apart = (*other - point).abs();
            *nearest = (*nearest).min(apart.min(SIDE - apart).length_squared());
        }
        ranked.push(point.as_vec2() / SIDE as f32);
    }
    ranked
}
