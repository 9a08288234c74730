//! What the panels of every workspace show.

use cullery_core::problem::Problem;
use serde::Serialize;
use tsify::Tsify;

use crate::camera::CameraMode;

/// The longest list of problems or findings. No one works through more at once.
pub const MAX_LISTED: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct State {
    pub model: String,
    /// Names the present state of the work. It is 0 as opened, and comes back on undo.
    pub version: u32,
    /// Whether a stroke or a slider is still changing it.
    pub in_gesture: bool,
    /// What undo would undo.
    pub undo: Option<&'static str>,
    pub redo: Option<&'static str>,
    pub camera: CameraMode,
    pub playing: bool,
    pub problems: Vec<Problem>,
    /// How many more problems there are.
    pub unlisted: usize,
}

/// What can be done about a problem.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ProblemActions {
    pub has_location: bool,
    pub fix: Option<String>,
}
