//! What the outliner lists.

use cullery_core::detail::DetailRole;
use serde::Serialize;
use tsify::Tsify;

use super::{Detail, Mark};
use crate::search::{exact_first, matcher};

/// Of each kind.
const MAX_ROWS: usize = 200;

/// The models and the objects that match a search.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ObjectListing {
    /// Each with its role, and how many objects have it.
    pub models: Vec<(String, DetailRole, usize)>,
    pub objects: Vec<ObjectRow>,
    /// How many more objects match.
    pub more: usize,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct ObjectRow {
    pub mark: Mark,
    pub name: String,
    pub verdict: String,
    pub drawn: bool,
}

impl Detail {
    /// With no search, the objects are the groups, or the members of the one that is selected.
    pub fn roll(&self, search: &str) -> ObjectListing {
        let matches = matcher(search);
        let mut copies = vec![0; self.settlement.stated.len()];
        self.cast.actors.iter().for_each(|actor| copies[self.settlement.designs[actor.design].kind] += 1);
        let models = self
            .section
            .rules
            .assignments(&self.settlement)
            .into_iter()
            .zip(copies)
            .filter(|(model, _)| matches(&model.name));

        let bands = (0..self.cast.bands.len()).map(Mark::Band);
        let actors = (0..self.cast.actors.len()).map(Mark::Actor);
        let open = match self.selected {
            Some(Mark::Band(band)) => Some(band),
            Some(Mark::Actor(actor)) => self.cast.home(actor),
            _ => None,
        };
        let mut found: Vec<_> = match open {
            _ if !search.trim().is_empty() || self.cast.bands.is_empty() => {
                bands.chain(actors).filter(|&mark| matches(&self.name_of(mark))).collect()
            }
            Some(band) => [Mark::Band(band)]
                .into_iter()
                .chain(self.cast.bands[band].members.iter().copied().map(Mark::Actor))
                .collect(),
            None => bands
                .filter(|&mark| matches!(mark, Mark::Band(band) if self.cast.bands[band].group.parent.is_none()))
                .collect(),
        };
        exact_first(&mut found, search, |&mark| self.name_of(mark));
        let row = |&mark: &Mark| {
            let (verdict, drawn) = match mark {
                Mark::Actor(actor) => (self.verdict_on(actor).0, self.is_targetable(mark)),
                Mark::Band(band) if self.systems.detail && self.levels.draws_proxy(band) => ("Merged".into(), false),
                _ => ("Not merged".into(), true),
            };
            ObjectRow { mark, name: self.name_of(mark), verdict, drawn }
        };
        ObjectListing {
            models: models.map(|(model, copies)| (model.name.clone(), model.role, copies)).collect(),
            objects: found.iter().take(MAX_ROWS).map(row).collect(),
            more: found.len().saturating_sub(MAX_ROWS),
        }
    }
}
