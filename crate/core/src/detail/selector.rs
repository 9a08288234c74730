//! Selects the LOD state of every object, frame by frame.
//!
//! Only its size on screen is an object's own. The other biases are summed once for each class of objects and
//! subtracted from its thresholds, so that an object costs one logarithm and two SIMD comparisons.

use std::collections::BTreeMap;

use glam::{BVec4A, Vec3, Vec4};
use serde::Serialize;
use wide::{f32x4, i32x4};

use super::bias::Class;
use super::{BiasTerms, ClientOptions, DetailRole, GroupKind, Policy, Rank, Situation, Weights};
use crate::geometry::{Aabb, ViewVolume};

/// How far out of a building the eye must get before that counts as having left.
const EXIT_MARGIN: f32 = 1.0;

/// An object, as the policy sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Subject {
    /// Its role, which selects its LOD thresholds.
    pub role: DetailRole,
    /// The centre of its bounding sphere.
    pub centre: Vec3,
    /// The radius of its bounding sphere.
    pub radius: f32,
    /// An index into [`Situation::areas`].
    pub area: usize,
    /// Its rank, if it is a unit.
    pub rank: Rank,
    /// The index of the innermost group that it merges with. A tunnel never merges.
    pub group: Option<usize>,
}

/// Objects that merge at one moment, by the bias of the group as a whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Group {
    /// What they become.
    pub kind: GroupKind,
    /// The box around all of them.
    pub bounds: Aabb,
    /// An index into [`Situation::areas`].
    pub area: usize,
    /// Its rank, if it is a formation.
    pub rank: Rank,
    /// The index of the group that it lies in, which must come before it.
    pub parent: Option<usize>,
}

/// What an object is drawn as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub enum LodState {
    /// The full mesh.
    Full,
    /// The first simplified mesh.
    Lod1,
    /// The second simplified mesh.
    Lod2,
    /// The coarsest mesh.
    Lod3,
    /// A block of its size and colour.
    Block,
    /// Part of its group's proxy.
    Merged,
    /// It is not drawn.
    Dropped,
}

/// How much of its textures an object keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub enum TextureDetail {
    /// The full resolution.
    Full,
    /// Everything but the finest mip levels.
    Reduced,
    /// Little more than colours.
    Basic,
}

/// One client's LOD states for a list of objects and a fixed list of groups, which it names by their indices.
#[derive(Clone, Debug)]
pub struct LodSelector {
    classes: Vec<Class>,
    class_indices: BTreeMap<Class, u32>,
    /// The bounding spheres in groups of four: their x, y and z, and the inverse squares of their radii. Here and in
    /// the next three lists, the groups come first and then the objects.
    spheres: Vec<[Vec4; 4]>,
    /// The bias for size on screen, which trails the true one by up to the hysteresis. It is below zero for what is
    /// large.
    size_biases: Vec<[f32; 4]>,
    class_of: Vec<u32>,
    /// The bits of [`LOD_BITS`], [`TEXTURE_BITS`] and [`LEAVES_GROUP_BIT`].
    reached: Vec<u8>,
    /// The group of each object. One that is in no group has an index past the last.
    group_of: Vec<u32>,
    lod_states: Vec<LodState>,
    groups: Vec<GroupState>,
    /// The bias for the camera's height, with the same hysteresis. None before the first frame.
    height_bias: Option<f32>,
}

#[derive(Clone, Debug)]
struct GroupState {
    group: Group,
    holds_eye: bool,
    /// The outermost group that has merged, of this one and those around it.
    merged_in: Option<usize>,
    /// What has become of its objects, if it has merged.
    members: Option<LodState>,
}

/// A bit for each LOD threshold that is reached, of which the last is [`DROPPED_BIT`].
const LOD_BITS: u8 = 0b0001_1111;
const DROPPED_BIT: u8 = 0b0001_0000;
/// A bit for each threshold of textures.
const TEXTURE_BITS: u8 = 0b0110_0000;
/// What is cosmetic drops out even of a group that has merged.
const LEAVES_GROUP_BIT: u8 = 0b1000_0000;

