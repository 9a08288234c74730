use cullery_core::body::{Item, Mask, Outfit, Pair, Role};
use cullery_core::scene::NodeId;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Tab {
    #[default]
    Body,
    Equipment,
}

/// The masks that the painter acts on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Scope {
    pub tab: Tab,
    /// The garment whose mask it is, worn or not. None is every garment that is worn.
    pub garment: Option<usize>,
    /// The item that is painted on. None is the whole body.
    pub target: Option<usize>,
    /// One mesh of that item. None is all of them.
    pub mesh: Option<usize>,
}

/// What a scope comes to in an outfit.
#[derive(Default)]
pub struct ResolvedScope {
    /// The items that could be the target.
    pub choices: Vec<NodeId>,
    /// The meshes that are painted on.
    pub targets: Vec<NodeId>,
    /// The meshes of the garments in scope that may hide those.
    pub covers: Vec<NodeId>,
    /// Those of them whose brushwork counts.
    pub paintable: Vec<NodeId>,
}

impl Scope {
    /// This scope less any choice that `outfit` does not offer, and what that comes to.
    pub fn resolve(self, outfit: &Outfit) -> (Self, ResolvedScope) {
        let garment = self.garment.and_then(|node| outfit.garments().find(|item| item.has(node)));
        let tab = if garment.is_some_and(|item| item.layer == 0) { Tab::Body } else { self.tab };
        let outermost = garment.or(outfit.garments().filter(|item| item.worn).max_by_key(|item| item.layer));
        let is_choice = |item: &&Item| match tab {
            Tab::Body => item.role == Role::Body && item.worn,
            Tab::Equipment => item.role == Role::Garment && outermost.is_some_and(|over| outfit.may_hide(over, item)),
        };
        let choices: Vec<_> = outfit.items.iter().filter(is_choice).collect();
        let nearest_below =
            choices.iter().rev().max_by_key(|item| (item.worn, item.layer)).filter(|_| tab == Tab::Equipment);
        let target = choices.iter().find(|item| Some(item.node) == self.target).or(nearest_below).copied();
        let mesh = self.mesh.filter(|&node| target.is_some_and(|item| item.has(node)));
        let scope = Self { tab, garment: garment.map(|item| item.node), target: target.map(|item| item.node), mesh };

        let painted = choices.iter().filter(|item| scope.target.is_none_or(|node| node == item.node));
        let targets: Vec<_> =
            painted.flat_map(|item| item.nodes()).filter(|&node| mesh.is_none_or(|only| only == node)).collect();
        let over = targets.first().into_iter().flat_map(|&target| outfit.covers_of(target));
        let covers: Vec<_> = over.filter(|item| scope.holds(item)).flat_map(Item::nodes).collect();
        let counts = |&garment: &NodeId| outfit.uses(&Mask::empty(Pair { garment, target: targets[0] })).1;
        let paintable = covers.iter().copied().filter(counts).collect();
        (scope, ResolvedScope { choices: choices.iter().map(|item| item.node).collect(), targets, covers, paintable })
    }

    /// Whether the garment that has the mesh at `node` is in scope.
    pub fn includes(self, outfit: &Outfit, node: NodeId) -> bool {
        outfit.item(node).is_some_and(|item| self.holds(item))
    }

    fn holds(self, garment: &Item) -> bool {
        self.garment.map_or(garment.worn, |node| node == garment.node)
    }
}
