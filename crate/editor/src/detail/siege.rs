//! Hit points, which belong to the staging and never to the work, and the volleys that take them off.

use std::collections::BTreeSet;

use cullery_core::detail::{Condition, DamageSettings, DetailRole, Fate, GroupKind, Health};
use cullery_core::vegetation::rng::Rng;
use cullery_document::detail::{Assignment, Side};
use glam::{Affine3A, Vec3, Vec3Swizzles};

use super::Detail;

/// In seconds.
const BETWEEN_VOLLEYS: f32 = 1.0;
/// By rank: how many things a volley hits, and of how many that are nearest.
const HITS: [usize; 3] = [1, 2, 6];
const CHOICE: [usize; 3] = [2, 5, 24];
/// A damage model that is off by more than this factor was made at another scale, and is fitted.
const WORST_FIT: f32 = 3.0;

#[derive(Default)]
pub struct Siege {
    pub playing: bool,
    /// For each actor.
    pub health: Vec<Health>,
    pub conditions: Vec<Condition>,
    /// From where to where the last volley flew.
    pub shots: Vec<[Vec3; 2]>,
    /// The actors whose clocks run.
    dying: Vec<usize>,
    /// The bands of which a member has changed its condition.
    shaken: BTreeSet<usize>,
    until_volley: f32,
    volleys: u32,
}

/// What an [`Assignment`] comes to.
#[derive(Clone, Copy)]
pub struct Wear {
    pub models: [Option<usize>; 4],
    pub fate: Fate,
    pub settings: DamageSettings,
}

impl Siege {
    /// The first `kept` actors stay as they are, and the others are whole.
    pub fn resize(&mut self, kept: usize, actors: usize) {
        self.health.truncate(kept);
        self.health.resize(actors, Health::default());
        self.conditions = vec![Condition::Whole; actors];
        self.dying.retain(|&actor| actor < kept);
        self.shots.clear();
        self.shaken.clear();
    }
}

impl Detail {
    /// One for each of the settlement's names.
    pub(super) fn wears(&self) -> Vec<Wear> {
        let wear = |Assignment { damage_models, fate, damage, .. }: &Assignment| Wear {
            models: damage_models.each_ref().map(|name| self.settlement.design_named(name.as_ref()?)),
            fate: *fate,
            settings: damage.unwrap_or(self.section.rules.damage),
        };
        self.section.rules.assignments(&self.settlement).into_iter().map(wear).collect()
    }

    pub(super) fn wear_of(&self, actor: usize) -> Wear {
        self.wears[self.settlement.designs[self.cast.actors[actor].design].kind]
    }

    /// The design that an actor's condition gives it, if it has bounds.
    pub(super) fn design_now(&self, actor: usize) -> Option<usize> {
        let condition = self.siege.conditions[actor];
        let whole = self.cast.actors[actor].design;
        match condition {
            Condition::Whole => Some(whole),
            _ => condition.has_bounds().then(|| condition.model(self.wear_of(actor).models).unwrap_or(whole)),
        }
    }

    /// Where that design stands. A unit with no destroyed model lies on its back.
    pub(super) fn placement_now(&self, place: usize, design: usize) -> Affine3A {
        let actor = &self.cast.actors[place];
        if self.siege.conditions[place] == Condition::Whole {
            return actor.placement;
        }
        let [whole, worn] = [actor.design, design].map(|design| &self.settlement.designs[design]);
        let fit = Some(whole.size() / worn.size()).filter(|fit| fit.max(fit.recip()) > WORST_FIT && fit.is_normal());
        let has_fallen = self.siege.conditions[place] == Condition::Destroyed
            && actor.role == DetailRole::Unit
            && self.wear_of(place).models[3].is_none();
        let fall = Affine3A::from_translation(Vec3::Y * whole.size() * 0.08) * Affine3A::from_rotation_x(-1.5);
        let change = if has_fallen { fall } else { Affine3A::from_scale(Vec3::splat(fit.unwrap_or(1.0))) };
        // A model that is kept in a library has no stance of its own.
        let stance = if whole.stance.matrix3.determinant().is_normal() { whole.stance } else { Affine3A::IDENTITY };
        actor.placement * stance.inverse() * change * stance
    }

