use glam::Vec2;

/// The point of this number in a sequence that covers the unit square evenly at any length: the additive
/// recurrence on the plastic number, in fixed point so that it is exact.
pub fn scattered(number: usize) -> Vec2 {
    let part = |step: u32| ((number as u32).wrapping_mul(step).wrapping_add(1 << 31) >> 8) as f32 / (1 << 24) as f32;
    Vec2::new(part(3_242_174_889), part(2_447_445_414))
}
