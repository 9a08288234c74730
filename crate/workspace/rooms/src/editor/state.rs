//! What the Rooms workspace's panels show.

use cullery_core::rooms::{LevelProblem, Membership, Passage, RoomGeneratorSettings, RoomSettings, Subject};
use cullery_editor::ProblemActions;
use cullery_editor::gizmo::SnapSettings;
use cullery_formats::plugin::Units;
use serde::Serialize;
use tsify::Tsify;

use super::generation::GenerationState;
use super::graph::Graph;
use super::results::CheckState;
use super::{Context, Details, DisplaySettings, Rooms, RoomsTool};

/// How much of the selection the state lists. The outliner shows no more rows anyway.
const MAX_SELECTED: usize = 500;

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RoomsState {
    pub frozen: bool,
    pub culling: bool,
    pub collision: bool,
    pub third_person: bool,
    pub has_surfaces: bool,
    pub drops: usize,
    pub tool: RoomsTool,
    pub display: DisplaySettings,
    pub snapping: SnapSettings,
    pub settings: RoomSettings,
    pub generator: RoomGeneratorSettings,
    pub rule: Membership,
    pub units: Units,
    /// The player's height in metres, once it is fitted to the lowest portal.
    pub walker_height: f32,

    /// The id of the room that the camera is in; none outside.
    pub room: Option<u32>,
    pub drawn_rooms: Vec<u32>,
    pub open_portals: Vec<u32>,
    pub counts: Counts,
    pub graph: Graph,

    /// The last that were selected, with the active one first.
    pub selection: Vec<Subject>,
    /// How many are selected in all.
    pub selected: usize,
    pub details: Option<Details>,

    /// One for each problem that is listed.
    pub leads: Vec<ProblemActions>,
    /// Whether the problems are those of the work as it is.
    pub analysed: bool,
    pub max_frust_ops: Option<usize>,
    pub check: Option<CheckState>,
    pub generation: Option<GenerationState>,
    /// The label of each version of the sample, and whether the work is that version.
    pub variants: Vec<(&'static str, bool)>,
    pub console: Vec<String>,
    pub hint: &'static str,
}

/// Each pair is how many are drawn, and how many there are.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Counts {
    pub rooms: (usize, usize),
    pub portals: (usize, usize),
    pub objects: (usize, usize),
    pub triangles: (f64, f64),
    pub frust_ops: usize,
}

impl Rooms {
    pub(super) fn state(&self, context: &Context) -> RoomsState {
        let view = self.view(context);
        let layout = &self.work.layout;
        let units = context.document.assets.info.units();
        let passages = self.level.passages(&view);
        let open = layout.portals.iter().zip(&passages).filter(|&(_, &passage)| passage == Passage::SeenThrough);
        let open_portals: Vec<_> = open.map(|(portal, _)| portal.id).collect();
        let triangles = &self.resources.triangles;
        let lead = |problem: &LevelProblem| ProblemActions {
            has_location: problem.bounds.is_some(),
            fix: problem.fix.as_ref().map(|fix| fix.label.clone()),
        };
        RoomsState {
            frozen: self.frozen,
            culling: self.culling,
            collision: self.player.collides,
            third_person: self.player.third_person,
            has_surfaces: self.original.has_surfaces,
            drops: self.dropped.len(),
            tool: self.tool,
            display: self.display,
            snapping: self.snapping,
            settings: self.work.settings,
            generator: self.work.generator,
            rule: layout.rule,
            walker_height: self.player_size.height,
            room: view.room.map(|room| layout.rooms[room].id),
            drawn_rooms: view.rooms.iter().map(|&room| layout.rooms[room].id).collect(),
            counts: Counts {
                rooms: (view.rooms.len(), layout.rooms.len()),
                portals: (open_portals.len(), layout.portals.len()),
                objects: (view.drawn.len(), triangles.len()),
                triangles: (
                    view.drawn.iter().map(|&object| triangles[object] as f64).sum(),
                    triangles.iter().map(|&count| count as f64).sum(),
                ),
                frust_ops: view.frust_ops,
            },
            graph: self.graph(&view, &passages),
            selection: self.selection.iter().rev().take(MAX_SELECTED).copied().collect(),
            selected: self.selection.len(),
            details: self.details(&view, &context.document.assets.info),
            leads: self.listed_problems().iter().map(lead).collect(),
            analysed: self.current_analysis(context).is_some(),
            max_frust_ops: self.max_frust_ops().filter(|_| self.display.heat_map),
            check: self.check_state(context),
            generation: self.generation_state(),
            variants: self.variants.iter().map(|(name, work)| (*name, *work == self.work)).collect(),
            console: self.console.clone(),
            hint: self.hint(view.room.is_some(), view.by_rooms),
            open_portals,
            units,
        }
    }

    /// One line on what to try next.
    fn hint(&self, is_indoors: bool, by_rooms: bool) -> &'static str {
        let has_rooms = !self.work.layout.rooms.is_empty();
        match self.tool {
            RoomsTool::Room => "Click the floor of a room, and a bound is fitted to its walls.",
            RoomsTool::Portal => "Click the floor of a doorway, and a portal is fitted to it and linked.",
            RoomsTool::Player => "Click a floor to put the player there.",
            RoomsTool::Move | RoomsTool::Rotate | RoomsTool::Resize if self.gizmo().is_some() => {
                "Drag a handle. Hold Shift to go without snapping."
            }
            RoomsTool::Move => "Click the edge of a bound, a portal or an object to move it.",
            RoomsTool::Rotate | RoomsTool::Resize => "Click the edge of a bound, or a portal.",
            _ if !has_rooms && self.original.has_surfaces => {
                "There are no rooms yet, so everything is drawn. Press Generate rooms, or take the Room tool (B)."
            }
            _ if !has_rooms => {
                "There are no rooms yet, so everything is drawn. Take the Room tool (B) and click a floor."
            }
            _ if !self.culling => "Room culling is off. If that brought something back, a bound or a portal is wrong.",
            _ if !by_rooms => {
                "The portals here overlap so much that tracing them was given up, and everything is drawn."
            }
            _ if !is_indoors => {
                "The camera is in no room, so it sees only what is outside, and through portals that lead there."
            }
            _ if self.frozen => {
                "Click anything to learn why it is drawn or not. Press Walk to enter the player's view."
            }
            _ => "Walk with the WASD keys, and drag to look around. Click anything, even the void, to learn why.",
        }
    }
}
