//! What the worker, the command and the API compute of a level.

mod export;
mod generate;
mod options;

use cullery_core::rooms::{CheckShard, HeatCell, Level, LevelCheck, LevelProblem, RoomSettings};
use cullery_core::shard::Shard;
use cullery_document::{Invalid, Progress, require};
pub use export::{RoomsExport, export};
pub use generate::{Generation, GenerationReport};
pub use options::GenerateOptions;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::document::{Document, build_level};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum RoomsJob {
    /// Lists the problems of the rooms and portals.
    Analyse { heat_map: bool },
    /// Finds what is culled although the player can see it.
    Check,
    /// Replaces all rooms that are not locked. It is the only one that changes the document.
    Generate,
}

#[derive(Serialize, Deserialize)]
pub enum Output {
    Analysis(Analysis),
    Check(LevelCheck),
    Generation(Generation),
}

#[derive(Serialize, Deserialize)]
pub struct Analysis {
    pub problems: Vec<LevelProblem>,
    /// None unless the job asked for it.
    pub heat_map: Option<Vec<HeatCell>>,
}

pub fn run(job: RoomsJob, document: &mut Document, progress: Progress) -> Result<Output, Invalid> {
    let level = build_level(document);
    let settings = &document.work.settings;
    match job {
        RoomsJob::Analyse { heat_map } => Ok(Output::Analysis(Analysis {
            problems: document.assets.info.find_problems(&level, settings),
            heat_map: heat_map.then(|| level.heat_map(settings)),
        })),
        RoomsJob::Check => finish_check(check_shard(&level, settings, Shard::WHOLE, progress)?),
        RoomsJob::Generate => generate::generate(document, &level, progress).map(Output::Generation),
    }
}

pub fn check_shard(
    level: &Level,
    settings: &RoomSettings,
    shard: Shard,
    progress: Progress,
) -> Result<CheckShard, Invalid> {
    let check = level.check_shard(settings, shard, progress);
    check.ok_or(Invalid::Refused("The check cannot run, since the file holds no meshes."))
}

pub fn finish_check(merged: CheckShard) -> Result<Output, Invalid> {
    let check = merged.finish();
    require(check.rooms > 0, "Nothing was checked, since the level has no room that a player can stand in.")?;
    Ok(Output::Check(check))
}
