//! A settlement, the proxies that are made for it, and the siege that is staged in it.

mod clusters;
mod deployment;
mod kit;
mod names;
mod problems;
mod reading;
mod rules;
mod settlement;
mod stating;

use std::sync::Arc;

pub use clusters::Cluster;
pub use deployment::{Deployment, District, Force, Side, StageSettings, Viewer};
pub use kit::{Basis, Chain, LodSet, Proxy};
pub use names::{DAMAGE_KEYS, fate_named, level_in, place_named, role_named, split_level};
pub use problems::problems;
pub use rules::{Assignment, ChainSettings, Rules};
use serde::{Deserialize, Serialize};
pub use settlement::{DetailScene, Instance, MAX_INSTANCES, MAX_PROTOTYPES, Prototype};

use crate::{Document, Invalid};

pub const NO_SETTLEMENT: Invalid = Invalid::Refused("That needs a settlement, which the Detail workspace opens.");

/// The work of the Detail workspace.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DetailSection {
    /// The side files whose models stand beside those of the model itself.
    pub files: Vec<String>,
    /// The side file of the ground, if it stands on a terrain.
    pub terrain: Option<String>,
    pub rules: Rules,
    pub deployment: Deployment,
}

impl DetailSection {
    pub fn new(settlement: &DetailScene) -> Self {
        Self { files: Vec::new(), terrain: None, rules: Rules::default(), deployment: Deployment::around(settlement) }
    }

    pub fn check(&self) -> Result<(), Invalid> {
        self.rules.check().and_then(|()| self.deployment.check())
    }
}

impl Document {
    pub fn detail(&self) -> Result<(&DetailScene, &DetailSection), Invalid> {
        self.settlement.as_deref().zip(self.work.detail.as_ref()).ok_or(NO_SETTLEMENT)
    }

    /// Brings a settlement's kit up to date. Any other document stays as it is.
    pub fn with_kit(mut self, progress: impl FnMut(f32)) -> Self {
        let before = self.kit.take().map(Arc::unwrap_or_clone);
        self.kit = self.detail().ok().map(|(settlement, section)| {
            Arc::new(LodSet::new(settlement, Basis::of(settlement, &section.rules), before, progress))
        });
        self
    }
}
