//! The shape that stands for a player: one unit tall, with its feet at the origin, and facing −Z.

use std::f32::consts::{PI, TAU};

use cullery_core::scene::Mesh;
use glam::{Quat, Vec3, vec3};

const AROUND: usize = 12;
/// From pole to pole. It is odd, so that the middle band can be drawn out into the shaft.
const BANDS: usize = 7;

/// Each is a ball at either end, as a middle and a radius, and is mirrored in X.
const LIMBS: [[(Vec3, f32); 2]; 7] = [
    [(vec3(0.0, 0.915, -0.005), 0.058), (vec3(0.0, 0.935, 0.0), 0.065)],
    [(vec3(0.025, 0.54, 0.0), 0.062), (vec3(0.04, 0.765, 0.0), 0.07)],
    [(vec3(0.055, 0.275, -0.01), 0.04), (vec3(0.045, 0.5, 0.0), 0.052)],
    [(vec3(0.06, 0.035, 0.01), 0.028), (vec3(0.055, 0.275, -0.01), 0.04)],
    [(vec3(0.065, 0.025, -0.06), 0.025), (vec3(0.06, 0.03, 0.015), 0.03)],
    [(vec3(0.145, 0.63, 0.01), 0.029), (vec3(0.115, 0.79, 0.0), 0.037)],
    [(vec3(0.15, 0.47, -0.04), 0.025), (vec3(0.145, 0.63, 0.01), 0.029)],
];

pub fn figure(material: usize) -> Mesh {
    striding(material, 0.0)
}

/// With one leg so many radians forward, and the other as far back. The arms swing against them.
pub fn striding(material: usize, swing: f32) -> Mesh {
    let posed = |limb: usize, side: f32| {
        let (pivot, angle) = match limb {
            2..=4 => (Vec3::Y * 0.5, swing * side),
            5.. => (Vec3::Y * 0.79, swing * side * -0.8),
            _ => (Vec3::ZERO, 0.0),
        };
        LIMBS[limb].map(|(centre, radius)| {
            (pivot + Quat::from_rotation_x(angle) * (centre.with_x(centre.x * side) - pivot), radius)
        })
    };
    let limbs = (0..LIMBS.len()).map(|limb| posed(limb, 1.0)).chain((1..LIMBS.len()).map(|limb| posed(limb, -1.0)));
    let (positions, normals): (Vec<_>, _) = limbs.flat_map(capsule).unzip();
    Mesh { normals, ..Mesh::from_triangles(positions.as_chunks().0.iter().copied(), material) }
}

/// The corners of its triangles, each with its normal.
fn capsule(ends: [(Vec3, f32); 2]) -> impl Iterator<Item = (Vec3, Vec3)> {
    let turn = Quat::from_rotation_arc(Vec3::Y, (ends[1].0 - ends[0].0).normalize());
    let corner = move |side: usize, ring: usize| {
        let end = usize::from(ring > BANDS / 2);
        let from_pole = PI * (ring - end) as f32 / (BANDS - 1) as f32;
        let around = TAU * side as f32 / AROUND as f32;
        let normal = turn * Quat::from_rotation_y(around) * vec3(0.0, -from_pole.cos(), from_pole.sin());
        (ends[end].0 + normal * ends[end].1, normal)
    };
    let quads = (0..AROUND).flat_map(|side| (0..BANDS).map(move |band| (side, band)));
    quads.flat_map(move |(side, band)| {
        [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)].map(|(right, up)| corner(side + right, band + up))
    })
}
