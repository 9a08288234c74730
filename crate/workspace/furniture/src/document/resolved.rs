//! The work with its names resolved, as the server takes it.

use std::collections::BTreeMap;

use cullery_core::furniture::{
    Blocks, CheckReport, CheckScene, CheckSettings, CullingSettings, EYE_HEIGHT, Item, Piece, Server,
};
use cullery_core::shard::Shard;
use cullery_formats::builds::Placement;
use glam::{Affine3A, Vec3};

use super::{Catalogue, Work};

/// What a server calls its first world, unless it is told otherwise.
const FIRST_WORLD: &str = "world";

#[derive(Clone, Debug)]
pub struct ResolvedWork {
    pub settings: CullingSettings,
    /// The items, in the catalogue's order.
    pub items: Vec<Item>,
    /// For each item, the boxes that it is drawn with.
    pub part_transforms: Vec<Vec<Affine3A>>,
    /// The pieces, in the work's order.
    pub pieces: Vec<Piece>,
    /// The names of the worlds, in lower case. The first is the build's own, where a player starts.
    pub worlds: Vec<String>,
}

impl ResolvedWork {
    pub fn new(catalogue: &Catalogue, work: &Work) -> Self {
        let defaults = work.defaults.or(catalogue.defaults);
        let items = catalogue.items.iter().map(|item| {
            item.to_server_item(work.items.get(&item.id).copied().unwrap_or_default().or(item.properties).or(defaults))
        });
        let part_transforms = catalogue
            .items
            .iter()
            .map(|item| item.drawn_parts(catalogue.defaults).iter().map(|part| part.transform).collect());
        let settings = work.settings;
        let worlds = list_worlds(&work.pieces);
        let mut resolved = Self {
            settings,
            items: items.collect(),
            part_transforms: part_transforms.collect(),
            pieces: Vec::new(),
            worlds,
        };
        let mut item_indices = BTreeMap::new();
        let mut world_indices = BTreeMap::new();
        let pieces = work.pieces.iter().map(|Placement { id, item, position, yaw, world }| Piece {
            id: id.clone(),
            item: *item_indices.entry(item).or_insert_with(|| catalogue.find(item)),
            position: *position,
            yaw: *yaw,
            world: *world_indices.entry(world).or_insert_with(|| resolved.world(world)),
        });
        resolved.pieces = pieces.collect();
        resolved
    }

    /// The index of a world, which is past the end for a world with no piece.
    pub fn world(&self, name: &str) -> u32 {
        let name = name.to_lowercase();
        let index = self.worlds.iter().position(|world| name.is_empty() || *world == name);
        index.unwrap_or(self.worlds.len()) as u32
    }

    /// A server with no players yet.
    pub fn server(&self) -> Server {
        let mut server = Server::new(self.settings, self.items.clone());
        server.set_pieces(self.pieces.clone());
        server
    }

    /// Looks for mis-culls from `eyes`, or from every standing position if there are none.
    pub fn check(
        &self,
        blocks: &Blocks,
        world: u32,
        eyes: &[Vec3],
        options: CheckSettings,
        shard: Shard,
        progress: impl FnMut(f32),
    ) -> CheckReport {
        let Self { settings, items, part_transforms, pieces, .. } = self;
        let standing = || blocks.standing_places().iter().map(|foot| foot + Vec3::Y * EYE_HEIGHT).collect();
        let eyes: Vec<_> = if eyes.is_empty() { standing() } else { eyes.into() };
        CheckScene { blocks, settings: *settings, items, models: part_transforms, pieces, world }
            .check_shard(&eyes, options, shard, progress)
    }
}

/// The build's own world comes first. It is that of the pieces which name none, or else the overworld with the most pieces.
fn list_worlds(pieces: &[Placement]) -> Vec<String> {
    let mut counts = BTreeMap::<String, (usize, usize)>::new();
    for run in pieces.chunk_by(|a, b| a.world == b.world) {
        let order = counts.len();
        counts.entry(run[0].world.to_lowercase()).or_insert((0, order)).0 += run.len();
    }
    let overworlds =
        counts.iter().filter(|(name, _)| !name.ends_with("nether") && !name.ends_with("the_end") && *name != "end");
    let fullest =
        overworlds.max_by_key(|&(_, &(count, order))| (count, std::cmp::Reverse(order))).map(|(name, _)| name);
    let has_first = counts.contains_key("") || counts.contains_key(FIRST_WORLD);
    let own = fullest.filter(|_| !has_first).map_or(FIRST_WORLD, String::as_str).to_owned();
    let others = counts.into_keys().filter(|name| !name.is_empty() && *name != own);
    [own.clone()].into_iter().chain(others).collect()
}
