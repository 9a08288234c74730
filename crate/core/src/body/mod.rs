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

mod attachment;
mod check;
mod cloth;
mod compare;
mod fit;
mod guess;
mod item_mesh;
mod mask;
mod names;
mod outfit;
mod probes;
mod problems;
mod rest;
mod slivers;
mod splitting;
mod sweep;
mod view_sampler;

pub use check::{CheckCounts, FindingKind, MaskProblem, MotionCheck, check};
pub use compare::{BeforeAfter, Comparison, compare_at_rest};
pub use fit::{check_fit, count_far_from_garment};
pub use mask::{Mask, Masks, Pair};
pub use outfit::{Fit, Item, Mode, Outfit, Role, Slot};
pub use probes::{ProbeSettings, probe};
pub use problems::problems;
pub use splitting::{SplitBy, guess_parts, split_further};
pub use sweep::{Sweep, SweepCounts, sweep};
pub use view_sampler::{Moment, Motion, SweepSettings};
