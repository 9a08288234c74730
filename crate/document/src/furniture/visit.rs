//! One player in a build, with no editor on it.

use cullery_core::furniture::{Blocks, CheckSettings, Coverage, CullingSettings, Occluders, Reason, Server};
use cullery_core::problem::Problem;
use glam::Vec3;
use serde::Serialize;
use tsify::Tsify;

use super::{Furnishing, nothing_checked};
use crate::{Document, Invalid};

pub struct Visit {
    pub occluders: Occluders,
    document: Document,
    furnishing: Furnishing,
    blocks: Blocks,
    server: Server,
    world: u32,
}

#[derive(Serialize, Tsify)]
pub struct BuildReport {
    pub furniture: Vec<PieceReport>,
    pub problems: Vec<Problem>,
    /// Only after a check.
    pub checked: Option<Coverage>,
}

#[derive(Serialize, Tsify)]
pub struct PieceReport {
    pub id: String,
    pub item: String,
    pub shown: bool,
    pub reason: Reason,
}

impl Visit {
    /// An empty `world` is the build's own.
    pub fn new(document: Document, eye: Vec3, world: &str) -> Result<Self, Invalid> {
        let (venue, section) = document.build()?;
        let furnishing = Furnishing::of(&venue.catalogue, section);
        let blocks = venue.blocks_after(section);
        let world = furnishing.world(world);
        let server = joined(&furnishing, eye, world);
        Ok(Self { occluders: blocks.occluders(), document, furnishing, blocks, server, world })
    }

    /// The next tick gives verdicts that owe nothing to those before.
    pub fn rejoin(&mut self, eye: Vec3) {
        self.server = joined(&self.furnishing, eye, self.world);
    }

    /// Returns how many rays it cast.
    pub fn tick(&mut self) -> usize {
        self.server.tick(&self.occluders).rays
    }

    /// The verdicts of the last tick. With `check`, the problems include the mis-culls from every standing place.
    pub fn report(&self, check: Option<CheckSettings>, progress: impl FnMut(f32)) -> Result<BuildReport, Invalid> {
        let (venue, section) = self.document.build()?;
        let furnishing = &self.furnishing;
        let furniture = section.pieces.iter().enumerate().filter_map(|(place, piece)| {
            let id = piece.id.to_string();
            let item = piece.item.to_string();
            let verdict = self.server.verdict(0, place)?;
            Some(PieceReport { id, item, shown: verdict.shown, reason: verdict.reason })
        });
        let findings = check.map(|settings| furnishing.check(&self.blocks, self.world, &[], settings, progress));
        let checked = findings.as_ref().map(|findings| findings.coverage);
        let mis_culls =
            findings.into_iter().flat_map(|each| each.advice().culprits).map(|culprit| venue.problem_of(&culprit));
        let concerns = furnishing.concerns(venue, section).into_iter().map(|concern| concern.problem);
        let problems = self
            .document
            .notices
            .iter()
            .cloned()
            .chain(checked.and_then(nothing_checked))
            .chain(mis_culls)
            .chain(concerns)
            .collect();
        Ok(BuildReport { furniture: furniture.collect(), problems, checked })
    }
}

/// The player tracks every piece, however far, so that each has a verdict. The check keeps to the true range.
fn joined(Furnishing { settings, items, pieces, .. }: &Furnishing, eye: Vec3, world: u32) -> Server {
    let mut server = Server::new(CullingSettings { tracking_range: f32::INFINITY, ..*settings }, items.clone());
    server.set_pieces(pieces.clone());
    server.join(eye, world);
    server
}
