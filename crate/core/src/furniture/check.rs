//! Compares the seven rays with what an eye would see, under the settings as they are and under others.

use glam::{Affine3A, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::exposure::Exposure;
use super::viewpoints::Viewpoints;
use super::{Blocks, CullingSettings, Item, Occluders, Piece, cuboid_faces, ray_targets, standing_box};
use crate::geometry::{Aabb, scattered};

const STEPS: [f32; 9] = [0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 2.5, 3.0, 4.0];
/// The widths and heights that are tried, smallest first: none, and then each step as a height, a width and both. More
/// is not always safer, since it moves the corner rays off the model and into the walls beside it.
pub const PADDINGS: [Vec2; 1 + 3 * STEPS.len()] = {
    let mut all = [Vec2::ZERO; _];
    let mut place = 1;
    while place < all.len() {
        let step = STEPS[(place - 1) / 3];
        all[place] = [Vec2::new(0.0, step), Vec2::new(step, 0.0), Vec2::splat(step)][(place - 1) % 3];
        place += 1;
    }
    all
};
/// What is added to the size of an item's model, to try as its display size.
pub(super) const MARGINS: [f32; 3] = [0.0, 0.5, 1.0];
/// The settings as they are, each padding, and each display size.
const TRIALS: usize = 1 + PADDINGS.len() + MARGINS.len();
/// Points on each model. They are looked at four at a time.
const SAMPLES: usize = 192;
/// Of eyes and pieces, for the counts under other settings. Past this, those are estimated from fewer eyes.
const MAX_TRIAL_PAIRS: usize = 1_500_000;

crate::settings! {
    #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
    pub struct CheckSettings {
        /// A hidden piece counts as a mis-cull if at least this much of its surface has a free line to the eye.
        least_in_sight: f32 = 10.0, "Least in sight", 0.0 to 100.0 by 1.0 "%";
    }
}

/// What is to be checked: the pieces of one world.
pub struct Survey<'a> {
    pub blocks: &'a Blocks,
    pub settings: CullingSettings,
    pub items: &'a [Item],
    /// What each item looks like: boxes, each as the transform of the cube from 0 to 1.
    pub looks: &'a [Vec<Affine3A>],
    pub pieces: &'a [Piece],
    pub world: u32,
}

/// Counts of pairs of an eye and a piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub hidden: u32,
    /// Those of them that are in sight.
    pub mis_culls: u32,
}

/// A piece that is hidden while in sight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MisCull {
    pub piece: usize,
    /// From how many of the eyes.
    pub places: usize,
    /// The one that sees most of it.
    pub eye: Vec3,
    /// How much of its surface that is.
    pub share: f32,
}

/// What a check examined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Coverage {
    /// The eyes. Each piece was checked from all of those that have it within the culling distance.
    pub places: usize,
    /// The pieces that were checked, and then those that were skipped for each reason.
    pub pieces: usize,
    pub unknown_item: usize,
    pub other_world: usize,
    /// No eye has them within the culling distance.
    pub out_of_range: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    pub coverage: Coverage,
    /// Worst first.
    pub mis_culls: Vec<MisCull>,
    /// For each item.
    pub(super) items: Vec<Trials>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Trials {
    /// The display size that holds its model at any yaw that it is placed at.
    pub fitted: Vec2,
    pub tallies: [Tally; TRIALS],
}

/// A piece that some trial can hide.
struct Subject {
    piece: usize,
    position: Vec3,
    /// For each trial.
    sizes: [Option<Vec2>; TRIALS],
    /// Around all those boxes.
    reach: Aabb,
    model: Aabb,
}

/// A survey that is under way.
struct Checker<'a> {
    survey: &'a Survey<'a>,
    occluders: Occluders,
    viewpoints: Viewpoints,
    /// The share of a model from which it counts as in sight.
    least: f32,
}

impl Item {
    /// The display size that holds these boxes at a yaw, in whole tenths of a block.
    #[doc(hidden)]
    pub fn size_around(look: &[Affine3A], yaw: f32) -> Vec2 {
        let bounds = bounds_of(look, Affine3A::from_quat(super::turn_of(yaw))).union(Aabb::around([Vec3::ZERO]));
        let reach = bounds.max.max(-bounds.min);
        (Vec2::new(reach.x.max(reach.z) * 2.0, bounds.max.y) * 10.0 - 0.01).ceil().max(Vec2::ONE) / 10.0
    }
}

