use serde::{Deserialize, Serialize};

use super::Outfit;
use crate::geometry::TriangleSet;
use crate::scene::NodeId;

/// A garment and a mesh beneath it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Pair {
    /// Any mesh of the item that hides.
    pub garment: NodeId,
    /// The mesh that is hidden.
    pub target: NodeId,
}

/// The triangles of one mesh that one garment hides.
///
/// Brushwork is kept apart from the computed part, so that computing it again loses none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mask {
    /// The garment that the mask belongs to, and the mesh that it lies on.
    pub pair: Pair,
    /// The triangles that Auto hides.
    pub auto: TriangleSet,
    /// The triangles hidden by hand.
    pub painted: TriangleSet,
    /// The triangles brought back by hand.
    pub kept: TriangleSet,
    /// The part of `auto` that was found to poke through. The rest was found covered.
    pub pokes: TriangleSet,
    /// The triangles that visibly stand out of the garment in the rest pose. They are in `auto` only if the garment was
    /// taken to clip.
    #[serde(default)]
    pub exposed: TriangleSet,
}

impl Mask {
    /// A mask that hides nothing.
    pub fn empty(pair: Pair) -> Self {
        Self {
            pair,
            auto: TriangleSet::default(),
            painted: TriangleSet::default(),
            kept: TriangleSet::default(),
            pokes: TriangleSet::default(),
            exposed: TriangleSet::default(),
        }
    }

    /// Its sets: auto, painted, kept, pokes and exposed.
    pub fn sets(&self) -> [&TriangleSet; 5] {
        [&self.auto, &self.painted, &self.kept, &self.pokes, &self.exposed]
    }

    /// A mask of `pair`, with each set changed by `change`.
    pub fn map(&self, pair: Pair, change: impl Fn(&TriangleSet) -> TriangleSet) -> Self {
        let [auto, painted, kept, pokes, exposed] = self.sets().map(change);
        Self { pair, auto, painted, kept, pokes, exposed }
    }

    /// Whether Auto took its garment to clip, and so hid what showed in the rest pose.
    pub fn fixes_clipping(&self) -> bool {
        self.exposed.iter().any(|triangle| self.auto.contains(triangle))
    }

    /// Whether no triangle is in any of its sets.
    pub fn is_empty(&self) -> bool {
        self.sets().iter().all(|set| set.is_empty())
    }
}

/// The masks of an outfit: at most one a pair, and none empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<Mask>")]
pub struct Masks(Vec<Mask>);

impl Masks {
    /// Every mask, ordered by pair.
    pub fn iter(&self) -> impl Iterator<Item = &Mask> {
        self.0.iter()
    }

    /// The masks that lie on the mesh at `target`.
    pub fn on(&self, target: NodeId) -> impl Iterator<Item = &Mask> {
        self.0.iter().filter(move |mask| mask.pair.target == target)
    }

    /// The mask of `pair`, unless it is empty.
    pub fn get(&self, pair: Pair) -> Option<&Mask> {
        self.search(pair).ok().map(|index| &self.0[index])
    }

    /// Flips each triangle of `flips` in the like-named set of its pair. Doing it twice changes nothing.
    pub fn toggle(&mut self, flips: &Mask) {
        let index = self.search(flips.pair).unwrap_or_else(|index| {
            self.0.insert(index, Mask::empty(flips.pair));
            index
        });
        let mask = &mut self.0[index];
        mask.auto.toggle(&flips.auto);
        mask.painted.toggle(&flips.painted);
        mask.kept.toggle(&flips.kept);
        mask.pokes.toggle(&flips.pokes);
        mask.exposed.toggle(&flips.exposed);
        if mask.is_empty() {
            self.0.remove(index);
        }
    }

    /// The triangles of `target` that the outfit hides, as it is worn and layered now.
    pub fn hidden(&self, outfit: &Outfit, target: NodeId) -> TriangleSet {
        let mut hidden = TriangleSet::default();
        let is_worn = |mask: &&Mask| outfit.item(mask.pair.garment).is_some_and(|garment| garment.worn);
        for mask in self.on(target).filter(is_worn) {
            hidden.add(&outfit.effect(mask));
        }
        hidden
    }

    fn search(&self, pair: Pair) -> Result<usize, usize> {
        self.0.binary_search_by_key(&pair, |mask| mask.pair)
    }
}

/// Masks of the same pair are combined as by [`Masks::toggle`].
impl From<Vec<Mask>> for Masks {
    fn from(list: Vec<Mask>) -> Self {
        let mut masks = Self::default();
        for mask in &list {
            masks.toggle(mask);
        }
        masks
    }
}
