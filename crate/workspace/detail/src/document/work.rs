use cullery_core::scene::Scene;
use cullery_document::Invalid;
use serde::{Deserialize, Serialize};

use super::{Deployment, DetailScene, Rules};

/// The work of the Detail workspace.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Work {
    /// The side files whose models stand beside those of the model itself.
    pub files: Vec<String>,
    /// The side file of the ground, if the scene stands on a terrain.
    pub terrain: Option<String>,
    pub rules: Rules,
    /// Whether LODs are generated even for the models whose files have their own.
    pub replaces_lods: bool,
    pub deployment: Deployment,
    /// The scene's rooms and portals, if it has any. They are not edited here.
    pub rooms: Option<cullery_rooms::document::Work>,
    /// What grows on the terrain, if there is one. It is not edited here.
    pub vegetation: Option<cullery_vegetation::document::Work>,
}

impl Work {
    pub fn new(scene: &DetailScene) -> Self {
        Self {
            files: Vec::new(),
            terrain: None,
            rules: Rules::default(),
            replaces_lods: false,
            deployment: Deployment::around(scene),
            rooms: None,
            vegetation: None,
        }
    }

    pub fn validate(&self, gltf: &Scene) -> Result<(), Invalid> {
        if let Some(rooms) = &self.rooms {
            rooms.validate(gltf)?;
        }
        if let Some(vegetation) = &self.vegetation {
            vegetation.validate()?;
        }
        self.rules.check()?;
        self.deployment.check()
    }
}
