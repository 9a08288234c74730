use cullery_core::geometry::Aabb;
use cullery_core::problem::Problem;
use cullery_core::scene::{Pose, Scene};
use serde::Serialize;
use tsify::Tsify;

/// What `cullery inspect` reports of a model.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ModelSummary {
    /// Of every node and instance in the default scene.
    pub triangles: f64,
    pub skins: usize,
    /// Summed over meshes.
    pub morph_targets: usize,
    pub animations: usize,
    /// In world space at rest, after default morph weights and skinning. None if nothing is drawn.
    #[tsify(type = "{ min: number[]; max: number[] } | undefined")]
    pub bounds: Option<Aabb>,
    pub problems: Vec<Problem>,
}

impl ModelSummary {
    pub fn of(scene: &Scene, problems: Vec<Problem>) -> Self {
        Self {
            triangles: scene.triangle_count() as f64,
            skins: scene.skins.len(),
            morph_targets: scene.meshes.iter().map(|mesh| mesh.morphs.len()).sum(),
            animations: scene.clips.len(),
            bounds: Some(Pose::rest(scene).bounds(scene)).filter(|bounds| !bounds.is_empty()),
            problems,
        }
    }
}
