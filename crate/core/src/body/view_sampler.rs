//! Samples views of a character from many directions, in many poses. The sweep and the check share this.

use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::item_mesh::ItemMesh;
use crate::geometry::{Aabb, OrthoView};
use crate::scene::{Clip, Pose, Scene};
use crate::shard::Shard;

/// Pixels across the figure: 5 mm each on a person.
const RESOLUTION: f32 = 360.0;
/// A new pose costs about as much as a new view, and tells as much.
const VIEWS_PER_POSE: usize = 4;
const REST_FRACTION: f32 = 0.1;
/// The weight of a clip that holds one pose, where a moving clip has 1.
const STILL_CLIP_WEIGHT: f32 = 0.1;

crate::settings! {
    /// How [`sweep`](super::sweep()) looks at a character. Distances are in metres.
    #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
    pub struct SweepSettings {
        /// How much worse a hole is than the same area of poke-through. Raise it for wider margins at hems.
        hole_weight: f32 = 1.0, "Hole penalty", 0.25 to 10.0 by 0.25 "×";
        /// A surface that stands up to this far out of its cover pokes through. Further out, it is meant to show.
        poke_depth: f32 = 0.03, "Poke depth", 0.0 to 0.1 by 0.001 "m";
        /// How many views are rendered, each in another pose or from another side. More take longer and miss less.
        looks: u16 = 240, "View samples", 40 to 4000 by 40 "";
        /// How far below the horizon the camera goes. Lower keeps more under skirts and coats.
        lowest_view: f32 = -50.0, "Lowest view", -90.0 to 0.0 by 5.0 "°";
        /// How far above the horizon the camera goes.
        highest_view: f32 = 80.0, "Highest view", 0.0 to 90.0 by 5.0 "°";
        /// A triangle is still hidden if it shows in no more than this share of the views that face it.
        glimpse_tolerance: f32 = 0.005, "Visibility threshold", 0.0 to 0.1 by 0.001 "";
    }
}

/// All the shapes that a character is to be seen in.
#[derive(Clone, Copy, Debug)]
pub struct Motion<'a> {
    /// The clips to play. Each gets an equal share of the view samples, and the rest pose a tenth of them all.
    pub clips: &'a [Clip],
    /// Morph weights by name, which override the scene's and the clips'.
    pub morphs: &'a BTreeMap<String, f32>,
    /// The morphs that also range from 0 to 1.
    pub varied: &'a BTreeSet<String>,
}

impl<'a> Motion<'a> {
    /// The motion of `clips`, with every morph as the scene and the clips have it.
    pub fn of(clips: &'a [Clip]) -> Self {
        static NO_MORPHS: (BTreeMap<String, f32>, BTreeSet<String>) = (BTreeMap::new(), BTreeSet::new());
        Self { clips, morphs: &NO_MORPHS.0, varied: &NO_MORPHS.1 }
    }
}

/// One pose of a character, with its morphs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Moment {
    /// An index into [`Motion::clips`], or none for the rest pose.
    pub clip: Option<usize>,
    /// Seconds into that clip.
    pub time: f32,
    /// The weights of the varied morphs that are not at their usual value.
    pub morphs: BTreeMap<String, f32>,
}

impl Motion<'_> {
    /// The scene at `moment`.
    pub fn pose(&self, scene: &Scene, moment: &Moment) -> Pose {
        let clip = moment.clip.and_then(|clip| self.clips.get(clip));
        let mut pose = clip.map_or_else(|| Pose::rest(scene), |clip| Pose::at(scene, clip, moment.time));
        for (name, &weight) in self.morphs.iter().chain(&moment.morphs) {
            pose.set_morph(scene, name, weight);
        }
        pose
    }

    /// The moment that lies `fraction` of the way through the rest pose and all the clips, end to end.
    /// `lengths` is how much of the way each clip takes up.
    fn moment(&self, lengths: &[f32], fraction: f32, index: usize) -> Moment {
        let mut along = (fraction - REST_FRACTION) / (1.0 - REST_FRACTION) * lengths.iter().sum::<f32>();
        let clip = lengths.iter().position(|&length| {
            along -= length;
            (-length..0.0).contains(&along)
        });
        // Half the time a morph is left alone. Otherwise it leans to its far end, where the trouble is.
        let weight = |(morph, name): (usize, &String)| {
            let random = hash_to_unit(index, morph);
            (random >= 0.5).then(|| (name.clone(), (random * 3.0 - 1.5).min(1.0)))
        };
        Moment {
            clip,
            time: clip.map_or(0.0, |clip| (1.0 + along / lengths[clip]) * self.clips[clip].duration()),
            morphs: self.varied.iter().enumerate().filter_map(weight).collect(),
        }
    }
}

