//! Whether a garment, or a mask, was made for another body.

use super::cloth::Cloth;
use super::{Item, Outfit, Role};
use crate::geometry::{Bvh, Ray, TriangleSet};
use crate::problem::{Problem, Severity};
use crate::scene::{NodeId, Pose, Scene};

// Distances are in metres.
/// Cloth deeper than this under the skin is sunk, and not just tight.
const MIN_SUNK_DEPTH: f32 = 0.005;
/// A garment with this fraction of its vertices sunk is too small.
const MAX_SUNK_FRACTION: f32 = 0.15;
/// Beyond this depth, a vertex is more likely behind some other part of the skin than under it.
const MAX_SUNK_DEPTH: f32 = 0.1;
/// A garment of which no more than a tenth is this near to the figure floats.
const MAX_GAP: f32 = 0.05;
/// How far out from the skin a wide skirt hangs.
const MAX_SKIRT_DISTANCE: f32 = 0.5;
const SAMPLES: usize = 600;

/// Returns a warning if `garment` is far from fitting the body at rest, which says by how much.
pub fn check_fit(scene: &Scene, outfit: &Outfit, garment: &Item) -> Option<Problem> {
    let pose = Pose::rest(scene);
    let unit = outfit.metres_per_unit;
    let name = scene.nodes[garment.node].name.as_str();
    let vertices = pose.meshes(scene, garment.nodes()).positions;
    let samples: Vec<_> = vertices.iter().copied().step_by(vertices.len().div_ceil(SAMPLES).max(1)).collect();
    let sorted = |distances: &mut dyn Iterator<Item = f32>| {
        let mut metres: Vec<_> = distances.map(|distance| distance * unit).collect();
        metres.sort_by(f32::total_cmp);
        metres
    };

    let skin_nodes: Vec<_> = outfit.with_role(Role::Body).flat_map(Item::nodes).collect();
    let skin = Cloth::with_transparent(scene, &pose, skin_nodes);
    let heights = sorted(&mut samples.iter().filter_map(|&point| skin.signed_distance(point, MAX_SUNK_DEPTH / unit)));
    let sunk = heights.partition_point(|&height| height < -MIN_SUNK_DEPTH);
    let sunk_fraction = sunk as f32 / samples.len() as f32;
    if sunk_fraction > MAX_SUNK_FRACTION {
        let message = format!(
            "{name} does not fit this body: {:.0}% of it lies under the skin, {:.1} cm deep at the median. Masks can \
             hide only skin that pokes through a little. Refit it to this body.",
            sunk_fraction * 100.0,
            -heights[sunk / 2] * 100.0
        );
        return Some(Problem::new(Severity::Warning, "misfit", Some(name), message));
    }

    // The skin under a character's own clothes is often missing, so those count as the figure too.
    let others = outfit.items.iter().filter(|item| item.worn && item.role != Role::Other && item.node != garment.node);
    let figure = Cloth::with_transparent(scene, &pose, others.flat_map(Item::nodes).collect::<Vec<_>>());
    let gaps = sorted(&mut samples.iter().filter_map(|&point| figure.signed_distance(point, f32::MAX)).map(f32::abs));
    let gap = gaps.get(gaps.len() / 10).filter(|&&gap| gap > MAX_GAP)?;
    let message = format!(
        "{name} does not fit this body: it floats {:.0} cm or more from it. Check its bones, or refit it to this body.",
        gap * 100.0
    );
    Some(Problem::new(Severity::Warning, "misfit", Some(name), message))
}

/// How many of some `triangles` of the mesh at `target` are not under `garment` at rest, nor anywhere near it.
pub fn count_far_from_garment(
    scene: &Scene,
    outfit: &Outfit,
    garment: &Item,
    target: NodeId,
    triangles: &TriangleSet,
) -> usize {
    let pose = Pose::rest(scene);
    let mesh = pose.mesh(scene, target);
    let cloth = pose.meshes(scene, garment.nodes());
    let bvh = Bvh::new(&cloth.positions, &cloth.triangles);
    let is_far = |&triangle: &usize| {
        let origin = mesh.centroid(triangle);
        let outward = Ray { origin, direction: mesh.face_normal(triangle).normalize_or_zero() };
        bvh.nearest(origin, MAX_GAP / outfit.metres_per_unit).is_none()
            && !bvh.any_hit(outward, MAX_SKIRT_DISTANCE / outfit.metres_per_unit, |_| true)
    };
    triangles.iter().filter(is_far).count()
}
