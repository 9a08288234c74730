//! Triangles that the rest pose shows only by a sliver, deep in a sleeve or a collar, and that poke through widely in
//! motion. Hiding them fixes problems that anyone sees, at the cost of a change that no one does.

/// Slivers may change this fraction of the figure's pixels at rest: a third of a square centimetre on a person.
const BUDGET: f32 = 7e-5;
/// A view that was not sampled may show a whole triangle, so a sliver's is at most this many pixels: 3 cm² on a person.
pub(super) const MAX_AREA: f32 = 12.0;
/// The most that one sliver may take of the budget.
const MAX_COST: f32 = 1e-5;
/// Added to each cost, since a sliver is usually a little larger than its few samples suggest.
const UNSAMPLED: f32 = 5e-7;

/// Which sliver it is: the index of a mask, and a triangle.
pub(super) type SliverId = (usize, usize);

/// The candidates so far.
#[derive(Default)]
pub(super) struct Slivers(Vec<Sliver>);

struct Sliver {
    id: SliverId,
    cost: f32,
    gain: f32,
}

impl Slivers {
    /// Adds a candidate. `shown` is its fraction of the figure's pixels at rest, and `gain` the fraction that hiding it
    /// fixes in motion.
    pub fn offer(&mut self, id: SliverId, shown: f32, gain: f32) {
        let cost = shown + UNSAMPLED;
        if cost <= MAX_COST && gain > cost {
            self.0.push(Sliver { id, cost, gain });
        }
    }

    /// The slivers that are most worth hiding, up to the budget.
    pub fn chosen(mut self) -> impl Iterator<Item = SliverId> {
        self.0.sort_by(|a, b| (b.gain / b.cost).total_cmp(&(a.gain / a.cost)));
        let mut spent = 0.0;
        let is_affordable = move |sliver: &Sliver| {
            spent += sliver.cost;
            spent <= BUDGET
        };
        self.0.into_iter().take_while(is_affordable).map(|sliver| sliver.id)
    }
}
