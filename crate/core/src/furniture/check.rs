//! Compares the seven rays with what an eye would see, under the settings as they are and under others.

use glam::{Affine3A, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::viewpoints::Viewpoints;
use super::visibility::VisibilitySampler;
use super::{Blocks, CullingSettings, Item, Occluders, Piece, cuboid_faces, ray_targets, standing_box};
use crate::geometry::{Aabb, r2_point};
use crate::shard::{Partial, Shard};

const PADDING_STEPS: [f32; 9] = [0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 2.5, 3.0, 4.0];
/// The widths and heights that are tried, smallest first: none, and then each step as a height, a width and both. More
/// is not always safer, since it moves the corner rays off the model and into the walls beside it.
pub const PADDINGS: [Vec2; 1 + 3 * PADDING_STEPS.len()] = {
    let mut all = [Vec2::ZERO; _];
    let mut index = 1;
    while index < all.len() {
        let step = PADDING_STEPS[(index - 1) / 3];
        all[index] = [Vec2::new(0.0, step), Vec2::new(step, 0.0), Vec2::splat(step)][(index - 1) % 3];
        index += 1;
    }
    all
};
/// What is added to the size of an item's model, to try as its display size.
pub(super) const MARGINS: [f32; 3] = [0.0, 0.5, 1.0];
/// The settings as they are, each padding, and each display size.
const TRIALS: usize = 1 + PADDINGS.len() + MARGINS.len();
/// The number of points on each model. They are tested four at a time.
const SAMPLES: usize = 192;
/// The most pairs of an eye and a piece that are tested under other settings. Past this, those counts are estimated
/// from fewer eyes.
const MAX_TRIAL_PAIRS: usize = 1_500_000;

crate::settings! {
    /// What a check counts as a mis-cull.
    #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
    pub struct CheckSettings {
        /// A hidden piece counts as a mis-cull if at least this much of its surface has a free line to the eye.
        least_in_sight: f32 = 10.0, "Mis-cull threshold", 0.0 to 100.0 by 1.0 "%";
    }
}

/// What is to be checked: the pieces of one world.
pub struct CheckScene<'a> {
    /// The build.
    pub blocks: &'a Blocks,
    /// The settings to check.
    pub settings: CullingSettings,
    /// The kinds of furniture.
    pub items: &'a [Item],
    /// The model of each item: boxes, each as the transform of the cube from 0 to 1.
    pub models: &'a [Vec<Affine3A>],
    /// The placed pieces, of all worlds.
    pub pieces: &'a [Piece],
    /// The world whose pieces are checked.
    pub world: u32,
}

/// Counts of pairs of an eye and a piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CullCounts {
    /// The pairs in which the piece is hidden.
    pub hidden: u32,
    /// The pairs in which it is hidden while in sight.
    pub mis_culls: u32,
}

/// A piece that is hidden while in sight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MisCull {
    /// The index of the piece.
    pub piece: usize,
    /// How many eyes see it while it is hidden.
    pub viewpoints: usize,
    /// The eye that sees most of it.
    pub eye: Vec3,
    /// The fraction of its surface that this eye sees.
    pub visible_fraction: f32,
}

/// What a check examined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Coverage {
    /// The number of eyes. Each piece was checked from all of those that have it within the culling distance.
    pub places: usize,
    /// The number of pieces that were checked.
    pub pieces: usize,
    /// The number of pieces that were skipped because their item is unknown.
    pub unknown_item: usize,
    /// The number of pieces that were skipped because they are in another world.
    pub other_world: usize,
    /// The number of pieces that were skipped because no eye has them within the culling distance.
    pub out_of_range: usize,
}

/// What a check found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CheckReport {
    /// What was checked, and what was skipped.
    pub coverage: Coverage,
    /// The pieces that are hidden while in sight, worst first.
    pub mis_culls: Vec<MisCull>,
    /// How many of the views that are mis-culls would not be if a ray that ends at a sixth see-through block counted as
    /// clear. Nexo's manual does not say whether it does.
    pub by_sixth_block: u32,
    /// The results of each item's trials.
    pub(super) items: Vec<Trials>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Trials {
    /// The display size that holds its model at any yaw that it is placed at.
    pub fitted: Vec2,
    /// The size of its box less the current padding, if that is the same at each of those yaws.
    pub unpadded: Option<Vec2>,
    pub counts: [CullCounts; TRIALS],
}

