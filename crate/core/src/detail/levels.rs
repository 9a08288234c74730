//! The guise of every object, frame by frame.
//!
//! Only its size on screen is an object's own. The other inputs are summed once for each class of objects and taken off
//! its ladder, so that an object costs one logarithm and two SIMD comparisons.

use std::array::from_fn;
use std::collections::BTreeMap;

use glam::{Vec3, Vec4};
use serde::Serialize;
use wide::{f32x4, i32x4};

use super::steps::Class;
use super::{ClientOptions, DetailRole, GroupKind, Policy, Rank, Situation, Steps, Weights};
use crate::geometry::{Aabb, Camera};

/// How far out of a building the eye must get before that counts as having left.
const DOORSTEP: f32 = 1.0;

/// An object, as the policy sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Subject {
    /// Which ladder it is on.
    pub role: DetailRole,
    /// Of the sphere around it.
    pub centre: Vec3,
    /// Likewise.
    pub radius: f32,
    /// A place in [`Situation::areas`].
    pub area: usize,
    /// Of a unit.
    pub rank: Rank,
    /// The place of the innermost group that it merges with. A tunnel stays as it is.
    pub group: Option<usize>,
}

/// Objects that merge at one moment, by the steps of the group as a whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Group {
    /// What they become.
    pub kind: GroupKind,
    /// Around all of them.
    pub bounds: Aabb,
    /// A place in [`Situation::areas`].
    pub area: usize,
    /// Of a formation.
    pub rank: Rank,
    /// The place of the group that it lies in, which must come before it.
    pub parent: Option<usize>,
}

/// What an object is drawn as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub enum LodState {
    /// Itself.
    Full,
    /// With fewer polygons.
    Lod1,
    /// With fewer still.
    Lod2,
    /// With the fewest.
    Lod3,
    /// A block of its size and colour.
    Block,
    /// Part of its group's proxy.
    Merged,
    /// Nothing.
    Dropped,
}

/// How much of its textures an object keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub enum TextureDetail {
    /// All.
    Full,
    /// All but the finest detail.
    Reduced,
    /// Little more than colours.
    Basic,
}

/// One client's verdicts on a fixed list of objects and groups, which it names by their places. The objects themselves
/// are never changed.
#[derive(Clone, Debug)]
pub struct LodSelector {
    classes: Vec<Class>,
    /// The objects, and then the groups, have an entry in each of these four. The spheres are four abreast: their x,
    /// y and z, and the inverse squares of their radii.
    spheres: Vec<[Vec4; 4]>,
    /// The steps for size, which trail the true ones by up to the hysteresis. They are below zero for what is large.
    sizes: Vec<[f32; 4]>,
    class_of: Vec<u32>,
    /// The bits of [`RUNGS`], [`TEXTURES`] and [`LEAVES_GROUP`].
    reached: Vec<u8>,
    /// Only the objects have an entry in these two. One that is in no group has a place past the last.
    group_of: Vec<u32>,
    guises: Vec<LodState>,
    groups: Vec<Gathering>,
    /// For the camera's height, trailing likewise. None before the first frame.
    height: Option<f32>,
}

#[derive(Clone, Debug)]
struct Gathering {
    group: Group,
    holds_eye: bool,
    /// The outermost group that has merged, of this one and those around it.
    merged_in: Option<usize>,
    /// What has become of its objects, if it has merged.
    members: Option<LodState>,
}

/// A bit for each rung of the ladder that is reached, of which the last is [`DROPPED`].
const RUNGS: u8 = 0b0001_1111;
const DROPPED: u8 = 0b0001_0000;
/// A bit for each threshold of textures.
const TEXTURES: u8 = 0b0110_0000;
/// What is cosmetic drops out even of a group that has merged.
const LEAVES_GROUP: u8 = 0b1000_0000;

/// What an object is drawn as, by its highest rung.
static LADDER: [LodState; 6] =
    [LodState::Full, LodState::Lod1, LodState::Lod2, LodState::Lod3, LodState::Block, LodState::Dropped];

impl Subject {
    /// On its own, in the first area.
    pub fn new(role: DetailRole, centre: Vec3, radius: f32) -> Self {
        Self { role, centre, radius, area: 0, rank: Rank::Individual, group: None }
    }
}

impl Group {
    /// In the first area, and in no other group.
    pub fn new(kind: GroupKind, bounds: Aabb) -> Self {
        Self { kind, bounds, area: 0, rank: Rank::Individual, parent: None }
    }

