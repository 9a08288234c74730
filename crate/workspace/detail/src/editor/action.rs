use cullery_core::detail::{DamageSettings, LoadSettings, Policy, Quality, Rank};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::document::{ChainSettings, District, Force, ModelAssignment, StageSettings, Viewer};

/// Players, areas and forces are named by their indices.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum DetailAction {
    SetTool {
        tool: DetailTool,
    },
    SetSystems {
        systems: Systems,
    },
    /// Whether objects are coloured by their LOD state.
    SetColours {
        shown: bool,
    },
    /// Whether a dot marks each object that is hidden.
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
    /// Shows one item of the gallery beside the original, from where it takes over. With none, it shows them all.
    SetComparedItem {
        #[tsify(optional)]
        item: Option<usize>,
    },
    SetPlayer {
        player: usize,
    },
    /// Moves the player's eye, in metres: along the ground from the point that it looks at, and above the ground.
    SetViewpoint {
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
        target: DetailTarget,
    },
    /// Sets the selected object's hit points.
    SetPoints {
        points: f32,
    },
    /// Each object by its number, with the points that it has left. The others are whole.
    SetHitPoints {
        hit_points: Vec<(usize, f32)>,
    },
    RepairAll,
    /// Shows the model of the problem at this index.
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
    /// Replaces the player whose client is shown.
    Player {
        player: Viewer,
    },
    /// Sets the quality preset of the player whose client is shown.
    Preset {
        quality: Quality,
    },
    AddPlayer,
    /// Makes the present view the one that the player starts from.
    KeepView,
    Area {
        index: usize,
        area: District,
    },
    AddArea,
    Force {
        index: usize,
        force: Force,
    },
    AddForce {
        rank: Rank,
    },
    /// Removes the player, the area or the force that is open.
    Remove,
    /// Starts or stops the attack of all the monsters.
    Attack {
        attacking: bool,
    },
    Policy {
        policy: Box<Policy>,
    },
    Damage {
        settings: DamageSettings,
    },
    /// Whether LODs are generated even for the models whose files have their own.
    ReplaceLods {
        replaces: bool,
    },
    Chain {
        settings: ChainSettings,
    },
    Stage {
        settings: StageSettings,
    },
    Assign {
        assignment: ModelAssignment,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum DetailTool {
    #[default]
    Select,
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
        index: usize,
    },
    Force {
        index: usize,
    },
    Model {
        name: String,
    },
    Policy,
}

/// Something that can be selected.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum DetailTarget {
    Actor(usize),
    Group(usize),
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
        /// Grows plants and grass, and draws each plant at the LOD that its size needs.
        vegetation: bool = true, "Vegetation";
        /// Applies the policy. Without it, everything is drawn in full.
        detail: bool = true, "Adaptive detail";
    }
}
