//! The colours that carry meaning in the viewport, as linear RGBA. The studio's legend shows the same.

use glam::{Vec4, vec4};

pub const PAINT: Vec4 = vec4(0.05, 0.8, 0.2, 1.0);
pub const ERASE: Vec4 = vec4(1.0, 0.04, 0.04, 1.0);

/// What is open or drawn is blue, what is out of view or has a problem is orange, and what takes no part is grey.
pub const OPEN: Vec4 = vec4(0.05, 0.55, 1.0, 1.0);
pub const HIDDEN: Vec4 = vec4(1.0, 0.27, 0.0, 1.0);
pub const IDLE: Vec4 = vec4(0.3, 0.33, 0.38, 1.0);
pub const SIGHT: Vec4 = vec4(1.0, 0.8, 0.12, 1.0);
pub const SELECTED: Vec4 = vec4(1.0, 0.05, 0.65, 1.0);
pub const GHOST: Vec4 = vec4(0.3, 0.5, 0.72, 1.0);
pub const AXES: [Vec4; 3] = [vec4(1.0, 0.06, 0.08, 1.0), vec4(0.15, 0.8, 0.05, 1.0), vec4(0.06, 0.25, 1.0, 1.0)];

/// LODs grow darker as they grow coarser.
pub const LODS: [Vec4; 4] =
    [vec4(0.75, 0.95, 1.0, 1.0), vec4(0.2, 0.75, 1.0, 1.0), vec4(0.04, 0.33, 1.0, 1.0), vec4(0.06, 0.07, 0.55, 1.0)];

/// From none to the most: a ramp that grows lighter all the way, so that it reads without colour.
pub fn heat(share: f32) -> Vec4 {
    let stops = [
        vec4(0.01, 0.005, 0.12, 0.8),
        vec4(0.25, 0.02, 0.3, 0.8),
        vec4(0.9, 0.14, 0.04, 0.85),
        vec4(1.0, 0.9, 0.12, 0.9),
    ];
    let along = share.clamp(0.0, 1.0) * 3.0;
    let below = (along as usize).min(2);
    stops[below].lerp(stops[below + 1], along - below as f32)
}