impl Survey<'_> {
    /// What is found for one piece does not depend on the others.
    pub fn check(&self, eyes: &[Vec3], settings: CheckSettings, mut progress: impl FnMut(f32)) -> Findings {
        let least = (settings.least_in_sight / 100.0).max(f32::MIN_POSITIVE);
        let checker =
            Checker { survey: self, occluders: self.blocks.occluders(), viewpoints: Viewpoints::new(eyes), least };
        let mut items: Vec<_> =
            self.fitted_sizes().into_iter().map(|fitted| Trials { fitted, tallies: Default::default() }).collect();
        let samples: Vec<_> = self.looks.iter().map(|look| surface_points(look)).collect();
        let placed: Vec<_> = self.placed().collect();
        let stride = eyes.len().div_ceil((MAX_TRIAL_PAIRS / placed.len().max(1)).max(1)).max(1);

        let mut out_of_range = 0;
        let mut mis_culls = Vec::new();
        for (done, &(place, item)) in placed.iter().enumerate() {
            if done % placed.len().div_ceil(1000) == 0 {
                progress(done as f32 / placed.len() as f32);
            }
            let Some(subject) = self.subject(place, item, items[item].fitted) else { continue };
            if !checker.is_in_range_of_any(&subject) {
                out_of_range += 1;
                continue;
            }
            let placement = self.pieces[place].placement();
            let points = samples[item].iter().map(|&point| placement.transform_point3(point));
            let mut exposure = Exposure::new(points.collect());
            let tallies = &mut items[item].tallies;
            mis_culls.extend(checker.find_mis_cull(&subject, &mut exposure, tallies));
            for &eye in eyes.iter().skip(done % stride).step_by(stride) {
                checker.tally_other_view(&subject, &mut exposure, eye, stride as u32, tallies);
            }
        }
        mis_culls.sort_by(|a, b| b.share.total_cmp(&a.share));
        let other_world = self.pieces.iter().filter(|piece| piece.world != self.world).count();
        let coverage = Coverage {
            places: eyes.len(),
            pieces: placed.len() - out_of_range,
            unknown_item: self.pieces.len() - other_world - placed.len(),
            other_world,
            out_of_range,
        };
        Findings { coverage, mis_culls, items }
    }

    /// The valid pieces of the world, each with its item.
    fn placed(&self) -> impl Iterator<Item = (usize, usize)> {
        let here = self.pieces.iter().enumerate().filter(|(_, piece)| piece.world == self.world);
        here.filter_map(|(place, piece)| Some((place, piece.item.filter(|&item| item < self.items.len())?)))
    }

    fn fitted_sizes(&self) -> Vec<Vec2> {
        let mut sizes = vec![Vec2::ZERO; self.items.len()];
        for (place, item) in self.placed() {
            sizes[item] = sizes[item].max(Item::size_around(&self.looks[item], self.pieces[place].yaw));
        }
        sizes
    }

    fn subject(&self, place: usize, item: usize, fitted: Vec2) -> Option<Subject> {
        let piece = &self.pieces[place];
        let own = &self.items[item];
        let size = own.size(piece.yaw);
        let padded =
            |by: Vec2| CullingSettings { padding_width: by.x, padding_height: by.y, ..self.settings }.box_of(own, size);
        let mut trials = [self.settings.box_of(own, size)]
            .into_iter()
            .chain(PADDINGS.map(padded))
            .chain(MARGINS.map(|margin| self.settings.box_of(own, fitted + margin)));
        let sizes = std::array::from_fn(|_| trials.next().and_then(Result::ok));
        let reach = standing_box(piece.position, sizes.into_iter().flatten().reduce(Vec2::max)?);
        let placement = piece.placement();
        Some(Subject {
            piece: place,
            position: piece.position,
            sizes,
            reach,
            model: bounds_of(&self.looks[item], placement),
        })
    }
}

