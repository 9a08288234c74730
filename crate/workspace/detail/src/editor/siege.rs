//! Hit points, and the volleys that take them off. They are a preview, and never part of the work.

use std::collections::BTreeSet;

use cullery_core::detail::{Condition, DamageSettings, DetailRole, Fate, GroupKind, Health};
use cullery_core::math::Rng;
use glam::{Affine3A, Vec3, Vec3Swizzles};

use super::Detail;
use crate::document::{ModelAssignment, Side};

const SECONDS_BETWEEN_VOLLEYS: f32 = 1.0;
/// By rank, how many targets a volley hits.
const HITS_PER_VOLLEY: [usize; 3] = [1, 2, 6];
/// By rank, how many of the nearest targets a volley chooses among.
const CANDIDATES_PER_VOLLEY: [usize; 3] = [2, 5, 24];
/// A damage model that is off by more than this factor was made at another scale, and is fitted.
const MAX_SIZE_RATIO: f32 = 3.0;

#[derive(Default)]
pub struct Siege {
    pub playing: bool,
    /// For each actor.
    pub health: Vec<Health>,
    pub conditions: Vec<Condition>,
    /// From where to where the last volley flew.
    pub shots: Vec<[Vec3; 2]>,
    /// The actors at zero hit points, whose timers run.
    dying: Vec<usize>,
    /// The groups of which a member has changed its condition.
    changed_groups: BTreeSet<usize>,
    until_volley: f32,
    volleys: u32,
}

/// A model's [`ModelAssignment`], with prototype indices for names and the damage settings that apply.
#[derive(Clone, Copy)]
pub struct DamageRules {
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
        self.changed_groups.clear();
    }
}

impl Detail {
    /// The damage rules of each of the scene's models.
    pub(super) fn resolve_damage_rules(&self) -> Vec<DamageRules> {
        let resolve = |ModelAssignment { damage_models, fate, damage, .. }: &ModelAssignment| DamageRules {
            models: damage_models.each_ref().map(|name| self.scene.prototype_named(name.as_ref()?)),
            fate: *fate,
            settings: damage.unwrap_or(self.work.rules.damage),
        };
        self.work.rules.assignments(&self.scene).into_iter().map(resolve).collect()
    }

    fn damage_rules_of(&self, actor: usize) -> DamageRules {
        self.damage_rules[self.scene.prototypes[self.world.actors[actor].prototype].model]
    }

    /// The prototype that an actor's condition gives it, if it has bounds.
    pub(super) fn current_prototype(&self, actor: usize) -> Option<usize> {
        let condition = self.siege.conditions[actor];
        let whole = self.world.actors[actor].prototype;
        match condition {
            Condition::Whole => Some(whole),
            _ => condition.has_bounds().then(|| condition.model(self.damage_rules_of(actor).models).unwrap_or(whole)),
        }
    }

    /// Where an actor is drawn while it looks like `prototype`. A unit with no destroyed model lies on its back.
    pub(super) fn current_placement(&self, index: usize, prototype: usize) -> Affine3A {
        let actor = &self.world.actors[index];
        if self.siege.conditions[index] == Condition::Whole {
            return actor.placement;
        }
        let [whole, damaged] = [actor.prototype, prototype].map(|prototype| &self.scene.prototypes[prototype]);
        let fit =
            Some(whole.size() / damaged.size()).filter(|fit| fit.max(fit.recip()) > MAX_SIZE_RATIO && fit.is_normal());
        let has_fallen = self.siege.conditions[index] == Condition::Destroyed
            && actor.role == DetailRole::Unit
            && self.damage_rules_of(index).models[3].is_none();
        let fall = Affine3A::from_translation(Vec3::Y * whole.size() * 0.08) * Affine3A::from_rotation_x(-1.5);
        let change = if has_fallen { fall } else { Affine3A::from_scale(Vec3::splat(fit.unwrap_or(1.0))) };
        // A model that is kept in a library has no rest transform of its own.
        let rest_transform = if whole.rest_transform.matrix3.determinant().is_normal() {
            whole.rest_transform
        } else {
            Affine3A::IDENTITY
        };
        actor.placement * rest_transform.inverse() * change * rest_transform
    }

    pub(super) fn hit(&mut self, actor: usize, points: f32) {
        self.siege.health[actor].hit(points);
        if self.siege.health[actor].points() == 0.0 && !self.siege.dying.contains(&actor) {
            self.siege.dying.push(actor);
        }
        self.update_condition(actor);
    }