    /// Around its members, with the area and the rank of the first.
    pub fn around<'a>(kind: GroupKind, members: impl IntoIterator<Item = &'a Subject>) -> Self {
        let mut members = members.into_iter().peekable();
        let (area, rank) = members.peek().map_or((0, Rank::Individual), |first| (first.area, first.rank));
        let bounds = members.map(|each| Aabb::around([each.centre]).grown(each.radius)).collect();
        Self { area, rank, ..Self::new(kind, bounds) }
    }

    fn as_subject(&self) -> Subject {
        let role = match self.kind {
            GroupKind::Pile => DetailRole::Item,
            GroupKind::Building | GroupKind::Cave => DetailRole::Piece,
            GroupKind::Formation => DetailRole::Unit,
        };
        Subject { area: self.area, rank: self.rank, ..Subject::new(role, self.bounds.centre(), self.bounds.radius()) }
    }
}

impl LodState {
    /// Whether a player can select or attack it. What is abstracted cannot be.
    pub fn is_targetable(self) -> bool {
        self < Self::Block
    }
}

impl LodSelector {
    /// Everything is in full until the first update.
    pub fn new(subjects: &[Subject], groups: Vec<Group>) -> Self {
        let all: Vec<_> = subjects.iter().copied().chain(groups.iter().map(Group::as_subject)).collect();
        let mut classes = Vec::new();
        let mut numbers = BTreeMap::new();
        let number = |&Subject { role, area, rank, .. }: &Subject| {
            *numbers.entry(Class { role, area, rank }).or_insert_with_key(|&class| {
                classes.push(class);
                classes.len() as u32 - 1
            })
        };
        let abreast = |four: &[Subject]| {
            let sphere = |each: &Subject| each.centre.extend(each.radius.max(1e-6).powi(-2));
            from_fn(|part| Vec4::from(from_fn(|lane| four.get(lane).map_or(1.0, |each| sphere(each)[part]))))
        };
        let group_of = |each: &Subject| each.group.filter(|_| each.role != DetailRole::Tunnel);
        let gathering = |group| Gathering { group, holds_eye: false, merged_in: None, members: None };
        Self {
            class_of: all.iter().map(number).collect(),
            classes,
            spheres: all.chunks(4).map(abreast).collect(),
            sizes: vec![[0.0; 4]; all.len().div_ceil(4)],
            reached: vec![0; all.len()],
            group_of: subjects.iter().map(|each| group_of(each).map_or(u32::MAX, |group| group as u32)).collect(),
            guises: vec![LodState::Full; subjects.len()],
            groups: groups.into_iter().map(gathering).collect(),
            height: None,
        }
    }

    /// Decides every guise for one frame.
    pub fn update(&mut self, policy: &Policy, situation: &Situation, lens: &Camera) {
        self.measure(&policy.weights, situation.ground, lens);
        let steps: Vec<_> = self.classes.iter().map(|&class| self.steps_of_class(class, policy, situation)).collect();
        let rungs = |(class, &steps): (&Class, _)| rungs(class.role, steps, policy, &situation.client);
        let rungs: Vec<_> = self.classes.iter().zip(&steps).map(rungs).collect();
        for ((&size, &class), reached) in self.sizes.as_flattened().iter().zip(&self.class_of).zip(&mut self.reached) {
            let size = Vec4::splat(size).max(Vec4::ZERO);
            let [low, high] = rungs[class as usize];
            *reached = (size.cmpge(low).bitmask() | size.cmpge(high).bitmask() << 4) as u8;
        }

        for (place, entry) in (self.guises.len()..self.reached.len()).enumerate() {
            let Gathering { group, holds_eye, .. } = self.groups[place];
            let holds_eye = group.bounds.grown(if holds_eye { DOORSTEP } else { 0.0 }).contains(lens.eye);
            let steps = Steps { size: self.size(entry), ..steps[self.class_of[entry] as usize] };
            // A shell around the eye would hide the world.
            let merges = situation.client.abstraction
                && !(holds_eye && group.kind == GroupKind::Building)
                && steps.total() >= policy.thresholds.of(group.kind);
            // A pile drops out as an item of its size would.
            let is_dropped = group.kind == GroupKind::Pile && self.reached[entry] & DROPPED != 0;
            let (merged_in, members) = match group.parent.map(|parent| &self.groups[parent]) {
                Some(&Gathering { merged_in: merged_in @ Some(_), members, .. }) => (merged_in, members),
                _ if merges => (Some(place), Some(if is_dropped { LodState::Dropped } else { LodState::Merged })),
                _ => (None, None),
            };
            self.groups[place] = Gathering { group, holds_eye, merged_in, members };
        }

        for ((guise, &reached), &group) in self.guises.iter_mut().zip(&self.reached).zip(&self.group_of) {
            *guise = match self.groups.get(group as usize).and_then(|group| group.members) {
                Some(_) if reached & LEAVES_GROUP != 0 => LodState::Dropped,
                Some(shared) => shared,
                None => LADDER[(u8::BITS - (reached & RUNGS).leading_zeros()) as usize],
            };
        }
    }

