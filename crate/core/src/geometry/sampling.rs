use glam::Vec2;

/// Point `index` of Roberts' R2 low-discrepancy sequence, any prefix of which covers the unit square evenly. It is
/// computed in fixed point, so it is exact.
pub fn r2_point(index: usize) -> Vec2 {
    let part = |step: u32| ((index as u32).wrapping_mul(step).wrapping_add(1 << 31) >> 8) as f32 / (1 << 24) as f32;
    Vec2::new(part(3_242_174_889), part(2_447_445_414))
}
