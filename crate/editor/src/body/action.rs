use cullery_core::body::SplitBy;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::wardrobe::WardrobeChange;
use super::{AutoSettings, PainterSettings, Reshape, Scope, Symmetry};

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum BodyAction {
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
    Wardrobe {
        change: WardrobeChange,
    },
    /// Makes items of their own of the parts of the mesh at `node`.
    Split {
        node: usize,
        by: SplitBy,
    },
    SetAuto {
        settings: AutoSettings,
    },
    /// By its place among the check's findings.
    ShowFault {
        fault: usize,
    },
    MendFault {
        fault: usize,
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
