//! What names and extras say of each model: its damage models and its fate.

use std::collections::BTreeMap;

use cullery_core::detail::{DetailRole, Fate};
use cullery_core::geometry::Aabb;
use cullery_core::scene::{NodeId, words};
use glam::Vec3;

use super::names::{DAMAGE_KEYS, fate_named, stem, wear};
use super::{Assignment, DetailScene, Instance};

impl DetailScene {
    /// `names` has a name and a role for each design.
    pub(super) fn name_kinds(&mut self, names: &[(&str, DetailRole)]) {
        let roles: BTreeMap<_, _> = names.iter().rev().copied().collect();
        let assignment = |(name, role): (&str, DetailRole)| {
            let fate = match role {
                DetailRole::Unit => Fate::DeadArea,
                DetailRole::Furniture | DetailRole::Container => Fate::Respawn,
                _ => Fate::Leave,
            };
            Assignment { name: name.into(), role, damage_models: Default::default(), fate, damage: None }
        };
        self.stated = roles.into_iter().map(assignment).collect();
        let mut sizes = vec![0.0; self.stated.len()];
        for (design, (name, _)) in names.iter().enumerate().rev() {
            let kind = self.place_of(name).unwrap_or_default();
            (self.designs[design].kind, sizes[kind]) = (kind, self.designs[design].size());
        }
        let worn = self
            .stated
            .iter()
            .zip(&sizes)
            .filter_map(|(each, &size)| Some((each.name.clone(), wear(&each.name)?, size)));
        let worn: Vec<_> = worn.collect();
        for (whole, size) in self.stated.iter_mut().zip(sizes).filter(|(each, _)| wear(&each.name).is_none()) {
            let own = words(&whole.name);
            for (name, (_, slot), _) in worn.iter().filter(|(_, (of, _), _)| *of == own) {
                let free = whole.damage_models[*slot..=2.max(*slot)].iter_mut().find(|model| model.is_none());
                free.into_iter().for_each(|model| *model = Some(name.clone()));
            }
            // `building_destroyed` serves every building, and `rubble` every piece that stands about as large.
            let is_shared =
                |of: &[String]| if of.is_empty() { whole.role == DetailRole::Piece } else { own.starts_with(of) };
            let is_upright = !own.iter().any(|word| word == "floor");
            let misfit = |other: f32| (other / size).max(size / other);
            let ruins = worn
                .iter()
                .filter(|(_, (of, slot), other)| *slot == 3 && is_shared(of) && is_upright && misfit(*other) < 2.0);
            let ruin = ruins.min_by(|a, b| misfit(a.2).total_cmp(&misfit(b.2))).map(|(name, ..)| name.clone());
            whole.damage_models[3] = whole.damage_models[3].take().or(ruin);
        }
    }

    pub(super) fn follow_extras<'a>(&mut self, extra: impl Fn(NodeId, &str) -> Option<&'a str>) {
        let placed = self.things.iter().map(|thing| (self.designs[thing.design].kind, thing.node));
        let says_anything =
            |&(_, node): &(usize, NodeId)| DAMAGE_KEYS.iter().chain(&["fate"]).any(|key| extra(node, key).is_some());
        let nodes = self.designs.iter().filter_map(|design| Some((design.kind, design.node?))).chain(placed);
        for (kind, node) in nodes.filter(says_anything).collect::<BTreeMap<_, _>>() {
            let known = |name: &str| {
                self.stated
                    .iter()
                    .find(|each| each.name.eq_ignore_ascii_case(name))
                    .map_or(name, |each| &each.name)
                    .to_owned()
            };
            let named = DAMAGE_KEYS.map(|key| extra(node, key).map(|name| known(stem(name, false))));
            let own = &mut self.stated[kind];
            if named.iter().any(Option::is_some) {
                own.damage_models = named.map(|name| name.filter(|name| !name.is_empty()));
            }
            own.fate = extra(node, "fate").and_then(fate_named).unwrap_or(own.fate);
        }
    }

    /// A damage model that stands in the very place of its whole one is kept ready there, and is not in the world.
    pub(super) fn shelve_spares(&mut self) {
        let kind_of = |thing: &Instance| self.designs[thing.design].kind;
        let spot = |thing: &Instance| (Vec3::from(thing.placement.translation) * 100.0).round().as_ivec3().to_array();
        let mut wholes = BTreeMap::<_, Vec<Aabb>>::new();
        for thing in &self.things {
            for kind in
                self.stated[kind_of(thing)].damage_models.iter().flatten().filter_map(|name| self.place_of(name))
            {
                wholes.entry((kind, spot(thing))).or_default().push(thing.bounds);
            }
        }
        // With transforms applied, everything has one origin.
        let is_spare = |thing: &&Instance| {
            let mut around = wholes.get(&(kind_of(thing), spot(thing))).into_iter().flatten();
            around.any(|whole| whole.centre().distance(thing.bounds.centre()) < whole.radius())
        };
        self.things = self.things.iter().filter(|thing| !is_spare(thing)).cloned().collect();
    }
}
