//! Box and HLOD proxies: a few upright boxes with sloping sides, which can be a wall, a gable or a spire.
//!
//! The shape is voxelised and cut in two, again and again, wherever two such boxes fit it better than one.

use cullery_core::geometry::{Bvh, Ray, r2_point};
use glam::{Vec3, Vec4, vec3};

use crate::flat_mesh::FlatMesh;
use crate::voxels::{SIDE, VoxelGrid, bit_range, bit_span};

const HLOD_BOXES: usize = 6;
/// A cut must fix this fraction of the filled cells.
const MIN_GAIN: f32 = 0.012;
/// A side that leans by fewer cells than this is upright.
const MIN_LEAN: f32 = 3.0;
const RAYS_PER_FACE: usize = 24;

/// The lowest cell, and the one past the highest.
type Region = [[usize; 3]; 2];

#[derive(Clone, Copy)]
struct BoxFit {
    region: Region,
    heights: [usize; 2],
    /// The sides at each of `heights`: the min x and z, and then the max.
    sides: [Vec4; 2],
    /// The cells that it has too many or too few.
    error: u32,
}

impl FlatMesh {
    /// One box of its size and colours.
    pub fn box_proxy(&self) -> Self {
        self.fit_boxes(1)
    }

    /// A few boxes that give its basic shape, as it is seen from outside.
    pub fn hlod_proxy(&self) -> Self {
        self.fit_boxes(HLOD_BOXES)
    }

    fn fit_boxes(&self, max_boxes: usize) -> Self {
        let voxels = VoxelGrid::voxelize(self);
        let min_gain = MIN_GAIN * voxels.0.as_flattened().iter().map(|row| row.count_ones()).sum::<u32>() as f32;
        let with_cut = |fit: BoxFit| (fit, (max_boxes > 1).then(|| voxels.best_cut(fit)).flatten());
        let mut fits: Vec<_> = voxels.fit([[0; 3], [SIDE; 3]]).map(with_cut).into_iter().collect();
        while fits.len() < max_boxes {
            let gains = fits.iter().enumerate().filter_map(|(index, &(whole, cut))| {
                cut.map(|[low, high]| (whole.error.saturating_sub(low.error + high.error), index, [low, high]))
            });
            let Some((_, index, halves)) = gains.max_by_key(|entry| entry.0).filter(|entry| entry.0 as f32 > min_gain)
            else {
                break;
            };
            fits.splice(index..=index, halves.map(with_cut));
        }

        let bounds = self.bounds();
        let bvh = self.bvh();
        let mut boxes = Self::default();
        for quad in fits.into_iter().flat_map(|(fit, _)| fit.faces()) {
            let [a, b, c, d] = quad.map(|corner| bounds.min + corner / SIDE as f32 * bounds.size());
            let color = self.color_behind([a, b, c, d], &bvh).unwrap_or_else(|| self.mean_color());
            let has_area = |&[a, b, c]: &[Vec3; 3]| (b - a).cross(c - a) != Vec3::ZERO;
            for corners in [[a, b, c], [a, c, d]].into_iter().filter(has_area) {
                boxes.push(corners, color);
            }
        }
        boxes
    }

    /// The mean colour behind a face.
    fn color_behind(&self, [a, b, c, d]: [Vec3; 4], bvh: &Bvh) -> Option<Vec3> {
        let normal = (c - a).cross(d - b).try_normalize()?;
        let radius = bvh.bounds().radius();
        let colors = (0..RAYS_PER_FACE).map(r2_point).filter_map(|at| {
            let origin = a.lerp(b, at.x).lerp(d.lerp(c, at.x), at.y) + normal * radius * 0.15;
            Some(
                self.colors[bvh.first_hit(Ray { origin, direction: -normal }, radius * 0.5, |_| true)?.triangle]
                    .extend(1.0),
            )
        });
        Some(colors.sum::<Vec4>()).filter(|sum| sum.w > 0.0).map(|sum| sum.truncate() / sum.w)
    }
}

impl VoxelGrid {
    fn best_cut(&self, BoxFit { region: [min, max], .. }: BoxFit) -> Option<[BoxFit; 2]> {
        let cuts = (0..3).flat_map(|axis| (min[axis] + 1..max[axis]).map(move |at| (axis, at)));
        let halves = cuts.filter_map(|(axis, at)| {
            let [mut low, mut high] = [[min, max]; 2];
            low[1][axis] = at;
            high[0][axis] = at;
            Some([self.fit(low)?, self.fit(high)?])
        });
        halves.min_by_key(|[low, high]| low.error + high.error)
    }

    /// Fits a box to a region. Each side is the line through the edges of the layers, by least squares weighted by
    /// their cells. None if the region is empty.
    fn fit(&self, region @ [min, max]: Region) -> Option<BoxFit> {
        let rows = |y: usize| (min[2]..max[2]).map(move |z| (z, self.0[y][z] & bit_range(min[0], max[0])));
        let layers = (min[1]..max[1]).filter_map(|y| {
            let (xs, zs, cells) = rows(y).fold((0, 0, 0), |(xs, zs, cells), (z, row)| {
                (xs | row, zs | u32::from(row != 0) << z, cells + row.count_ones())
            });
            let [west, east] = bit_span(xs)?;
            let [north, south] = bit_span(zs)?;
            Some((y, cells as f32, Vec4::from([west, north, east, south].map(|edge| edge as f32))))
        });
        let layers: Vec<_> = layers.collect();
        let heights = [layers.first()?.0, layers.last()?.0 + 1];
        let total: f32 = layers.iter().map(|layer| layer.1).sum();
        let mean = |term: &dyn Fn(f32, Vec4) -> Vec4| {
            layers.iter().map(|&(y, cells, edges)| term(y as f32 + 0.5, edges) * cells).sum::<Vec4>() / total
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

        let error = (heights[0]..heights[1]).map(|y| {
            let along = ((y - heights[0]) as f32 + 0.5) / (heights[1] - heights[0]) as f32;
            let [west, north, east, south] =
                sides[0].lerp(sides[1], along).to_array().map(|edge| (edge + 0.5) as usize);
            rows(y)
                .map(|(z, row)| {
                    (row ^ if (north..south).contains(&z) { bit_range(west, east) } else { 0 }).count_ones()
                })
                .sum::<u32>()
        });
        Some(BoxFit { region, heights, sides, error: error.sum() })
    }
}

impl BoxFit {
    /// The six faces, in cells, and counter-clockwise from outside.
    fn faces(self) -> [[Vec3; 4]; 6] {
        let corner = |index: usize| {
            let sides = self.sides[index >> 1 & 1];
            let y = self.heights[index >> 1 & 1] as f32;
            vec3(sides[2 * (index & 1)], y, sides[1 + 2 * (index >> 2)])
        };
        [[4, 6, 2, 0], [1, 3, 7, 5], [0, 1, 5, 4], [6, 7, 3, 2], [2, 3, 1, 0], [4, 5, 7, 6]]
            .map(|face| face.map(corner))
    }
}
