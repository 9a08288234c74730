use cullery_core::body::{Item, Outfit, Pair, Role};
use cullery_core::geometry::TriangleSet;
use cullery_core::scene::NodeId;
use cullery_document::BodySection;

/// The masks that the brush and Clear act on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scope {
    /// A garment to paint on. None is every body mesh.
    pub target: Option<NodeId>,
    /// The garment whose mask it is. None is every garment that covers the target.
    pub garment: Option<NodeId>,
}

impl Scope {
    /// The garments that can be painted on: worn, and under another.
    pub fn lower_garments(outfit: &Outfit) -> impl Iterator<Item = &Item> {
        outfit.with_role(Role::Garment).filter(|item| item.worn && outfit.covers_of(item.node).next().is_some())
    }

    /// This scope, less any choice that `outfit` no longer offers.
    pub fn within(self, outfit: &Outfit) -> Self {
        let target = self.target.filter(|&node| Self::lower_garments(outfit).any(|item| item.node == node));
        let widest = Self { target, garment: None };
        Self { target, garment: self.garment.filter(|&node| widest.covers(outfit).any(|item| item.node == node)) }
    }

    pub fn targets(self, outfit: &Outfit) -> impl Iterator<Item = &Item> {
        let is_target = move |item: &Item| self.target.map_or(item.role == Role::Body, |node| node == item.node);
        outfit.items.iter().filter(move |item| item.worn && is_target(item))
    }

    /// Every worn garment that may hide the target, in scope or not. All targets have the same.
    pub fn covers(self, outfit: &Outfit) -> impl Iterator<Item = &Item> {
        self.targets(outfit).next().into_iter().flat_map(|target| outfit.covers_of(target.node))
    }

    /// The masks in scope that lie on `target`.
    pub fn pairs(self, outfit: &Outfit, target: NodeId) -> impl Iterator<Item = Pair> {
        let covers = outfit.covers_of(target).filter(move |cover| self.garment.is_none_or(|node| node == cover.node));
        covers.map(move |cover| Pair { garment: cover.node, target })
    }

    /// What those masks hide.
    pub fn hidden(self, section: &BodySection, target: NodeId) -> TriangleSet {
        let mut hidden = TriangleSet::default();
        let masks = self.pairs(&section.outfit, target).filter_map(|pair| section.masks.get(pair));
        masks.for_each(|mask| hidden.add(&mask.hidden()));
        hidden
    }
}
