//! A user's own plant, as one mesh for each level of detail.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::document::{Assets, Model, ModelFile, stem};
use cullery_core::geometry::Aabb;
use cullery_core::problem::Problem;
use cullery_core::scene::{Mesh, NodeId, Pose, Scene};
use cullery_core::vegetation::LOD_COUNT;
use cullery_formats::gltf::lod_names::split_level;
use cullery_proxies::{bake_pose, merge, simplify};
use glam::{Affine3A, Vec3, Vec3Swizzles};

use super::kits;
use cullery_formats::limits::at_most;
use cullery_formats::{Error, Result, Sources, gltf};

const MAX_TRIANGLES: usize = 500_000;
/// For each LOD after the first: the triangles to aim for, and how far the surface may move, as a share of its size.
const LOD_TARGETS: [(usize, f32); LOD_COUNT - 1] = [(2000, 0.01), (300, 0.03), (40, 0.1)];

/// This share of a model's height may lie under the origin of its file, as half of a boulder does.
const MAX_SUNK: f32 = 0.6;
/// This share may lie under a pivot. One that is higher is only the middle of the mesh.
const MAX_ROOTS: f32 = 0.25;

/// A model file that has been read.
pub struct ModelSource {
    scene: Scene,
    /// Where its materials start among those of all the models.
    first_material: usize,
}

impl ModelSource {
    /// The file's materials and images are added to `assets`.
    pub fn read(sources: &Sources, assets: &mut Assets) -> Result<(Self, Vec<Problem>)> {
        let (mut scene, mut notices) = gltf::read(sources, |_| {})?;
        gltf::lods::link_as_siblings(&gltf::json(sources)?, &mut scene);
        for notice in &mut notices {
            adapt_notice(notice);
        }
        at_most(scene.triangle_count().min(1 << 30) as usize, MAX_TRIANGLES, "triangles")?;
        let first_material = assets.materials.len();
        for mut material in scene.materials.clone() {
            for texture in material.textures_mut() {
                texture.image += assets.images.len();
            }
            assets.materials.push(material);
        }
        for image in &scene.images {
            assets.images.push(image.clone());
        }
        Ok((Self { scene, first_material }, notices))
    }

    /// One for each plant of a kit, named for its first node as `kit Pine.glb` is. Nothing, if the file is one plant.
    pub fn split(&self, whole: &ModelFile) -> Vec<ModelFile> {
        let own = stem(&whole.name);
        let mut files = Vec::<ModelFile>::new();
        for nodes in kits::plants_of(&self.scene) {
            let ([plant, _], _) = split_level(&self.scene.nodes[nodes[0]].name);
            let named = |plant: &str| format!("{own} {plant}{}", &whole.name[own.len()..]);
            let is_taken = plant.is_empty() || files.iter().any(|file| file.name == named(plant));
            let name = if is_taken { named(format!("{plant} {}", files.len() + 1).trim()) } else { named(plant) };
            files.push(ModelFile { name, path: whole.path.clone(), nodes });
        }
        files
    }

    pub fn model(&self, file: &ModelFile) -> Result<Model> {
        let mut nodes_by_lod = BTreeMap::<usize, Vec<NodeId>>::new();
        for part in kits::parts_of(&self.scene) {
            if file.nodes.is_empty() || file.nodes.contains(&part.node) {
                nodes_by_lod.entry(part.lod).or_default().push(part.node);
            }
        }
        let mut lods = Vec::<Arc<Mesh>>::new();
        let finest = nodes_by_lod.keys().next().copied().unwrap_or(0);
        let mut base = None;
        for lod in 0..LOD_COUNT {
            let given = nodes_by_lod.get(&(finest + lod)).map(|nodes| {
                let (mut mesh, own) = merge_nodes(&self.scene, nodes, self.first_material);
                let foot = base.get_or_insert(own).foot_for(own);
                for position in &mut mesh.positions {
                    *position -= foot;
                }
                mesh
            });
            if let Some(mesh) = given.or_else(|| Some(simplify_to_budget(lods.last()?, LOD_TARGETS[lod - 1]))) {
                lods.push(Arc::new(mesh));
            }
        }
        let lods = lods.try_into().map_err(|_| Error::Unsupported("has no triangles to plant.".into()))?;
        Ok(Model::new(Some(file.clone()), lods))
    }
}

