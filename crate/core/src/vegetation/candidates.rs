//! Evenly spread points over the whole plane, which never repeat and can be listed for any area on its own.
//!
//! They are Poisson-disc corner tiles: Lagae and Dutré (2006), "An alternative for Wang tiles". Each corner of a lattice
//! gets one of three colours by a hash. The points near a corner depend on its colour alone, and those near an edge on the
//! colours of its ends, so any two tiles that meet keep the spacing between them.

use std::sync::LazyLock;

use glam::{DVec2, IVec2, Vec2};

use super::Area;
use super::rng::Rng;

/// Points to a square of the spacing.
pub const PACKING: f32 = 0.68;

/// Tiles are made on whole numbers, in which the spacing is this.
const SPACING: i32 = 10;
const SIDE: i32 = 12 * SPACING;
/// How far what belongs to an edge reaches from it, which keeps the insides of two tiles apart.
const EDGE: i32 = SPACING / 2 + 1;
/// The same for a corner, which keeps two edges apart.
const CORNER: i32 = EDGE + SPACING * 3 / 4 + 1;
const COLOURS: usize = 3;

/// By the colours of the four corners. Each point is in units of a side, and all come in the order of their ranks.
static TILES: LazyLock<Vec<Vec<Vec2>>> = LazyLock::new(make_tiles);

/// The candidates of one species.
pub struct Candidates {
    chance: Rng,
    origin: DVec2,
    /// One side of a tile, in the world.
    side: DVec2,
}

/// A square of the lattice, which is turned in the world.
pub struct Square {
    /// The box around it.
    pub area: Area,
    corner: Vec2,
    side: Vec2,
    points: &'static [Vec2],
    chance: Rng,
}

impl Candidates {
    pub fn new(mut chance: Rng, spacing: f32) -> Self {
        let (sine, cosine) = libm::sincos(chance.between(0.15, 1.4).into());
        let side = DVec2::new(cosine, sine) * f64::from(spacing) * f64::from(SIDE / SPACING);
        Self { origin: side.rotate(Vec2::new(chance.unit(), chance.unit()).into()), side, chance }
    }

    /// All that touch `area`, in an order that does not depend on it.
    pub fn squares(&self, area: Area) -> impl Iterator<Item = Square> {
        let back = DVec2::new(self.side.x, -self.side.y) / self.side.length_squared();
        let cells = area.corners().map(|corner| back.rotate(DVec2::from(corner) - self.origin).floor().as_ivec2());
        let [first, last] = [IVec2::min, IVec2::max].map(|pick| cells.into_iter().fold(cells[0], pick));
        let side = self.side.as_vec2();
        let tiles = &*TILES;
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| (x, y))).filter_map(move |(x, y)| {
            let corner = (self.origin + self.side.rotate(DVec2::new(x.into(), y.into()))).as_vec2();
            let around = Area { min: corner - Vec2::X * side.y, max: corner + Vec2::new(side.x, side.x + side.y) };
            (!around.grown(0.01).within(area).is_empty()).then(|| {
                let colours = [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]
                    .map(|(x, y)| self.chance.of_cell(x, y).below(COLOURS));
                let points = &tiles[colours.iter().fold(0, |all, colour| all * COLOURS + colour)];
                Square { area: around, corner, side, points, chance: self.chance.of(0).of_cell(x, y) }
            })
        })
    }
}

impl Square {
    /// Each point whose rank is below `density`, with its rank and its number. Those of low rank are evenly spread too.
    pub fn below(&self, density: f32) -> impl Iterator<Item = (Vec2, f32, u32)> {
        let step = (self.points.len() as f32).recip();
        let offset = { self.chance }.unit();
        let ranked = self.points.iter().zip(0..).map(move |(&point, number)| {
            (self.corner + self.side.rotate(point), (number as f32 + offset) * step, number)
        });
        ranked.take_while(move |&(_, rank, _)| rank < density)
    }

    /// What is left to chance about one of its points.
    pub fn chance(&self, number: u32) -> Rng {
        self.chance.of(number)
    }
}

