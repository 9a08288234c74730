//! What the Furniture workspace's panels show.

use std::collections::BTreeMap;

use cullery_core::furniture::{CheckSettings, ClientSettings, ClientVerdict, CullingSettings, Reason};
use cullery_document::furniture::{duration_text, tidy};
use serde::Serialize;
use tsify::Tsify;

use super::checking::CheckState;
use super::details::{ItemDetails, Layers};
use super::issues::Remedy;
use super::{Furniture, FurnitureTool, PieceDetails, ScatterSettings, ShowingSettings};
use crate::state::Lead;
use crate::workspace::Context;

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FurnitureState {
    pub walking: bool,
    pub flying: bool,
    pub paused: bool,
    pub recording: bool,
    pub has_walk: bool,
    pub slice: Option<i32>,
    /// The least and the most that it can be.
    pub slices: (i32, i32),
    pub tool: FurnitureTool,
    pub held_block: String,
    pub showing: ShowingSettings,
    pub client: ClientSettings,
    pub sight: CheckSettings,
    pub scatter: ScatterSettings,

    pub settings: CullingSettings,
    /// As the files have them.
    pub filed: CullingSettings,
    /// As they are written.
    pub interval: String,
    pub distance: String,
    pub defaults: Layers,
    /// The names of those that the game does not have, and whether each occludes.
    pub unknown_blocks: Vec<(String, bool)>,
    /// The side files that hold Nexo's files.
    pub bundles: Vec<String>,

    pub players: Vec<PlayerState>,
    pub player: usize,
    /// That player's feet.
    pub foot: [f32; 3],
    pub worlds: Vec<String>,
    /// How many pieces have each reason, for that player.
    pub reasons: Vec<(Reason, usize)>,
    pub pieces: usize,
    pub items: usize,
    /// Of those that the server shows, how many the client leaves out.
    pub left_out: usize,
    /// Goes up whenever a verdict changes.
    pub turnover: u32,

    pub selected: usize,
    pub piece: Option<PieceDetails>,
    pub item: Option<ItemDetails>,
    pub check: Option<CheckState>,
    /// One for each of the first problems.
    pub leads: Vec<Lead>,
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
        let blocks = &self.grounds.blocks;
        let section = &self.section;
        let catalogue = &self.venue.catalogue;
        let verdicts =
            |player: usize| (0..section.pieces.len()).filter_map(move |place| self.server.verdict(player, place));
        let mut reasons = BTreeMap::new();
        verdicts(self.active).for_each(|verdict| *reasons.entry(verdict.reason).or_default() += 1);
        let players = self.visitors.iter().enumerate().map(|(place, visitor)| PlayerState {
            number: visitor.number,
            world: self
                .furnishing
                .worlds
                .get(self.furnishing.world(&visitor.world) as usize)
                .unwrap_or(&visitor.world)
                .clone(),
            hidden: verdicts(place).filter(|verdict| !verdict.shown).count(),
        });
        let leads = self
            .issues(context)
            .map(|issue| Lead { has_place: issue.sight.is_some(), fix: issue.remedy.as_ref().map(Remedy::label) });
        let unknown = self.unknown_blocks.iter().map(|name| (name.clone(), section.occluding.contains(name)));
        FurnitureState {
            walking: self.walking,
            flying: !self.visitor().player.collides,
            paused: self.clock.paused,
            recording: self.recording.is_some(),
            has_walk: !section.walk.is_empty(),
            slice: self.grounds.slice(),
            slices: (blocks.min.y + 1, blocks.max.y),
            tool: self.tool,
            held_block: self.held_block.clone(),
            showing: self.showing,
            client: self.client,
            sight: self.sight,
            scatter: self.scatter,
            settings: section.settings,
            filed: catalogue.settings,
            interval: duration_text(section.settings.interval),
            distance: format!("{}..{}", tidy(section.settings.nearest), tidy(section.settings.farthest)),
            defaults: Layers { own: section.defaults, below: catalogue.defaults },
            unknown_blocks: unknown.collect(),
            bundles: section.bundles.clone(),
            players: players.collect(),
            player: self.active,
            foot: self.visitor().foot().to_array().map(|part| (part * 10.0).round() / 10.0),
            worlds: self.furnishing.worlds.clone(),
            reasons: reasons.into_iter().collect(),
            pieces: section.pieces.len(),
            items: catalogue.items.len(),
            left_out: if self.client.enabled { self.count_left_out(context) } else { 0 },
            turnover: self.turnover,
            selected: self.chosen.len(),
            piece: self.piece_details(context),
            item: self.item_details(),
            check: self.check_state(context),
            leads: leads.collect(),
            hint: self.hint(),
        }
    }

    fn count_left_out(&self, context: &Context) -> usize {
        let judge = self.client.judge(&self.lens(context));
        let shown =
            self.here().filter(|&place| self.server.verdict(self.active, place).is_none_or(|verdict| verdict.shown));
        let pieces = shown.map(|place| &self.furnishing.pieces[place]);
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
            _ if self.section.pieces.is_empty() => {
                "No furniture yet. Drop Nexo's folder and a CSV of placements, or take Place (P)."
            }
            _ if self.clock.paused => "The clock is paused, so verdicts change only as you step it.",
            _ if !self.chosen.is_empty() && !self.walking => {
                "Blue rays are clear, and orange ones blocked. Escape selects nothing."
            }
            _ if self.walking => "W A S D walks and a drag looks around. Click a piece for its rays.",
            _ => "Click a piece for its seven rays. Walk takes you into the player's view.",
        }
    }
}