    pub(super) fn hit(&mut self, actor: usize, points: f32) {
        self.siege.health[actor].hit(points);
        if self.siege.health[actor].points() == 0.0 && !self.siege.dying.contains(&actor) {
            self.siege.dying.push(actor);
        }
        self.follow_health(actor);
    }

    pub(super) fn repair_all(&mut self) {
        (0..self.cast.actors.len()).for_each(|actor| self.hit(actor, -100.0));
        self.siege.shots.clear();
    }

    /// New rules may bring the dead back, or start their clocks again.
    pub(super) fn follow_rules(&mut self) {
        let actors = 0..self.cast.actors.len();
        self.siege.dying = actors.clone().filter(|&actor| self.siege.health[actor].points() == 0.0).collect();
        actors.for_each(|actor| _ = self.follow_health(actor));
    }

    /// Breaches the buildings and thins out the formations that have been hit, each once.
    pub(super) fn follow_conditions(&mut self) {
        for home in std::mem::take(&mut self.siege.shaken) {
            let band = &self.cast.bands[home];
            let conditions = &self.siege.conditions;
            let has_hole =
                |&member: &usize| self.cast.actors[member].role.is_wall() && conditions[member] >= Condition::Damage2;
            if band.group.kind == GroupKind::Formation {
                self.cast.reform(home, &self.settlement, &self.kit, |unit| conditions[unit] < Condition::Destroyed);
            } else {
                self.occlusion.set_breached(&self.kit, home, band.members.iter().any(has_hole));
            }
        }
    }

    /// Returns whether its condition has changed.
    fn follow_health(&mut self, actor: usize) -> bool {
        let Wear { fate, settings, .. } = self.wear_of(actor);
        let now = self.siege.health[actor].condition(&settings, fate);
        let before = std::mem::replace(&mut self.siege.conditions[actor], now);
        self.siege.shaken.extend(self.cast.home(actor).filter(|_| now != before));
        now != before
    }

    /// Returns whether there is something new to draw.
    pub(super) fn wage(&mut self, seconds: f32) -> bool {
        let mut has_changed = false;
        for actor in std::mem::take(&mut self.siege.dying) {
            let Wear { fate, settings, .. } = self.wear_of(actor);
            if self.siege.health[actor].advance(seconds, &settings, fate) {
                self.siege.dying.push(actor);
            }
            has_changed |= self.follow_health(actor);
        }
        self.siege.until_volley -= if self.siege.playing { seconds } else { 0.0 };
        if self.siege.until_volley < 0.0 {
            (self.siege.until_volley, self.siege.volleys, has_changed) =
                (BETWEEN_VOLLEYS, self.siege.volleys + 1, true);
            self.siege.shots.clear();
            (0..self.section.deployment.forces.len()).for_each(|force| self.volley(force));
        }
        has_changed
    }

    /// Monsters aim at the settlement and at the players, and players at the monsters.
    fn volley(&mut self, place: usize) {
        let forces = &self.section.deployment.forces;
        let actors = &self.cast.actors;
        let living = || (0..actors.len()).filter(|&actor| self.siege.conditions[actor] < Condition::Destroyed);
        let force = &forces[place];
        let mut chance = Rng(self.siege.volleys).of(place as u32);
        let archers: Vec<_> =
            living().filter(|&actor| actors[actor].unit.is_some_and(|[own, _]| own == place)).collect();
        let is_foe = |&actor: &usize| match (actors[actor].unit, actors[actor].role) {
            (Some([other, _]), _) => forces[other].side != force.side,
            (None, role) => force.side == Side::Monsters && matches!(role, DetailRole::Piece | DetailRole::Furniture),
        };
        let mut foes: Vec<_> = living().filter(is_foe).collect();
        if !force.attacking || archers.is_empty() || foes.is_empty() {
            return;
        }
        let away = |&actor: &usize| actors[actor].bounds.centre().xz().distance_squared(force.at);
        foes.sort_by(|a, b| away(a).total_cmp(&away(b)));
        foes.truncate(CHOICE[force.rank as usize]);
        let shots: Vec<_> =
            (0..HITS[force.rank as usize]).map(|_| [&archers, &foes].map(|all| all[chance.below(all.len())])).collect();
        for [archer, foe] in shots {
            self.siege.shots.push([archer, foe].map(|actor| self.cast.actors[actor].bounds.centre()));
            self.hit(foe, self.section.deployment.settings.hit);
        }
    }
}
