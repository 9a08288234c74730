//! An orthographic depth rasteriser, for asking what is seen from many directions.
//!
//! Corners snap to a fine grid and edges are tested in integers, so no sample falls between two triangles.
//! Most triangles cover a sample or two, so branches cost more than sums, and two by two pixels are filled at once.

use glam::{IVec2, Mat3A, Vec2, Vec3, Vec3A};
use wide::{f32x4, i32x4};

const SUBPIXEL_BITS: u32 = 8;
/// Nothing further than this many pixels from the centre is drawn.
const HALF_SIDE: i32 = 512;
/// The shift from subpixels to quads of two by two pixels.
const QUAD_BITS: u32 = SUBPIXEL_BITS + 1;
/// The weights of a triangle that spans fewer subpixels than this fit in 32 bits.
const MAX_SMALL_SPAN: i32 = 1 << 15;
const LANES: [IVec2; 4] = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE];

/// A triangle's index and its three vertex indices.
pub(crate) type IndexedTriangle = (u32, [u32; 3]);

/// An orthographic view. In its space, x and y count pixels, and z is depth in pixels.
#[derive(Clone, Copy)]
pub(crate) struct OrthoView {
    basis: Mat3A,
    offset: Vec3A,
}

impl OrthoView {
    /// `to_eye` has unit length. `jitter` moves the samples, by up to a pixel.
    pub fn new(centre: Vec3, to_eye: Vec3, pixel_size: f32, jitter: Vec2) -> Self {
        let (right, up) = to_eye.any_orthonormal_pair();
        Self::with_axes(centre, [right, up, to_eye], pixel_size, jitter)
    }

    /// A view in which +Y is up, for an image that people will look at.
    pub fn upright(centre: Vec3, to_eye: Vec3, pixel_size: f32) -> Self {
        let right = Vec3::Y.cross(to_eye).normalize_or(Vec3::X);
        Self::with_axes(centre, [right, to_eye.cross(right), to_eye], pixel_size, Vec2::ZERO)
    }

    fn with_axes(centre: Vec3, [right, up, to_eye]: [Vec3; 3], pixel_size: f32, jitter: Vec2) -> Self {
        let basis = Mat3A::from_cols(right.into(), up.into(), (-to_eye).into()).transpose() / pixel_size;
        Self { basis, offset: (jitter.extend(0.0) - basis * centre).into() }
    }

    pub fn project(&self, point: Vec3) -> Vec3A {
        self.basis * Vec3A::from(point) + self.offset
    }
}

/// The nearest surface of one facing at a pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fragment {
    pub depth: f32,
    pub triangle: u32,
}

impl Fragment {
    pub fn exists(self) -> bool {
        self.depth < f32::INFINITY
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pixel {
    pub front: Fragment,
    pub back: Fragment,
}

/// Two by two pixels, in the order of [`LANES`]. Each list has the front faces and then the back ones.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Quad {
    depths: [f32x4; 2],
    triangles: [i32x4; 2],
}

impl Quad {
    const EMPTY: Self = Self { depths: [f32x4::INFINITY; 2], triangles: [i32x4::splat(-1); 2] };

