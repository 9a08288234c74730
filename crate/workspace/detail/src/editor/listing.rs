//! What the outliner lists.

use cullery_core::detail::DetailRole;
use cullery_editor::search::{exact_first, matcher};
use serde::Serialize;
use tsify::Tsify;

use super::{Detail, DetailTarget};

/// The most objects that are listed.
const MAX_ROWS: usize = 200;

/// The models and the objects that match a search.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct DetailListing {
    /// Each model's name, its role and its number of instances.
    pub models: Vec<(String, DetailRole, usize)>,
    pub objects: Vec<DetailRow>,
    /// How many more objects match.
    pub more: usize,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct DetailRow {
    pub target: DetailTarget,
    pub name: String,
    pub verdict: String,
    pub drawn: bool,
}

impl Detail {
    /// With no search, the objects are the groups, or the members of the one that is selected.
    pub fn list_objects(&self, search: &str) -> DetailListing {
        let matches = matcher(search);
        let mut copies = vec![0; self.scene.authored.len()];
        for actor in &self.world.actors {
            copies[self.scene.prototypes[actor.prototype].model] += 1;
        }
        // The figure that stands in for units is in no file, and means nothing until a force uses it.
        let placeholder = self.scene.prototypes.iter().find(|prototype| prototype.node.is_none());
        let unused = placeholder.map(|prototype| prototype.model).filter(|&model| copies[model] == 0);
        let models = self.work.rules.assignments(&self.scene).into_iter().zip(copies).enumerate();
        let models = models.filter(|(index, (model, _))| Some(*index) != unused && matches(&model.name));

        let groups = (0..self.world.groups.len()).map(DetailTarget::Group);
        let actors = (0..self.world.actors.len()).map(DetailTarget::Actor);
        let open = match self.selected {
            Some(DetailTarget::Group(group)) => Some(group),
            Some(DetailTarget::Actor(actor)) => self.world.root_group(actor),
            _ => None,
        };
        let mut found: Vec<_> = match open {
            _ if !search.trim().is_empty() || self.world.groups.is_empty() => {
                groups.chain(actors).filter(|&target| matches(&self.name_of(target))).collect()
            }
            Some(group) => [DetailTarget::Group(group)]
                .into_iter()
                .chain(self.world.groups[group].members.iter().copied().map(DetailTarget::Actor))
                .collect(),
            None => groups
                .filter(|&target| matches!(target, DetailTarget::Group(group) if self.world.groups[group].lod_group.parent.is_none()))
                .collect(),
        };
        exact_first(&mut found, search, |&target| self.name_of(target));
        let row = |&target: &DetailTarget| {
            let (verdict, drawn) = match target {
                DetailTarget::Actor(actor) => (self.verdict_on(actor).0, self.is_targetable(target)),
                DetailTarget::Group(group) if self.systems.detail && self.selector.draws_proxy(group) => {
                    ("Merged".into(), false)
                }
                _ => ("Not merged".into(), true),
            };
            DetailRow { target, name: self.name_of(target), verdict, drawn }
        };
        DetailListing {
            models: models.map(|(_, (model, copies))| (model.name.clone(), model.role, copies)).collect(),
            objects: found.iter().take(MAX_ROWS).map(row).collect(),
            more: found.len().saturating_sub(MAX_ROWS),
        }
    }
}
