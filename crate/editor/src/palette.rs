//! The colours that carry meaning in the viewport, as linear RGBA. The studio's legend shows the same.

use cullery_core::detail::LodState;
use cullery_core::furniture::Reason;
use cullery_core::vegetation::Verdict;
use glam::{Vec4, vec4};

use crate::detail::System;

/// The fill and the edges of marked triangles. Orange against blue stays apart under the common kinds of colour
/// blindness, and what is kept or at fault differs from both by its stronger edges.
pub type Marking = (Vec4, Vec4);

pub const HIDDEN: Marking = (vec4(1.0, 0.27, 0.0, 0.9), vec4(0.5, 0.08, 0.0, 0.98));
pub const HIDDEN_BY_OTHERS: Marking = (vec4(0.08, 0.3, 0.85, 0.75), vec4(0.08, 0.3, 0.85, 0.75));
pub const KEPT: Marking = (vec4(0.45, 1.0, 0.85, 0.45), vec4(0.0, 0.3, 0.22, 0.95));
pub const FAULT: Marking = (vec4(1.0, 0.02, 0.6, 0.12), vec4(1.0, 0.02, 0.6, 1.0));
pub const POINTED: Marking = (vec4(1.0, 1.0, 1.0, 0.85), vec4(0.0, 0.0, 0.0, 1.0));

pub const GHOST: Vec4 = vec4(0.3, 0.5, 0.72, 1.0);
pub const GHOST_IN_HAND: Vec4 = vec4(0.05, 0.85, 1.0, 1.0);
pub const GHOST_TARGET: Vec4 = vec4(0.55, 0.2, 1.0, 1.0);

pub const PAINT: Vec4 = vec4(0.05, 0.8, 0.2, 1.0);
pub const ERASE: Vec4 = vec4(1.0, 0.04, 0.04, 1.0);

/// What is open or drawn is blue, what is closed or at fault is orange, and what takes no part is grey.
pub const OPEN: Vec4 = vec4(0.05, 0.55, 1.0, 1.0);
pub const CLOSED: Vec4 = vec4(1.0, 0.27, 0.0, 1.0);
pub const IDLE: Vec4 = vec4(0.3, 0.33, 0.38, 1.0);
pub const SIGHT: Vec4 = vec4(1.0, 0.8, 0.12, 1.0);
pub const CHOSEN: Vec4 = vec4(1.0, 0.05, 0.65, 1.0);
pub const AXES: [Vec4; 3] = [vec4(1.0, 0.06, 0.08, 1.0), vec4(0.15, 0.8, 0.05, 1.0), vec4(0.06, 0.25, 1.0, 1.0)];

/// Levels of detail grow darker as they grow coarser.
const LEVELS: [Vec4; 4] =
    [vec4(0.75, 0.95, 1.0, 1.0), vec4(0.2, 0.75, 1.0, 1.0), vec4(0.04, 0.33, 1.0, 1.0), vec4(0.06, 0.07, 0.55, 1.0)];

/// Why a piece of furniture is shown or not. One that is hidden is a shell as well as orange.
pub fn of_reason(reason: Option<Reason>) -> Vec4 {
    match reason {
        Some(Reason::Occluded) => CLOSED,
        Some(Reason::RayClear) => OPEN,
        Some(Reason::NotCullable) => vec4(0.42, 0.16, 0.9, 1.0),
        Some(Reason::NoSize) => vec4(0.9, 0.75, 0.1, 1.0),
        Some(Reason::TooSmall) => vec4(0.0, 0.38, 0.2, 1.0),
        Some(Reason::TooNear) => vec4(0.9, 0.9, 0.9, 1.0),
        Some(Reason::TooFar) => vec4(0.35, 0.9, 0.7, 1.0),
        _ => IDLE,
    }
}

/// What the culling makes of a plant.
pub fn of_verdict(verdict: Verdict) -> Vec4 {
    match verdict {
        Verdict::Drawn(level) => LEVELS[level],
        Verdict::OutOfView => CLOSED,
        Verdict::TooFar => IDLE,
    }
}

/// What is abstracted is warm.
pub fn of_guise(guise: LodState) -> Vec4 {
    let color = match guise {
        LodState::Block => SIGHT,
        LodState::Merged | LodState::Dropped => CLOSED,
        level => LEVELS[level as usize],
    };
    color.with_w(0.88)
}

/// Of the dot on what it hides.
pub fn of_system(system: System) -> Vec4 {
    match system {
        System::Rooms => vec4(0.42, 0.16, 0.9, 1.0),
        System::Furniture => vec4(0.35, 0.9, 0.7, 1.0),
        _ => CLOSED,
    }
}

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
