//! Reads what names and extras say of each model: its damage models and its fate.

use std::collections::BTreeMap;

use cullery_core::detail::{DetailRole, Fate};
use cullery_core::geometry::Aabb;
use cullery_core::scene::{NodeId, split_words};
use glam::Vec3;

use super::names::{DAMAGE_KEYS, fate_named, parse_damage_name, stem};
use super::{DetailScene, Instance, ModelAssignment};

impl DetailScene {
    /// Makes a model of each distinct name. `names` has a name and a role for each prototype.
    pub(super) fn assign_models(&mut self, names: &[(&str, DetailRole)]) {
        let roles: BTreeMap<_, _> = names.iter().rev().copied().collect();
        let assignment = |(name, role): (&str, DetailRole)| {
            let fate = match role {
                DetailRole::Unit => Fate::DeadArea,
                DetailRole::Furniture | DetailRole::Container => Fate::Respawn,
                _ => Fate::Leave,
            };
            ModelAssignment { name: name.into(), role, damage_models: Default::default(), fate, damage: None }
        };
        self.authored = roles.into_iter().map(assignment).collect();
        let mut sizes = vec![0.0; self.authored.len()];
        for (prototype, (name, _)) in names.iter().enumerate().rev() {
            let model = self.model_index(name).unwrap_or_default();
            self.prototypes[prototype].model = model;
            sizes[model] = self.prototypes[prototype].size();
        }
        let damaged = self
            .authored
            .iter()
            .zip(&sizes)
            .filter_map(|(each, &size)| Some((each.name.clone(), parse_damage_name(&each.name)?, size)));
        let damaged: Vec<_> = damaged.collect();
        for (whole, size) in
            self.authored.iter_mut().zip(sizes).filter(|(each, _)| parse_damage_name(&each.name).is_none())
        {
            let own = split_words(&whole.name);
            for (name, (_, slot), _) in damaged.iter().filter(|(_, (of, _), _)| *of == own) {
                let free = whole.damage_models[*slot..=2.max(*slot)].iter_mut().find(|model| model.is_none());
                if let Some(free) = free {
                    *free = Some(name.clone());
                }
            }
            // `building_destroyed` serves every building, and `rubble` every piece that stands about as large.
            let is_shared =
                |of: &[String]| if of.is_empty() { whole.role == DetailRole::Piece } else { own.starts_with(of) };
            let is_upright = !own.iter().any(|word| word == "floor");
            let size_ratio = |other: f32| (other / size).max(size / other);
            let ruins = damaged
                .iter()
                .filter(|(_, (of, slot), other)| *slot == 3 && is_shared(of) && is_upright && size_ratio(*other) < 2.0);
            let ruin = ruins.min_by(|a, b| size_ratio(a.2).total_cmp(&size_ratio(b.2))).map(|(name, ..)| name.clone());
            whole.damage_models[3] = whole.damage_models[3].take().or(ruin);
        }
    }

    /// Lets the extras of a model's nodes override its damage models and its fate.
    pub(super) fn apply_extras<'a>(&mut self, extra: impl Fn(NodeId, &str) -> Option<&'a str>) {
        let placed = self.instances.iter().map(|instance| (self.prototypes[instance.prototype].model, instance.node));
        let says_anything =
            |&(_, node): &(usize, NodeId)| DAMAGE_KEYS.iter().chain(&["fate"]).any(|key| extra(node, key).is_some());
        let nodes =
            self.prototypes.iter().filter_map(|prototype| Some((prototype.model, prototype.node?))).chain(placed);
        for (model, node) in nodes.filter(says_anything).collect::<BTreeMap<_, _>>() {
            let known = |name: &str| {
                self.authored
                    .iter()
                    .find(|each| each.name.eq_ignore_ascii_case(name))
                    .map_or(name, |each| &each.name)
                    .to_owned()
            };
            let named = DAMAGE_KEYS.map(|key| extra(node, key).map(|name| known(stem(name, false))));
            let own = &mut self.authored[model];
            if named.iter().any(Option::is_some) {
                own.damage_models = named.map(|name| name.filter(|name| !name.is_empty()));
            }
            own.fate = extra(node, "fate").and_then(fate_named).unwrap_or(own.fate);
        }
    }

    /// Removes the instances of damage models that overlap their undamaged model. An artist keeps those there to swap in.
    pub(super) fn remove_spares(&mut self) {
        let model_of = |instance: &Instance| self.prototypes[instance.prototype].model;
        let spot =
            |instance: &Instance| (Vec3::from(instance.placement.translation) * 100.0).round().as_ivec3().to_array();
        let mut wholes = BTreeMap::<_, Vec<Aabb>>::new();
        for instance in &self.instances {
            for model in self.authored[model_of(instance)]
                .damage_models
                .iter()
                .flatten()
                .filter_map(|name| self.model_index(name))
            {
                wholes.entry((model, spot(instance))).or_default().push(instance.bounds);
            }
        }
        // With transforms applied, everything has one origin.
        let is_spare = |instance: &&Instance| {
            let mut around = wholes.get(&(model_of(instance), spot(instance))).into_iter().flatten();
            around.any(|whole| whole.centre().distance(instance.bounds.centre()) < whole.radius())
        };
        self.instances = self.instances.iter().filter(|instance| !is_spare(instance)).cloned().collect();
    }
}
