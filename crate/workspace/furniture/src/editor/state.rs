//! What the Furniture workspace's panels show.

use std::collections::BTreeMap;

use cullery_core::furniture::{CheckSettings, ClientSettings, ClientVerdict, CullingSettings, Reason};
use cullery_editor::ProblemActions;
use serde::Serialize;
use tsify::Tsify;

use super::checking::CheckState;
use super::details::{ItemDetails, Layers};
use super::problems::Fix;
use super::{Context, Furniture, FurnitureTool, OverlaySettings, PieceDetails, ScatterSettings};
use crate::document::{format_duration, tidy};

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FurnitureState {
    pub walking: bool,
    pub flying: bool,
    pub paused: bool,
    pub recording: bool,
    pub has_walk: bool,
    pub slice: Option<i32>,
    /// The minimum and the maximum of `slice`.
    pub slices: (i32, i32),
    pub tool: FurnitureTool,
    pub held_block: String,
    pub overlays: OverlaySettings,
    pub client: ClientSettings,
    pub check_settings: CheckSettings,
    pub scatter: ScatterSettings,

    pub settings: CullingSettings,
    /// The settings as Nexo's files have them.
    pub file_settings: CullingSettings,
    /// The interval in Nexo's notation, such as `5s`.
    pub interval: String,
    /// The distance range in Nexo's notation, such as `0..64`.
    pub distance: String,
    pub defaults: Layers,
    /// The names of the blocks that the game does not have, and whether each occludes.
    pub unknown_blocks: Vec<(String, bool)>,
    /// The side files that hold Nexo's files.
    pub bundles: Vec<String>,

    pub players: Vec<PlayerState>,
    /// The index of the active player.
    pub player: usize,
    /// Where the active player's feet are.
    pub foot: [f32; 3],
    pub worlds: Vec<String>,
    /// How many pieces have each reason, for the active player.
    pub reasons: Vec<(Reason, usize)>,
    pub pieces: usize,
    pub items: usize,
    /// Of the pieces that the server shows, how many the client leaves out.
    pub left_out: usize,
    /// Goes up whenever a verdict changes.
    pub verdict_changes: u32,

    pub selected: usize,
    pub piece: Option<PieceDetails>,
    pub item: Option<ItemDetails>,
    pub check: Option<CheckState>,
    /// One for each listed problem, apart from the notices of reading the files.
    pub leads: Vec<ProblemActions>,
    pub hint: &'static str,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct PlayerState {
    pub number: u32,
    pub world: String,
    pub hidden: usize,
}

impl Furniture {
    pub(super) fn state(&self, context: &Context) -> FurnitureState {
        let blocks = &self.voxels.blocks;
        let work = &self.work;
        let catalogue = &self.assets.catalogue;
        let verdicts =
            |player: usize| (0..work.pieces.len()).filter_map(move |index| self.server.verdict(player, index));
        let mut reasons = BTreeMap::new();
        for verdict in verdicts(self.active_player) {
            *reasons.entry(verdict.reason).or_default() += 1;
        }
        let players = self.players.iter().enumerate().map(|(index, player)| PlayerState {
            number: player.number,
            world: self
                .resolved
                .worlds
                .get(self.resolved.world(&player.world) as usize)
                .unwrap_or(&player.world)
                .clone(),
            hidden: verdicts(index).filter(|verdict| !verdict.shown).count(),
        });
        let leads = self.problems(context).map(|listed| ProblemActions {
            has_location: listed.view.is_some(),
            fix: listed.fix.as_ref().map(Fix::label),
        });
        let unknown = self.unknown_blocks.iter().map(|name| (name.clone(), work.occluding.contains(name)));
        FurnitureState {
            walking: self.walking,
            flying: !self.player().controller.collides,
            paused: self.clock.paused,
            recording: self.recording.is_some(),
            has_walk: !work.walk.is_empty(),
            slice: self.voxels.slice(),
            slices: (blocks.min.y + 1, blocks.max.y),
            tool: self.tool,
            held_block: self.held_block.clone(),
            overlays: self.overlays,
            client: self.client,
            check_settings: self.check_settings,
            scatter: self.scatter,
            settings: work.settings,
            file_settings: catalogue.settings,
            interval: format_duration(work.settings.interval),
            distance: format!("{}..{}", tidy(work.settings.nearest), tidy(work.settings.farthest)),
            defaults: Layers { own: work.defaults, below: catalogue.defaults },
            unknown_blocks: unknown.collect(),
            bundles: work.bundles.clone(),
            players: players.collect(),
            player: self.active_player,
            foot: self.player().foot().to_array().map(|part| (part * 10.0).round() / 10.0),
            worlds: self.resolved.worlds.clone(),
            reasons: reasons.into_iter().collect(),
            pieces: work.pieces.len(),
            items: catalogue.items.len(),
            left_out: if self.client.enabled { self.count_left_out(context) } else { 0 },
            verdict_changes: self.verdict_changes,
            selected: self.selected.len(),
            piece: self.piece_details(context),
            item: self.item_details(),
            check: self.check_state(context),
            leads: leads.collect(),
            hint: self.hint(),
        }
    }

    fn count_left_out(&self, context: &Context) -> usize {
        let judge = self.client.culler(&self.player_camera(context));
        let shown = self
            .pieces_in_world()
            .filter(|&index| self.server.verdict(self.active_player, index).is_none_or(|verdict| verdict.shown));
        let pieces = shown.map(|index| &self.resolved.pieces[index]);
        pieces
            .filter(|piece| {
                self.server.item_of(piece).is_some_and(|item| judge(item, piece.position) != ClientVerdict::Drawn)
            })
            .count()
    }

    /// One line on what to try next.
    fn hint(&self) -> &'static str {
        match self.tool {
            _ if self.recording.is_some() => "Walk where your players would, and then stop the recording.",
            FurnitureTool::Place => {
                "Click a floor or a wall to place the item that is chosen on the left. Shift places it freely."
            }
            FurnitureTool::Scatter => "Click a floor to scatter the item that is chosen on the left.",
            FurnitureTool::Build => "Click a face to put a block on it. Shift click takes a block's kind.",
            FurnitureTool::Break => "Click a block to break it.",
            FurnitureTool::Player => "Click a floor to put the player there.",
            FurnitureTool::Move | FurnitureTool::Turn if self.gizmo().is_some() => {
                "Drag a handle. Hold Shift to go without snapping."
            }
            FurnitureTool::Move | FurnitureTool::Turn => "Click a piece, and then drag its handles.",
            _ if self.work.pieces.is_empty() => {
                "No furniture stands here yet. Drop a CSV of placements, or use the Place tool (P). Items come from Nexo's folder."
            }
            _ if self.clock.paused => "The clock is paused, so verdicts change only as you step it.",
            _ if !self.selected.is_empty() && !self.walking => {
                "Blue rays are clear, and orange ones blocked. Press Esc to deselect."
            }
            _ if self.walking => "W A S D walks and a drag looks around. Click a piece for its rays.",
            _ => "Click a piece for its seven rays. Walk takes you into the player's view.",
        }
    }
}
