use cullery_core::body::SplitBy;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{PainterSettings, Reshape, Scope, Symmetry};
use crate::document::{AutoSettings, OutfitChange};

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum BodyAction {
    /// None is the rest pose.
    SetClip {
        clip: Option<usize>,
    },
    /// Pauses so many seconds into the clip.
    Seek {
        time: f32,
    },
    /// No weight gives the morph back to the file and its clips.
    SetMorph {
        name: String,
        weight: Option<f32>,
    },
    SetView {
        view: View,
    },
    SetXray {
        xray: bool,
    },
    SetTool {
        tool: Tool,
    },
    OpenPainter {
        scope: Scope,
    },
    ClosePainter,
    SetPainter {
        settings: PainterSettings,
    },
    SetSymmetry {
        symmetry: Symmetry,
    },
    /// Multiplies the brush's radius, within its range.
    ScaleBrush {
        factor: f32,
    },
    Reshape {
        how: Reshape,
    },
    ChangeOutfit {
        change: OutfitChange,
    },
    /// Makes items of their own of the parts of the mesh at `node`.
    Split {
        node: usize,
        by: SplitBy,
    },
    SetAuto {
        settings: AutoSettings,
    },
    /// Goes to the pose and the view that show one of the check's findings.
    ShowFinding {
        index: usize,
    },
    FixFinding {
        index: usize,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum View {
    /// As the file has it.
    #[default]
    Original,
    /// Hidden triangles are marked. Only here can they be painted.
    Mask,
    /// Hidden triangles are gone, as in the export.
    Result,
}

/// Shift turns each but the first into its opposite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Tool {
    #[default]
    Select,
    Paint,
    Erase,
    /// Marks triangles that Auto must leave, whether or not it hides them now.
    Keep,
    /// Paints all that is connected, up to the edge of the mask.
    Fill,
}
