//! One frame's verdict on everything, by all the systems together, and what each of them saves.
//!
//! A saving is credited to the first system that makes it: rooms, then furniture, then adaptive detail, then masks.

use std::collections::BTreeMap;
use std::ops::{Add, AddAssign, Sub};
use std::sync::Arc;

use cullery_core::detail::{LodState, TextureDetail};
use cullery_core::geometry::Camera;
use cullery_core::scene::Mesh;
use glam::Affine3A;
use serde::Serialize;
use tsify::Tsify;

use super::{Detail, DetailTarget, System};

/// What becomes of one actor in a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// It has been destroyed, and has no model.
    Gone,
    OutOfView,
    /// Rooms or rays to furniture hide it.
    Hidden(System),
    /// No other system hides it, and adaptive detail gives it this state.
    Lod(LodState),
}

/// A draw is one material of one object, as in an engine that does not batch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Tsify)]
pub struct Cost {
    pub triangles: f64,
    pub draws: f64,
}

/// Copies of one mesh that look alike.
pub struct DrawBatch {
    pub mesh: Arc<Mesh>,
    pub lod_state: LodState,
    pub textures: TextureDetail,
    pub copies: Vec<(DetailTarget, Affine3A)>,
}

#[derive(Default)]
pub struct DrawBatches {
    pub all: Vec<DrawBatch>,
    /// The index of each batch, by the address of its mesh and its look.
    indices: BTreeMap<(usize, LodState, TextureDetail), usize>,
}

#[derive(Default)]
pub struct Verdicts {
    pub per_actor: Vec<Verdict>,
    pub seen: DrawBatches,
    /// The large objects that are not seen, whose shadows may be.
    pub unseen: DrawBatches,
    pub drawn: Cost,
    /// What each [`System`] saves.
    pub saved: [Cost; 5],
}

/// The radius in metres above which an object that is not seen still casts its shadow.
const MIN_UNSEEN_CASTER_RADIUS: f32 = 1.2;

impl Detail {
    pub(super) fn compute_verdicts(&mut self, camera: &Camera) -> Verdicts {
        self.selector.update(&self.work.rules.policy, &self.situation, camera);
        self.occlusion.update(&self.world, camera, self.systems);
        let sees = camera.frustum_test();
        let mut found = Verdicts::default();
        // For each group: whether any of its members is left, and whether any is seen.
        let mut wanted = vec![None; self.world.groups.len()];
        for (index, actor) in self.world.actors.iter().enumerate() {
            let Some(prototype) = self.current_prototype(index) else {
                found.per_actor.push(Verdict::Gone);
                continue;
            };
            let (lod_state, textures) = self.lod_of(index);
            let hidden_by = || self.occlusion.hidden_by(&self.world, index, self.systems);
            let verdict = if sees(actor.bounds) {
                hidden_by().map_or(Verdict::Lod(lod_state), Verdict::Hidden)
            } else {
                Verdict::OutOfView
            };
            found.per_actor.push(verdict);

            let mesh = self.lod_set.mesh(prototype, lod_state, self.systems.masks);
            let is_seen = verdict == Verdict::Lod(lod_state);
            let [full, unmasked] =
                [LodState::Full, lod_state].map(|lod_state| Cost::of(self.lod_set.mesh(prototype, lod_state, false)));
            match verdict {
                Verdict::Hidden(system) => found.saved[system as usize] += full,
                Verdict::Lod(_) => {
                    found.saved[System::Detail as usize] += full - unmasked;
                    found.saved[System::Masks as usize] += unmasked - Cost::of(mesh);
                }
                _ => {}
            }
            if let Some(mesh) = mesh.filter(|_| is_seen || actor.bounds.radius() > MIN_UNSEEN_CASTER_RADIUS) {
                found.add(
                    is_seen,
                    mesh,
                    (lod_state, textures),
                    (DetailTarget::Actor(index), self.current_placement(index, prototype)),
                );
            }
            if let Some(group) = self.selector.merged_in(index).filter(|_| lod_state == LodState::Merged) {
                wanted[group] = wanted[group].max(Some(is_seen));
            }
        }
        for (index, (group, is_seen)) in self.world.groups.iter().zip(wanted).enumerate() {
            let Some(is_seen) = is_seen else { continue };
            found.add(
                is_seen,
                &group.proxy,
                (LodState::Merged, TextureDetail::Basic),
                (DetailTarget::Group(index), group.placement),
            );
            found.saved[System::Detail as usize] += Cost::default() - Cost::of(is_seen.then_some(&group.proxy));
        }
        found
    }

    /// The LOD state and the texture detail that adaptive detail gives an actor.
    pub(super) fn lod_of(&self, actor: usize) -> (LodState, TextureDetail) {
        if self.systems.detail {
            (self.selector.lod_states()[actor], self.selector.textures(actor))
        } else {
            (LodState::Full, TextureDetail::Full)
        }
    }
}

impl Verdicts {
    fn add(
        &mut self,
        is_seen: bool,
        mesh: &Arc<Mesh>,
        (lod_state, textures): (LodState, TextureDetail),
        copy: (DetailTarget, Affine3A),
    ) {
        let DrawBatches { all, indices } = if is_seen { &mut self.seen } else { &mut self.unseen };
        let index = *indices.entry((Arc::as_ptr(mesh).addr(), lod_state, textures)).or_insert_with(|| {
            all.push(DrawBatch { mesh: mesh.clone(), lod_state, textures, copies: Vec::new() });
            all.len() - 1
        });
        all[index].copies.push(copy);
        self.drawn += Cost::of(is_seen.then_some(mesh));
    }
}

impl Cost {
    pub(super) fn of(mesh: Option<&Arc<Mesh>>) -> Self {
        mesh.map_or(Self::default(), |mesh| Self {
            triangles: mesh.triangles.len() as f64,
            draws: mesh.surfaces().count() as f64,
        })
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { triangles: self.triangles + other.triangles, draws: self.draws + other.draws }
    }
}

impl AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Cost {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { triangles: self.triangles - other.triangles, draws: self.draws - other.draws }
    }
}
