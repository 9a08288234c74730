//! What a project holds. Internal to Cullery: nothing here is a stable interface.

mod auto;
mod body;
mod stored;
pub mod transfer;
mod wardrobe;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use auto::{Method, RebuildSettings, Stamp};
pub use body::BodySection;
use cullery_core::body::{Motion, Outfit};
use cullery_core::problem::Problem;
use cullery_core::scene::{Clip, Scene};
use serde::{Deserialize, Serialize};
pub use stored::{FORMAT_VERSION, Invalid, Stored};
pub use wardrobe::{Binding, BoneMatch, GarmentFile};

/// What the built-in character is called as a model.
pub const SAMPLE_NAME: &str = "Mannequin.glb";

/// One scene and the work done on it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Document {
    /// The name of the file that the scene comes from.
    pub model: String,
    /// Never stored, but read again from that file and the wardrobe's, whose node and triangle numbers are the ids.
    pub scene: Arc<Scene>,
    /// What reading the files had to say.
    pub notices: Vec<Problem>,
    /// One for each file of the wardrobe.
    pub bindings: Vec<Binding>,
    /// The outfit as it was guessed, which a correction can be reset to.
    pub guess: Outfit,
    /// Stands in for the clips of a figure that has none. It is never exported.
    range_of_motion: Option<Clip>,
    pub work: Work,
}

/// All that the user can change, and so all that is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Work {
    /// Morph weights that the user has set, by target name. They override the file and its clips.
    pub morphs: BTreeMap<String, f32>,
    pub body: BodySection,
    /// Garments that came in files of their own.
    pub wardrobe: Vec<GarmentFile>,
}

impl Document {
    /// A new project on `scene`, with a first guess in each section.
    pub fn new(model: &str, scene: Scene, notices: Vec<Problem>) -> Self {
        let guess = Outfit::guess(&scene);
        let work = Work { morphs: BTreeMap::new(), body: BodySection::new(guess.clone()), wardrobe: Vec::new() };
        let is_still = scene.clips.iter().all(|clip| clip.channels.is_empty());
        let range_of_motion = is_still.then(|| Clip::range_of_motion(&scene)).flatten();
        let (model, scene) = (model.to_owned(), Arc::new(scene));
        Self { model, scene, notices, bindings: Vec::new(), guess, range_of_motion, work }
    }

    /// What can be played, and what Auto and the check look at.
    pub fn clips(&self) -> &[Clip] {
        self.range_of_motion.as_ref().map_or(&self.scene.clips, std::slice::from_ref)
    }

    pub fn motion(&self) -> Motion<'_> {
        Motion { clips: self.clips(), morphs: &self.work.morphs, varied: &self.work.body.varied_morphs }
    }
}
