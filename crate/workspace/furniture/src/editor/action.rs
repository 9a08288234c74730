use cullery_core::furniture::{CheckSettings, ClientSettings, CullingSettings};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::document::Properties;

/// Pieces and items are named by their ids, and players by their indices.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum FurnitureAction {
    /// Whether the viewport is the player's view. The inset is the other one.
    SetWalking {
        walking: bool,
    },
    SetFlying {
        flying: bool,
    },
    /// The lowest layer that the overview leaves out.
    SetSlice {
        slice: Option<i32>,
    },
    /// Slices at a height that shows the player's storey.
    SliceAtPlayer,
    SetPaused {
        paused: bool,
    },
    /// Pauses, and runs one tick.
    Step,
    /// A walk becomes a part of the work when it ends.
    SetRecording {
        recording: bool,
    },

    AddPlayer,
    RemovePlayer,
    SetPlayer {
        player: usize,
    },
    SetWorld {
        world: String,
    },
    /// Puts the player's feet there.
    Teleport {
        to: [f32; 3],
    },

    SetTool {
        tool: FurnitureTool,
    },
    /// What Place and Scatter put down, and the inspector shows.
    HoldItem {
        item: String,
    },
    HoldBlock {
        state: String,
    },
    SetOverlays {
        settings: OverlaySettings,
    },
    SetClient {
        settings: ClientSettings,
    },
    SetCheckSettings {
        settings: CheckSettings,
    },
    SetScatter {
        settings: ScatterSettings,
    },
    /// With `add`, one that is selected already leaves the selection.
    Select {
        piece: String,
        add: bool,
    },
    /// Selects every piece of the item in hand, in the player's world.
    SelectSameItem,

    /// Flies to the problem with this index.
    ShowProblem {
        problem: usize,
    },
    /// Flies to the mis-cull with this index among the check's findings.
    ShowMisCull {
        finding: usize,
    },
    Edit {
        edit: FurnitureEdit,
    },
}

/// A change to the work. One that names no piece or item applies to the selection.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum FurnitureEdit {
    Settings {
        settings: CullingSettings,
    },
    /// Sets the interval from text such as `5s`.
    Interval {
        text: String,
    },
    /// Sets the distance range from text such as `0..64`.
    Distance {
        text: String,
    },
    /// The user's own layer over an item's properties or, with none named, over the default ones.
    Properties {
        item: Option<String>,
        properties: Properties,
    },
    /// Whether a block that the game does not have occludes.
    Occlude {
        name: String,
        occludes: bool,
    },
    /// Moves and turns the primary piece. The rest of the selection follows it.
    Place {
        position: [f32; 3],
        yaw: f32,
    },
    World {
        world: String,
    },
    Duplicate,
    Delete,
    ForgetWalk,
    Fix {
        problem: usize,
    },
    /// Applies one of the plans that the check recommends.
    Plan {
        plan: usize,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum FurnitureTool {
    #[default]
    Select,
    Move,
    Turn,
    Place,
    Scatter,
    Build,
    Break,
    Player,
}

cullery_core::settings! {
    #[derive(Tsify)]
    pub struct OverlaySettings {
        /// In the overview, show hidden pieces see-through.
        ghosts: bool = true, "Hidden pieces";
        /// In the player's view, draw pieces with the textures of their pack, and not in the colours of their verdicts.
        textures: bool = true, "Textures";
        /// Draw both ends of the distance range around the player.
        range: bool = false, "Distance range";
        /// Outline the box that rays are cast at, for the 300 pieces nearest to the player.
        boxes: bool = false, "Boxes";
    }
}

cullery_core::settings! {
    #[derive(Tsify)]
    pub struct ScatterSettings {
        /// How many pieces a click puts down, if there is room.
        count: u32 = 12, "Count", 1 to 2000 by 1 "";
        /// How far from the click they may stand.
        radius: f32 = 3.0, "Radius", 1.0 to 64.0 by 0.5 "blocks";
    }
}
