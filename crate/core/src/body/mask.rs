use serde::{Deserialize, Serialize};

use super::Outfit;
use crate::geometry::TriangleSet;
use crate::scene::NodeId;

/// A garment and a mesh beneath it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Pair {
    /// Any mesh of the item that hides.
    pub garment: NodeId,
    /// What is hidden.
    pub target: NodeId,
}

/// The triangles of one mesh that one garment hides.
///
/// Brushwork is kept apart from the computed part, so that computing it again loses none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mask {
    /// Whose mask it is, and on what.
    pub pair: Pair,
    /// Found by computation.
    pub auto: TriangleSet,
    /// Hidden by hand.
    pub painted: TriangleSet,
    /// Brought back by hand.
    pub kept: TriangleSet,
    /// The part of `auto` that was found to poke through. The rest was found covered.
    #[doc(hidden)]
    pub pokes: TriangleSet,
    /// Those that stand out of the garment in the rest pose, where they can be seen. They are in `auto` if the
    /// garment was taken to clip, and else were left for that reason alone.
    #[doc(hidden)]
    #[serde(default)]
    pub exposed: TriangleSet,
}

impl Mask {
    /// A mask that hides nothing.
    pub fn empty(pair: Pair) -> Self {
        let [auto, painted, kept, pokes, exposed] = Default::default();
        Self { pair, auto, painted, kept, pokes, exposed }
    }

    /// Its sets: auto, painted, kept, pokes and exposed.
    #[doc(hidden)]
    pub fn sets(&self) -> [&TriangleSet; 5] {
        [&self.auto, &self.painted, &self.kept, &self.pokes, &self.exposed]
    }

    /// A mask of `pair`, with each set changed by `change`.
    #[doc(hidden)]
    pub fn map(&self, pair: Pair, change: impl Fn(&TriangleSet) -> TriangleSet) -> Self {
        let [auto, painted, kept, pokes, exposed] = self.sets().map(change);
        Self { pair, auto, painted, kept, pokes, exposed }
    }

    /// Whether Auto took its garment to clip, and so hid what showed in the rest pose.
    #[doc(hidden)]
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
        self.place(pair).ok().map(|place| &self.0[place])
    }

    /// Flips each triangle of `flips` in the like-named set of its pair. Doing it twice changes nothing.
    #[doc(hidden)]
    pub fn toggle(&mut self, flips: &Mask) {
        let place = self.place(flips.pair).unwrap_or_else(|place| {
            self.0.insert(place, Mask::empty(flips.pair));
            place
        });
        let mask = &mut self.0[place];
        mask.auto.toggle(&flips.auto);
        mask.painted.toggle(&flips.painted);
        mask.kept.toggle(&flips.kept);
        mask.pokes.toggle(&flips.pokes);
        mask.exposed.toggle(&flips.exposed);
        if mask.is_empty() {
            self.0.remove(place);
        }
    }

    /// The triangles of `target` that the outfit hides, as it is worn and layered now.
    pub fn hidden(&self, outfit: &Outfit, target: NodeId) -> TriangleSet {
        let mut hidden = TriangleSet::default();
        let is_worn = |mask: &&Mask| outfit.item(mask.pair.garment).is_some_and(|garment| garment.worn);
        self.on(target).filter(is_worn).for_each(|mask| hidden.add(&outfit.effect(mask)));
        hidden
    }

    fn place(&self, pair: Pair) -> Result<usize, usize> {
        self.0.binary_search_by_key(&pair, |mask| mask.pair)
    }
}

/// Masks of the same pair are combined as by [`Masks::toggle`].
impl From<Vec<Mask>> for Masks {
    fn from(list: Vec<Mask>) -> Self {
        let mut masks = Self::default();
        list.iter().for_each(|mask| masks.toggle(mask));
        masks
    }
}