fn make_tiles() -> Vec<Vec<Vec2>> {
    let chance = Rng(0);
    let wider = IVec2::splat(2 * SPACING);
    let shifted = |points: &[IVec2], by: IVec2| points.iter().map(|&point| point + by).collect::<Vec<_>>();
    // A corner or an edge is cut from a wider patch, or points would crowd along its border.
    let cut = |chance: Rng, given: &[IVec2], min: IVec2, max: IVec2, margin: IVec2| {
        let mut points = saturate(chance, given, min - margin, max + margin);
        points.retain(|point| point.cmpge(min).all() && point.cmplt(max).all());
        points
    };
    let reach = IVec2::splat(CORNER);
    let corners: Vec<_> = (0..COLOURS).map(|colour| cut(chance.of(colour as u32), &[], -reach, reach, wider)).collect();
    let [eastward, southward] = [IVec2::X, IVec2::Y].map(|along| {
        let across = IVec2::ONE - along;
        let min = along * CORNER - across * EDGE;
        let max = along * (SIDE - CORNER) + across * EDGE;
        let edge = |ends: usize| {
            let given = [corners[ends / COLOURS].clone(), shifted(&corners[ends % COLOURS], along * SIDE)].concat();
            cut(chance.of_cell(along.x, ends as i32), &given, min, max, across * wider)
        };
        (0..COLOURS * COLOURS).map(edge).collect::<Vec<_>>()
    });
    let tile = |number: usize| {
        let [a, b, c, d] = [3, 2, 1, 0].map(|digit| number / COLOURS.pow(digit) % COLOURS);
        let east = IVec2::X * SIDE;
        let south = IVec2::Y * SIDE;
        let parts = [
            (&corners[a], IVec2::ZERO),
            (&corners[b], east),
            (&corners[c], south),
            (&corners[d], east + south),
            (&eastward[a * COLOURS + b], IVec2::ZERO),
            (&eastward[c * COLOURS + d], south),
            (&southward[a * COLOURS + c], IVec2::ZERO),
            (&southward[b * COLOURS + d], east),
        ];
        let mut points = parts.map(|(points, by)| shifted(points, by)).concat();
        let chance = chance.of_cell(2, number as i32);
        points.extend(saturate(chance, &points, IVec2::splat(EDGE), IVec2::splat(SIDE - EDGE)));
        points.retain(|point| point.min_element() >= 0 && point.max_element() < SIDE);
        ranked(points, chance)
    };
    (0..COLOURS.pow(4)).map(tile).collect()
}

/// Throws darts at a box until no more fit, beside those that are `given`.
fn saturate(mut chance: Rng, given: &[IVec2], min: IVec2, max: IVec2) -> Vec<IVec2> {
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
    given.iter().for_each(|&point| take(&mut is_taken, point));
    let mut untried = (0..size.element_product()).collect::<Vec<_>>();
    let mut points = Vec::new();
    while !untried.is_empty() {
        let place = untried.swap_remove(chance.below(untried.len()));
        if !is_taken[place as usize] {
            points.push(min + IVec2::new(place % size.x, place / size.x));
            take(&mut is_taken, points[points.len() - 1]);
        }
    }
    points
}

/// Each next point is one of those that are far from all before it, as if the tile wrapped around.
fn ranked(points: Vec<IVec2>, mut chance: Rng) -> Vec<Vec2> {
    let mut left: Vec<_> = points.into_iter().map(|point| (point, SIDE * SIDE, 64 + chance.below(64) as i32)).collect();
    let mut ranked = Vec::new();
    while let Some(next) = (0..left.len()).max_by_key(|&place| left[place].1 * left[place].2) {
        let (point, ..) = left.swap_remove(next);
        for (other, nearest, _) in &mut left {
            let apart = (*other - point).abs();
            *nearest = (*nearest).min(apart.min(SIDE - apart).length_squared());
        }
        ranked.push(point.as_vec2() / SIDE as f32);
    }
    ranked
}