    /// The next update owes nothing to the frames before it, as after a cut to another camera.
    pub fn forget(&mut self) {
        self.height = None;
    }

    /// What each object is drawn as.
    pub fn guises(&self) -> &[LodState] {
        &self.guises
    }

    /// How much of its textures an object keeps.
    pub fn textures(&self, object: usize) -> TextureDetail {
        match (self.reached[object] & TEXTURES) >> TEXTURES.trailing_zeros() {
            0 => TextureDetail::Full,
            1 => TextureDetail::Reduced,
            _ => TextureDetail::Basic,
        }
    }

    /// The group that an object has merged with, if it has.
    pub fn merged_in(&self, object: usize) -> Option<usize> {
        self.groups.get(self.group_of[object] as usize)?.merged_in
    }

    /// Whether a group's proxy stands for its objects.
    pub fn draws_proxy(&self, group: usize) -> bool {
        let Gathering { merged_in, members, .. } = self.groups[group];
        merged_in == Some(group) && members == Some(LodState::Merged)
    }

    /// The inputs behind an object's guise, given what the last update was.
    pub fn steps(&self, object: usize, policy: &Policy, situation: &Situation) -> Steps {
        let class = self.classes[self.class_of[object] as usize];
        Steps { size: self.size(object), ..self.steps_of_class(class, policy, situation) }
    }

    /// The same for a group.
    pub fn steps_of_group(&self, group: usize, policy: &Policy, situation: &Situation) -> Steps {
        self.steps(self.guises.len() + group, policy, situation)
    }

    /// The steps of what is not listed, such as grass and weather, in an area. Its own size is left out.
    pub fn steps_around(&self, role: DetailRole, area: usize, policy: &Policy, situation: &Situation) -> Steps {
        self.steps_of_class(Class { role, area, rank: Rank::Individual }, policy, situation)
    }

    fn steps_of_class(&self, class: Class, policy: &Policy, situation: &Situation) -> Steps {
        Steps { height: self.height.unwrap_or_default().max(0.0), ..Steps::of(class, &policy.weights, situation) }
    }

    fn size(&self, entry: usize) -> f32 {
        self.sizes.as_flattened()[entry].max(0.0)
    }

    /// Finds the steps for the camera's height, and for each size on screen.
    fn measure(&mut self, weights: &Weights, ground: f32, &Camera { eye, spread, .. }: &Camera) {
        let slack = if self.height.is_some() { weights.hysteresis } else { 0.0 };
        // Backlash: what is held moves only as far as keeps it within the slack of the true value.
        let trail = |held: Vec4, value: Vec4| held.max(value - slack).min(value + slack);
        let height = weights.height * log2(Vec4::splat((eye.y - ground).max(0.0) / weights.low_camera));
        self.height = Some(trail(Vec4::splat(self.height.unwrap_or_default()), height).x);

        let scale = (weights.full_size * spread.y).powi(2);
        let slope = weights.size / 2.0;
        for (&[x, y, z, smallness], sizes) in self.spheres.iter().zip(&mut self.sizes) {
            let x = x - eye.x;
            let y = y - eye.y;
            let z = z - eye.z;
            *sizes = trail(Vec4::from(*sizes), slope * log2((x * x + y * y + z * z) * smallness * scale)).into();
        }
    }
}

/// How many steps its size must cost an object, on top of its other `steps`, to set each bit of `reached`.
fn rungs(role: DetailRole, steps: Steps, policy: &Policy, client: &ClientOptions) -> [Vec4; 2] {
    let ladder = policy.ladders.of(role).for_client(role, client);
    let [first, second, third, block, dropped] =
        ladder.rungs().map(|rung| rung.unwrap_or(f32::INFINITY) - steps.total());
    let [reduced, basic] = [policy.thresholds.reduced_textures, policy.thresholds.basic_textures]
        .map(|threshold| threshold - Steps { client: client.textures, ..steps }.total());
    let leaves_group = if role.is_cosmetic() { dropped } else { f32::INFINITY };
    [Vec4::new(first, second, third, block), Vec4::new(dropped, reduced, basic, leaves_group)]
}

/// Of values that are not negative. Within 0.008, exact at powers of two, and the same on every platform. Zero gives −127.
#[inline]
fn log2(values: Vec4) -> Vec4 {
    let bits: i32x4 = bytemuck::cast(values);
    let part = bytemuck::cast::<_, f32x4>(bits & i32x4::splat(0x007f_ffff) | i32x4::splat(0x3f80_0000)) - 1.0;
    let whole: i32x4 = (bits >> 23) - 127;
    bytemuck::cast(whole.round_float() + part + 0.3466 * part * (1.0 - part))
}
