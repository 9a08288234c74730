use serde::{Deserialize, Serialize};
use tsify::Tsify;

cullery_core::settings! {
    #[derive(Tsify)]
    pub struct PainterSettings {
        /// Triangles that come within this distance of the pointer are painted. [ and ] change it.
        radius: f32 = 0.04, "Brush", 0.002 to 0.2 by 0.002 "m";
        /// Paint wherever the pointer's ray meets the target, on the far side too.
        paint_through: bool = false, "Paint through (front + back)";
        /// Mark the hidden triangles in orange.
        draw_mask_overlay: bool = true, "Draw mask overlay";
        /// Make the garments see-through, to paint the skin under them.
        ghost_equipment: bool = true, "Ghost garments";
        /// How solid the garments look.
        ghost_opacity: f32 = 0.28, "Ghost opacity", 0.05 to 0.9 by 0.01 "";
        /// Make the garment that hides see-through, in cyan.
        ghost_occluder: bool = true, "Ghost occluder";
        /// How solid the garment that hides looks.
        occluder_opacity: f32 = 0.28, "Occluder opacity", 0.05 to 0.9 by 0.01 "";
        /// Make the garment that is painted on see-through, in violet.
        ghost_target: bool = false, "Ghost target";
        /// How solid the garment that is painted on looks.
        target_opacity: f32 = 0.28, "Target opacity", 0.05 to 0.9 by 0.01 "";
    }
}

/// Strokes are mirrored at rest, so they stay symmetric on the body whatever its pose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Symmetry {
    #[default]
    None,
    /// Left and right.
    Horizontal,
    /// Top and bottom.
    Vertical,
}
