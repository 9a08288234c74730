use cullery_core::body::Outfit;
use cullery_core::scene::{Clip, Humanoid, NodeId, Part, Parts, Rig, Scene};
use cullery_document::Asset;
use cullery_formats::gltf::Binding;
use serde::{Deserialize, Serialize};

/// What the model and its attachments say.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Assets {
    /// The model joined with its garment files, and split into `parts`. The work refers to its nodes and triangles.
    pub scene: Asset<Scene>,
    /// The scene's own clips and then those that are never exported: a range of motion for a figure that does not
    /// move, and those of the clip files. None if there are only its own.
    pub all_clips: Option<Asset<Vec<Clip>>>,
    /// One for each garment file.
    pub bindings: Vec<Binding>,
    /// The outfit as it was guessed, which a correction can be reset to.
    pub guess: Outfit,
    /// The meshes of `scene` that are parts of one in the files.
    pub parts: Parts,
    pub humanoid: Humanoid,
}

impl Assets {
    /// `added_clips` come after the scene's own.
    pub(super) fn new(mut scene: Scene, humanoid: Humanoid, parts: Vec<Part>, added_clips: Vec<Clip>) -> Self {
        let parts = if parts.is_empty() { Parts::default() } else { Parts::split(&mut scene, parts) };
        let all_clips = (!added_clips.is_empty()).then(|| Asset::new([scene.clips.clone(), added_clips].concat()));
        let guess = Outfit::guess_for(Rig { scene: &scene, humanoid: &humanoid }, &parts);
        Self { scene: Asset::new(scene), all_clips, bindings: Vec::new(), guess, parts, humanoid }
    }

    /// What can be played, and what Auto and the check look at.
    pub fn clips(&self) -> &[Clip] {
        self.all_clips.as_deref().unwrap_or(&self.scene.clips)
    }

    /// The scene as its files have it, with no mesh split into parts.
    pub fn unsplit_scene(&self) -> Scene {
        self.parts.joined(&self.scene)
    }

    /// The index of the garment file that the mesh at `node` came in.
    pub fn file_of(&self, node: NodeId) -> Option<usize> {
        self.bindings.iter().position(|binding| binding.nodes.contains(&self.parts.source(node)))
    }
}