    fn pixel(&self, lane: usize) -> Pixel {
        let fragment = |side: usize| Fragment {
            depth: self.depths[side].as_array()[lane],
            triangle: self.triangles[side].as_array()[lane] as u32,
        };
        Pixel { front: fragment(0), back: fragment(1) }
    }
}

/// One mesh from one view, in a rectangle just large enough for it. Drawing again reuses the memory.
#[derive(Default)]
pub(crate) struct DepthImage {
    /// The image's lowest corner and its size, both in quads.
    low: IVec2,
    size: IVec2,
    quads: Vec<Quad>,
    points: Vec<Vec3A>,
    /// Each point's x and y in subpixels, and then their negatives, so that one minimum finds both ends of a span.
    snapped: Vec<i32x4>,
    /// The triangles whose boxes hold a sample.
    sampled: Vec<IndexedTriangle>,
}

impl DepthImage {
    pub fn draw(&mut self, view: &OrthoView, positions: &[Vec3], triangles: &[IndexedTriangle]) {
        self.points.clear();
        self.points.extend(positions.iter().map(|&point| view.project(point)));
        // Far enough out to leave what is drawn true, and near enough that no product overflows.
        let limit = f32x4::splat((HALF_SIDE << 10) as f32);
        let scale = (1 << SUBPIXEL_BITS) as f32;
        let snap = |point: &Vec3A| {
            let within = (-limit).fast_max(f32x4::from([point.x, point.y, -point.x, -point.y])).fast_min(limit);
            (within * scale).trunc_int()
        };
        self.snapped.clear();
        self.snapped.extend(self.points.iter().map(snap));

        let side = i32x4::splat(HALF_SIDE << SUBPIXEL_BITS);
        let [left, bottom, right, top] =
            self.snapped.iter().fold(side, |ends, &point| ends.min(point)).max(-side).to_array();
        self.low = IVec2::new(left, bottom) >> QUAD_BITS;
        self.size = ((-IVec2::new(right, top) >> QUAD_BITS) + 1 - self.low).max(IVec2::ZERO);
        self.quads.clear();
        self.quads.resize(self.size.element_product() as usize, Quad::EMPTY);

        self.sampled.resize(triangles.len(), IndexedTriangle::default());
        let mut count = 0;
        for &triangle in triangles {
            let [a, b, c] = triangle.1.map(|vertex| self.snapped[vertex as usize]);
            let [left, bottom, right, top] = samples_within(a.min(b).min(c)).to_array();
            self.sampled[count] = triangle;
            // Branch-free, since whether a triangle covers a sample cannot be predicted.
            count += usize::from((left + right).max(bottom + top) <= 0);
        }
        for index in 0..count {
            self.fill(self.sampled[index]);
        }
    }

    #[inline(always)]
    pub fn at(&self, position: IVec2) -> Pixel {
        let local = ((position >> 1i32) - self.low).as_uvec2();
        let inside = local.cmplt(self.size.as_uvec2()).all();
        let quad = if inside { &self.quads[(local.y * self.size.x as u32 + local.x) as usize] } else { &Quad::EMPTY };
        quad.pixel((position.x & 1 | (position.y & 1) << 1) as usize)
    }

    /// Calls `visit` for each pixel that anything was drawn in.
    pub fn for_each_pixel(&self, mut visit: impl FnMut(IVec2, Pixel)) {
        for (row, y) in self.quads.chunks_exact(self.size.x.max(1) as usize).zip(self.low.y..) {
            for (quad, x) in row.iter().zip(self.low.x..) {
                let mut drawn = quad.depths[0].fast_min(quad.depths[1]).simd_lt(f32x4::INFINITY).to_bitmask();
                while drawn != 0 {
                    let lane = drawn.trailing_zeros() as i32 & 3;
                    visit(IVec2::new(2 * x + (lane & 1), 2 * y + (lane >> 1)), quad.pixel(lane as usize));
                    drawn &= drawn - 1;
                }
            }
        }
    }

    /// How squarely a triangle faces the view: 1 head-on, 0 edge-on.
    pub fn facing(&self, corners: [u32; 3]) -> f32 {
        let [a, b, c] = corners.map(|vertex| self.points[vertex as usize]);
        (b - a).cross(c - a).normalize_or_zero().z.abs()
    }

