use cullery_core::detail::{DamageSettings, LoadSettings, Policy, Quality, Rank};
use cullery_document::detail::{Assignment, ChainSettings, District, Force, StageSettings, Viewer};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// Players, areas and forces are named by their places.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum DetailAction {
    SetTool {
        tool: DetailTool,
    },
    SetSystems {
        systems: Systems,
    },
    /// Whether things are coloured by their guise.
    SetColours {
        shown: bool,
    },
    /// Whether a dot marks each thing that is hidden.
    SetMarks {
        shown: bool,
    },
    SetFrozen {
        frozen: bool,
    },
    /// Whether the viewport shows the selected model's levels side by side.
    SetComparing {
        comparing: bool,
    },
    SetPlayer {
        player: usize,
    },
    /// From the point that the player looks at, and over the ground.
    SetVantage {
        distance: f32,
        height: f32,
    },
    SetLoad {
        settings: LoadSettings,
        simulated: bool,
    },
    Open {
        topic: DetailTopic,
    },
    Select {
        target: Mark,
    },
    /// Of the selected object.
    SetPoints {
        points: f32,
    },
    /// Each object by its number, with the points that it has left. The others are whole.
    SetHitPoints {
        hit_points: Vec<(usize, f32)>,
    },
    RepairAll,
    /// By its place among the problems.
    ShowProblem {
        problem: usize,
    },
    Edit {
        edit: DetailEdit,
    },
}

/// A change to the work.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum DetailEdit {
    /// The one whose client is shown.
    Player {
        player: Viewer,
    },
    /// Of the same player.
    Preset {
        quality: Quality,
    },
    AddPlayer,
    /// Makes the camera's place the one that the player starts from.
    KeepView,
    Area {
        place: usize,
        area: District,
    },
    AddArea,
    Force {
        place: usize,
        force: Force,
    },
    AddForce {
        rank: Rank,
    },
    /// The player, the area or the force that is open.
    Remove,
    /// Of all the monsters.
    Attack {
        attacking: bool,
    },
    Policy {
        policy: Box<Policy>,
    },
    Damage {
        settings: DamageSettings,
    },
    Chain {
        settings: ChainSettings,
    },
    Stage {
        settings: StageSettings,
    },
    Assign {
        assignment: Assignment,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum DetailTool {
    #[default]
    Ask,
    Hit,
    /// Moves the area or the force that is open, or else the dead area.
    Place,
}

/// What the inspector shows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum DetailTopic {
    #[default]
    Player,
    Area {
        place: usize,
    },
    Force {
        place: usize,
    },
    Model {
        name: String,
    },
    Policy,
}

/// Something that can be asked about.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Mark {
    Actor(usize),
    Band(usize),
    Ground([f32; 2]),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum System {
    Masks,
    Rooms,
    Furniture,
    Vegetation,
    Detail,
}

cullery_core::settings! {
    #[derive(Tsify)]
    pub struct Systems {
        /// Leaves out the triangles of a character that its clothes hide.
        masks: bool = true, "Body masks";
        /// Hides what no chain of portals leads to.
        rooms: bool = true, "Rooms";
        /// Hides furniture and items that none of seven rays gets to.
        furniture: bool = true, "Furniture";
        /// Grows plants and grass, and draws each plant at the level that its size needs.
        vegetation: bool = true, "Vegetation";
        /// Applies the policy. Without it, everything is drawn in full.
        detail: bool = true, "Adaptive detail";
    }
}
