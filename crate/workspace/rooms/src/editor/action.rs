use cullery_core::rooms::{End, Membership, RoomGeneratorSettings, RoomSettings, Subject};
use cullery_editor::gizmo::SnapSettings;
use cullery_formats::plugin::Placement;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// Rooms are named by their ids.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum RoomsAction {
    /// While frozen, the player stands still and a second camera looks on.
    SetFrozen {
        frozen: bool,
    },
    /// Switches room culling, as the console's MBC does.
    SetCulling {
        culling: bool,
    },
    /// Switches collision, as the console's TCL does.
    SetCollision {
        collision: bool,
    },
    SetThirdPerson {
        third_person: bool,
    },
    Drop,
    ClearDrops,
    Console {
        line: String,
    },
    GoTo {
        room: u32,
    },

    SetTool {
        tool: RoomsTool,
    },
    SetDisplay {
        settings: DisplaySettings,
    },
    SetSnapping {
        settings: SnapSettings,
    },
    /// With `add`, a subject that is selected already leaves the selection.
    Select {
        subject: Subject,
        add: bool,
    },
    /// Selects every object whose name contains the text.
    SelectMatching {
        search: String,
    },

    /// Flies to the problem at an index of the list.
    ShowProblem {
        problem: usize,
    },
    /// Puts the player where the check's finding at an index is seen.
    ShowFinding {
        finding: usize,
    },
    /// Puts the player at the costliest view that generating has found.
    ShowWorstView,
    Edit {
        edit: RoomsEdit,
    },
}

/// A change to the work. Most are to the selection.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum RoomsEdit {
    Settings {
        settings: RoomSettings,
    },
    Generator {
        settings: RoomGeneratorSettings,
    },
    /// Says whether the selected rooms, and those linked to them, are kept when rooms are generated.
    Lock {
        locked: bool,
    },
    /// Marks the selected objects as doors, as no doors, or as neither.
    MarkDoors {
        is_door: Option<bool>,
    },
    KeepWhole {
        keep_whole: bool,
    },
    Rule {
        rule: Membership,
    },
    /// Adds a room around the player.
    AddRoom,
    /// Adds a portal in the doorway that the player looks at.
    AddPortal,
    /// Fits the selected room, or else a new one, around the selected objects.
    Fit {
        convex: bool,
    },
    /// Makes the selected room's bound the hull of its meshes again.
    Derive,
    Place {
        placement: Placement,
    },
    /// Moves the selected object's pivot. Its mesh stays where it is.
    Pivot {
        position: [f32; 3],
    },
    Rename {
        name: String,
    },
    Link {
        room: u32,
        linked: bool,
    },
    Join {
        ends: [End; 2],
        two_way: bool,
    },
    JoinByPosition,
    /// Makes one room of the selected rooms, and of those that the selected portals join.
    Merge,
    Duplicate,
    Delete,
    Fix {
        problem: usize,
    },
    /// Switches to one of the versions that the sample comes in.
    Variant {
        variant: usize,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum RoomsTool {
    #[default]
    Select,
    Move,
    Rotate,
    Resize,
    /// A click on a floor puts a bound around its room.
    Room,
    /// A click on a doorway puts a portal in it.
    Portal,
    /// A click puts the player there.
    Player,
}

cullery_core::settings! {
    #[derive(Tsify)]
    pub struct DisplaySettings {
        /// Outline each room: solid if it is drawn, and dashed if not.
        bounds: bool = true, "Bounds";
        /// Fill the portals that are seen through, cross out those that are out of view, and dash those that are not reached.
        portals: bool = true, "Portals";
        /// Show what the player's frustum covers of each room, as the portals narrow it.
        frusta: bool = true, "Frusta";
        /// Mark the origin of each object that is drawn, and in orange those that are in no room.
        pivots: bool = false, "Pivots";
        /// Show culled objects see-through.
        ghosts: bool = true, "Ghosts";
        /// Colour the floor by the cost of the worst view from there, in frustum tests (FrustOps).
        heat_map: bool = false, "Heat map";
        /// Take off the ceilings, and the storeys above.
        cutaway: bool = true, "Cutaway";
        /// How far above the floor the cut is, in player heights.
        cut_height: f32 = 1.3, "Cut height", 0.1 to 12.0 by 0.05 "×";
        /// Draw bounds, portals and pivots in the player's own view too.
        while_walking: bool = false, "Marks while walking";
    }
}
