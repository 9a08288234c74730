//! An orthographic depth rasteriser, for asking what is seen from many directions.
//!
//! Corners snap to a fine grid and edges are tested in integers, so no sample falls between two triangles.

use glam::{IVec2, Mat3, Vec2, Vec3};

const SUBPIXEL_BITS: u32 = 8;
/// Nothing further than this many pixels from the centre is drawn.
const HALF_SIDE: i32 = 512;

/// A triangle's number and its corners.
pub(crate) type Numbered = (u32, [u32; 3]);

/// A view from far away. In its space, x and y count pixels, and z is depth in pixels.
#[derive(Clone, Copy)]
pub(crate) struct View {
    basis: Mat3,
    offset: Vec3,
}

impl View {
    /// `to_eye` has unit length. `jitter` moves the samples, by up to a pixel.
    pub fn new(centre: Vec3, to_eye: Vec3, pixel: f32, jitter: Vec2) -> Self {
        let (right, up) = to_eye.any_orthonormal_pair();
        let basis = Mat3::from_cols(right, up, -to_eye).transpose() / pixel;
        Self { basis, offset: jitter.extend(0.0) - basis * centre }
    }

    pub fn project(&self, point: Vec3) -> Vec3 {
        self.basis * point + self.offset
    }
}

/// The nearest surface of one facing at a pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fragment {
    pub depth: f32,
    pub triangle: u32,
}

impl Fragment {
    pub const NONE: Self = Self { depth: f32::INFINITY, triangle: u32::MAX };

