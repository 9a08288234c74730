//! Frustum and distance culling of plants, and their LODs. Whole tiles are decided at once wherever they can be.

use std::ops::Range;
use std::sync::Arc;

use glam::{Vec3, Vec4};

use super::Field;
use crate::geometry::{Aabb, Frustum};
use crate::landscape::{Plant, Stand};

/// How many LODs each plant has.
pub const LOD_COUNT: usize = 4;

/// Whether a plant is drawn and, if not, why.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// It is drawn at this LOD. 0 is the finest.
    Drawn(usize),
    /// It is outside the frustum.
    OutOfView,
    /// It is beyond the last LOD's distance.
    TooFar,
}

/// The bounding sphere and the LOD distances of a species.
#[derive(Clone, Copy, Debug)]
pub struct CullParams {
    /// How far above a plant's foot the centre of its bounding sphere is, at scale 1.
    pub centre_height: f32,
    /// The radius of the bounding sphere, at scale 1.
    pub radius: f32,
    /// The largest scale of any plant.
    pub max_scale: f32,
    /// The distance from the eye to a plant's foot at which each LOD ends. They must not decrease.
    pub lod_distances: [f32; LOD_COUNT],
}

impl Frustum {
    /// Decides whether one plant is drawn, and at which LOD.
    #[inline]
    pub fn cull_plant(&self, plant: &Plant, params: &CullParams) -> Verdict {
        match params.lod(plant.position.distance_squared(self.eye)) {
            LOD_COUNT => Verdict::TooFar,
            lod if self.contains_plant(plant, params) => Verdict::Drawn(lod),
            _ => Verdict::OutOfView,
        }
    }

    #[inline]
    fn contains_plant(&self, plant: &Plant, params: &CullParams) -> bool {
        let centre = plant.position + Vec3::Y * (params.centre_height * plant.scale);
        self.signed_distances(centre).cmpge(Vec4::splat(-params.radius * plant.scale)).all()
    }

    /// The verdict on every plant of a stand, if it is sure to be the same for all. A stand that is out of view may be
    /// too far as well.
    #[inline]
    fn cull_stand(&self, stand: &Stand, params: &CullParams) -> Option<Verdict> {
        let Aabb { min, max } = stand.bounds;
        let lod = params.lod(self.eye.clamp(min, max).distance_squared(self.eye));
        if lod == LOD_COUNT {
            return Some(Verdict::TooFar);
        }
        let lift = Vec3::Y * params.centre_height * params.max_scale;
        let [min_distances, max_distances] =
            self.signed_distance_range(Aabb { min: min.min(min + lift), max: max.max(max + lift) });
        if max_distances.cmplt(Vec4::splat(-params.radius * params.max_scale)).any() {
            return Some(Verdict::OutOfView);
        }
        let is_one_lod = || params.lod((self.eye - min).abs().max((self.eye - max).abs()).length_squared()) == lod;
        (min_distances.cmpge(Vec4::ZERO).all() && is_one_lod()).then_some(Verdict::Drawn(lod))
    }
}

impl CullParams {
    #[inline]
    fn lod(&self, distance_squared: f32) -> usize {
        let ends = Vec4::from(self.lod_distances);
        (ends * ends).cmplt(Vec4::splat(distance_squared)).bitmask().count_ones() as usize
    }
}

impl Field {
    /// Culls every plant of a species. `visit` gets runs of a stand's plants that share a verdict and a variant.
    pub fn cull(
        &self,
        species: usize,
        frustum: &Frustum,
        params: &CullParams,
        mut visit: impl FnMut(Verdict, usize, &Arc<Stand>, Range<usize>),
    ) {
        for stand in self.stands(species).iter().filter(|stand| !stand.plants.is_empty()) {
            let stand_verdict = frustum.cull_stand(stand, params);
            for (variant, range) in stand.variants() {
                let mut start = range.start;
                let mut verdict =
                    stand_verdict.unwrap_or_else(|| frustum.cull_plant(&stand.plants[range.start], params));
                if stand_verdict.is_none() {
                    for (index, plant) in range.clone().zip(&stand.plants[range.clone()]) {
                        let next = frustum.cull_plant(plant, params);
                        if next != verdict {
                            visit(verdict, variant, stand, start..index);
                            start = index;
                            verdict = next;
                        }
                    }
                }
                visit(verdict, variant, stand, start..range.end);
            }
        }
    }
}
