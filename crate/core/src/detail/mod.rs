//! Adaptive detail: at which LOD one client draws each object, and what damage makes of it. Lengths are in metres.
//!
//! Every input adds a LOD bias, measured in *steps*: being small on screen, a high camera, a siege, a slow frame. The
//! biases add up, and the [`LodThresholds`] of the object's role turn the sum into a [`LodState`].
//!
//! ```
//! use cullery_core::detail::{AreaActivity, Conflict, DetailRole, LodSelector, LodState, Policy, Situation, Subject};
//! use cullery_core::geometry::Camera;
//! use cullery_core::glam::{Vec3, vec3};
//!
//! let banner = Subject::new(DetailRole::Ornament, vec3(0.0, 2.0, -8.0), 1.5);
//! let mut selector = LodSelector::new(&[banner], Vec::new());
//! let camera = Camera::looking(Vec3::Y * 1.7, Vec3::NEG_Z);
//!
//! selector.update(&Policy::default(), &Situation::default(), &camera);
//! assert_eq!(selector.lod_states()[0], LodState::Full);
//!
//! let war = Situation { areas: vec![AreaActivity { conflict: Conflict::War, crowd: 0 }], ..Situation::default() };
//! selector.update(&Policy::default(), &war, &camera);
//! assert_eq!(selector.lod_states()[0], LodState::Dropped);
//! ```

mod bias;
mod damage;
mod frame_rate;
mod live;
mod policy;
mod selector;
mod simulated_load;
mod situation;

pub use bias::BiasTerms;
pub use damage::{Condition, DamageSettings, Fate, Health};
pub use frame_rate::{FrameRateController, LodBias, Timing};
pub use live::LiveObjects;
pub use policy::{BadPolicy, DetailRole, GroupKind, LodThresholds, Policy, RoleThresholds, Thresholds, Weights};
pub use selector::{Group, LodSelector, LodState, Subject, TextureDetail};
pub use simulated_load::LoadSettings;
pub use situation::{AreaActivity, ClientOptions, Conflict, PlayMode, Quality, Rank, Situation};
