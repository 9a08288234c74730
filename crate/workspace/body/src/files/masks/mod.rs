//! Masks as files of their own, for other tools and for another export of the same body.
//!
//! Files know nothing of parts: their triangles are numbered through the whole of a node's mesh.

pub mod json;
mod texels;
pub mod textures;

use std::collections::{BTreeMap, BTreeSet};

use cullery_core::body::{Item, Mask, Masks, Outfit, Pair, Role, Slot};
use cullery_core::problem::{Problem, Severity};
use cullery_core::scene::NodeId;
use serde::{Deserialize, Serialize};
pub use texels::TexelRule;

use crate::document::{Document, source_nodes};

/// Masks that are to replace those of the same pairs, and what there is to say about them.
#[derive(Debug, Serialize, Deserialize)]
pub struct Imported {
    pub masks: Masks,
    /// Those that are to be emptied are among these, but not in `masks`.
    pub pairs: Vec<Pair>,
    /// The document's outfit, with any role or layer changed that would keep a mask from applying.
    pub outfit: Outfit,
    pub problems: Vec<Problem>,
}

impl Imported {
    /// `hiding` are the pairs under which the file hides anything.
    fn new(
        document: &Document,
        masks: BTreeMap<Pair, Mask>,
        hiding: &BTreeSet<Pair>,
        mut problems: Vec<Problem>,
    ) -> Self {
        let before = &document.work.outfit;
        let name = |node: NodeId| document.assets.scene.nodes[node].name.as_str();
        let mut outfit = before.clone();
        // Raising one garment may put it level with another that hides it.
        for _ in 0..Item::TOP_LAYER {
            for &pair in hiding {
                allow_hiding(&mut outfit, pair);
            }
        }
        for (item, _) in outfit.items.iter().zip(&before.items).filter(|(item, old)| item != old) {
            let role =
                if item.role == Role::Body { "the body".into() } else { format!("a garment on layer {}", item.layer) };
            let message = format!("{} is now {role}, as the imported masks need.", name(item.node));
            problems.push(Problem::new(Severity::Notice, "role-changed", Some(name(item.node)), message));
        }
        let idle = hiding.iter().filter(|pair| masks.get(pair).is_some_and(|mask| outfit.effect(mask).is_empty()));
        for garment in idle.map(|pair| pair.garment).collect::<BTreeSet<_>>() {
            let message = format!(
                "A mask of {} was imported, but hides nothing. Check its Body culling mode, its keep marks and \
                 Manual masks on top of Auto.",
                name(garment)
            );
            problems.push(Problem::new(Severity::Warning, "mask-unused", Some(name(garment)), message));
        }
        let pairs = masks.keys().copied().collect();
        Self { masks: masks.into_values().collect::<Vec<_>>().into(), pairs, outfit, problems }
    }
}

/// Changes what it takes for the garment of `pair` to hide its target.
fn allow_hiding(outfit: &mut Outfit, pair: Pair) {
    let index = |node: NodeId| outfit.items.iter().position(|item| item.has(node));
    let Some((garment, target)) = index(pair.garment).zip(index(pair.target)) else { return };
    if garment == target || outfit.may_hide(&outfit.items[garment], &outfit.items[target]) {
        return;
    }
    let Outfit { items, ignored_slots, .. } = outfit;
    match items[target].role {
        Role::Garment => items[target].layer = items[target].layer.max(1),
        _ => items[target].role = Role::Body,
    }
    let above = if items[target].role == Role::Body { 1 } else { items[target].layer + 1 };
    items[garment].role = Role::Garment;
    items[garment].layer = items[garment].layer.max(above).min(Item::TOP_LAYER);
    for index in [garment, target] {
        if ignored_slots.contains(&items[index].slot) {
            items[index].slot = Slot::Accessory;
        }
    }
}

/// The nodes of the outfit, parts among them.
fn nodes(document: &Document) -> impl Iterator<Item = NodeId> {
    document.work.outfit.items.iter().flat_map(Item::nodes)
}

/// Those of `among` with this name or, failing that, with this name in any case and with or without Blender's `.001`.
fn named(document: &Document, among: &[NodeId], wanted: &str) -> Vec<NodeId> {
    let plain = |name: &str| {
        name.rsplit_once('.')
            .filter(|(_, end)| end.parse::<u16>().is_ok())
            .map_or(name, |(stem, _)| stem)
            .to_lowercase()
    };
    let name = |node: NodeId| document.assets.scene.nodes[node].name.as_str();
    let exact: Vec<_> = among.iter().copied().filter(|&node| name(node) == wanted).collect();
    if exact.is_empty() {
        among.iter().copied().filter(|&node| plain(name(node)) == plain(wanted)).collect()
    } else {
        exact
    }
}

/// The nodes that a file may mean by the name of a garment. For a mesh that is split, it is its first garment.
fn garments_named(document: &Document, wanted: &str) -> Vec<NodeId> {
    let own = named(document, &nodes(document).collect::<Vec<_>>(), wanted);
    let is_garment = |&node: &NodeId| document.work.outfit.item(node).is_some_and(|item| item.role == Role::Garment);
    let first_garment = |source: NodeId| {
        let parts = document.assets.parts.nodes_of(source);
        parts.iter().copied().find(is_garment).unwrap_or(parts[0])
    };
    if own.is_empty() {
        named(document, &source_nodes(document), wanted).into_iter().map(first_garment).collect()
    } else {
        own
    }
}

/// The index of a node among those that share its name.
fn namesake(namesakes: &[NodeId], node: NodeId) -> usize {
    namesakes.iter().position(|&other| other == node).unwrap_or(0)
}