/// The reader promises that an export keeps what cannot be shown. But plants are exported from what is shown.
fn adapt_notice(notice: &mut Problem) {
    let promise = match notice.code.as_str() {
        "unshown-texture" => "The export keeps every texture.",
        "unshown-extension" => "The export keeps it.",
        _ => return,
    };
    if let Some(finding) = notice.message.strip_suffix(promise) {
        notice.message =
            format!("{finding}A GLB of the plants looks the same, so use the model's own file in an engine.");
    }
}

/// Where one LOD of a model lies in its file.
#[derive(Clone, Copy)]
struct Base {
    foot: Vec3,
    bounds: Aabb,
}

impl Base {
    /// A coarser LOD may lack the trunk, so it shares this foot, unless the file sets the LODs out side by side.
    fn foot_for(self, coarser: Self) -> Vec3 {
        let is_in_place =
            self.bounds.grown(self.bounds.radius() * 0.05).contains(coarser.bounds.centre().with_y(self.bounds.min.y));
        if is_in_place { self.foot } else { coarser.foot }
    }
}

/// The nodes as one mesh, with their transforms baked in.
fn merge_nodes(scene: &Scene, nodes: &[NodeId], first_material: usize) -> (Mesh, Base) {
    let pose = Pose::rest(scene);
    let parts: Vec<_> = nodes.iter().flat_map(|&node| bake_pose(scene, &pose, node)).collect();
    let mut all = merge(parts.iter().map(|part| (part, Affine3A::IDENTITY)));
    for primitive in &mut all.primitives {
        primitive.material += first_material;
    }
    let foot = foot_of(&all, nodes.iter().map(|&node| pose.world[node].translation.into()).collect());
    let bounds = Aabb::around(all.positions.iter().copied());
    (all, Base { foot, bounds })
}

/// The point that a model stands on. It is the file's origin or a node's pivot if one of those can be meant, so that
/// roots stay under the ground. Otherwise it is the middle of the model's underside.
fn foot_of(mesh: &Mesh, pivots: Vec<Vec3>) -> Vec3 {
    let bounds = Aabb::around(mesh.positions.iter().copied());
    let size = bounds.size();
    let margin = size.max_element() * 0.05;
    let lowest = mesh.positions.iter().copied().filter(|position| position.y <= bounds.min.y + size.y * 0.1);
    let underside = Aabb::around(lowest).centre().with_y(bounds.min.y);

    let is_under = |point: &Vec3| bounds.grown(margin).contains(point.with_y(bounds.min.y));
    let off_centre = |point: &Vec3| point.xz().distance(underside.xz());
    // Of several nodes with different pivots, none speaks for the whole.
    let pivot = pivots.first().copied().filter(|first| pivots.iter().all(|other| other.distance(*first) <= margin));
    let candidates = [Vec3::ZERO].into_iter().chain(pivot).filter(is_under);
    let across = candidates.min_by(|a, b| off_centre(a).total_cmp(&off_centre(b))).unwrap_or(underside);

    let is_within = |y: f32, share: f32| (bounds.min.y - margin..=bounds.min.y + size.y * share).contains(&y);
    let pivot_y = pivot.map(|pivot| pivot.y).filter(|&y| is_within(y, MAX_ROOTS));
    across.with_y(if is_within(0.0, MAX_SUNK) { 0.0 } else { pivot_y.unwrap_or(underside.y) })
}

/// The error limit gives way where it would leave three times the triangles, as on a crown of many small solids.
fn simplify_to_budget(mesh: &Mesh, (triangles, error_limit): (usize, f32)) -> Mesh {
    let share = triangles as f32 / mesh.triangles.len() as f32;
    let careful = simplify(mesh, share.min(1.0), Some(error_limit));
    if careful.triangles.len() <= 3 * triangles { careful } else { simplify(mesh, 2.0 * share, None) }
}
