//! The colours that carry meaning in the viewport, as linear RGBA.

use glam::{Vec4, vec4};

/// The fill and the edges of marked triangles. Orange against blue stays apart under the common kinds of colour
/// blindness, and keep marks and findings differ from both by their stronger edges.
pub type Marking = (Vec4, Vec4);

pub const HIDDEN: Marking = (vec4(1.0, 0.27, 0.0, 0.9), vec4(0.5, 0.08, 0.0, 0.98));
pub const HIDDEN_BY_OTHERS: Marking = (vec4(0.08, 0.3, 0.85, 0.75), vec4(0.08, 0.3, 0.85, 0.75));
pub const KEPT: Marking = (vec4(0.45, 1.0, 0.85, 0.45), vec4(0.0, 0.3, 0.22, 0.95));
pub const FINDING: Marking = (vec4(1.0, 0.02, 0.6, 0.12), vec4(1.0, 0.02, 0.6, 1.0));
pub const CLICKED: Marking = (vec4(1.0, 1.0, 1.0, 0.85), vec4(0.0, 0.0, 0.0, 1.0));

pub const GHOST_ACTIVE: Vec4 = vec4(0.05, 0.85, 1.0, 1.0);
pub const GHOST_TARGET: Vec4 = vec4(0.55, 0.2, 1.0, 1.0);
