//! The head as a distance field: a mannequin's, with lowered lids and a calm mouth.

use glam::{Vec3, vec3};

use crate::modelling::field::{fold, spot, union};
use crate::modelling::sculpt::Shape::{self, Egg, Rod};
use crate::modelling::sculpt::Stroke::{self, Add, Carve};
use crate::modelling::sculpt::{Loft, bounded, sculpt};

/// Midway between the ears, level with the eyes.
const CENTRE: Vec3 = vec3(0.0, 1.664, 0.006);
/// In [`space`].
pub const EAR: Vec3 = vec3(0.074, -0.012, -0.008);

pub const CRANIUM: Shape = Egg([0.0, 0.028, -0.006], [0.074, 0.086, 0.096]);
const FACE: Loft = Loft {
    sections: &[
        [-0.098, 0.0, 0.052, 0.028, 0.034],
        [-0.072, 0.0, 0.032, 0.051, 0.056],
        [-0.040, 0.0, 0.021, 0.062, 0.067],
        [-0.010, 0.0, 0.016, 0.067, 0.070],
        [0.025, 0.0, 0.016, 0.066, 0.073],
    ],
    caps: [0.014, 0.05],
};
const FEATURES: &[Stroke] = &[
    Add(Rod([0.046, -0.066, 0.004, 0.012], [0.013, -0.099, 0.07, 0.012]), 0.016), // jaw
    Add(Egg([0.0, -0.096, 0.076], [0.02, 0.016, 0.015]), 0.012),                  // chin
    Add(Egg([0.044, -0.022, 0.052], [0.019, 0.014, 0.022]), 0.02),                // cheekbone
    Carve(Egg([0.033, 0.001, 0.094], [0.024, 0.012, 0.019]), 0.018),              // eye socket
    Add(Egg([0.031, -0.001, 0.063], [0.017, 0.011, 0.014]), 0.005),               // eyelid
    Add(Rod([0.0, 0.008, 0.083, 0.006], [0.0, -0.032, 0.102, 0.0085]), 0.012),    // nose
    Add(Egg([0.0105, -0.037, 0.091], [0.008, 0.007, 0.009]), 0.007),              // nostril
    Add(Egg([0.0, -0.06, 0.082], [0.023, 0.006, 0.0125]), 0.007),                 // upper lip
    Add(Egg([0.0, -0.07, 0.081], [0.019, 0.006, 0.012]), 0.005),                  // lower lip
];
/// From [`EAR`], sheared to stand off the skull towards the back and top.
const AURICLE: &[Stroke] = &[
    Add(Egg([0.0, 0.006, -0.002], [0.007, 0.022, 0.016]), 0.006),
    Add(Egg([0.0, -0.015, 0.003], [0.006, 0.013, 0.009]), 0.006),
    Carve(Egg([0.009, 0.002, 0.001], [0.006, 0.013, 0.008]), 0.006),
];

pub fn space(point: Vec3) -> Vec3 {
    point - CENTRE
}

pub fn distance(point: Vec3) -> f32 {
    let point = space(point);
    bounded(point, [[0.0, -0.115, -0.105], [0.09, 0.115, 0.115]], || {
        let skull = union(CRANIUM.distance(point), FACE.distance(point), 0.012);
        let ear = point - EAR;
        let ear = sculpt(f32::MAX, AURICLE, ear.with_x(ear.x + 0.35 * ear.z - 0.15 * ear.y));
        union(sculpt(skull, FEATURES, fold(point, 0.002)), ear, 0.006)
    })
}

/// What the skin's colour is multiplied by: a little warmth in the lips and cheeks, and shade about the eyes.
pub fn complexion(point: Vec3) -> Vec3 {
    const TINTS: [(Vec3, Vec3, Vec3); 3] = [
        (vec3(0.0, -0.065, 0.09), vec3(0.032, 0.014, 0.03), vec3(0.8, 0.55, 0.58)),
        (vec3(0.045, -0.03, 0.07), vec3(0.035, 0.03, 0.04), vec3(1.0, 0.88, 0.88)),
        (vec3(0.031, 0.002, 0.076), vec3(0.028, 0.017, 0.03), vec3(0.72, 0.66, 0.68)),
    ];
    let point = space(point.with_x(point.x.abs()));
    TINTS.iter().map(|&(centre, radii, tint)| Vec3::ONE.lerp(tint, spot(point, centre, radii))).product()
}