    #[inline(always)]
    fn fill(&mut self, (triangle, corners): IndexedTriangle) {
        let [a, b, c] = corners.map(|vertex| self.snapped[vertex as usize]);
        let ends = a.min(b).min(c);
        let [left, bottom, right, top] = samples_within(ends).to_array();
        let first = (IVec2::new(left, bottom) >> 1i32).max(self.low);
        let last = (-IVec2::new(right, top) >> 1i32).min(self.low + self.size - 1);
        let [a, b, c] = [a, b, c].map(|point| IVec2::from_slice(point.as_array()));
        let cross = |u: IVec2, v: IVec2| i64::from(u.x) * i64::from(v.y) - i64::from(u.y) * i64::from(v.x);
        let area = cross(b - a, c - a);
        if area == 0 || first.cmpgt(last).any() {
            return;
        }

        let [za, zb, zc] = corners.map(|vertex| self.points[vertex as usize].z);
        let plane = [za, (zb - za) / area.abs() as f32, (zc - za) / area.abs() as f32].map(f32x4::splat);
        let side = usize::from(area < 0);
        let sign = (area >> 63) as i32 | 1;
        let triangle = i32x4::splat(triangle as i32);
        let shade = |quad: &mut Quad, [weight_a, weight_b, weight_c]: [f32x4; 3]| {
            let depth = plane[0] + weight_b * plane[1] + weight_c * plane[2];
            let is_nearer =
                weight_a.fast_min(weight_b).fast_min(weight_c).simd_ge(f32x4::ZERO) & depth.simd_lt(quad.depths[side]);
            quad.depths[side] = is_nearer.select(depth, quad.depths[side]);
            quad.triangles[side] = is_nearer.select(triangle, quad.triangles[side]);
        };
        // Each corner's weight is the area that a sample spans with the far edge.
        let edges = [(b, c), (c, a), (a, b)].map(|(from, to)| ((first << QUAD_BITS) - from, (to - from) * sign));
        let width = last.x - first.x + 1;
        let stride = self.size.x as usize;
        let count = last.y - first.y + 1;
        let quads = &mut self.quads[(first.y - self.low.y) as usize * stride + (first.x - self.low.x) as usize..];

        let [left, bottom, right, top] = ends.to_array();
        if (left + right).min(bottom + top) <= -MAX_SMALL_SPAN {
            for position in (0..count).flat_map(|y| (0..width).map(move |x| IVec2::new(x, y))) {
                let samples = LANES.map(|lane| (position * 2 + lane) << SUBPIXEL_BITS);
                let weights =
                    edges.map(|(start, along)| f32x4::from_array(samples.map(|at| cross(along, start + at) as f32)));
                shade(&mut quads[position.y as usize * stride + position.x as usize], weights);
            }
            return;
        }
        let [xs, ys] = [0, 1].map(|axis| i32x4::from_array(LANES.map(|lane| lane[axis] << SUBPIXEL_BITS)));
        let mut row = edges.map(|(start, along)| (ys + start.y) * along.x - (xs + start.x) * along.y);
        let right = edges.map(|(_, along)| i32x4::splat(-along.y << QUAD_BITS));
        let up = edges.map(|(_, along)| i32x4::splat(along.x << QUAD_BITS));
        for y in 0..count as usize {
            let mut weights = row;
            for quad in &mut quads[y * stride..][..width as usize] {
                shade(quad, weights.map(i32x4::round_float));
                weights = [weights[0] + right[0], weights[1] + right[1], weights[2] + right[2]];
            }
            row = [row[0] + up[0], row[1] + up[1], row[2] + up[2]];
        }
    }
}

/// Converts a box in the layout of `snapped` to its first pixel and the negative of its last.
fn samples_within(ends: i32x4) -> i32x4 {
    (ends + ((1 << SUBPIXEL_BITS) - 1)) >> SUBPIXEL_BITS
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::geometry::{Bvh, Ray};

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 32,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn agrees_with_rays(
            points in prop::collection::vec([-1.0..1.0f32, -1.0..1.0f32, -1.0..1.0f32], 31),
            // Triangles that are small, large, and larger than the image.
            pixel in prop::sample::select(vec![0.05, 0.005, 0.001]),
        ) {
            let points: Vec<_> = points.into_iter().map(Vec3::from).collect();
            let triangles: Vec<_> = (0..10).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
            let to_eye = points[30].normalize();
            let view = OrthoView::new(Vec3::ZERO, to_eye, pixel, Vec2::new(0.3, 0.6));
            let mut image = DepthImage::default();
            image.draw(&view, &points, &(0..).zip(triangles.iter().copied()).collect::<Vec<_>>());

            let bvh = Bvh::new(&points, &triangles);
            let mut disagreements = 0;
            for position in (-40..40).flat_map(|y| (-40..40).map(move |x| IVec2::new(x, y))) {
                let origin = view.basis.inverse() * (position.as_vec2().extend(-2000.0) - Vec3::from(view.offset));
                for (front, fragment) in [(true, image.at(position).front), (false, image.at(position).back)] {
                    let hit = bvh.first_hit(Ray { origin, direction: -to_eye }, 999.0, |hit| hit.front == front);
                    let agrees = hit.map_or(!fragment.exists(), |hit| (hit.distance / pixel - 2000.0 - fragment.depth).abs() < 0.5);
                    if !agrees {
                        disagreements += 1;
                    }
                }
            }
            // Snapping moves an edge by a 256th of a pixel, and so past the odd sample.
            prop_assert!(disagreements <= 8, "{disagreements}");
        }
    }
}
