//! The options of `cullery rooms --generate`, and of the API's `generateRooms`.

use cullery_core::scene::NodeId;
use cullery_document::Invalid;
use serde::Deserialize;
use tsify::Tsify;

use crate::document::{Assets, Document, Mark, build_level};

/// What the command and the API may set before rooms are generated. Objects and rooms go by their names.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GenerateOptions {
    #[tsify(optional)]
    smallest_opening: Option<f32>,
    #[tsify(optional)]
    smallest_room: Option<f32>,
    /// It is then not fitted to the level.
    #[tsify(optional)]
    walker_height: Option<f32>,
    #[tsify(optional)]
    doors: Option<Vec<String>>,
    #[tsify(optional)]
    keep_whole: Option<Vec<String>>,
    #[tsify(optional)]
    lock: Option<Vec<String>>,
}

impl GenerateOptions {
    /// A name that the level lacks is an error.
    pub fn apply(self, document: &mut Document) -> Result<(), Invalid> {
        let level = build_level(document);
        let Document { assets, work, .. } = document;
        work.generator.smallest_opening = self.smallest_opening.unwrap_or(work.generator.smallest_opening);
        work.generator.smallest_room = self.smallest_room.unwrap_or(work.generator.smallest_room);
        if let Some(height) = self.walker_height {
            work.settings.walker_height = height;
            work.settings.fit_walker = false;
        }
        for node in find_nodes(assets, self.doors)? {
            work.set_mark(node, Mark { is_door: Some(true), ..work.mark_of(node) });
        }
        for node in find_nodes(assets, self.keep_whole)? {
            work.set_mark(node, Mark { keep_whole: true, ..work.mark_of(node) });
        }
        for name in self.lock.into_iter().flatten() {
            let room = work.layout.rooms.iter().position(|room| is_named(&room.name, &name));
            let room = room.ok_or_else(|| Invalid::Message(format!("The level has no room “{name}”.")))?;
            for &part in level.linked_rooms(room) {
                work.layout.rooms[part].is_locked = true;
            }
        }
        work.validate(&assets.scene)
    }
}

fn find_nodes(assets: &Assets, names: Option<Vec<String>>) -> Result<Vec<NodeId>, Invalid> {
    let mut found = Vec::new();
    for name in names.into_iter().flatten() {
        let count = found.len();
        let nodes = assets.info.objects.iter().map(|object| object.node);
        found.extend(nodes.filter(|&node| is_named(&assets.scene.nodes[node].name, &name)));
        if found.len() == count {
            return Err(Invalid::Message(format!("The level has no object “{name}”.")));
        }
    }
    Ok(found)
}

fn is_named(name: &str, typed: &str) -> bool {
    name.trim().to_lowercase() == typed.trim().to_lowercase()
}
