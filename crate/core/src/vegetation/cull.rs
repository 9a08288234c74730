//! Which plants a camera draws, and in how much detail. Whole tiles are decided at once wherever they can be.

use std::ops::Range;
use std::sync::Arc;

use glam::{Mat4, Vec3, Vec4};

use super::{Field, Plant, Stand};
use crate::geometry::{Aabb, Camera};

pub const LODS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// At this level of detail. 0 is the finest.
    Drawn(usize),
    OutOfView,
    TooFar,
}

/// How large a species is, and from how far it is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Reach {
    /// At scale 1, a plant lies within `radius` of the point `lift` above its foot.
    pub lift: f32,
    pub radius: f32,
    pub max_scale: f32,
    /// From the eye to a plant's foot, where each level of detail ends. They do not decrease.
    pub distances: [f32; LODS],
}

/// An eye, and the four sides of what is wanted: a camera's view, or the box that a shadow map covers.
#[derive(Clone, Copy, Debug)]
pub struct Frustum {
    pub eye: Vec3,
    /// The x, y, z and offset of the four planes, which face inward.
    sides: [Vec4; 4],
}

impl Frustum {
    pub fn new(eye: Vec3, world_to_clip: Mat4) -> Self {
        let [x, y, w] = [0, 1, 3].map(|row| world_to_clip.row(row));
        let planes = [w + x, w - x, w + y, w - y].map(|plane| plane / plane.truncate().length());
        let sides = Mat4::from_cols(planes[0], planes[1], planes[2], planes[3]).transpose();
        Self { eye, sides: [0, 1, 2, 3].map(|part| sides.col(part)) }
    }

    pub fn of(lens: &Camera) -> Self {
        let planes = lens.planes();
        let inward = |side: usize| (-planes[side].normal).extend(planes[side].normal.dot(lens.eye));
        let sides = Mat4::from_cols(inward(0), inward(1), inward(2), inward(3)).transpose();
        Self { eye: lens.eye, sides: [0, 1, 2, 3].map(|part| sides.col(part)) }
    }

    /// Whether any of a box may be within the sides.
    pub fn touches(&self, bounds: Aabb) -> bool {
        self.depths(bounds)[1].cmpge(Vec4::ZERO).all()
    }

    #[inline]
    pub fn verdict(&self, plant: &Plant, reach: &Reach) -> Verdict {
        match reach.level(plant.position.distance_squared(self.eye)) {
            LODS => Verdict::TooFar,
            level if self.holds(plant, reach) => Verdict::Drawn(level),
            _ => Verdict::OutOfView,
        }
    }

    #[inline]
    fn holds(&self, plant: &Plant, reach: &Reach) -> bool {
        let centre = plant.position + Vec3::Y * (reach.lift * plant.scale);
        self.depth(centre).cmpge(Vec4::splat(-reach.radius * plant.scale)).all()
    }

    /// How far inside each side a point is.
    #[inline]
    fn depth(&self, point: Vec3) -> Vec4 {
        let [x, y, z, offset] = self.sides;
        x * point.x + y * point.y + z * point.z + offset
    }

    /// The least and the most of that over a box.
    fn depths(&self, bounds: Aabb) -> [Vec4; 2] {
        let [x, y, z, _] = self.sides;
        let half = bounds.size() / 2.0;
        let middle = self.depth(bounds.centre());
        let spread = x.abs() * half.x + y.abs() * half.y + z.abs() * half.z;
        [middle - spread, middle + spread]
    }

    /// The verdict on every plant of a stand, if it is sure to be the same. One that is out of view may be too far as well.
    #[inline]
    fn on_all(&self, stand: &Stand, reach: &Reach) -> Option<Verdict> {
        let Aabb { min, max } = stand.bounds;
        let level = reach.level(self.eye.clamp(min, max).distance_squared(self.eye));
        if level == LODS {
            return Some(Verdict::TooFar);
        }
        let lift = Vec3::Y * reach.lift * reach.max_scale;
        let [least, most] = self.depths(Aabb { min: min.min(min + lift), max: max.max(max + lift) });
        if most.cmplt(Vec4::splat(-reach.radius * reach.max_scale)).any() {
            return Some(Verdict::OutOfView);
        }
        let is_one_level = || reach.level((self.eye - min).abs().max((self.eye - max).abs()).length_squared()) == level;
        (least.cmpge(Vec4::ZERO).all() && is_one_level()).then_some(Verdict::Drawn(level))
    }
}

impl Reach {
    #[inline]
    fn level(&self, distance_squared: f32) -> usize {
        let ends = Vec4::from(self.distances);
        (ends * ends).cmplt(Vec4::splat(distance_squared)).bitmask().count_ones() as usize
    }
}

impl Field {
    /// Tells of every plant of a species, in runs of one variant and one verdict within a stand.
    pub fn cull(
        &self,
        species: usize,
        sight: &Frustum,
        reach: &Reach,
        mut visit: impl FnMut(Verdict, usize, &Arc<Stand>, Range<usize>),
    ) {
        for stand in self.stands(species).iter().filter(|stand| !stand.plants.is_empty()) {
            let on_all = sight.on_all(stand, reach);
            for (variant, range) in stand.variants() {
                let mut start = range.start;
                let mut verdict = on_all.unwrap_or_else(|| sight.verdict(&stand.plants[range.start], reach));
                if on_all.is_none() {
                    for (place, plant) in range.clone().zip(&stand.plants[range.clone()]) {
                        let next = sight.verdict(plant, reach);
                        if next != verdict {
                            visit(verdict, variant, stand, start..place);
                            start = place;
                            verdict = next;
                        }
                    }
                }
                visit(verdict, variant, stand, start..range.end);
            }
        }
    }
}