impl Partial for CheckReport {
    fn merge(&mut self, other: Self) {
        self.coverage.pieces += other.coverage.pieces;
        self.coverage.out_of_range += other.coverage.out_of_range;
        self.by_sixth_block += other.by_sixth_block;
        self.mis_culls.extend(other.mis_culls);
        sort_worst_first(&mut self.mis_culls);
        for (own, other) in self.items.iter_mut().zip(other.items) {
            for (own, other) in own.counts.iter_mut().zip(other.counts) {
                *own = *own + other;
            }
        }
    }
}

fn sort_worst_first(mis_culls: &mut [MisCull]) {
    mis_culls.sort_by(|a, b| b.visible_fraction.total_cmp(&a.visible_fraction).then(a.piece.cmp(&b.piece)));
}

/// A piece that some trial can hide.
struct CheckedPiece {
    piece: usize,
    position: Vec3,
    /// The size of its box in each trial. None where the trial never hides it.
    sizes: [Option<Vec2>; TRIALS],
    /// The box around its boxes in all trials.
    trial_bounds: Aabb,
    model: Aabb,
}

/// A check that is under way.
struct Checker<'a> {
    scene: &'a CheckScene<'a>,
    occluders: Occluders,
    viewpoints: Viewpoints,
    /// The fraction of a model from which it counts as in sight.
    min_fraction: f32,
}

impl Item {
    /// The display size that holds these boxes at a yaw, in whole tenths of a block.
    pub fn size_around(model: &[Affine3A], yaw: f32) -> Vec2 {
        let bounds = bounds_of(model, Affine3A::from_quat(super::yaw_rotation(yaw))).union(Aabb::around([Vec3::ZERO]));
        let extent = bounds.max.max(-bounds.min);
        (Vec2::new(extent.x.max(extent.z) * 2.0, bounds.max.y) * 10.0 - 0.01).ceil().max(Vec2::ONE) / 10.0
    }
}

impl CheckScene<'_> {
    /// Finds the pieces that are hidden while in sight from `eyes`. The result for one piece does not depend on the
    /// others. `progress` is called with the fraction done.
    pub fn check(&self, eyes: &[Vec3], settings: CheckSettings, progress: impl FnMut(f32)) -> CheckReport {
        self.check_shard(eyes, settings, Shard::WHOLE, progress)
    }

    /// The same for only the pieces of one shard.
    pub fn check_shard(
        &self,
        eyes: &[Vec3],
        settings: CheckSettings,
        shard: Shard,
        mut progress: impl FnMut(f32),
    ) -> CheckReport {
        let min_fraction = (settings.least_in_sight / 100.0).max(f32::MIN_POSITIVE);
        let checker = Checker {
            scene: self,
            occluders: self.blocks.occluders(),
            viewpoints: Viewpoints::new(eyes),
            min_fraction,
        };
        let mut items = self.empty_trials();
        let samples: Vec<_> = self.models.iter().map(|model| surface_points(model)).collect();
        let placed: Vec<_> = self.placed().collect();
        let stride = eyes.len().div_ceil((MAX_TRIAL_PAIRS / placed.len().max(1)).max(1)).max(1);

        let mut out_of_range = 0;
        let mut by_sixth_block = 0;
        let mut mis_culls = Vec::new();
        let own: Vec<_> = placed.iter().enumerate().filter(|&(done, _)| shard.takes(done)).collect();
        for &(done, &(index, item)) in &own {
            if (done / shard.count).is_multiple_of(own.len().div_ceil(1000)) {
                progress(done as f32 / placed.len() as f32);
            }
            let Some(checked) = self.prepare_piece(index, item, items[item].fitted) else { continue };
            if !checker.is_in_range_of_any(&checked) {
                out_of_range += 1;
                continue;
            }
            let placement = self.pieces[index].transform();
            let points = samples[item].iter().map(|&point| placement.transform_point3(point));
            let mut sampler = VisibilitySampler::new(points.collect());
            let counts = &mut items[item].counts;
            mis_culls.extend(checker.find_mis_cull(&checked, &mut sampler, counts, &mut by_sixth_block));
            for &eye in eyes.iter().skip(done % stride).step_by(stride) {
                checker.count_other_view(&checked, &mut sampler, eye, stride as u32, counts);
            }
        }
        sort_worst_first(&mut mis_culls);
        let other_world = self.pieces.iter().filter(|piece| piece.world != self.world).count();
        let coverage = Coverage {
            places: eyes.len(),
            pieces: own.len() - out_of_range,
            unknown_item: self.pieces.len() - other_world - placed.len(),
            other_world,
            out_of_range,
        };
        CheckReport { coverage, mis_culls, by_sixth_block, items }
    }

    /// The valid pieces of the world, each with its item.
    fn placed(&self) -> impl Iterator<Item = (usize, usize)> {
        let here = self.pieces.iter().enumerate().filter(|(_, piece)| piece.world == self.world);
        here.filter_map(|(index, piece)| Some((index, piece.item.filter(|&item| item < self.items.len())?)))
    }

    fn empty_trials(&self) -> Vec<Trials> {
        let padding = Vec2::new(self.settings.padding_width, self.settings.padding_height);
        let mut all = vec![Trials { fitted: Vec2::ZERO, unpadded: None, counts: Default::default() }; self.items.len()];
        for (index, item) in self.placed() {
            let yaw = self.pieces[index].yaw;
            let Trials { fitted, unpadded, .. } = &mut all[item];
            let size = Some(self.items[item].size(yaw) - padding);
            *unpadded = size.filter(|_| *fitted == Vec2::ZERO || *unpadded == size);
            *fitted = fitted.max(Item::size_around(&self.models[item], yaw));
        }
        all
    }

    fn prepare_piece(&self, index: usize, item: usize, fitted: Vec2) -> Option<CheckedPiece> {
        let piece = &self.pieces[index];
        let definition = &self.items[item];
        let size = definition.size(piece.yaw);
        let padded = |padding: Vec2| {
            CullingSettings { padding_width: padding.x, padding_height: padding.y, ..self.settings }
                .padded_size(definition, size)
        };
        let mut trials = [self.settings.padded_size(definition, size)]
            .into_iter()
            .chain(PADDINGS.map(padded))
            .chain(MARGINS.map(|margin| self.settings.padded_size(definition, fitted + margin)));
        let sizes = std::array::from_fn(|_| trials.next().and_then(Result::ok));
        let trial_bounds = standing_box(piece.position, sizes.into_iter().flatten().reduce(Vec2::max)?);
        let placement = piece.transform();
        Some(CheckedPiece {
            piece: index,
            position: piece.position,
            sizes,
            trial_bounds,
            model: bounds_of(&self.models[item], placement),
        })
    }
}

