//! The colours that carry meaning in the viewport, as linear RGBA.

use cullery_core::furniture::Reason;
use cullery_editor::palette::{HIDDEN, IDLE, OPEN};
use glam::{Vec4, vec4};

/// Where a tool would put pieces.
pub const PREVIEW: Vec4 = vec4(0.05, 0.85, 1.0, 1.0);
/// A see-through block that a ray passes.
pub const SEE_THROUGH: Vec4 = vec4(0.45, 1.0, 0.85, 0.45);

/// The colour for why a piece is shown or hidden. A hidden piece is see-through as well as orange.
pub fn reason_color(reason: Option<Reason>) -> Vec4 {
    match reason {
        Some(Reason::Occluded) => HIDDEN,
        Some(Reason::RayClear) => OPEN,
        Some(Reason::NotCullable) => vec4(0.42, 0.16, 0.9, 1.0),
        Some(Reason::NoSize) => vec4(0.9, 0.75, 0.1, 1.0),
        Some(Reason::TooSmall) => vec4(0.0, 0.38, 0.2, 1.0),
        Some(Reason::TooNear) => vec4(0.9, 0.9, 0.9, 1.0),
        Some(Reason::TooFar) => vec4(0.35, 0.9, 0.7, 1.0),
        _ => IDLE,
    }
}
