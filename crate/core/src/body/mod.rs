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

#[doc(hidden)]
mod check;
mod cloth;
mod guess;
mod mask;
mod names;
mod outfit;
mod probes;
#[doc(hidden)]
mod problems;
mod sheet;
mod survey;
mod sweep;

pub use mask::{Mask, Masks, Pair};
pub use outfit::{Item, Mode, Outfit, Role, Slot};
pub use probes::{ProbeSettings, probe};
pub use survey::{Motion, SweepSettings};
pub use sweep::sweep;
#[doc(hidden)]
pub use {
    check::{Fault, FaultKind, check},
    problems::problems,
    survey::Moment,
};