    pub(super) fn repair_all(&mut self) {
        for actor in 0..self.world.actors.len() {
            self.hit(actor, -100.0);
        }
        self.siege.shots.clear();
    }

    /// New rules may bring the dead back, or start their timers again.
    pub(super) fn update_conditions(&mut self) {
        let actors = 0..self.world.actors.len();
        self.siege.dying = actors.clone().filter(|&actor| self.siege.health[actor].points() == 0.0).collect();
        for actor in actors {
            self.update_condition(actor);
        }
    }

    /// Breaches the buildings and thins out the formations that have been hit, each once.
    pub(super) fn update_changed_groups(&mut self) {
        for root_group in std::mem::take(&mut self.siege.changed_groups) {
            let group = &self.world.groups[root_group];
            let conditions = &self.siege.conditions;
            let has_hole =
                |&member: &usize| self.world.actors[member].role.is_wall() && conditions[member] >= Condition::Damage2;
            if group.lod_group.kind == GroupKind::Formation {
                self.world.rebuild_formation(root_group, &self.scene, &self.lod_set, |unit| {
                    conditions[unit] < Condition::Destroyed
                });
            } else {
                self.occlusion.set_breached(&self.lod_set, root_group, group.members.iter().any(has_hole));
            }
        }
    }

    /// Updates an actor's condition from its health. Returns whether it has changed.
    fn update_condition(&mut self, actor: usize) -> bool {
        let DamageRules { fate, settings, .. } = self.damage_rules_of(actor);
        let now = self.siege.health[actor].condition(&settings, fate);
        let before = std::mem::replace(&mut self.siege.conditions[actor], now);
        if now != before {
            self.siege.changed_groups.extend(self.world.root_group(actor));
        }
        now != before
    }

    /// Returns whether there is something new to draw.
    pub(super) fn advance_siege(&mut self, seconds: f32) -> bool {
        let mut has_changed = false;
        for actor in std::mem::take(&mut self.siege.dying) {
            let DamageRules { fate, settings, .. } = self.damage_rules_of(actor);
            if self.siege.health[actor].advance(seconds, &settings, fate) {
                self.siege.dying.push(actor);
            }
            has_changed |= self.update_condition(actor);
        }
        if self.siege.playing {
            self.siege.until_volley -= seconds;
        }
        if self.siege.until_volley < 0.0 {
            self.siege.until_volley = SECONDS_BETWEEN_VOLLEYS;
            self.siege.volleys += 1;
            has_changed = true;
            self.siege.shots.clear();
            for force in 0..self.work.deployment.forces.len() {
                self.fire_volley(force);
            }
        }
        has_changed
    }

    /// Monsters aim at the scene and at the players, and players at the monsters.
    fn fire_volley(&mut self, index: usize) {
        let forces = &self.work.deployment.forces;
        let actors = &self.world.actors;
        let living = || (0..actors.len()).filter(|&actor| self.siege.conditions[actor] < Condition::Destroyed);
        let force = &forces[index];
        let mut rng = Rng(self.siege.volleys).fork(index as u32);
        let archers: Vec<_> =
            living().filter(|&actor| actors[actor].unit.is_some_and(|[own, _]| own == index)).collect();
        let is_enemy = |&actor: &usize| match (actors[actor].unit, actors[actor].role) {
            (Some([other, _]), _) => forces[other].side != force.side,
            (None, role) => force.side == Side::Monsters && matches!(role, DetailRole::Piece | DetailRole::Furniture),
        };
        let mut enemies: Vec<_> = living().filter(is_enemy).collect();
        if !force.attacking || archers.is_empty() || enemies.is_empty() {
            return;
        }
        let away = |&actor: &usize| actors[actor].bounds.centre().xz().distance_squared(force.at);
        enemies.sort_by(|a, b| away(a).total_cmp(&away(b)));
        enemies.truncate(CANDIDATES_PER_VOLLEY[force.rank as usize]);
        let shots: Vec<_> = (0..HITS_PER_VOLLEY[force.rank as usize])
            .map(|_| [&archers, &enemies].map(|all| all[rng.below(all.len())]))
            .collect();
        for [archer, enemy] in shots {
            self.siege.shots.push([archer, enemy].map(|actor| self.world.actors[actor].bounds.centre()));
            self.hit(enemy, self.work.deployment.settings.hit);
        }
    }
}
