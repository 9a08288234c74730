//! Automatic masks from one pose.
//!
//! A vertex is covered when cloth lies **over** it and **around** it:
//!
//! - over: the ray along its normal passes out through cloth, or it is inside the cloth, or it is
//!   so close to the cloth that the side does not matter;
//! - around: enough of a ring of parallel probes pass out through cloth too. Near a hem some miss,
//!   which leaves the margin that keeps a partly covered triangle from opening a hole.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::cloth::Cloth;
use super::{Item, Mask, Masks, Outfit, Pair, Role};
use crate::geometry::{Ray, TriangleSet};
use crate::scene::{Pose, PosedMesh, Scene};

crate::settings! {
    /// The heuristics of [`probe`]. Distances are in metres.
    #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
    pub struct ProbeSettings {
        /// A vertex this close to cloth counts as under it, even when it pokes through.
        /// Raise it if clipping remains.
        surface_distance_threshold: f32 = 0.006, "Surface distance", 0.0 to 0.1 by 0.0005 "m";
        /// The share of a vertex's probes that must find cloth. Raise it for a wider margin at hems.
        vertex_coverage_hit_ratio: f32 = 0.65, "Probe hit ratio", 0.1 to 1.0 by 0.05 "";
        /// How many corners of a triangle must be covered for it to be hidden.
        /// Raise it if too much is hidden.
        required_occluded_vertices_per_triangle: u8 = 2, "Covered corners", 1 to 3 by 1 "";
        /// How far out along its normal a vertex looks for cloth. Raise it for loose clothes.
        vertex_normal_raycast_distance: f32 = 0.035, "Ray distance", 0.001 to 0.3 by 0.001 "m";
        /// How far below the surface each ray starts.
        vertex_normal_raycast_backstep: f32 = 0.003, "Ray backstep", 0.0 to 0.05 by 0.0005 "m";
        /// How far from a vertex its probes stand.
        vertex_coverage_probe_radius: f32 = 0.015, "Probe radius", 0.001 to 0.1 by 0.001 "m";
        /// How many probes stand around each vertex.
        vertex_coverage_probe_count: u8 = 8, "Probe count", 4 to 20 by 1 "";
        /// How far behind the nearest cloth a vertex must be to count as inside it.
        inside_distance_epsilon: f32 = 0.0005, "Inside epsilon", 0.0 to 0.05 by 0.0001 "m";
        /// When no garment, worn or not, would hide any of a mesh, try again with fewer covered corners.
        auto_relax_triangle_requirement_when_no_hits: bool = true, "Relax when nothing is hit";
    }
}

/// Finds what each garment covers in `pose`, on the body and on lower layers, whether or not it is worn. Only
/// [`Mask::auto`] is filled. `progress` is called with the fraction done, from 0 to 1.
pub fn probe(
    scene: &Scene,
    pose: &Pose,
    outfit: &Outfit,
    settings: &ProbeSettings,
    mut progress: impl FnMut(f32),
) -> Masks {
    let prober = Prober::new(settings, outfit.metres_per_unit);
    let skin = pose.meshes(scene, outfit.with_role(Role::Body).flat_map(Item::nodes));
    let mut garments: Vec<_> = outfit.garments().map(|item| (item, Cloth::new(scene, pose, item.nodes()))).collect();
    for (_, cloth) in &mut garments {
        cloth.orient_away_from(&skin, prober.distance);
    }

    let is_covered = |target: &&Item| garments.iter().any(|(garment, _)| outfit.may_hide(garment, target));
    let targets: Vec<_> =
        outfit.items.iter().filter(is_covered).flat_map(|item| item.nodes().map(move |node| (item, node))).collect();
    let mut masks = Vec::new();
    for (done, &(item, target)) in targets.iter().enumerate() {
        progress(done as f32 / targets.len() as f32);
        let mesh = pose.mesh(scene, target);
        let covers = garments.iter().filter(|(garment, _)| outfit.may_hide(garment, item));
        let coverage: Vec<_> =
            covers.map(|(garment, cloth)| (garment.node, prober.covered_corners(&mesh, cloth))).collect();

        let strict = settings.required_occluded_vertices_per_triangle;
        let loosest = if settings.auto_relax_triangle_requirement_when_no_hits { 1 } else { strict };
        let max_covered = coverage.iter().flat_map(|(_, corners)| corners).max().copied().unwrap_or(0);
        let required = max_covered.max(loosest).min(strict);
        masks.extend(coverage.iter().map(|(garment, corners)| {
            let auto: TriangleSet = (0..corners.len()).filter(|&triangle| corners[triangle] >= required).collect();
            Mask { auto, ..Mask::empty(Pair { garment: *garment, target }) }
        }));
    }
    masks.into()
}

