//! What a project holds. Internal to Cullery: nothing here is a stable interface.

mod body;
mod stored;
pub mod transfer;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use body::BodySection;
use cullery_core::body::Outfit;
use cullery_core::problem::Problem;
use cullery_core::scene::{Clip, Pose, Scene};
use serde::{Deserialize, Serialize};
pub use stored::{FORMAT_VERSION, Invalid, Stored};

/// One scene and the work done on it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Document {
    /// The name of the file that the scene comes from.
    pub model: String,
    /// Never stored, but read again from that file, whose node and triangle numbers are the ids.
    pub scene: Arc<Scene>,
    /// What reading the file had to say.
    pub notices: Vec<Problem>,
    /// The outfit as it was guessed, which a correction can be reset to.
    pub guess: Outfit,
    pub work: Work,
}

/// All that the user can change, and so all that is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Work {
    /// Morph weights that the user has set, by target name. They override the file and its clips.
    pub morphs: BTreeMap<String, f32>,
    pub body: BodySection,
}

impl Document {
    /// A new project on `scene`, with a first guess in each section.
    pub fn new(model: &str, scene: Scene, notices: Vec<Problem>) -> Self {
        let guess = Outfit::guess(&scene);
        let work = Work { morphs: BTreeMap::new(), body: BodySection::new(guess.clone()) };
        Self { model: model.to_owned(), scene: Arc::new(scene), notices, guess, work }
    }

    /// The scene with the user's morphs, at a time in a clip or else at rest.
    pub fn pose(&self, moment: Option<(&Clip, f32)>) -> Pose {
        let scene = &self.scene;
        let mut pose = moment.map_or_else(|| Pose::rest(scene), |(clip, time)| Pose::at(scene, clip, time));
        self.work.morphs.iter().for_each(|(name, &weight)| pose.set_morph(scene, name, weight));
        pose
    }
}
