//! Compares the seven rays with what an eye would see, under the settings as they are and under others.

use glam::{Affine3A, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Blocks, CullingSettings, Item, Occluders, Piece, cuboid_faces, standing_box};
use crate::geometry::{Bounds, scattered};

const STEPS: [f32; 9] = [0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 2.5, 3.0, 4.0];
/// The widths and heights that are tried, smallest first: none, and then each step as a height, a width and both. More
/// is not always safer, since it moves the corner rays off the model and into the walls beside it.
pub const PADDINGS: [Vec2; 1 + 3 * STEPS.len()] = {
    let (mut all, mut place) = ([Vec2::ZERO; _], 1);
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
/// Points on each model.
const SAMPLES: usize = 192;
/// A ray ends this short of its point, so that a face that lies against a block is not behind it.
const SHORT: f32 = 0.004;
/// Of eyes and pieces. Past this, eyes are thinned out evenly.
const MOST_PAIRS: usize = 1_500_000;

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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    /// How many eyes were used.
    pub places: usize,
    /// How many were given.
    pub offered: usize,
    /// How many pieces were checked from each.
    pub pieces: usize,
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
    place: usize,
    item: usize,
    /// For each trial.
    sizes: [Option<Vec2>; TRIALS],
    /// Around all those boxes.
    reach: Bounds,
    model: Bounds,
}

impl Item {
    /// The display size that holds these boxes at a yaw, in whole tenths of a block.
    #[doc(hidden)]
    pub fn size_around(look: &[Affine3A], yaw: f32) -> Vec2 {
        let bounds = bounds_of(look, Affine3A::from_quat(super::turn_of(yaw))).union(Bounds::around([Vec3::ZERO]));
        let reach = bounds.max.max(-bounds.min);
        (Vec2::new(reach.x.max(reach.z) * 2.0, bounds.max.y) * 10.0 - 0.01).ceil().max(Vec2::ONE) / 10.0
    }
}

impl Survey<'_> {
    pub fn check(&self, eyes: &[Vec3], settings: CheckSettings, mut progress: impl FnMut(f32)) -> Findings {
        let occluders = self.blocks.occluders();
        let mut items: Vec<_> =
            self.fitted_sizes().into_iter().map(|fitted| Trials { fitted, tallies: Default::default() }).collect();
        let subjects: Vec<_> =
            self.placed().filter_map(|(place, item)| self.subject(place, item, items[item].fitted)).collect();
        let samples: Vec<_> = self.looks.iter().map(|look| surface_points(look)).collect();
        let least = (settings.least_in_sight / 100.0).max(f32::MIN_POSITIVE);

        let places = eyes.len().min((MOST_PAIRS / subjects.len().max(1)).max(1));
        let mut mis_culls = Vec::new();
        for (done, subject) in subjects.iter().enumerate() {
            let (piece, tallies) = (&self.pieces[subject.place], &mut items[subject.item].tallies);
            let placement = piece.placement();
            let points: Vec<_> = samples[subject.item].iter().map(|&point| placement.transform_point3(point)).collect();
            let mut found = MisCull { piece: subject.place, places: 0, eye: Vec3::ZERO, share: 0.0 };
            for eye in (0..places).map(|place| eyes[(place as u64 * eyes.len() as u64 / places as u64) as usize]) {
                let hides = self.hides(&occluders, eye, subject);
                let is_worth_a_look = hides.contains(&true) && !occluders.walls_off(eye, subject.model);
                let share = if is_worth_a_look { self.share_seen(&occluders, eye, &points) } else { 0.0 };
                for (tally, _) in tallies.iter_mut().zip(hides).filter(|&(_, hides)| hides) {
                    *tally = *tally + Tally { hidden: 1, mis_culls: (share >= least).into() };
                }
                if hides[0] && share >= least {
                    found.places += 1;
                    (found.eye, found.share) =
                        if share > found.share { (eye, share) } else { (found.eye, found.share) };
                }
            }
            mis_culls.extend((found.places > 0).then_some(found));
            if done % subjects.len().div_ceil(100) == 0 {
                progress(done as f32 / subjects.len() as f32);
            }
        }
        mis_culls.sort_by(|a, b| b.share.total_cmp(&a.share));
        Findings { places, offered: eyes.len(), pieces: self.placed().count(), mis_culls, items }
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
        let (piece, own) = (&self.pieces[place], &self.items[item]);
        let size = own.size(piece.yaw);
        let padded =
            |by: Vec2| CullingSettings { padding_width: by.x, padding_height: by.y, ..self.settings }.box_of(own, size);
        let mut trials = [self.settings.box_of(own, size)]
            .into_iter()
            .chain(PADDINGS.map(padded))
            .chain(MARGINS.map(|margin| self.settings.box_of(own, fitted + margin)));
        let sizes = std::array::from_fn(|_| trials.next().and_then(Result::ok));
        let reach = standing_box(piece.position, sizes.into_iter().flatten().reduce(Vec2::max)?);
        Some(Subject { place, item, sizes, reach, model: bounds_of(&self.looks[item], piece.placement()) })
    }

    /// For each trial.
    fn hides(&self, occluders: &Occluders, eye: Vec3, subject: &Subject) -> [bool; TRIALS] {
        let position = self.pieces[subject.place].position;
        let distance = eye.distance(position);
        if distance > self.settings.tracking_range || self.settings.within_distance(distance).is_err() {
            return [false; TRIALS];
        }
        let is_walled_off = occluders.walls_off(eye, subject.reach);
        let is_hidden = |size| is_walled_off || self.settings.first_clear(occluders, eye, position, size).is_none();
        subject.sizes.map(|size| size.is_some_and(is_hidden))
    }

    fn share_seen(&self, occluders: &Occluders, eye: Vec3, points: &[Vec3]) -> f32 {
        let seen = points.iter().filter(|&&point| self.blocks.sees(occluders, eye, point.move_towards(eye, SHORT)));
        seen.count() as f32 / points.len().max(1) as f32
    }
}

impl std::ops::Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { hidden: self.hidden + other.hidden, mis_culls: self.mis_culls + other.mis_culls }
    }
}

fn bounds_of(look: &[Affine3A], placement: Affine3A) -> Bounds {
    let cube = Bounds { min: Vec3::ZERO, max: Vec3::ONE };
    look.iter().map(|&cuboid| cube.transformed(placement * cuboid)).collect::<Bounds>()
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