/// The settings in the scene's units.
struct Prober {
    epsilon: f32,
    threshold: f32,
    distance: f32,
    backstep: f32,
    radius: f32,
    ring: Vec<Vec2>,
    misses_allowed: usize,
}

impl Prober {
    fn new(settings: &ProbeSettings, metres_per_unit: f32) -> Self {
        let count = usize::from(settings.vertex_coverage_probe_count);
        // The allowance keeps 0.6 × 5 from rounding up to four hits.
        let hits_needed = (settings.vertex_coverage_hit_ratio * count as f32 - 1e-4).ceil() as usize;
        Self {
            epsilon: settings.inside_distance_epsilon / metres_per_unit,
            threshold: settings.surface_distance_threshold / metres_per_unit,
            distance: settings.vertex_normal_raycast_distance / metres_per_unit,
            backstep: settings.vertex_normal_raycast_backstep / metres_per_unit,
            radius: settings.vertex_coverage_probe_radius / metres_per_unit,
            ring: (0..count).map(|probe| Vec2::from_angle(TAU * probe as f32 / count as f32)).collect(),
            misses_allowed: count.saturating_sub(hits_needed),
        }
    }

    /// How many corners of each triangle `cloth` covers.
    fn covered_corners(&self, mesh: &PosedMesh, cloth: &Cloth) -> Vec<u8> {
        let near = cloth.bounds().grown(self.distance.max(self.threshold).max(self.backstep));
        let is_covered = |(&point, &normal): (&Vec3, &Vec3)| {
            near.contains(point) && self.is_around(cloth, point, normal) && self.is_over(cloth, point, normal)
        };
        let covered: Vec<_> = mesh.positions.iter().zip(&mesh.normals).map(is_covered).collect();
        let count_covered =
            |corners: &[u32; 3]| corners.iter().filter(|&&vertex| covered[vertex as usize]).count() as u8;
        mesh.triangles.iter().map(count_covered).collect()
    }

    fn is_over(&self, cloth: &Cloth, point: Vec3, normal: Vec3) -> bool {
        let ray = Ray { origin: point - normal * self.backstep, direction: normal };
        cloth.lies_over(ray, self.backstep + self.distance)
            || cloth
                .signed_distance(point, self.distance.max(self.threshold))
                .is_some_and(|distance| distance < -self.epsilon || distance.abs() <= self.threshold)
    }

    fn is_around(&self, cloth: &Cloth, point: Vec3, normal: Vec3) -> bool {
        // Probes start at the bottom of their sphere: a limb curves away from the ring, and its sleeve with it.
        let depth = self.radius + self.backstep.max(self.threshold);
        let (across, along) = normal.any_orthonormal_pair();
        let mut misses = self.ring.iter().filter(|spoke| {
            let origin = point + (across * spoke.x + along * spoke.y) * self.radius - normal * depth;
            !cloth.lies_over(Ray { origin, direction: normal }, depth + self.distance)
        });
        misses.nth(self.misses_allowed).is_none()
    }
}
