//! A server with one player in a build, and no editor.

use cullery_core::furniture::{Advice, CheckReport, Coverage, CullingSettings, Occluders, Plan, Reason, Server};
use cullery_core::problem::Problem;
use glam::Vec3;
use serde::Serialize;
use tsify::Tsify;

use crate::document::{Document, ResolvedWork, nothing_checked, sixth_block_notice};

pub struct Simulation {
    pub occluders: Occluders,
    document: Document,
    resolved: ResolvedWork,
    server: Server,
    world: u32,
}

#[derive(Serialize, Tsify)]
pub struct BuildReport {
    pub furniture: Vec<PieceReport>,
    pub problems: Vec<Problem>,
    /// What a check covered, if there was one.
    pub checked: Option<Coverage>,
    /// What the first of a check's recommendations does, if it has any.
    pub advice: Option<Effect>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Effect {
    pub mis_culls_before: u32,
    pub mis_culls: u32,
    /// How many more pieces a player is sent, as a mean over the places.
    pub more_sent: f32,
}

#[derive(Serialize, Tsify)]
pub struct PieceReport {
    pub id: String,
    pub item: String,
    pub shown: bool,
    pub reason: Reason,
}

impl Simulation {
    /// An empty `world` is the build's own.
    pub fn new(document: Document, eye: Vec3, world: &str) -> Self {
        let resolved = ResolvedWork::new(&document.assets.catalogue, &document.work);
        let occluders = document.assets.blocks_after(&document.work).occluders();
        let world = resolved.world(world);
        let server = start_server(&resolved, eye, world);
        Self { occluders, document, resolved, server, world }
    }

    /// Starts the player afresh, so that the next tick reuses no earlier verdict.
    pub fn rejoin(&mut self, eye: Vec3) {
        self.server = start_server(&self.resolved, eye, self.world);
    }

    /// Runs one server tick, and returns how many rays it cast.
    pub fn tick(&mut self) -> usize {
        self.server.tick(&self.occluders).rays
    }

    /// The verdicts of the last tick, and the problems, with those of a check if its `findings` are given.
    pub fn report(&self, findings: Option<&CheckReport>) -> BuildReport {
        let Document { assets, work, notices, .. } = &self.document;
        let furniture = work.pieces.iter().enumerate().filter_map(|(index, piece)| {
            let verdict = self.server.verdict(0, index)?;
            let id = piece.id.to_string();
            let item = piece.item.to_string();
            Some(PieceReport { id, item, shown: verdict.shown, reason: verdict.reason })
        });
        let mut problems = notices.clone();
        let mut effect = None;
        if let Some(findings) = findings {
            let Advice { current, plans, items, .. } = findings.advice();
            let places = findings.coverage.places;
            problems.extend(nothing_checked(findings.coverage));
            problems.extend(items.iter().map(|culprit| assets.mis_cull_problem(culprit, places)));
            problems.extend(sixth_block_notice(findings, current.mis_culls));
            effect = plans.first().map(|Plan { counts, .. }| Effect {
                mis_culls_before: current.mis_culls,
                mis_culls: counts.mis_culls,
                more_sent: counts.more_sent(current, places),
            });
        }
        problems.extend(self.resolved.find_problems(assets, work).into_iter().map(|found| found.problem));
        let checked = findings.map(|findings| findings.coverage);
        BuildReport { furniture: furniture.collect(), problems, checked, advice: effect }
    }
}

/// The player tracks every piece, however far, so that each has a verdict. A check keeps to the true range.
fn start_server(ResolvedWork { settings, items, pieces, .. }: &ResolvedWork, eye: Vec3, world: u32) -> Server {
    let mut server = Server::new(CullingSettings { tracking_range: f32::INFINITY, ..*settings }, items.clone());
    server.set_pieces(pieces.clone());
    server.join(eye, world);
    server
}
