//! Triangles that the rest pose shows only by a sliver, deep in a sleeve or a collar, and that poke through widely in
//! motion. Keeping them all would trade faults that anyone sees for a change that no one does.

/// Slivers may change this share of the figure's pixels at rest: a third of a square centimetre on a person.
const BUDGET: f32 = 7e-5;
/// A view that was not sampled may show a whole triangle, so a sliver's is at most this many pixels: 3 cm² on a person.
pub(super) const MAX_AREA: f32 = 12.0;
/// No one of them may take more of the budget than this.
const MAX_COST: f32 = 1e-5;
/// What a few samples caught is most often a little larger than they say.
const UNSAMPLED: f32 = 5e-7;

/// Which sliver it is: the index of a mask, and a triangle.
pub(super) type Id = (usize, usize);

/// The candidates so far.
#[derive(Default)]
pub(super) struct Slivers(Vec<Sliver>);

struct Sliver {
    id: Id,
    cost: f32,
    gain: f32,
}

impl Slivers {
    /// `shown` is its share of the figure's pixels at rest, and `gain` the share that hiding it mends in motion.
    pub fn offer(&mut self, id: Id, shown: f32, gain: f32) {
        let cost = shown + UNSAMPLED;
        if cost <= MAX_COST && gain > cost {
            self.0.push(Sliver { id, cost, gain });
        }
    }

    /// Those that are most worth hiding, up to the budget.
    pub fn chosen(mut self) -> impl Iterator<Item = Id> {
        self.0.sort_by(|a, b| (b.gain / b.cost).total_cmp(&(a.gain / a.cost)));
        let mut spent = 0.0;
        let is_affordable = move |sliver: &Sliver| {
            spent += sliver.cost;
            spent <= BUDGET
        };
        self.0.into_iter().take_while(is_affordable).map(|sliver| sliver.id)
    }
}
