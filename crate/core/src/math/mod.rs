//! Interpolation, random numbers and noise.

mod rng;

pub use rng::Rng;

/// Hermite interpolation from 0 at `from` to 1 at `to`. Unlike GLSL's, `from` may be greater than `to`.
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let along = ((value - from) / (to - from)).clamp(0.0, 1.0);
    along * along * (3.0 - 2.0 * along)
}
