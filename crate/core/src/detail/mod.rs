//! Adaptive detail: in what guise one client draws each object, and what damage makes of it. Lengths are in metres.
//!
//! Every input costs an object some *steps*: being small on screen, a high camera, a siege, a slow frame. The steps add
//! up, and the [`LodThresholds`] of the object's role says what so many come to.
//!
//! ```
//! use cullery_core::detail::{Conflict, DetailRole, Guise, Levels, Policy, Situation, Subject, Unrest};
//! use cullery_core::geometry::Lens;
//! use cullery_core::glam::{Vec3, vec3};
//!
//! let banner = Subject::new(DetailRole::Ornament, vec3(0.0, 2.0, -8.0), 1.5);
//! let (mut levels, lens) = (Levels::new(&[banner], Vec::new()), Lens::looking(Vec3::Y * 1.7, Vec3::NEG_Z));
//!
//! levels.update(&Policy::default(), &Situation::default(), &lens);
//! assert_eq!(levels.guises()[0], Guise::Full);
//!
//! let war = Situation { areas: vec![Unrest { conflict: Conflict::War, crowd: 0 }], ..Situation::default() };
//! levels.update(&Policy::default(), &war, &lens);
//! assert_eq!(levels.guises()[0], Guise::Dropped);
//! ```

mod damage;
mod governor;
mod levels;
#[doc(hidden)]
mod load;
mod policy;
mod situation;
mod steps;

pub use damage::{Condition, DamageSettings, Fate, Health};
pub use governor::{FrameRateController, LodBias, Timing};
pub use levels::{Group, LodSelector, LodState, Subject, TextureDetail};
#[doc(hidden)]
pub use load::LoadSettings;
pub use policy::{BadPolicy, DetailRole, GroupKind, LodThresholds, Policy, RoleThresholds, Thresholds, Weights};
pub use situation::{AreaActivity, ClientOptions, Conflict, PlayMode, Quality, Rank, Situation};
pub use steps::Steps;