impl Checker<'_> {
    fn is_in_range(&self, checked: &CheckedPiece, eye: Vec3) -> bool {
        let settings = &self.scene.settings;
        let distance = eye.distance(checked.position);
        distance <= settings.tracking_range && settings.within_distance(distance).is_ok()
    }

    fn may_be_in_range(&self, checked: &CheckedPiece, cluster: Aabb) -> bool {
        let settings = &self.scene.settings;
        let nearest = checked.position.clamp(cluster.min, cluster.max);
        nearest.distance(checked.position) <= settings.farthest.min(settings.tracking_range) + 1.0
    }

    /// An eye that is too near to hide it counts, since that is a verdict on it too.
    fn is_in_range_of_any(&self, checked: &CheckedPiece) -> bool {
        let mut eyes = self.viewpoints.select(|cluster| self.may_be_in_range(checked, cluster));
        eyes.any(|eye| self.may_be_in_range(checked, Aabb::around([eye])))
    }

    /// Looks from every eye, under the settings as they are. Each view that is a mis-cull joins `counts`.
    fn find_mis_cull(
        &self,
        checked: &CheckedPiece,
        sampler: &mut VisibilitySampler,
        counts: &mut [CullCounts; TRIALS],
        by_sixth_block: &mut u32,
    ) -> Option<MisCull> {
        let size = checked.sizes[0]?;
        let settings = &self.scene.settings;
        let other_reading = CullingSettings { sixth_is_clear: true, ..*settings };
        let is_hidden = |settings: &CullingSettings, eye: Vec3| {
            settings.first_clear(&self.occluders, eye, checked.position, size).is_none()
        };
        let centre = Aabb::around([ray_targets(checked.position, size)[0]]);
        let cavity = self.occluders.cavity_around(checked.model);
        let may_matter = |cluster: Aabb| {
            self.may_be_in_range(checked, cluster)
                && cavity.is_none_or(|cavity| cavity.overlaps(cluster))
                && !self.occluders.is_air(cluster.union(centre))
                && !self.occluders.is_walled_off(cluster, checked.model)
        };
        let mut found = MisCull { piece: checked.piece, viewpoints: 0, eye: Vec3::ZERO, visible_fraction: 0.0 };
        for eye in self.viewpoints.select(may_matter) {
            if !self.is_in_range(checked, eye) || sampler.is_behind_a_cached_wall(eye) || !is_hidden(settings, eye) {
                continue;
            }
            let Some(fraction) = self.visible_fraction(sampler, eye) else { continue };
            add_view(counts, self.hidden_by_trial(checked, eye), CullCounts { hidden: 1, mis_culls: 1 });
            if !settings.sixth_is_clear && !is_hidden(&other_reading, eye) {
                *by_sixth_block += 1;
            }
            found.viewpoints += 1;
            if fraction > found.visible_fraction {
                found = MisCull { eye, visible_fraction: fraction, ..found };
            }
        }
        (found.viewpoints > 0).then_some(found)
    }

    /// Adds a view to `counts` as `weight` of them, unless it is a mis-cull under the settings as they are.
    fn count_other_view(
        &self,
        checked: &CheckedPiece,
        sampler: &mut VisibilitySampler,
        eye: Vec3,
        weight: u32,
        counts: &mut [CullCounts; TRIALS],
    ) {
        if !self.is_in_range(checked, eye) {
            return;
        }
        let hides = self.hidden_by_trial(checked, eye);
        let is_in_sight = hides.contains(&true) && self.visible_fraction(sampler, eye).is_some();
        if !(is_in_sight && hides[0]) {
            add_view(counts, hides, CullCounts { hidden: weight, mis_culls: if is_in_sight { weight } else { 0 } });
        }
    }

    /// Whether each trial hides the piece from `eye`.
    fn hidden_by_trial(&self, checked: &CheckedPiece, eye: Vec3) -> [bool; TRIALS] {
        let is_walled_off = self.occluders.is_walled_off(Aabb::around([eye]), checked.trial_bounds);
        if is_walled_off {
            return checked.sizes.map(|size| size.is_some());
        }
        // The rays to the centre, the top and the bottom depend on the height alone, and most views end with them.
        let mut hides = [false; TRIALS];
        let mut is_axis_hidden = [false; TRIALS];
        for (trial, size) in checked.sizes.iter().enumerate() {
            let Some(size) = *size else { continue };
            let targets = ray_targets(checked.position, size);
            let are_blocked = |rays: [usize; 4]| {
                let ends = rays.map(|ray| targets[ray]);
                self.occluders.are_clear(eye, ends, self.scene.settings.sixth_is_clear) == [false; 4]
            };
            let as_high = checked.sizes[..trial].iter().position(|other| other.is_some_and(|other| other.y == size.y));
            is_axis_hidden[trial] = as_high.map_or_else(|| are_blocked([0, 5, 6, 6]), |other| is_axis_hidden[other]);
            hides[trial] = is_axis_hidden[trial] && are_blocked([1, 2, 3, 4]);
        }
        hides
    }

    /// The fraction of the model that `eye` sees. None if it is too little to count as in sight.
    fn visible_fraction(&self, sampler: &mut VisibilitySampler, eye: Vec3) -> Option<f32> {
        sampler.visible_fraction(self.scene.blocks, &self.occluders, eye, self.min_fraction)
    }
}

