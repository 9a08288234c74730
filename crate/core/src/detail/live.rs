//! Objects that come, move, take damage and go between frames.

use std::collections::BTreeSet;

use glam::Vec3;

use super::{
    Condition, DamageSettings, Fate, Group, GroupKind, Health, LodSelector, LodState, Policy, Situation, Subject,
};
use crate::geometry::ViewVolume;

/// The LOD states of a game's objects as they change. The bounds of each group follow its members.
///
/// A method that is given the index of no object, or an object of no known group, changes nothing and returns None.
///
/// ```
/// use cullery_core::detail::{Condition, DetailRole, Fate, LiveObjects, LodState, Policy, Situation, Subject};
/// use cullery_core::geometry::Camera;
/// use cullery_core::glam::{Vec3, vec3};
///
/// let mut objects = LiveObjects::new(Vec::new(), Default::default());
/// let gate = objects.add(Subject::new(DetailRole::Piece, vec3(0.0, 2.0, -8.0), 3.0), Fate::Leave).unwrap();
/// objects.hit(gate, 60.0);
/// assert_eq!(objects.condition(gate), Some(Condition::Damage2));
///
/// objects.hit(gate, 40.0);
/// objects.advance(10.0);
/// let camera = Camera::looking(Vec3::Y * 1.7, Vec3::NEG_Z);
/// assert_eq!(objects.update(&Policy::default(), &Situation::default(), &camera)[gate], LodState::Dropped);
/// ```
#[derive(Clone, Debug)]
pub struct LiveObjects {
    selector: LodSelector,
    damage: DamageSettings,
    /// None where an object was removed.
    objects: Vec<Option<LiveObject>>,
    removed: BTreeSet<usize>,
    /// The objects that have no hit points.
    destroyed: BTreeSet<usize>,
    groups: Vec<(GroupKind, BTreeSet<usize>)>,
    stale_groups: BTreeSet<usize>,
    lod_states: Vec<LodState>,
}

#[derive(Clone, Copy, Debug)]
struct LiveObject {
    subject: Subject,
    health: Health,
    fate: Fate,
}

impl LiveObjects {
    /// With a group of each of `groups`, and no object.
    pub fn new(groups: Vec<GroupKind>, damage: DamageSettings) -> Self {
        Self {
            selector: LodSelector::new(&[], groups.iter().map(|&kind| Group::around(kind, [])).collect()),
            damage,
            objects: Vec::new(),
            removed: BTreeSet::new(),
            destroyed: BTreeSet::new(),
            groups: groups.into_iter().map(|kind| (kind, BTreeSet::new())).collect(),
            stale_groups: BTreeSet::new(),
            lod_states: Vec::new(),
        }
    }

    /// Returns its index, which is the lowest that is free.
    pub fn add(&mut self, subject: Subject, fate: Fate) -> Option<usize> {
        let index = self.removed.first().copied().unwrap_or(self.objects.len());
        if let Some(group) = subject.group {
            self.groups.get_mut(group)?.1.insert(index);
            self.stale_groups.insert(group);
        }
        let object = Some(LiveObject { subject, health: Health::default(), fate });
        if self.removed.remove(&index) {
            self.objects[index] = object;
            self.selector.set(index, &subject);
        } else {
            self.objects.push(object);
            self.selector.push(&subject);
        }
        Some(index)
    }

    /// Moves the centre of its bounding sphere, and gives that a new radius if there is one.
    pub fn move_to(&mut self, index: usize, centre: Vec3, radius: Option<f32>) -> Option<()> {
        let subject = &mut self.objects.get_mut(index)?.as_mut()?.subject;
        subject.centre = centre;
        subject.radius = radius.unwrap_or(subject.radius);
        self.selector.set(index, subject);
        self.stale_groups.extend(subject.group);
        Some(())
    }

    /// The others keep their indices. Its own counts as [`LodState::Dropped`] until it is given to a new object.
    pub fn remove(&mut self, index: usize) -> Option<()> {
        if let Some(group) = self.objects.get_mut(index)?.take()?.subject.group {
            self.groups[group].1.remove(&index);
            self.stale_groups.insert(group);
        }
        self.removed.insert(index);
        self.destroyed.remove(&index);
        Some(())
    }

    /// Takes so many of its 100 hit points off, or gives them back if they are negative. Returns its condition.
    pub fn hit(&mut self, index: usize, points: f32) -> Option<Condition> {
        let health = &mut self.objects.get_mut(index)?.as_mut()?.health;
        health.hit(points);
        if health.points() == 0.0 {
            self.destroyed.insert(index);
        }
        self.condition(index)
    }

    /// Which of its models it shows, or what has become of it.
    pub fn condition(&self, index: usize) -> Option<Condition> {
        let LiveObject { health, fate, .. } = self.objects.get(index)?.as_ref()?;
        Some(health.condition(&self.damage, *fate))
    }

    /// Moves time on for what has been destroyed.
    pub fn advance(&mut self, seconds: f32) {
        self.destroyed.retain(|&index| {
            self.objects[index].as_mut().is_some_and(|LiveObject { health, fate, .. }| {
                health.advance(seconds, &self.damage, *fate);
                health.points() == 0.0
            })
        });
    }

    /// Selects the LOD state of every index for one frame. What is removed or has no model is [`LodState::Dropped`].
    pub fn update(&mut self, policy: &Policy, situation: &Situation, camera: impl Into<ViewVolume>) -> &[LodState] {
        while let Some(group) = self.stale_groups.pop_first() {
            let (kind, members) = &self.groups[group];
            let subjects = members.iter().filter_map(|&index| Some(&self.objects[index].as_ref()?.subject));
            self.selector.set_group(group, Group::around(*kind, subjects));
        }
        self.selector.update(policy, situation, camera);
        self.selector.lod_states().clone_into(&mut self.lod_states);
        for &index in self.removed.iter().chain(&self.destroyed) {
            if !self.condition(index).is_some_and(Condition::has_bounds) {
                self.lod_states[index] = LodState::Dropped;
            }
        }
        &self.lod_states
    }
}
