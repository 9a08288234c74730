//! A user's own plant, as one mesh for each level of detail.

use std::collections::BTreeMap;
use std::sync::Arc;

use cullery_core::geometry::Aabb;
use cullery_core::problem::Problem;
use cullery_core::scene::{Mesh, NodeId, Pose, Scene};
use cullery_core::vegetation::LODS;
use cullery_document::detail::split_level;
use cullery_document::vegetation::{Model, ModelFile, stem};
use cullery_proxies::{joined, posed, reduced};
use glam::{Affine3A, Vec3, Vec3Swizzles};

use super::kits;
use crate::limits::at_most;
use crate::{Error, Result, Sources, gltf};

const MAX_TRIANGLES: usize = 500_000;
/// For each level after the first: the triangles to aim for, and how far the surface may move, as a share of its size.
const AIMS: [(usize, f32); LODS - 1] = [(2000, 0.01), (300, 0.03), (40, 0.1)];

/// This share of a model's height may lie under the origin of its file, as half of a boulder does.
const MAX_SUNK: f32 = 0.6;
/// This share may lie under a pivot. One that is higher is only the middle of the mesh.
const MAX_ROOTS: f32 = 0.25;

/// A model file that has been read.
pub struct Source {
    scene: Scene,
    /// Where its materials start among those of all the models.
    first_material: usize,
}

impl Source {
    /// The file's materials and images are moved to `shared`.
    pub fn read(sources: &Sources, shared: &mut Scene) -> Result<(Self, Vec<Problem>)> {
        let (mut scene, mut notices) = gltf::read(sources, |_| {})?;
        // Plants are exported from what is shown, and not from their files.
        for notice in notices.iter_mut().filter(|notice| notice.code.starts_with("unshown-")) {
            let shown = notice.message.split(" The export keeps").next().unwrap_or_default();
            notice.message =
                format!("{shown} A GLB of the plants looks the same, so use the model's own file in an engine.");
        }
        at_most(scene.triangle_count().min(1 << 30) as usize, MAX_TRIANGLES, "triangles")?;
        let first_material = shared.materials.len();
        for mut material in scene.materials.clone() {
            material.textures_mut().for_each(|texture| texture.image += shared.images.len());
            shared.materials.push(material);
        }
        shared.images.append(&mut scene.images);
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
        let mut levels = BTreeMap::<usize, Vec<NodeId>>::new();
        for part in kits::parts_of(&self.scene) {
            if file.nodes.is_empty() || file.nodes.contains(&part.node) {
                levels.entry(part.lod).or_default().push(part.node);
            }
        }
        let mut lods = Vec::<Arc<Mesh>>::new();
        let finest = levels.keys().next().copied().unwrap_or(0);
        let mut footing = None;
        for level in 0..LODS {
            let given = levels.get(&(finest + level)).map(|nodes| {
                let (mut mesh, own) = merged(&self.scene, nodes, self.first_material);
                let foot = footing.get_or_insert(own).foot_for(own);
                mesh.positions.iter_mut().for_each(|position| *position -= foot);
                mesh
            });
            lods.extend(given.or_else(|| Some(simplified(lods.last()?, AIMS[level - 1]))).map(Arc::new));
        }
        let lods = lods.try_into().map_err(|_| Error::Unsupported("has no triangles to plant.".into()))?;
        Ok(Model::new(Some(file.clone()), lods))
    }
}

/// Where one level of a model lies in its file.
#[derive(Clone, Copy)]
struct Footing {
    foot: Vec3,
    bounds: Aabb,
}

impl Footing {
    /// A coarser level may lack the trunk, so it shares this foot, unless the file sets the levels out side by side.
    fn foot_for(self, coarser: Self) -> Vec3 {
        let is_in_place =
            self.bounds.grown(self.bounds.radius() * 0.05).contains(coarser.bounds.centre().with_y(self.bounds.min.y));
        if is_in_place { self.foot } else { coarser.foot }
    }
}

/// With their transforms baked in.
fn merged(scene: &Scene, nodes: &[NodeId], first_material: usize) -> (Mesh, Footing) {
    let pose = Pose::rest(scene);
    let parts: Vec<_> = nodes.iter().flat_map(|&node| posed(scene, &pose, node)).collect();
    let mut all = joined(parts.iter().map(|part| (part, Affine3A::IDENTITY)));
    all.primitives.iter_mut().for_each(|primitive| primitive.material += first_material);
    let foot = foot_of(&all, nodes.iter().map(|&node| pose.world[node].translation.into()).collect());
    let bounds = Aabb::around(all.positions.iter().copied());
    (all, Footing { foot, bounds })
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

/// The limit gives way where it would leave three times the triangles, as on a crown of many small solids.
fn simplified(mesh: &Mesh, (triangles, error_limit): (usize, f32)) -> Mesh {
    let share = triangles as f32 / mesh.triangles.len() as f32;
    let careful = reduced(mesh, share.min(1.0), Some(error_limit));
    if careful.triangles.len() <= 3 * triangles { careful } else { reduced(mesh, 2.0 * share, None) }
}
