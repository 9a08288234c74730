//! The head as a distance field: a mannequin's, with blank eyes and a calm mouth.

use glam::{Vec3, vec3};

use crate::modelling::field::{fold, leftward, spot, union};
use crate::modelling::sculpt::Shape::{self, Egg, Rod};
use crate::modelling::sculpt::Stroke::{self, Add, Carve};
use crate::modelling::sculpt::{Loft, bounded, sculpt};

/// Midway between the ears, level with the eyes.
const CENTRE: Vec3 = vec3(0.0, 1.664, 0.006);
/// In [`space`].
pub const EAR: Vec3 = vec3(0.072, -0.012, -0.008);

pub const CRANIUM: Shape = Egg([0.0, 0.028, -0.006], [0.074, 0.086, 0.096]);
const FACE: Loft = Loft {
    sections: &[
        [-0.096, 0.0, 0.052, 0.031, 0.036],
        [-0.072, 0.0, 0.031, 0.053, 0.057],
        [-0.040, 0.0, 0.020, 0.063, 0.068],
        [-0.010, 0.0, 0.016, 0.068, 0.071],
        [0.025, 0.0, 0.016, 0.067, 0.074],
    ],
    caps: [0.015, 0.05],
};
const FEATURES: &[Stroke] = &[
    Add(Rod([0.032, -0.058, 0.008, 0.022], [0.004, -0.091, 0.066, 0.021]), 0.012), // jaw
    Add(Egg([0.036, -0.022, 0.046], [0.024, 0.024, 0.028]), 0.014),                // cheekbone
    Carve(Egg([0.033, 0.002, 0.097], [0.024, 0.011, 0.018]), 0.02),                // eye socket
    Add(Egg([0.03, -0.001, 0.065], [0.02, 0.013, 0.014]), 0.006),                  // eye
    Add(Rod([0.0, 0.006, 0.08, 0.007], [0.0, -0.032, 0.098, 0.009]), 0.014),       // nose
    Add(Egg([0.009, -0.036, 0.088], [0.0085, 0.007, 0.009]), 0.009),               // nostril
    Add(Egg([0.0, -0.0595, 0.081], [0.025, 0.0065, 0.013]), 0.006),                // upper lip
    Add(Egg([0.0, -0.07, 0.08], [0.02, 0.0062, 0.013]), 0.004),                    // lower lip
];
/// From [`EAR`], sheared to stand off the skull towards the back and top.
const AURICLE: &[Stroke] = &[
    Add(Egg([0.0, 0.006, -0.002], [0.007, 0.022, 0.016]), 0.006),
    Add(Egg([0.0, -0.015, 0.003], [0.006, 0.013, 0.009]), 0.006),
    Carve(Egg([0.01, 0.003, 0.0], [0.006, 0.013, 0.008]), 0.006),
];

pub fn space(point: Vec3) -> Vec3 {
    point - CENTRE
}

pub fn distance(point: Vec3) -> f32 {
    let point = space(point);
    bounded(point, [[0.0, -0.115, -0.105], [0.09, 0.115, 0.115]], || {
        let skull = union(CRANIUM.distance(point), FACE.distance(point), 0.012);
        let ear = point - EAR;
        // The ear is filled in behind, since a free rim would be thinner than its triangles.
        let ear = sculpt(f32::MAX, AURICLE, ear.with_x((ear.x + 0.35 * ear.z - 0.15 * ear.y).max(0.0)));
        union(sculpt(skull, FEATURES, fold(point, 0.002)), ear, 0.006)
    })
}

/// What the skin's colour is multiplied by: a little warmth in the lips and cheeks, and shade about the eyes.
pub fn complexion(point: Vec3) -> Vec3 {
    const TINTS: [(Vec3, Vec3, Vec3); 3] = [
        (vec3(0.0, -0.065, 0.09), vec3(0.032, 0.014, 0.03), vec3(0.85, 0.66, 0.68)),
        (vec3(0.045, -0.03, 0.07), vec3(0.035, 0.03, 0.04), vec3(1.0, 0.93, 0.93)),
        (vec3(0.031, 0.002, 0.076), vec3(0.028, 0.017, 0.03), vec3(0.82, 0.77, 0.78)),
    ];
    let point = space(leftward(point));
    TINTS.iter().map(|&(centre, radii, tint)| Vec3::ONE.lerp(tint, spot(point, centre, radii))).product()
}
