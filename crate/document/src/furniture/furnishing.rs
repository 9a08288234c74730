//! The work with its names resolved, as the server takes it.

use std::collections::BTreeMap;

use cullery_core::furniture::{
    Blocks, CheckSettings, CullingSettings, EYE_HEIGHT, Findings, Item, Piece, Server, Survey,
};
use glam::{Affine3A, Vec3};

use super::{Catalogue, FurnitureSection, Placed};

/// What a server calls its first world, unless it is told otherwise.
const FIRST_WORLD: &str = "world";

#[derive(Clone, Debug)]
pub struct Furnishing {
    pub settings: CullingSettings,
    /// In the catalogue's order.
    pub items: Vec<Item>,
    /// For each item, the boxes that it is drawn with.
    pub looks: Vec<Vec<Affine3A>>,
    /// In the section's order.
    pub pieces: Vec<Piece>,
    /// In lower case. The first is the build's own, where a player starts.
    pub worlds: Vec<String>,
}

impl Furnishing {
    pub fn of(catalogue: &Catalogue, section: &FurnitureSection) -> Self {
        let defaults = section.defaults.or(catalogue.defaults);
        let items = catalogue.items.iter().map(|item| {
            item.with(section.items.get(&item.id).copied().unwrap_or_default().or(item.properties).or(defaults))
        });
        let looks =
            catalogue.items.iter().map(|item| item.look(catalogue.defaults).iter().map(|part| part.place).collect());
        let settings = section.settings;
        let worlds = worlds_of(&section.pieces);
        let mut furnishing =
            Self { settings, items: items.collect(), looks: looks.collect(), pieces: Vec::new(), worlds };
        let mut item_places = BTreeMap::new();
        let mut world_places = BTreeMap::new();
        let pieces = section.pieces.iter().map(|Placed { id, item, position, yaw, world }| Piece {
            id: id.clone(),
            item: *item_places.entry(item).or_insert_with(|| catalogue.find(item)),
            position: *position,
            yaw: *yaw,
            world: *world_places.entry(world).or_insert_with(|| furnishing.world(world)),
        });
        furnishing.pieces = pieces.collect();
        furnishing
    }

    /// Its place, which is past the end for a world with no piece.
    pub fn world(&self, name: &str) -> u32 {
        let name = name.to_lowercase();
        let place = self.worlds.iter().position(|world| name.is_empty() || *world == name);
        place.unwrap_or(self.worlds.len()) as u32
    }

    /// With no players yet.
    pub fn server(&self) -> Server {
        let mut server = Server::new(self.settings, self.items.clone());
        server.set_pieces(self.pieces.clone());
        server
    }

    /// From `eyes`, or from every standing place if there are none.
    pub fn check(
        &self,
        blocks: &Blocks,
        world: u32,
        eyes: &[Vec3],
        options: CheckSettings,
        progress: impl FnMut(f32),
    ) -> Findings {
        let Self { settings, items, looks, pieces, .. } = self;
        let standing = || blocks.standing_places().iter().map(|foot| foot + Vec3::Y * EYE_HEIGHT).collect();
        let eyes: Vec<_> = if eyes.is_empty() { standing() } else { eyes.into() };
        Survey { blocks, settings: *settings, items, looks, pieces, world }.check(&eyes, options, progress)
    }
}

/// The build's own is that of the pieces which name none, or else the overworld with the most pieces.
fn worlds_of(pieces: &[Placed]) -> Vec<String> {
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