fn add_view(counts: &mut [CullCounts; TRIALS], hides: [bool; TRIALS], view: CullCounts) {
    for (total, _) in counts.iter_mut().zip(hides).filter(|&(_, hides)| hides) {
        *total = *total + view;
    }
}

impl std::ops::Add for CullCounts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            hidden: self.hidden.saturating_add(other.hidden),
            mis_culls: self.mis_culls.saturating_add(other.mis_culls),
        }
    }
}

fn bounds_of(model: &[Affine3A], placement: Affine3A) -> Aabb {
    let cube = Aabb { min: Vec3::ZERO, max: Vec3::ONE };
    model.iter().map(|&cuboid| cube.transformed(placement * cuboid)).collect::<Aabb>()
}

/// Points spread evenly over a model by area. Those on the far side count too: a line to one of them meets the near
/// side first.
fn surface_points(model: &[Affine3A]) -> Vec<Vec3> {
    let faces = model.iter().flat_map(|&cuboid| cuboid_faces(cuboid));
    let mut total = 0.0;
    let running: Vec<_> = faces
        .map(|face| {
            total += face[1].cross(face[2]).length();
            (total, face)
        })
        .collect();
    let point = |sample: usize| {
        let wanted = total * (sample as f32 + 0.5) / SAMPLES as f32;
        let (_, [corner, u, v]) = running.get(running.partition_point(|&(area, _)| area <= wanted))?;
        Some(corner + u * r2_point(sample).x + v * r2_point(sample).y)
    };
    (0..SAMPLES).filter_map(point).collect()
}