/// What an object is drawn as, by the highest threshold that it has reached.
static LOD_STATES: [LodState; 6] =
    [LodState::Full, LodState::Lod1, LodState::Lod2, LodState::Lod3, LodState::Block, LodState::Dropped];

impl Subject {
    /// An object in no group, in the first area.
    pub fn new(role: DetailRole, centre: Vec3, radius: f32) -> Self {
        Self { role, centre, radius, area: 0, rank: Rank::Individual, group: None }
    }
}

impl Group {
    /// A group in the first area, and in no other group.
    pub fn new(kind: GroupKind, bounds: Aabb) -> Self {
        Self { kind, bounds, area: 0, rank: Rank::Individual, parent: None }
    }

    /// A group around its members, with the area and the rank of the first.
    pub fn around<'a>(kind: GroupKind, members: impl IntoIterator<Item = &'a Subject>) -> Self {
        let mut members = members.into_iter().peekable();
        let (area, rank) = members.peek().map_or((0, Rank::Individual), |first| (first.area, first.rank));
        let bounds = members.map(|subject| Aabb::around([subject.centre]).grown(subject.radius)).collect();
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
    /// Every object is [`LodState::Full`] until the first update.
    pub fn new(subjects: &[Subject], groups: Vec<Group>) -> Self {
        let group_state = |&group| GroupState { group, holds_eye: false, merged_in: None, members: None };
        let mut selector = Self {
            classes: Vec::new(),
            class_indices: BTreeMap::new(),
            spheres: Vec::new(),
            size_biases: Vec::new(),
            class_of: Vec::new(),
            reached: Vec::new(),
            group_of: Vec::new(),
            lod_states: Vec::new(),
            groups: groups.iter().map(group_state).collect(),
            height_bias: None,
        };
        for (index, group) in groups.iter().enumerate() {
            selector.set_entry(index, &group.as_subject());
        }
        for subject in subjects {
            selector.push(subject);
        }
        selector
    }

    /// Adds an object, and returns its index.
    pub fn push(&mut self, subject: &Subject) -> usize {
        self.group_of.push(u32::MAX);
        self.lod_states.push(LodState::Full);
        self.set(self.lod_states.len() - 1, subject);
        self.lod_states.len() - 1
    }

    /// Changes an object, such as by moving it. Its hysteresis is kept. Panics if there is no such object.
    pub fn set(&mut self, object: usize, subject: &Subject) {
        let group = subject.group.filter(|_| subject.role != DetailRole::Tunnel);
        self.group_of[object] = group.map_or(u32::MAX, |group| group as u32);
        self.set_entry(self.groups.len() + object, subject);
    }

    /// Changes a group, such as when its members have moved. Panics if there is no such group.
    pub fn set_group(&mut self, index: usize, group: Group) {
        self.groups[index].group = group;
        self.set_entry(index, &group.as_subject());
    }

    /// `entry` may be one past the last.
    fn set_entry(&mut self, entry: usize, subject: &Subject) {
        if entry == self.class_of.len() {
            self.class_of.push(0);
            self.reached.push(0);
            self.spheres.resize(entry / 4 + 1, [Vec4::ONE; 4]);
            self.size_biases.resize(entry / 4 + 1, [0.0; 4]);
            self.size_biases[entry / 4][entry % 4] = 0.0;
        }
        let class = Class { role: subject.role, area: subject.area, rank: subject.rank };
        self.class_of[entry] = *self.class_indices.entry(class).or_insert_with(|| {
            self.classes.push(class);
            self.classes.len() as u32 - 1
        });
        let sphere = subject.centre.extend(subject.radius.max(1e-6).powi(-2));
        for (lanes, value) in self.spheres[entry / 4].iter_mut().zip(sphere.to_array()) {
            lanes[entry % 4] = value;
        }
    }

    /// Selects every LOD state for one frame.
    pub fn update(&mut self, policy: &Policy, situation: &Situation, camera: impl Into<ViewVolume>) {
        let camera = camera.into();
        self.update_camera_biases(&policy.weights, situation.ground, &camera);
        let biases: Vec<_> = self.classes.iter().map(|&class| self.class_bias(class, policy, situation)).collect();
        let class_thresholds =
            |(class, &bias): (&Class, _)| size_thresholds(class.role, bias, policy, &situation.client);
        let thresholds: Vec<_> = self.classes.iter().zip(&biases).map(class_thresholds).collect();
        for ((&size, &class), reached) in
            self.size_biases.as_flattened().iter().zip(&self.class_of).zip(&mut self.reached)
        {
            let size = Vec4::splat(size).max(Vec4::ZERO);
            let [low, high] = thresholds[class as usize];
            *reached = (size.cmpge(low).bitmask() | size.cmpge(high).bitmask() << 4) as u8;
        }

        for index in 0..self.groups.len() {
            let GroupState { group, holds_eye, .. } = self.groups[index];
            let holds_eye = group.bounds.grown(if holds_eye { EXIT_MARGIN } else { 0.0 }).contains(camera.eye);
            let group_bias = BiasTerms { size: self.size_bias(index), ..biases[self.class_of[index] as usize] };
            // An HLOD proxy around the eye would hide the world.
            let merges = situation.client.abstraction
                && !(holds_eye && group.kind == GroupKind::Building)
                && group_bias.total() >= policy.thresholds.of(group.kind);
            // A pile drops out as an item of its size would.
            let is_dropped = group.kind == GroupKind::Pile && self.reached[index] & DROPPED_BIT != 0;
            let (merged_in, members) = match group.parent.map(|parent| &self.groups[parent]) {
                Some(&GroupState { merged_in: merged_in @ Some(_), members, .. }) => (merged_in, members),
                _ if merges => (Some(index), Some(if is_dropped { LodState::Dropped } else { LodState::Merged })),
                _ => (None, None),
            };
            self.groups[index] = GroupState { group, holds_eye, merged_in, members };
        }

        let reached = &self.reached[self.groups.len()..];
        for ((lod_state, &reached), &group) in self.lod_states.iter_mut().zip(reached).zip(&self.group_of) {
            *lod_state = match self.groups.get(group as usize).and_then(|group| group.members) {
                Some(_) if reached & LEAVES_GROUP_BIT != 0 => LodState::Dropped,
                Some(shared) => shared,
                None => LOD_STATES[(u8::BITS - (reached & LOD_BITS).leading_zeros()) as usize],
            };
        }
    }

    /// Clears the hysteresis, so that the next update does not depend on earlier frames, as after a camera cut.
    pub fn reset(&mut self) {
        self.height_bias = None;
    }

    /// What each object is drawn as.
    pub fn lod_states(&self) -> &[LodState] {
        &self.lod_states
    }

    /// How much of its textures an object keeps.
    pub fn textures(&self, object: usize) -> TextureDetail {
        match (self.reached[self.groups.len() + object] & TEXTURE_BITS) >> TEXTURE_BITS.trailing_zeros() {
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
        let GroupState { merged_in, members, .. } = self.groups[group];
        merged_in == Some(group) && members == Some(LodState::Merged)
    }

    /// The biases behind an object's LOD state at the last update.
    pub fn bias(&self, object: usize, policy: &Policy, situation: &Situation) -> BiasTerms {
        self.entry_bias(self.groups.len() + object, policy, situation)
    }

    /// The biases behind a group's state at the last update.
    pub fn group_bias(&self, group: usize, policy: &Policy, situation: &Situation) -> BiasTerms {
        self.entry_bias(group, policy, situation)
    }

    /// The biases in an area for what is not listed, such as grass and weather. The bias for size is left out.
    pub fn area_bias(&self, role: DetailRole, area: usize, policy: &Policy, situation: &Situation) -> BiasTerms {
        self.class_bias(Class { role, area, rank: Rank::Individual }, policy, situation)
    }

    fn entry_bias(&self, entry: usize, policy: &Policy, situation: &Situation) -> BiasTerms {
        let class = self.classes[self.class_of[entry] as usize];
        BiasTerms { size: self.size_bias(entry), ..self.class_bias(class, policy, situation) }
    }

    fn class_bias(&self, class: Class, policy: &Policy, situation: &Situation) -> BiasTerms {
        BiasTerms {
            height: self.height_bias.unwrap_or_default().max(0.0),
            ..BiasTerms::for_class(class, &policy.weights, situation)
        }
    }

    fn size_bias(&self, entry: usize) -> f32 {
        self.size_biases.as_flattened()[entry].max(0.0)
    }

    /// Updates the biases for the camera's height, and for each size on screen.
    fn update_camera_biases(
        &mut self,
        weights: &Weights,
        ground: f32,
        &ViewVolume { eye, half_height, direction, .. }: &ViewVolume,
    ) {
        let hysteresis = if self.height_bias.is_some() { weights.hysteresis } else { 0.0 };
        // Backlash: the held value moves only as far as keeps it within the hysteresis of the true one.
        let with_hysteresis = |held: Vec4, value: Vec4| held.max(value - hysteresis).min(value + hysteresis);
        let height = weights.height * log2(Vec4::splat((eye.y - ground).max(0.0) / weights.low_camera));
        self.height_bias = Some(with_hysteresis(Vec4::splat(self.height_bias.unwrap_or_default()), height).x);

        let scale = (weights.full_size * half_height).powi(2);
        // In an orthographic view, everything is as large as it would be one metre away.
        let is_orthographic = BVec4A::splat(direction.is_some());
        let slope = weights.size / 2.0;
        for (&[x, y, z, inverse_radius_squared], sizes) in self.spheres.iter().zip(&mut self.size_biases) {
            let x = x - eye.x;
            let y = y - eye.y;
            let z = z - eye.z;
            let distance_squared = Vec4::select(is_orthographic, Vec4::ONE, x * x + y * y + z * z);
            *sizes =
                with_hysteresis(Vec4::from(*sizes), slope * log2(distance_squared * inverse_radius_squared * scale))
                    .into();
        }
    }
}

/// The size bias that an object needs, on top of its other `bias`, to set each bit of `reached`.
fn size_thresholds(role: DetailRole, bias: BiasTerms, policy: &Policy, client: &ClientOptions) -> [Vec4; 2] {
    let lod_thresholds = policy.ladders.of(role).for_client(role, client);
    let [first, second, third, block, dropped] =
        lod_thresholds.to_array().map(|threshold| threshold.unwrap_or(f32::INFINITY) - bias.total());
    let [reduced, basic] = [policy.thresholds.reduced_textures, policy.thresholds.basic_textures]
        .map(|threshold| threshold - BiasTerms { client: client.textures, ..bias }.total());
    let leaves_group = if role.is_cosmetic() { dropped } else { f32::INFINITY };
    [Vec4::new(first, second, third, block), Vec4::new(dropped, reduced, basic, leaves_group)]
}

/// A fast log2 for values that are not negative. It is within 0.008, exact at powers of two, and the same on every
/// platform. Zero gives −127.
#[inline]
fn log2(values: Vec4) -> Vec4 {
    let bits: i32x4 = bytemuck::cast(values);
    let part = bytemuck::cast::<_, f32x4>(bits & i32x4::splat(0x007f_ffff) | i32x4::splat(0x3f80_0000)) - 1.0;
    let whole: i32x4 = (bits >> 23) - 127;
    bytemuck::cast(whole.round_float() + part + 0.3466 * part * (1.0 - part))
}
