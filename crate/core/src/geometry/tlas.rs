//! Rays among many placed meshes: a tree over their boxes, and a hierarchy for each distinct mesh.

use std::sync::{Arc, OnceLock};

use glam::{Affine3A, Vec3};

use super::triangle::closest_point;
use super::{Aabb, BoxTree, Bvh, Ray, TriangleSet};

/// Triangles that several pieces may share.
#[derive(Debug)]
pub struct Shape {
    positions: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    opaque: TriangleSet,
    bounds: Aabb,
    bvh: OnceLock<Bvh>,
}

impl Shape {
    /// Sight passes through the triangles that are not `opaque`.
    pub fn new(positions: Vec<Vec3>, triangles: Vec<[u32; 3]>, opaque: TriangleSet) -> Self {
        Self { bounds: Aabb::around(positions.iter().copied()), positions, triangles, opaque, bvh: OnceLock::new() }
    }

    fn bvh(&self) -> &Bvh {
        self.bvh.get_or_init(|| Bvh::new(&self.positions, &self.triangles))
    }
}

/// One copy of a shape.
#[derive(Clone, Debug)]
pub struct Piece {
    pub shape: Arc<Shape>,
    pub placement: Affine3A,
    /// What it is a part of.
    pub object: usize,
}

impl Piece {
    /// The box around its shape's box, which is what engines cull by.
    pub fn bounds(&self) -> Aabb {
        self.shape.bounds.transformed(self.placement)
    }

    pub fn points(&self) -> impl Iterator<Item = Vec3> {
        self.shape.positions.iter().map(|&point| self.placement.transform_point3(point))
    }

    pub fn triangles(&self) -> impl ExactSizeIterator<Item = [Vec3; 3]> {
        (0..self.shape.triangles.len()).map(|triangle| self.triangle(triangle))
    }

    fn triangle(&self, triangle: usize) -> [Vec3; 3] {
        let corners = self.shape.triangles[triangle];
        corners.map(|vertex| self.placement.transform_point3(self.shape.positions[vertex as usize]))
    }
}

/// Where a ray meets the scenery.
#[derive(Clone, Copy, Debug)]
pub struct TlasHit {
    pub object: usize,
    pub distance: f32,
    /// Whether the ray met the side that is drawn.
    pub front: bool,
    pub opaque: bool,
    piece: usize,
    triangle: usize,
}

#[derive(Clone, Debug)]
pub struct Tlas {
    pieces: Vec<Piece>,
    inverses: Vec<Affine3A>,
    tree: BoxTree,
}

impl Tlas {
    pub fn new(pieces: Vec<Piece>) -> Self {
        let inverses: Vec<_> = pieces.iter().map(|piece| piece.placement.inverse()).collect();
        // What is scaled to nothing has no inverse, and cannot be hit.
        let boxes = pieces.iter().zip(&inverses);
        let boxes = boxes.map(|(piece, inverse)| if inverse.is_finite() { piece.bounds() } else { Aabb::EMPTY });
        Self { tree: BoxTree::new(boxes), pieces, inverses }
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    pub fn bounds(&self) -> Aabb {
        self.tree.bounds()
    }

    /// The nearest strike within `reach` that `accept` agrees to. Both sides of a triangle are struck.
    pub fn first(&self, ray: Ray, reach: f32, mut accept: impl FnMut(TlasHit) -> bool) -> Option<TlasHit> {
        let mut first = None;
        self.tree.along(ray, reach, |piece, reach| {
            let Piece { shape, object, .. } = &self.pieces[piece];
            let inverse = &self.inverses[piece];
            let local = ray.transformed(inverse);
            let strike = |hit: super::Hit| {
                let distance = hit.distance;
                let front = hit.front;
                let triangle = hit.triangle;
                TlasHit { object: *object, distance, front, opaque: shape.opaque.contains(triangle), piece, triangle }
            };
            if let Some(hit) = shape.bvh().first_hit(local, *reach, |hit| accept(strike(hit))) {
                first = Some(strike(hit));
                *reach = hit.distance;
            }
        });
        first
    }

    /// What stops a body.
    pub fn touch(&self, origin: Vec3, direction: Vec3, reach: f32) -> Option<TlasHit> {
        self.first(Ray { origin, direction }, reach, |_| true)
    }

    /// What stops the eye.
    pub fn sight(&self, ray: Ray, reach: f32) -> Option<TlasHit> {
        self.first(ray, reach, |strike| strike.opaque)
    }

    /// Every strike within `reach`, nearest first.
    pub fn all(&self, ray: Ray, reach: f32) -> Vec<TlasHit> {
        let mut strikes = Vec::new();
        self.first(ray, reach, |strike| {
            strikes.push(strike);
            false
        });
        strikes.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        strikes
    }

    /// Of unit length, to either side.
    pub fn normal(&self, strike: TlasHit) -> Vec3 {
        let [a, b, c] = self.pieces[strike.piece].triangle(strike.triangle);
        (b - a).cross(c - a).normalize_or_zero()
    }

    /// The closest point of any triangle within `radius` of `centre`.
    pub fn nearest(&self, centre: Vec3, mut radius: f32) -> Option<Vec3> {
        let mut nearest = None;
        self.near(Aabb::around([centre]).grown(radius), |place| {
            let piece = &self.pieces[place];
            let inverse = self.inverses[place];
            let ball = Aabb::around([centre]).grown(radius).transformed(inverse);
            piece.shape.bvh().within(ball.centre(), ball.radius(), |triangle, _| {
                let point = closest_point(piece.triangle(triangle), centre);
                if point.distance(centre) <= radius {
                    nearest = Some(point);
                    radius = point.distance(centre);
                }
            });
        });
        nearest
    }

    /// Visits the pieces whose boxes touch `bounds`, by their places.
    pub fn near(&self, bounds: Aabb, visit: impl FnMut(usize)) {
        self.tree.touching(bounds, visit);
    }
}
