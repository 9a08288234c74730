//! The work as a project file or an autosave holds it.

use serde::{Deserialize, Serialize};

use super::Work;

/// This workspace's fields of `project.json`.
#[derive(Serialize, Deserialize)]
pub struct Stored {
    work: Sections,
}

#[derive(Serialize, Deserialize)]
struct Sections {
    vegetation: Work,
}

impl Stored {
    pub fn new(vegetation: Work) -> Self {
        Self { work: Sections { vegetation } }
    }

    pub fn into_work(self) -> Work {
        self.work.vegetation
    }
}

impl Work {
    /// Brings work that was stored in the format `version` up to date.
    pub fn migrate(&mut self, version: u32) {
        if version < 2 {
            self.reading.verbatim = true;
            for map in &mut self.ground.user_maps {
                map.verbatim = true;
            }
        }
    }
}
