use serde::de::Error;
use serde::{Deserialize, Deserializer};
use tsify::Tsify;

use crate::body::BodyAction;
use crate::camera::CameraMode;
use crate::detail::DetailAction;
use crate::furniture::FurnitureAction;
use crate::rooms::RoomsAction;
use crate::vegetation::VegetationAction;

/// Something that the user did.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Action {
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
    Select {
        node: Option<usize>,
    },
    /// No clip is the rest pose.
    SetClip {
        clip: Option<usize>,
    },
    SetPlaying {
        playing: bool,
    },
    Seek {
        time: f32,
    },
    /// No weight hands the morph back to the file and its clips.
    SetMorph {
        name: String,
        weight: Option<f32>,
    },
    Body {
        #[serde(deserialize_with = "apart")]
        action: BodyAction,
    },
    Rooms {
        #[serde(deserialize_with = "apart")]
        action: RoomsAction,
    },
    Furniture {
        #[serde(deserialize_with = "apart")]
        action: FurnitureAction,
    },
    Vegetation {
        #[serde(deserialize_with = "apart")]
        action: VegetationAction,
    },
    Detail {
        #[serde(deserialize_with = "apart")]
        action: DetailAction,
    },
    /// A slider was let go: its next change is a new undo step.
    EndGesture,
    Undo,
    Redo,
}

/// A workspace's module reads its own actions, so that the code for the others' is not linked into it.
fn apart<'de, D: Deserializer<'de>, T>(_: D) -> Result<T, D::Error> {
    Err(Error::custom("That belongs to another workspace."))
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
