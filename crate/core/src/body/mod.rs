//! Body masks: the triangles of a body, or of a lower garment, that clothing hides.
//!
//! ```
//! use cullery_core::body::{Masks, Outfit, ProbeSettings, probe};
//! use cullery_core::scene::{Pose, Scene};
//!
//! fn hidden_triangles(scene: &Scene) -> usize {
//!     let outfit = Outfit::guess(scene);
//!     let masks: Masks = probe(scene, &Pose::rest(scene), &outfit, &ProbeSettings::default(), |_| {});
//!     outfit.items.iter().map(|item| masks.hidden(&outfit, item.node).len()).sum()
//! }
//! # assert_eq!(hidden_triangles(&Scene::default()), 0);
//! ```

mod anchors;
#[doc(hidden)]
mod check;
mod cloth;
#[doc(hidden)]
mod compare;
mod guess;
mod mask;
#[doc(hidden)]
mod misfit;
mod names;
mod outfit;
mod probes;
#[doc(hidden)]
mod problems;
mod rest;
mod sheet;
mod slivers;
mod splitting;
mod survey;
mod sweep;

pub use mask::{Mask, Masks, Pair};
pub use outfit::{Fit, Item, Mode, Outfit, Role, Slot};
pub use probes::{ProbeSettings, probe};
pub use survey::{Motion, SweepSettings};
pub use sweep::sweep;
#[doc(hidden)]
pub use {
    check::{Fault, FaultKind, check},
    compare::{BeforeAfter, Comparison, compare_at_rest},
    misfit::{far_from_garment, misfit},
    problems::problems,
    splitting::{SplitBy, guess_parts, split_further},
    survey::Moment,
};
