//! The morph targets. Each is a displacement of space, so every layer of clothing follows the skin beneath it.

use cullery_core::scene::{Mesh, MorphDelta, MorphTarget};
use glam::{Vec3, vec3};

use super::skeleton::Bone::{self, *};
use super::skeleton::{Side, Weights};
use crate::modelling::field::{bump, ramp};
use crate::modelling::vertex_normals;

/// How far the flesh about one bone moves away from it, in metres: `[sideways, forwards, backwards]`.
type Girth = (Bone, [f32; 3]);

const PHYSIQUES: [(&str, &[Girth]); 3] = [
    (
        "Heavy",
        &[
            (Hips, [0.028, 0.05, 0.022]),
            (Spine, [0.037, 0.06, 0.018]),
            (Chest, [0.019, 0.028, 0.01]),
            (Neck, [0.007, 0.009, 0.005]),
            (UpperArm, [0.013, 0.013, 0.014]),
            (LowerArm, [0.007, 0.007, 0.007]),
            (UpperLeg, [0.018, 0.018, 0.02]),
            (LowerLeg, [0.009, 0.006, 0.011]),
        ],
    ),
    (
        "Muscular",
        &[
            (Spine, [0.004, 0.004, 0.004]),
            (Chest, [0.022, 0.024, 0.016]),
            (Shoulder, [0.016, 0.018, 0.016]),
            (Neck, [0.009, 0.003, 0.007]),
            (UpperArm, [0.018, 0.021, 0.018]),
            (LowerArm, [0.011, 0.011, 0.01]),
            (UpperLeg, [0.014, 0.018, 0.012]),
            (LowerLeg, [0.01, 0.004, 0.016]),
        ],
    ),
    (
        "Slim",
        &[
            (Hips, [-0.012, -0.01, -0.012]),
            (Spine, [-0.018, -0.015, -0.008]),
            (Chest, [-0.013, -0.014, -0.008]),
            (Neck, [-0.004, -0.003, -0.003]),
            (UpperArm, [-0.008, -0.01, -0.009]),
            (LowerArm, [-0.005, -0.006, -0.006]),
            (UpperLeg, [-0.012, -0.013, -0.013]),
            (LowerLeg, [-0.006, -0.004, -0.009]),
        ],
    ),
];

/// Smaller moves than this, in metres, are left out of a target.
const NEGLIGIBLE: f32 = 1e-5;

/// One target for each physique that moves `mesh`, whose vertices have `weights`.
pub fn morphs(mesh: &Mesh, weights: &[Weights]) -> Vec<MorphTarget> {
    let rest_normals = vertex_normals(&mesh.positions, &mesh.triangles);
    let targets = PHYSIQUES.iter().map(|&(name, girths)| {
        let moved = mesh.positions.iter().zip(weights).map(|(&point, weights)| point + swell(point, weights, girths));
        let moved: Vec<_> = moved.collect();
        let moved_normals = vertex_normals(&moved, &mesh.triangles);
        let deltas = (0..moved.len()).map(|vertex| {
            let normal = (mesh.normals[vertex] + moved_normals[vertex] - rest_normals[vertex]).normalize_or_zero();
            let position = moved[vertex] - mesh.positions[vertex];
            MorphDelta { vertex: vertex as u32, position, normal: normal - mesh.normals[vertex] }
        });
        let deltas = deltas.filter(|delta| delta.position.length() > NEGLIGIBLE).collect();
        MorphTarget { name: name.into(), deltas }
    });
    targets.filter(|target| !target.deltas.is_empty()).collect()
}

fn swell(point: Vec3, weights: &Weights, girths: &[Girth]) -> Vec3 {
    let side = if point.x < 0.0 { Side::Right } else { Side::Left };
    let point = point * side.mirror();
    let pushes =
        girths.iter().filter(|&&(bone, _)| weights.of(bone) > 0.0).map(|&(bone, [sideways, forwards, backwards])| {
            let (outward, fullness) = flesh(bone, point);
            outward
                * vec3(sideways, sideways, if outward.z > 0.0 { forwards } else { backwards })
                * (fullness * weights.of(bone))
        });
    let push: Vec3 = pushes.sum();
    // The thighs flatten against each other and never cross the midline.
    push.with_x(push.x * ramp(point.x, 0.0, 0.07)) * side.mirror()
}

/// The direction from `bone` out through `point`, and the share of its girth that applies there.
fn flesh(bone: Bone, point: Vec3) -> (Vec3, f32) {
    /// Keeps the direction smooth where the bone's axis passes through the surface.
    const CORE_RADIUS: f32 = 0.03;
    let offset = point - bone.pivot(Side::Left);
    let limb_end = match bone {
        UpperArm => Some(LowerArm),
        LowerArm => Some(Hand),
        UpperLeg => Some(LowerLeg),
        LowerLeg => Some(Foot),
        _ => None,
    };
    let (radial, fullness) = limb_end.map_or((offset.with_y(0.0), 1.0), |end| {
        let axis = end.pivot(Side::Left) - bone.pivot(Side::Left);
        let along = offset.dot(axis) / axis.length_squared();
        (offset - axis * along, bump(along, 0.3, 1.0))
    });
    (radial / (radial.length_squared() + CORE_RADIUS * CORE_RADIUS).sqrt(), fullness)
}
