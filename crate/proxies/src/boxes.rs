//! Blocks and shells: a few upright boxes with sloping sides, which can be a wall, a gable or a spire.
//!
//! The shape is filled in and cut in two, again and again, wherever two such boxes fit it better than one.

use cullery_core::geometry::{Bvh, Ray, scattered};
use glam::{Vec3, Vec4, vec3};

use crate::clay::Clay;
use crate::voxels::{SIDE, Solid, bits, span};

const SHELL_BOXES: usize = 6;
/// A cut must mend this share of the solid.
const MIN_GAIN: f32 = 0.012;
/// A side that leans by fewer cells than this is upright.
const MIN_LEAN: f32 = 3.0;
const RAYS_A_FACE: usize = 24;

/// The lowest cell, and the one past the highest.
type Region = [[usize; 3]; 2];

#[derive(Clone, Copy)]
struct Fit {
    region: Region,
    heights: [usize; 2],
    /// At each of those: the least x and z, and then the most.
    sides: [Vec4; 2],
    /// The cells that it has too many or too few.
    misses: u32,
}

impl Clay {
    /// One box of its size and colours.
    pub fn block(&self) -> Self {
        self.boxed(1)
    }

    /// Its basic shape, as it is seen from outside.
    pub fn shell(&self) -> Self {
        self.boxed(SHELL_BOXES)
    }

    fn boxed(&self, most: usize) -> Self {
        let solid = Solid::of(self);
        let least_gain = MIN_GAIN * solid.0.as_flattened().iter().map(|row| row.count_ones()).sum::<u32>() as f32;
        let with_cut = |fit: Fit| (fit, (most > 1).then(|| solid.best_cut(fit)).flatten());
        let mut fits: Vec<_> = solid.fit([[0; 3], [SIDE; 3]]).map(with_cut).into_iter().collect();
        while fits.len() < most {
            let gains = fits.iter().enumerate().filter_map(|(place, &(whole, cut))| {
                cut.map(|[low, high]| (whole.misses.saturating_sub(low.misses + high.misses), place, [low, high]))
            });
            let Some((_, place, halves)) = gains.max_by_key(|each| each.0).filter(|each| each.0 as f32 > least_gain)
            else {
                break;
            };
            fits.splice(place..=place, halves.map(with_cut));
        }

        let bounds = self.bounds();
        let bvh = self.bvh();
        let mut boxes = Self::default();
        for quad in fits.into_iter().flat_map(|(fit, _)| fit.faces()) {
            let [a, b, c, d] = quad.map(|corner| bounds.min + corner / SIDE as f32 * bounds.size());
            let color = self.seen_through([a, b, c, d], &bvh).unwrap_or_else(|| self.color());
            let has_area = |&[a, b, c]: &[Vec3; 3]| (b - a).cross(c - a) != Vec3::ZERO;
            [[a, b, c], [a, c, d]].into_iter().filter(has_area).for_each(|corners| boxes.push(corners, color));
        }
        boxes
    }

    /// The mean colour behind a face.
    fn seen_through(&self, [a, b, c, d]: [Vec3; 4], bvh: &Bvh) -> Option<Vec3> {
        let normal = (c - a).cross(d - b).try_normalize()?;
        let reach = bvh.bounds().radius();
        let colors = (0..RAYS_A_FACE).map(scattered).filter_map(|at| {
            let origin = a.lerp(b, at.x).lerp(d.lerp(c, at.x), at.y) + normal * reach * 0.15;
            Some(
                self.colors[bvh.first_hit(Ray { origin, direction: -normal }, reach * 0.5, |_| true)?.triangle]
                    .extend(1.0),
            )
        });
        Some(colors.sum::<Vec4>()).filter(|sum| sum.w > 0.0).map(|sum| sum.truncate() / sum.w)
    }
}

impl Solid {
    fn best_cut(&self, Fit { region: [min, max], .. }: Fit) -> Option<[Fit; 2]> {
        let cuts = (0..3).flat_map(|axis| (min[axis] + 1..max[axis]).map(move |at| (axis, at)));
        let halves = cuts.filter_map(|(axis, at)| {
            let [mut low, mut high] = [[min, max]; 2];
            low[1][axis] = at;
            high[0][axis] = at;
            Some([self.fit(low)?, self.fit(high)?])
        });
        halves.min_by_key(|[low, high]| low.misses + high.misses)
    }

    /// Each side is the line through the edges of the layers, by least squares weighted by their cells. None if it is empty.
    fn fit(&self, region @ [min, max]: Region) -> Option<Fit> {
        let rows = |y: usize| (min[2]..max[2]).map(move |z| (z, self.0[y][z] & bits(min[0], max[0])));
        let layers = (min[1]..max[1]).filter_map(|y| {
            let (xs, zs, cells) = rows(y).fold((0, 0, 0), |(xs, zs, cells), (z, row)| {
                (xs | row, zs | u32::from(row != 0) << z, cells + row.count_ones())
            });
            let [west, east] = span(xs)?;
            let [north, south] = span(zs)?;
            Some((y, cells as f32, Vec4::from([west, north, east, south].map(|edge| edge as f32))))
        });
        let layers: Vec<_> = layers.collect();
        let heights = [layers.first()?.0, layers.last()?.0 + 1];
        let total: f32 = layers.iter().map(|layer| layer.1).sum();
        let mean = |of: &dyn Fn(f32, Vec4) -> Vec4| {
            layers.iter().map(|&(y, cells, edges)| of(y as f32 + 0.5, edges) * cells).sum::<Vec4>() / total
        };
        let middle = mean(&|y, _| Vec4::splat(y));
        let centre = mean(&|_, edges| edges);
        let lean =
            mean(&|y, edges| (y - middle) * (edges - centre)) / (mean(&|y, _| (y - middle) * (y - middle)) + 1e-6);
        let lean = Vec4::select(
            (lean.abs() * (heights[1] - heights[0]) as f32).cmplt(Vec4::splat(MIN_LEAN)),
            Vec4::ZERO,
            lean,
        );
        let [low, high] = [min, max].map(|[x, _, z]| Vec4::from([x, z, x, z].map(|edge| edge as f32)));
        let sides = heights.map(|y| {
            let [west, north, east, south] = (centre + lean * (y as f32 - middle)).clamp(low, high).to_array();
            let x = west.midpoint(east);
            let z = north.midpoint(south);
            Vec4::new(west.min(x), north.min(z), east.max(x), south.max(z))
        });

        let misses = (heights[0]..heights[1]).map(|y| {
            let along = ((y - heights[0]) as f32 + 0.5) / (heights[1] - heights[0]) as f32;
            let [west, north, east, south] =
                sides[0].lerp(sides[1], along).to_array().map(|edge| (edge + 0.5) as usize);
            rows(y)
                .map(|(z, row)| (row ^ if (north..south).contains(&z) { bits(west, east) } else { 0 }).count_ones())
                .sum::<u32>()
        });
        Some(Fit { region, heights, sides, misses: misses.sum() })
    }
}

impl Fit {
    /// In cells, and counter-clockwise from outside.
    fn faces(self) -> [[Vec3; 4]; 6] {
        let corner = |number: usize| {
            let sides = self.sides[number >> 1 & 1];
            let y = self.heights[number >> 1 & 1] as f32;
            vec3(sides[2 * (number & 1)], y, sides[1 + 2 * (number >> 2)])
        };
        [[4, 6, 2, 0], [1, 3, 7, 5], [0, 1, 5, 4], [6, 7, 3, 2], [2, 3, 1, 0], [4, 5, 7, 6]]
            .map(|face| face.map(corner))
    }
}
