//! A build with one player and no editor on it, for the headless API.

use bytemuck::try_cast_slice;
use cullery_core::furniture::{Blocks, CheckSettings, Occluders, Reason, Server};
use cullery_core::problem::Problem;
use cullery_document::furniture::Furnishing;
use cullery_document::{Document, Invalid, transfer};
use glam::Vec3;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

pub(crate) const NO_BUILD: Invalid = Invalid::Refused("This is a project of another workspace, and not a build.");

#[wasm_bindgen]
pub struct Venue {
    document: Document,
    furnishing: Furnishing,
    blocks: Blocks,
    occluders: Occluders,
    server: Server,
    world: u32,
}

#[derive(Serialize, Tsify)]
pub struct VenueReport {
    furniture: Vec<PieceReport>,
    problems: Vec<Problem>,
}

#[derive(Serialize, Tsify)]
pub struct PieceReport {
    id: String,
    item: String,
    shown: bool,
    reason: Reason,
}

#[wasm_bindgen]
impl Venue {
    /// An empty `world` is the build's own. The player tracks every piece, however far.
    #[wasm_bindgen(constructor)]
    pub fn new(document: &[u8], x: f32, y: f32, z: f32, world: &str) -> Result<Self, JsError> {
        let document: Document = transfer::decode(document)?;
        let section = document.work.furniture.as_ref().ok_or(NO_BUILD)?;
        let (mut furnishing, blocks) =
            (Furnishing::of(&document.venue.catalogue, section), document.venue.blocks_after(section));
        furnishing.settings.tracking_range = f32::INFINITY;
        let (mut server, world) = (furnishing.server(), furnishing.world(world));
        server.join(Vec3::new(x, y, z), world);
        Ok(Self { occluders: blocks.occluders(), document, furnishing, blocks, server, world })
    }

    /// The next tick gives verdicts that owe nothing to those before.
    pub fn rejoin(&mut self, x: f32, y: f32, z: f32) {
        self.server = self.furnishing.server();
        self.server.join(Vec3::new(x, y, z), self.world);
    }

    /// Returns how many rays it cast.
    pub fn tick(&mut self) -> usize {
        self.server.tick(&self.occluders).rays
    }

    /// The verdicts of the last tick. With `least_in_sight`, the problems include the mis-culls from every standing place.
    pub fn report(&self, least_in_sight: Option<f32>) -> Result<Ts<VenueReport>, JsError> {
        let Self { document: Document { venue, work, notices, .. }, furnishing, .. } = self;
        let section = work.furniture.as_ref().ok_or(NO_BUILD)?;
        let furniture = section.pieces.iter().enumerate().filter_map(|(place, piece)| {
            let verdict = self.server.verdict(0, place)?;
            Some(PieceReport {
                id: piece.id.to_string(),
                item: piece.item.to_string(),
                shown: verdict.shown,
                reason: verdict.reason,
            })
        });
        let findings = least_in_sight.map(|least_in_sight| {
            furnishing.check(&self.blocks, self.world, &[], CheckSettings { least_in_sight }, |_| {})
        });
        let mis_culls =
            findings.into_iter().flat_map(|each| each.advice().culprits).map(|culprit| venue.problem_of(&culprit));
        let concerns = furnishing.concerns(venue, section).into_iter().map(|concern| concern.problem);
        let problems = notices.iter().cloned().chain(mis_culls).chain(concerns).collect();
        Ok(VenueReport { furniture: furniture.collect(), problems }.into_ts()?)
    }

    /// For each pair of points, of which there are a multiple of four, 1 if a ray gets from the one to the other.
    pub fn cast(&self, segments: &[f32]) -> Vec<u8> {
        let packets: &[[[Vec3; 2]; 4]] = try_cast_slice(segments).unwrap_or_default();
        packets.iter().flat_map(|&rays| self.occluders.are_clear(rays, false).map(u8::from)).collect()
    }
}
