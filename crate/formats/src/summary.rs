use cullery_core::geometry::Aabb;
use cullery_core::problem::Problem;
use cullery_core::scene::Pose;
use cullery_document::Document;
use serde::Serialize;
use tsify::Tsify;

/// What `cullery inspect` reports of a model.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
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

/// What it reports of a build.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct BuildSummary {
    /// Along x, y and z.
    pub size: [i32; 3],
    /// Without air and structure void.
    pub blocks: usize,
    pub pieces: usize,
    pub problems: Vec<Problem>,
}

impl BuildSummary {
    pub fn of(Document { venue, work, notices, .. }: &Document) -> Option<Self> {
        let section = work.furniture.as_ref()?;
        let blocks = venue.blocks_after(section);
        let size = (blocks.max - blocks.min).into();
        Some(Self { size, blocks: blocks.filled().count(), pieces: section.pieces.len(), problems: notices.clone() })
    }
}

impl Summary {
    pub fn of(document: &Document) -> Self {
        let scene = &document.unsplit_scene();
        Self {
            triangles: scene.triangle_count() as f64,
            skins: scene.skins.len(),
            morph_targets: scene.meshes.iter().map(|mesh| mesh.morphs.len()).sum(),
            animations: scene.clips.len(),
            bounds: Some(Pose::rest(scene).bounds(scene)).filter(|bounds| !bounds.is_empty()),
            problems: document.notices.clone(),
        }
    }
}
