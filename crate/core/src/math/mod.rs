//! Interpolation, random numbers and noise.
//!
//! ```
//! use cullery_core::math::Rng;
//!
//! // One seed gives the same numbers on every platform, and a fork has its own.
//! assert_eq!(Rng(7).unit(), Rng(7).unit());
//! assert_ne!(Rng(7).fork(1).unit(), Rng(7).fork(2).unit());
//! ```

mod rng;

pub use rng::Rng;

/// Hermite interpolation from 0 at `from` to 1 at `to`. Unlike GLSL's, `from` may be greater than `to`.
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let along = ((value - from) / (to - from)).clamp(0.0, 1.0);
    along * along * (3.0 - 2.0 * along)
}
