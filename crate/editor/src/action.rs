use serde::Deserialize;
use tsify::Tsify;

use crate::camera::CameraMode;

/// Something that the user did.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Action<Own> {
    /// The viewport's size in CSS pixels, and in the pixels that are drawn.
    Resize {
        size: [f32; 2],
        pixels: [u32; 2],
    },
    Pointer(Pointer),
    /// Above one moves away.
    Zoom {
        factor: f32,
    },
    /// As a drag by this many pixels would.
    Turn {
        x: f32,
        y: f32,
    },
    /// Keeps moving right, up and forward at these speeds, 1 being a walk, until told zeros.
    Fly {
        velocity: [f32; 3],
    },
    SetCamera {
        mode: CameraMode,
    },
    /// Puts the camera that is looked through, or else the `player`'s, at an eye and turns it to a target.
    Aim {
        aim: [[f32; 3]; 2],
        player: bool,
    },
    /// Fits the selection, or else everything, into view.
    Frame,
    /// Frames the selection, unless it can be seen already.
    Reveal,
    /// Turns the editor's camera to look along an axis.
    Look {
        from: ViewAxis,
    },
    Select {
        node: Option<usize>,
    },
    SetPlaying {
        playing: bool,
    },
    /// One of the workspace's own.
    Workspace {
        action: Own,
    },
    /// A slider was let go: its next change is a new undo step.
    EndGesture,
    /// Makes drags leave the camera where it is.
    LockCamera {
        locked: bool,
    },
    Undo,
    Redo,
}

/// A mouse, a pen or one finger.
#[derive(Clone, Copy, Debug, Deserialize, Tsify)]
pub struct Pointer {
    pub phase: Phase,
    pub id: i32,
    /// In CSS pixels from the viewport's top left.
    pub at: [f32; 2],
    pub button: Button,
    /// Whether it is a finger.
    pub touch: bool,
    pub shift: bool,
    pub alt: bool,
    pub ctrl: bool,
}

impl Pointer {
    /// The mouse's primary button, with no key held.
    pub fn mouse(phase: Phase, at: [f32; 2]) -> Self {
        Self { phase, id: 1, at, button: Button::Primary, touch: false, shift: false, alt: false, ctrl: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Down,
    Move,
    Up,
    /// It left the viewport, or the browser took it over.
    Gone,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Button {
    Primary,
    Middle,
    Secondary,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum ViewAxis {
    Front,
    Right,
    Top,
    /// The other side from where it looks now.
    Opposite,
}