impl Checker<'_> {
    fn is_in_range(&self, subject: &Subject, eye: Vec3) -> bool {
        let settings = &self.survey.settings;
        let distance = eye.distance(subject.position);
        distance <= settings.tracking_range && settings.within_distance(distance).is_ok()
    }

    fn may_be_in_range(&self, subject: &Subject, cluster: Aabb) -> bool {
        let settings = &self.survey.settings;
        let nearest = subject.position.clamp(cluster.min, cluster.max);
        nearest.distance(subject.position) <= settings.farthest.min(settings.tracking_range) + 1.0
    }

    /// An eye that is too near to hide it counts, since that is a verdict on it too.
    fn is_in_range_of_any(&self, subject: &Subject) -> bool {
        let mut eyes = self.viewpoints.select(|cluster| self.may_be_in_range(subject, cluster));
        eyes.any(|eye| self.may_be_in_range(subject, Aabb::around([eye])))
    }

    /// Looks from every eye, under the settings as they are. Each view that is a mis-cull joins `tallies`.
    fn find_mis_cull(
        &self,
        subject: &Subject,
        exposure: &mut Exposure,
        tallies: &mut [Tally; TRIALS],
    ) -> Option<MisCull> {
        let size = subject.sizes[0]?;
        let centre = Aabb::around([ray_targets(subject.position, size)[0]]);
        let cavity = self.occluders.cavity_around(subject.model);
        let may_matter = |cluster: Aabb| {
            self.may_be_in_range(subject, cluster)
                && cavity.is_none_or(|cavity| cavity.overlaps(cluster))
                && !self.occluders.is_air(cluster.union(centre))
                && !self.occluders.walls_off(cluster, subject.model)
        };
        let mut found = MisCull { piece: subject.piece, places: 0, eye: Vec3::ZERO, share: 0.0 };
        for eye in self.viewpoints.select(may_matter) {
            if !self.is_in_range(subject, eye)
                || exposure.is_behind_a_cached_wall(eye)
                || !self.is_hidden(subject, eye, size)
            {
                continue;
            }
            let Some(share) = self.share_seen(exposure, eye) else { continue };
            add_view(tallies, self.hides(subject, eye), Tally { hidden: 1, mis_culls: 1 });
            found.places += 1;
            if share > found.share {
                found = MisCull { eye, share, ..found };
            }
        }
        (found.places > 0).then_some(found)
    }

    /// Adds a view to `tallies` as `weight` of them, unless it is a mis-cull under the settings as they are.
    fn tally_other_view(
        &self,
        subject: &Subject,
        exposure: &mut Exposure,
        eye: Vec3,
        weight: u32,
        tallies: &mut [Tally; TRIALS],
    ) {
        if !self.is_in_range(subject, eye) {
            return;
        }
        let hides = self.hides(subject, eye);
        let is_in_sight = hides.contains(&true) && self.share_seen(exposure, eye).is_some();
        if !(is_in_sight && hides[0]) {
            add_view(tallies, hides, Tally { hidden: weight, mis_culls: if is_in_sight { weight } else { 0 } });
        }
    }

    fn is_hidden(&self, subject: &Subject, eye: Vec3, size: Vec2) -> bool {
        self.survey.settings.first_clear(&self.occluders, eye, subject.position, size).is_none()
    }

    /// For each trial.
    fn hides(&self, subject: &Subject, eye: Vec3) -> [bool; TRIALS] {
        let is_walled_off = self.occluders.walls_off(Aabb::around([eye]), subject.reach);
        if is_walled_off {
            return subject.sizes.map(|size| size.is_some());
        }
        // The rays to the centre, the top and the bottom depend on the height alone, and most views end with them.
        let mut hides = [false; TRIALS];
        let mut is_axis_hidden = [false; TRIALS];
        for (trial, size) in subject.sizes.iter().enumerate() {
            let Some(size) = *size else { continue };
            let targets = ray_targets(subject.position, size);
            let are_blocked = |rays: [usize; 4]| {
                let rays = rays.map(|ray| [eye, targets[ray]]);
                self.occluders.are_clear(rays, self.survey.settings.sixth_is_clear) == [false; 4]
            };
            let as_high = subject.sizes[..trial].iter().position(|other| other.is_some_and(|other| other.y == size.y));
            is_axis_hidden[trial] = as_high.map_or_else(|| are_blocked([0, 5, 6, 6]), |other| is_axis_hidden[other]);
            hides[trial] = is_axis_hidden[trial] && are_blocked([1, 2, 3, 4]);
        }
        hides
    }

    /// None if it is too little to count as in sight.
    fn share_seen(&self, exposure: &mut Exposure, eye: Vec3) -> Option<f32> {
        exposure.share_seen(self.survey.blocks, &self.occluders, eye, self.least)
    }
}

fn add_view(tallies: &mut [Tally; TRIALS], hides: [bool; TRIALS], view: Tally) {
    for (tally, _) in tallies.iter_mut().zip(hides).filter(|&(_, hides)| hides) {
        *tally = *tally + view;
    }
}

impl std::ops::Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            hidden: self.hidden.saturating_add(other.hidden),
            mis_culls: self.mis_culls.saturating_add(other.mis_culls),
        }
    }
}

fn bounds_of(look: &[Affine3A], placement: Affine3A) -> Aabb {
    let cube = Aabb { min: Vec3::ZERO, max: Vec3::ONE };
    look.iter().map(|&cuboid| cube.transformed(placement * cuboid)).collect::<Aabb>()
}

/// Spread evenly by area. Those on the far side count too: a line to one of them meets the near side first.
fn surface_points(look: &[Affine3A]) -> Vec<Vec3> {
    let faces = look.iter().flat_map(|&cuboid| cuboid_faces(cuboid));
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
        Some(corner + u * scattered(sample).x + v * scattered(sample).y)
    };
    (0..SAMPLES).filter_map(point).collect()
}
