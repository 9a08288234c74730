//! The outliner's rows. There may be thousands, so they are asked for by a search and are no part of the state.

use std::collections::BTreeSet;

use cullery_core::furniture::Reason;
use serde::Serialize;
use tsify::Tsify;

use super::Furniture;
use crate::search::{exact_first, matcher};

const MAX_ROWS: usize = 150;

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Listing {
    /// Those that are placed come first.
    pub items: Vec<ItemRow>,
    pub item_count: usize,
    pub pieces: Vec<PieceRow>,
    pub piece_count: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct ItemRow {
    pub id: String,
    pub pieces: usize,
    pub hidden: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct PieceRow {
    pub id: String,
    pub reason: Option<Reason>,
    pub selected: bool,
}

impl Furniture {
    /// All whose id holds `search`, and the pieces of such items.
    pub fn list(&self, search: &str) -> Listing {
        let matches = matcher(search);
        let items = &self.venue.catalogue.items;
        let pieces = &self.section.pieces;
        let mut rows: Vec<_> = items.iter().map(|item| ItemRow { id: item.id.clone(), pieces: 0, hidden: 0 }).collect();
        for (place, item) in self.here().filter_map(|place| Some((place, self.furnishing.pieces[place].item?))) {
            rows[item].pieces += 1;
            rows[item].hidden +=
                usize::from(self.server.verdict(self.active, place).is_some_and(|verdict| !verdict.shown));
        }
        rows.retain(|row| matches(&row.id));
        rows.sort_by_key(|row| row.pieces == 0);

        let chosen: BTreeSet<_> = self.chosen.iter().collect();
        let mut found: Vec<_> =
            (0..pieces.len()).filter(|&place| matches(&pieces[place].id) || matches(&pieces[place].item)).collect();
        exact_first(&mut found, search, |&place| &*pieces[place].id);
        let row = |place: usize| PieceRow {
            id: pieces[place].id.to_string(),
            reason: self.server.verdict(self.active, place).map(|verdict| verdict.reason),
            selected: chosen.contains(&place),
        };
        Listing {
            item_count: rows.len(),
            items: rows.into_iter().take(MAX_ROWS).collect(),
            piece_count: found.len(),
            pieces: found.into_iter().take(MAX_ROWS).map(row).collect(),
        }
    }
}
