//! The colours that carry meaning in the viewport, as linear RGBA.

use cullery_core::detail::LodState;
use cullery_editor::palette::{HIDDEN, LODS, SIGHT};
use glam::{Vec4, vec4};

use super::System;

const DROPPED: Vec4 = vec4(0.65, 0.02, 0.1, 1.0);

/// The colour of a LOD state. Blocks and merged objects have warm ones.
pub fn lod_state_color(lod_state: LodState) -> Vec4 {
    let color = match lod_state {
        LodState::Block => SIGHT,
        LodState::Merged => HIDDEN,
        LodState::Dropped => DROPPED,
        level => LODS[level as usize],
    };
    color.with_w(0.88)
}

/// The colour of the dot on an object that a system hides.
pub fn system_color(system: System) -> Vec4 {
    match system {
        System::Rooms => vec4(0.42, 0.16, 0.9, 1.0),
        System::Furniture => vec4(0.35, 0.9, 0.7, 1.0),
        _ => DROPPED,
    }
}