/// One pose, seen from one direction.
pub(super) struct ViewSample<'a> {
    /// Its index among the view samples of all shards.
    pub index: usize,
    pub moment: &'a Moment,
    pub to_eye: Vec3,
    pub view: OrthoView,
}

pub(super) struct ViewSampler<'a> {
    pub scene: &'a Scene,
    pub motion: Motion<'a>,
    pub settings: &'a SweepSettings,
    /// The size of a pixel, in the scene's units.
    pub pixel_size: f32,
}

impl<'a> ViewSampler<'a> {
    pub fn new(scene: &'a Scene, motion: Motion<'a>, settings: &'a SweepSettings, meshes: &[ItemMesh]) -> Self {
        let extent = Aabb::around(meshes.iter().flat_map(|mesh| mesh.positions.iter().copied())).size();
        Self { scene, motion, settings, pixel_size: (extent.max_element() / RESOLUTION).max(f32::MIN_POSITIVE) }
    }

    /// Poses `meshes` for each view sample of a `shard` in turn, and calls `visit`, and then puts them back at rest. Runs with different `phase`, from 0 to 1, share
    /// no sample.
    pub fn run(
        &self,
        meshes: &mut [ItemMesh],
        phase: f32,
        shard: Shard,
        mut progress: impl FnMut(f32),
        mut visit: impl FnMut(&[ItemMesh], &ViewSample),
    ) {
        let poses = usize::from(self.settings.looks).div_ceil(VIEWS_PER_POSE);
        let length = |clip: &Clip| if clip.is_still() { STILL_CLIP_WEIGHT } else { 1.0 };
        let lengths: Vec<_> = self.motion.clips.iter().map(length).collect();
        let at_rest: Vec<_> = meshes.iter().map(|mesh| mesh.positions.clone()).collect();
        for index in (0..poses).filter(|&index| shard.takes(index)) {
            progress(index as f32 / poses as f32);
            let fraction = (index as f32 + phase) / poses as f32;
            let moment = self.motion.moment(&lengths, fraction, index + (phase * 1e6) as usize);
            let pose = self.motion.pose(self.scene, &moment);
            for mesh in meshes.iter_mut() {
                mesh.apply_pose(self.scene, &pose);
            }
            let centre = centre_of(meshes);
            for step in index * VIEWS_PER_POSE..(index + 1) * VIEWS_PER_POSE {
                let (to_eye, view) = self.view(centre, step, phase);
                visit(meshes, &ViewSample { index: step, moment: &moment, to_eye, view });
            }
        }
        for (mesh, positions) in meshes.iter_mut().zip(at_rest) {
            mesh.positions = positions;
        }
    }

    /// The direction to the eye, and the view, at one `step` of a sequence that covers every side evenly.
    pub fn view(&self, centre: Vec3, step: usize, phase: f32) -> (Vec3, OrthoView) {
        let [low, high] =
            [self.settings.lowest_view, self.settings.highest_view].map(|view| libm::sinf(view.to_radians()));
        // Roberts' R2 sequence, of which every run is spread evenly over the sphere.
        let point = (Vec2::new(0.754_877_7, 0.569_840_3) * step as f32 + phase).fract();
        let height = low + (high - low) * point.y;
        let around = Vec2::from_angle(TAU * point.x) * (1.0 - height * height).sqrt();
        let to_eye = Vec3::new(around.x, height, around.y);
        (to_eye, OrthoView::new(centre, to_eye, self.pixel_size, point))
    }
}

pub(super) fn centre_of(meshes: &[ItemMesh]) -> Vec3 {
    Aabb::around(meshes.iter().flat_map(|mesh| mesh.positions.iter().copied())).centre()
}

/// A number from 0 to 1 that looks random, by Wellons' lowbias32 hash.
pub(super) fn hash_to_unit(a: usize, b: usize) -> f32 {
    let mut bits = (a as u32).wrapping_mul(0x9e37_79b9).wrapping_add(b as u32);
    for multiplier in [0x7feb_352d, 0x846c_a68b_u32] {
        bits = (bits ^ bits >> 16).wrapping_mul(multiplier);
    }
    (bits >> 8) as f32 / (1 << 24) as f32
}
