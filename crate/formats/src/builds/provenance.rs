//! Where in its world a build lay, and which of its chunks are missing.

use std::collections::BTreeMap;

use cullery_core::problem::{Problem, Severity};
use glam::{IVec2, IVec3};
use serde::{Deserialize, Serialize};

/// So many of the chunks that are missing for one cause are named. The rest are counted.
const MAX_NAMED: usize = 1024;
const MAX_IN_MESSAGE: usize = 3;

/// It is kept in a schematic's metadata.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct Provenance {
    /// The build's lowest corner, in the world's coordinates.
    pub corner: Vec<i32>,
    /// The chunks that the game has begun to generate, around those that players have seen.
    pub(super) unfinished: Chunks,
    /// The chunks within the build that no file holds.
    pub(super) absent: Chunks,
    /// By the cause.
    pub(super) unreadable: BTreeMap<String, Chunks>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "PascalCase")]
pub(super) struct Chunks {
    pub count: i32,
    /// The x and z of each one's first block.
    pub named: Vec<String>,
}

impl Chunks {
    pub fn add(&mut self, first_block: IVec2) {
        self.count = self.count.saturating_add(1);
        if self.named.len() < MAX_NAMED {
            self.named.push(format!("({}, {})", first_block.x, first_block.y));
        }
    }

    fn problem(&self, code: &str, cause: &str) -> Option<Problem> {
        let count = if self.count == 1 { "1 chunk is".into() } else { format!("{} chunks are", self.count) };
        let first = &self.named[..self.named.len().min(MAX_IN_MESSAGE)];
        let more = self.count.saturating_sub(first.len() as i32);
        let more = if more > 0 { format!(" and {more} more") } else { String::new() };
        let message =
            format!("{count} left empty, and can hide nothing. {cause} By x and z: {}{more}.", first.join(", "));
        (self.count > 0).then(|| Problem::new(Severity::Warning, code, None, message).with_subjects(self.named.clone()))
    }
}

impl Provenance {
    pub const CODES: [&str; 4] = ["unreadable-chunks", "unfinished-chunks", "absent-chunks", "world-corner"];

    /// None if the metadata does not hold three numbers.
    pub fn corner(&self) -> Option<IVec3> {
        self.corner[..].try_into().ok().map(IVec3::from_array)
    }

    pub fn problems(&self) -> Vec<Problem> {
        let [unreadable, unfinished, absent, corner] = Self::CODES;
        let unreadable =
            self.unreadable.iter().map(|(cause, chunks)| chunks.problem(unreadable, &format!("For each, {cause}.")));
        let others = [
            self.unfinished.problem(unfinished, "The game has not finished generating them."),
            self.absent.problem(absent, "No region file holds them."),
        ];
        let position: Vec<_> = self.corner.iter().map(i32::to_string).collect();
        let message = format!("Positions count from {} in the world, the build's lowest corner.", position.join(", "));
        unreadable.chain(others).flatten().chain([Problem::new(Severity::Notice, corner, None, message)]).collect()
    }
}