    pub fn exists(self) -> bool {
        self.depth < f32::INFINITY
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pixel {
    pub front: Fragment,
    pub back: Fragment,
}

impl Pixel {
    pub const EMPTY: Self = Self { front: Fragment::NONE, back: Fragment::NONE };
}

/// One mesh from one view, in a rectangle just large enough for it. Drawing again reuses the memory.
#[derive(Default)]
pub(crate) struct DepthImage {
    low: IVec2,
    size: IVec2,
    pixels: Vec<Pixel>,
    points: Vec<Vec3>,
    snapped: Vec<IVec2>,
}

impl DepthImage {
    pub fn draw(&mut self, view: &View, positions: &[Vec3], triangles: &[Numbered]) {
        self.points.clear();
        self.points.extend(positions.iter().map(|&point| view.project(point)));
        // Far enough out to leave what is drawn true, and near enough that no product overflows.
        let limit = Vec2::splat((HALF_SIDE << 10) as f32);
        let snap = |point: &Vec3| (point.truncate().clamp(-limit, limit) * (1 << SUBPIXEL_BITS) as f32).as_ivec2();
        self.snapped.clear();
        self.snapped.extend(self.points.iter().map(snap));

        let ends = (IVec2::splat(HALF_SIDE << SUBPIXEL_BITS), IVec2::splat(-HALF_SIDE << SUBPIXEL_BITS));
        let (low, high) = self.snapped.iter().fold(ends, |(low, high), &point| (low.min(point), high.max(point)));
        self.low = (low >> SUBPIXEL_BITS).max(IVec2::splat(-HALF_SIDE));
        self.size = ((high >> SUBPIXEL_BITS).min(IVec2::splat(HALF_SIDE)) + 1 - self.low).max(IVec2::ZERO);
        self.pixels.clear();
        self.pixels.resize(self.size.element_product() as usize, Pixel::EMPTY);
        triangles.iter().for_each(|&(triangle, corners)| self.fill(triangle, corners));
    }

    pub fn at(&self, place: IVec2) -> &Pixel {
        let local = (place - self.low).as_uvec2();
        let inside = local.cmplt(self.size.as_uvec2()).all();
        if inside { &self.pixels[(local.y * self.size.x as u32 + local.x) as usize] } else { &Pixel::EMPTY }
    }

    /// Calls `visit` for each pixel that anything was drawn in.
    pub fn each(&self, mut visit: impl FnMut(IVec2, &Pixel)) {
        for (row, y) in self.pixels.chunks_exact(self.size.x.max(1) as usize).zip(self.low.y..) {
            for (pixel, x) in row.iter().zip(self.low.x..) {
                if pixel.front.exists() || pixel.back.exists() {
                    visit(IVec2::new(x, y), pixel);
                }
            }
        }
    }

    /// How squarely a triangle faces the view: 1 head-on, 0 edge-on.
    pub fn facing(&self, corners: [u32; 3]) -> f32 {
        let [a, b, c] = corners.map(|vertex| self.points[vertex as usize]);
        (b - a).cross(c - a).normalize_or_zero().z.abs()
    }

    fn fill(&mut self, triangle: u32, corners: [u32; 3]) {
        let [a, b, c] = corners.map(|vertex| self.snapped[vertex as usize]);
        let first = ((a.min(b).min(c) + ((1 << SUBPIXEL_BITS) - 1)) >> SUBPIXEL_BITS).max(self.low);
        let last = (a.max(b).max(c) >> SUBPIXEL_BITS).min(self.low + self.size - 1);
        if first.cmpgt(last).any() {
            return;
        }
        let cross = |u: IVec2, v: IVec2| i64::from(u.x) * i64::from(v.y) - i64::from(u.y) * i64::from(v.x);
        let area = cross(b - a, c - a);
        if area == 0 {
            return;
        }

        // Each corner's weight at the first sample, and what a step right and a step up add to it.
        let (sign, start) = (area.signum(), first << SUBPIXEL_BITS);
        let edges = [(b, c), (c, a), (a, b)];
        let mut row = edges.map(|(from, to)| sign * cross(to - from, start - from));
        let right = edges.map(|(from, to)| (sign * i64::from(from.y - to.y)) << SUBPIXEL_BITS);
        let up = edges.map(|(from, to)| (sign * i64::from(to.x - from.x)) << SUBPIXEL_BITS);
        let [za, zb, zc] = corners.map(|vertex| self.points[vertex as usize].z);
        let (rise_b, rise_c) = ((zb - za) / area.abs() as f32, (zc - za) / area.abs() as f32);

        for y in first.y..=last.y {
            let offset = ((y - self.low.y) * self.size.x + first.x - self.low.x) as usize;
            let mut weights = row;
            for pixel in &mut self.pixels[offset..=offset + (last.x - first.x) as usize] {
                if weights[0] | weights[1] | weights[2] >= 0 {
                    let depth = za + weights[1] as f32 * rise_b + weights[2] as f32 * rise_c;
                    let fragment = if area > 0 { &mut pixel.front } else { &mut pixel.back };
                    if depth < fragment.depth {
                        *fragment = Fragment { depth, triangle };
                    }
                }
                weights = [weights[0] + right[0], weights[1] + right[1], weights[2] + right[2]];
            }
            row = [row[0] + up[0], row[1] + up[1], row[2] + up[2]];
        }
    }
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
        fn agrees_with_rays(points in prop::collection::vec([-1.0..1.0f32, -1.0..1.0f32, -1.0..1.0f32], 31)) {
            let points: Vec<_> = points.into_iter().map(Vec3::from).collect();
            let triangles: Vec<_> = (0..10).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
            let (to_eye, pixel) = (points[30].normalize(), 0.05);
            let view = View::new(Vec3::ZERO, to_eye, pixel, Vec2::new(0.3, 0.6));
            let mut image = DepthImage::default();
            image.draw(&view, &points, &(0..).zip(triangles.iter().copied()).collect::<Vec<_>>());

            let (bvh, mut disagreements) = (Bvh::new(&points, &triangles), 0);
            for place in (-40..40).flat_map(|y| (-40..40).map(move |x| IVec2::new(x, y))) {
                let origin = view.basis.inverse() * (place.as_vec2().extend(-100.0) - view.offset);
                for (front, fragment) in [(true, image.at(place).front), (false, image.at(place).back)] {
                    let hit = bvh.first_hit(Ray { origin, direction: -to_eye }, 99.0, |hit| hit.front == front);
                    let agrees = hit.map_or(!fragment.exists(), |hit| (hit.distance / pixel - 100.0 - fragment.depth).abs() < 0.5);
                    disagreements += usize::from(!agrees);
                }
            }
            // Snapping moves an edge by a 256th of a pixel, and so past the odd sample.
            prop_assert!(disagreements <= 8, "{disagreements}");
        }
    }
}
