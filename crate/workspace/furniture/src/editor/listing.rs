//! The outliner's rows. There may be thousands, so they are asked for by a search and are no part of the state.

use std::collections::BTreeSet;

use cullery_core::furniture::Reason;
use cullery_editor::search::{exact_first, matcher};
use serde::Serialize;
use tsify::Tsify;

use super::Furniture;

const MAX_ROWS: usize = 150;

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Listing {
    /// Items that have pieces come first.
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
    /// The items and pieces whose id holds `search`, and the pieces of such items.
    pub fn list(&self, search: &str) -> Listing {
        let matches = matcher(search);
        let items = &self.assets.catalogue.items;
        let pieces = &self.work.pieces;
        let mut rows: Vec<_> = items.iter().map(|item| ItemRow { id: item.id.clone(), pieces: 0, hidden: 0 }).collect();
        for (index, item) in self.pieces_in_world().filter_map(|index| Some((index, self.resolved.pieces[index].item?)))
        {
            rows[item].pieces += 1;
            if self.server.verdict(self.active_player, index).is_some_and(|verdict| !verdict.shown) {
                rows[item].hidden += 1;
            }
        }
        rows.retain(|row| matches(&row.id));
        rows.sort_by_key(|row| row.pieces == 0);

        let selected: BTreeSet<_> = self.selected.iter().collect();
        let mut found: Vec<_> =
            (0..pieces.len()).filter(|&index| matches(&pieces[index].id) || matches(&pieces[index].item)).collect();
        exact_first(&mut found, search, |&index| &*pieces[index].id);
        let row = |index: usize| PieceRow {
            id: pieces[index].id.to_string(),
            reason: self.server.verdict(self.active_player, index).map(|verdict| verdict.reason),
            selected: selected.contains(&index),
        };
        Listing {
            item_count: rows.len(),
            items: rows.into_iter().take(MAX_ROWS).collect(),
            piece_count: found.len(),
            pieces: found.into_iter().take(MAX_ROWS).map(row).collect(),
        }
    }
}
