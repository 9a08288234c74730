//! The guise of every object, frame by frame.
//!
//! Only its size on screen is an object's own. The other inputs are summed once for each class of objects and taken off
//! its ladder, so that an object costs one logarithm and two SIMD comparisons.

use std::collections::BTreeMap;

use glam::{Mat4, Vec3, Vec4};
use serde::Serialize;
use wide::{f32x4, i32x4};

use super::steps::Class;
use super::{DetailRole, GroupKind, Policy, Rank, Situation, Steps};
use crate::geometry::{Bounds, Lens};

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
    pub bounds: Bounds,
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
pub enum Guise {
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
pub struct Levels {
    classes: Vec<Class>,
    /// The objects, and then the groups, have an entry in each of these four.
    spheres: Vec<Vec4>,
    class_of: Vec<u32>,
    /// The steps for size, which trail the true ones by up to the hysteresis. They are below zero for what is large.
    sizes: Vec<f32>,
    /// A bit for each rung of the ladder that is reached, and then for each threshold of textures.
    reached: Vec<u8>,
    group_of: Vec<Option<u32>>,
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
}

const RUNGS: u8 = 0b1_1111;
const DROPPED: u8 = 0b1_0000;

impl Subject {
    /// On its own, in the first area.
    pub fn new(role: DetailRole, centre: Vec3, radius: f32) -> Self {
        Self { role, centre, radius, area: 0, rank: Rank::Individual, group: None }
    }
}

impl Group {
    /// In the first area, and in no other group.
    pub fn new(kind: GroupKind, bounds: Bounds) -> Self {
        Self { kind, bounds, area: 0, rank: Rank::Individual, parent: None }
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

impl Guise {
    /// Whether a player can select or attack it. What is abstracted cannot be.
    pub fn is_targetable(self) -> bool {
        self < Self::Block
    }
}

impl Levels {
    /// Everything is in full until the first update.
    pub fn new(subjects: &[Subject], groups: Vec<Group>) -> Self {
        let all: Vec<_> = subjects.iter().copied().chain(groups.iter().map(Group::as_subject)).collect();
        let (mut classes, mut numbers) = (Vec::new(), BTreeMap::new());
        let number = |&Subject { role, area, rank, .. }: &Subject| {
            *numbers.entry(Class { role, area, rank }).or_insert_with_key(|&class| {
                classes.push(class);
                classes.len() as u32 - 1
            })
        };
        Self {
            class_of: all.iter().map(number).collect(),
            classes,
            spheres: all.iter().map(|each| each.centre.extend(each.radius.max(1e-6).powi(-2))).collect(),
            sizes: vec![0.0; all.len()],
            reached: vec![0; all.len()],
            group_of: subjects
                .iter()
                .map(|each| each.group.filter(|_| each.role != DetailRole::Tunnel).map(|group| group as u32))
                .collect(),
            groups: groups.into_iter().map(|group| Gathering { group, holds_eye: false, merged_in: None }).collect(),
            height: None,
        }
    }

    /// Decides every guise for one frame.
    pub fn update(&mut self, policy: &Policy, situation: &Situation, lens: &Lens) {
        let weights = &policy.weights;
        let slack = if self.height.is_some() { weights.hysteresis } else { 0.0 };
        let height = weights.height * log2((lens.eye.y - situation.ground).max(0.0) / weights.low_camera);
        self.height = Some(trail(self.height.unwrap_or_default(), height, slack));

        let rungs: Vec<_> = self.classes.iter().map(|&class| self.rungs(class, policy, situation)).collect();
        let (scale, slope) = ((weights.full_size * lens.spread.y).powi(2), weights.size / 2.0);
        let ((fours, spheres), (sizes_of_fours, sizes)) =
            (self.spheres.as_chunks::<4>(), self.sizes.as_chunks_mut::<4>());
        for (&[a, b, c, d], sizes) in fours.iter().zip(sizes_of_fours) {
            let Mat4 { x_axis, y_axis, z_axis, w_axis } = Mat4::from_cols(a, b, c, d).transpose();
            let (x, y, z) = (x_axis - lens.eye.x, y_axis - lens.eye.y, z_axis - lens.eye.z);
            let size = slope * log2_of_four((x * x + y * y + z * z) * w_axis * scale);
            *sizes = Vec4::from(*sizes).max(size - slack).min(size + slack).into();
        }
        for (sphere, size) in spheres.iter().zip(sizes) {
            *size = trail(*size, slope * log2(sphere.truncate().distance_squared(lens.eye) * sphere.w * scale), slack);
        }
        for ((&size, &class), reached) in self.sizes.iter().zip(&self.class_of).zip(&mut self.reached) {
            let (size, [low, high]) = (Vec4::splat(size).max(Vec4::ZERO), rungs[class as usize]);
            *reached = (size.cmpge(low).bitmask() | size.cmpge(high).bitmask() << 4) as u8;
        }

        for place in 0..self.groups.len() {
            let Gathering { group, holds_eye, .. } = self.groups[place];
            let holds_eye = group.bounds.grown(if holds_eye { DOORSTEP } else { 0.0 }).contains(lens.eye);
            // A shell around the eye would hide the world.
            let merges = situation.client.abstraction
                && !(holds_eye && group.kind == GroupKind::Building)
                && self.steps_of_group(place, policy, situation).total() >= policy.thresholds.of(group.kind);
            let merged_in = group.parent.and_then(|parent| self.groups[parent].merged_in).or(merges.then_some(place));
            self.groups[place] = Gathering { group, holds_eye, merged_in };
        }
    }

    /// The next update owes nothing to the frames before it, as after a cut to another camera.
    pub fn forget(&mut self) {
        self.height = None;
    }

    /// What an object is drawn as.
    #[inline(always)]
    pub fn guise(&self, object: usize) -> Guise {
        let reached = self.reached[object] & RUNGS;
        let is_minor = || reached >= DROPPED && self.classes[self.class_of[object] as usize].role.is_cosmetic();
        match self.merged_in(object) {
            Some(_) if is_minor() => Guise::Dropped,
            Some(group) if self.draws_proxy(group) => Guise::Merged,
            Some(_) => Guise::Dropped,
            None => LADDER[(u8::BITS - reached.leading_zeros()) as usize],
        }
    }

    /// How much of its textures an object keeps.
    #[inline]
    pub fn textures(&self, object: usize) -> TextureDetail {
        match self.reached[object] >> 5 {
            0 => TextureDetail::Full,
            1 => TextureDetail::Reduced,
            _ => TextureDetail::Basic,
        }
    }

    /// The group that an object has merged with, if it has.
    #[inline(always)]
    pub fn merged_in(&self, object: usize) -> Option<usize> {
        self.groups[self.group_of[object]? as usize].merged_in
    }

    /// Whether a group's proxy stands for its objects. A pile drops out as an item of its size would.
    #[inline]
    pub fn draws_proxy(&self, group: usize) -> bool {
        let Gathering { group: Group { kind, .. }, merged_in, .. } = self.groups[group];
        merged_in == Some(group)
            && !(kind == GroupKind::Pile && self.reached[self.group_of.len() + group] & DROPPED != 0)
    }

    /// The inputs behind an object's guise, given what the last update was.
    pub fn steps(&self, object: usize, policy: &Policy, situation: &Situation) -> Steps {
        let class = self.classes[self.class_of[object] as usize];
        Steps { size: self.sizes[object].max(0.0), ..self.steps_of_class(class, policy, situation) }
    }

    /// The same for a group.
    pub fn steps_of_group(&self, group: usize, policy: &Policy, situation: &Situation) -> Steps {
        self.steps(self.group_of.len() + group, policy, situation)
    }

    /// The steps of what is not listed, such as grass and weather, in an area. Its own size is left out.
    pub fn steps_around(&self, role: DetailRole, area: usize, policy: &Policy, situation: &Situation) -> Steps {
        self.steps_of_class(Class { role, area, rank: Rank::Individual }, policy, situation)
    }

    fn steps_of_class(&self, class: Class, policy: &Policy, situation: &Situation) -> Steps {
        Steps { height: self.height.unwrap_or_default().max(0.0), ..Steps::of(class, &policy.weights, situation) }
    }

    /// How many steps its size must cost an object of a class to set each bit of `reached`.
    fn rungs(&self, class: Class, policy: &Policy, situation: &Situation) -> [Vec4; 2] {
        let (steps, client) = (self.steps_of_class(class, policy, situation), situation.client);
        let ladder = policy.ladders.of(class.role).for_client(class.role, &client);
        let [first, second, third, block, dropped] =
            ladder.rungs().map(|rung| rung.unwrap_or(f32::INFINITY) - steps.total());
        let [reduced, basic] = [policy.thresholds.reduced_textures, policy.thresholds.basic_textures]
            .map(|threshold| threshold - Steps { client: client.textures, ..steps }.total());
        [Vec4::new(first, second, third, block), Vec4::new(dropped, reduced, basic, f32::INFINITY)]
    }
}

/// Backlash: `held` moves only as far as keeps it within `slack` of `value`. Comparisons are quicker in wasm than `clamp`.
#[inline]
fn trail(held: f32, value: f32, slack: f32) -> f32 {
    let held = if held < value - slack { value - slack } else { held };
    if held > value + slack { value + slack } else { held }
}

/// Within 0.008, exact at powers of two, and the same on every platform. Zero gives −127.
#[inline]
fn log2(value: f32) -> f32 {
    let bits = value.to_bits();
    let part = f32::from_bits(bits & 0x007f_ffff | 1f32.to_bits()) - 1.0;
    ((bits >> 23) as i32 - 127) as f32 + part + 0.3466 * part * (1.0 - part)
}

/// What an object is drawn as, by how many rungs it has reached.
static LADDER: [Guise; 6] = [Guise::Full, Guise::Lod1, Guise::Lod2, Guise::Lod3, Guise::Block, Guise::Dropped];

/// The same sums as `log2`, for values that are not negative.
#[inline]
fn log2_of_four(values: Vec4) -> Vec4 {
    let bits: i32x4 = bytemuck::cast(values);
    let part = bytemuck::cast::<_, f32x4>(bits & i32x4::splat(0x007f_ffff) | i32x4::splat(0x3f80_0000)) - 1.0;
    let whole: i32x4 = (bits >> 23) - 127;
    bytemuck::cast(whole.round_float() + part + 0.3466 * part * (1.0 - part))
}
