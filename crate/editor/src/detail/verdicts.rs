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

use super::{Detail, Mark, System};

/// Of one actor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ruling {
    /// It has been destroyed, and has no model.
    Gone,
    OutOfView,
    /// By rooms or by rays.
    Hidden(System),
    Judged(LodState),
}

/// A draw is one material of one object, as in an engine that does not batch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Tsify)]
pub struct Cost {
    pub triangles: f64,
    pub draws: f64,
}

/// Copies of one mesh that look alike.
pub struct Lot {
    pub mesh: Arc<Mesh>,
    pub guise: LodState,
    pub textures: TextureDetail,
    pub copies: Vec<(Mark, Affine3A)>,
}

#[derive(Default)]
pub struct Lots {
    pub all: Vec<Lot>,
    /// By the address of the mesh.
    places: BTreeMap<(usize, LodState, TextureDetail), usize>,
}

#[derive(Default)]
pub struct Verdicts {
    pub rulings: Vec<Ruling>,
    pub seen: Lots,
    /// The large things that are not seen, whose shadows may be.
    pub unseen: Lots,
    pub drawn: Cost,
    /// By each system.
    pub saved: [Cost; 5],
}

/// In metres.
const SMALLEST_UNSEEN_CASTER: f32 = 1.2;

impl Detail {
    pub(super) fn rule(&mut self, lens: &Camera) -> Verdicts {
        self.levels.update(&self.section.rules.policy, &self.situation, lens);
        self.occlusion.update(&self.cast, lens, self.systems);
        let sees = lens.sees();
        let mut found = Verdicts::default();
        // For each band: whether any of its members is left, and whether any is seen.
        let mut wanted = vec![None; self.cast.bands.len()];
        for (place, actor) in self.cast.actors.iter().enumerate() {
            let Some(design) = self.design_now(place) else {
                found.rulings.push(Ruling::Gone);
                continue;
            };
            let (guise, textures) = self.look_of(place);
            let hider = || self.occlusion.hider(&self.cast, place, self.systems);
            let ruling = if sees(actor.bounds) {
                hider().map_or(Ruling::Judged(guise), Ruling::Hidden)
            } else {
                Ruling::OutOfView
            };
            found.rulings.push(ruling);

            let mesh = self.kit.mesh(design, guise, self.systems.masks);
            let is_seen = ruling == Ruling::Judged(guise);
            let [full, unmasked] = [LodState::Full, guise].map(|guise| Cost::of(self.kit.mesh(design, guise, false)));
            match ruling {
                Ruling::Hidden(system) => found.saved[system as usize] += full,
                Ruling::Judged(_) => {
                    found.saved[System::Detail as usize] += full - unmasked;
                    found.saved[System::Masks as usize] += unmasked - Cost::of(mesh);
                }
                _ => {}
            }
            if let Some(mesh) = mesh.filter(|_| is_seen || actor.bounds.radius() > SMALLEST_UNSEEN_CASTER) {
                found.add(is_seen, mesh, (guise, textures), (Mark::Actor(place), self.placement_now(place, design)));
            }
            if let Some(band) = self.levels.merged_in(place).filter(|_| guise == LodState::Merged) {
                wanted[band] = wanted[band].max(Some(is_seen));
            }
        }
        for (place, (band, is_seen)) in self.cast.bands.iter().zip(wanted).enumerate() {
            let Some(is_seen) = is_seen else { continue };
            found.add(
                is_seen,
                &band.proxy,
                (LodState::Merged, TextureDetail::Basic),
                (Mark::Band(place), band.placement),
            );
            found.saved[System::Detail as usize] += Cost::default() - Cost::of(is_seen.then_some(&band.proxy));
        }
        found
    }

    /// What adaptive detail makes of an actor.
    pub(super) fn look_of(&self, actor: usize) -> (LodState, TextureDetail) {
        match self.systems.detail {
            true => (self.levels.guises()[actor], self.levels.textures(actor)),
            false => (LodState::Full, TextureDetail::Full),
        }
    }
}

impl Verdicts {
    fn add(
        &mut self,
        is_seen: bool,
        mesh: &Arc<Mesh>,
        (guise, textures): (LodState, TextureDetail),
        copy: (Mark, Affine3A),
    ) {
        let Lots { all, places } = if is_seen { &mut self.seen } else { &mut self.unseen };
        let place = *places.entry((Arc::as_ptr(mesh).addr(), guise, textures)).or_insert_with(|| {
            all.push(Lot { mesh: mesh.clone(), guise, textures, copies: Vec::new() });
            all.len() - 1
        });
        all[place].copies.push(copy);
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
