//! The left half of the body as a distance field. Lengths are in metres, after the eight-head canon.

use glam::{Vec3, vec3};

use super::head;
use crate::modelling::Sheet;
use crate::modelling::field::{fold, intersection, union};
use crate::modelling::sculpt::Shape::{self, Egg, Rod};
use crate::modelling::sculpt::Stroke::{self, Add, Carve};
use crate::modelling::sculpt::{Loft, bounded, sculpt};

pub const SHOULDER: Vec3 = vec3(0.176, 1.432, -0.016);
/// The direction of the arm in the A-pose, about 40° from the vertical.
pub const ARM_AXIS: Vec3 = vec3(0.645, -0.764_182_6, 0.0);
/// In [`arm_space`].
pub const ELBOW: Vec3 = vec3(0.0, -0.285, -0.006);
/// In [`arm_space`].
pub const WRIST: Vec3 = vec3(0.0, -0.54, 0.03);
pub const ANKLE: Vec3 = vec3(0.135, 0.09, -0.024);
/// The bare foot stands this far above the ground, which leaves room for a sole.
const INSOLE: f32 = 0.006;

/// The trunk's sections are flat for this far on each side of the midline, and elliptical beyond.
const TRUNK_FLAT: f32 = 0.03;
const TRUNK: Loft = Loft {
    sections: &[
        [0.990, 0.0, 0.002, 0.115, 0.096],
        [1.060, 0.0, 0.006, 0.108, 0.093],
        [1.120, 0.0, 0.010, 0.104, 0.091],
        [1.200, 0.0, 0.007, 0.114, 0.100],
        [1.280, 0.0, 0.002, 0.130, 0.111],
        [1.350, 0.0, -0.004, 0.138, 0.114],
    ],
    caps: [0.165, 0.145],
};
pub const NECK: Shape = Rod([0.0, 1.46, -0.022, 0.056], [0.0, 1.62, -0.006, 0.049]);
const TRUNK_MASSES: &[Stroke] = &[
    Add(NECK, 0.03),
    Add(Rod([0.01, 1.484, -0.041, 0.038], [0.165, 1.438, -0.018, 0.04]), 0.04), // trapezius
    Add(Rod([0.08, 1.37, -0.02, 0.07], [0.15, 1.405, -0.016, 0.056]), 0.04),    // shoulder girdle
    Add(Egg([0.066, 0.925, -0.046], [0.076, 0.092, 0.074]), 0.04),              // gluteus
];
/// Relief that clothes would not show.
const SKIN_DETAIL: &[Stroke] = &[
    Add(Egg([0.042, 1.348, 0.054], [0.1, 0.078, 0.057]), 0.008), // pectoral
    Add(Rod([0.022, 1.458, 0.045, 0.005], [0.135, 1.466, 0.008, 0.005]), 0.022), // collarbone
    Add(Rod([0.014, 1.47, 0.025, 0.008], [0.032, 1.6, -0.006, 0.012]), 0.018), // sternomastoid
    Add(Egg([0.032, 1.16, 0.07], [0.04, 0.13, 0.034]), 0.015),   // abdominals
    Carve(Egg([0.0, 1.075, 0.108], [0.01, 0.012, 0.008]), 0.014), // navel
    Carve(Rod([0.0, 1.06, -0.1, 0.012], [0.0, 1.31, -0.13, 0.012]), 0.03), // spine
];

const ARM: Loft = Loft {
    sections: &[
        [-0.545, 0.0, 0.030, 0.019, 0.027],
        [-0.510, 0.0, 0.026, 0.020, 0.027],
        [-0.440, 0.0, 0.016, 0.028, 0.034],
        [-0.350, 0.002, 0.004, 0.039, 0.044],
        [-0.280, 0.0, -0.005, 0.037, 0.038],
        [-0.200, -0.002, 0.000, 0.041, 0.051],
        [-0.135, -0.002, -0.001, 0.043, 0.052],
        [-0.065, 0.005, 0.000, 0.052, 0.056],
        [-0.015, 0.002, 0.000, 0.051, 0.056],
    ],
    caps: [0.02, 0.052],
};

/// From the wrist, with the palm towards −x and the thumb towards +z.
const PALM: Loft = Loft {
    sections: &[[-0.086, 0.0, 0.001, 0.012, 0.043], [-0.05, 0.0, 0.001, 0.015, 0.04], [0.0, 0.0, 0.0, 0.018, 0.026]],
    caps: [0.014, 0.02],
};
const THUMB: &[Stroke] = &[
    Add(Rod([-0.006, -0.022, 0.016, 0.017], [-0.018, -0.056, 0.048, 0.012]), 0.016),
    Add(Rod([-0.018, -0.056, 0.048, 0.012], [-0.03, -0.1, 0.064, 0.009]), 0.003),
];
/// The knuckle, middle joint and tip of each finger.
const FINGERS: [[[f32; 4]; 3]; 4] = [
    [[0.0, -0.09, 0.033, 0.0104], [-0.01, -0.131, 0.0425, 0.0094], [-0.031, -0.159, 0.047, 0.008]],
    [[0.002, -0.092, 0.011, 0.0104], [-0.01, -0.137, 0.0145, 0.0094], [-0.036, -0.167, 0.016, 0.008]],
    [[0.001, -0.09, -0.011, 0.0102], [-0.013, -0.131, -0.0145, 0.009], [-0.04, -0.157, -0.015, 0.0078]],
    [[-0.002, -0.085, -0.032, 0.0096], [-0.015, -0.116, -0.042, 0.0082], [-0.037, -0.136, -0.046, 0.0073]],
];

pub const LEG: Loft = Loft {
    sections: &[
        [0.085, 0.135, -0.024, 0.030, 0.034],
        [0.160, 0.132, -0.022, 0.030, 0.034],
        [0.270, 0.126, -0.021, 0.044, 0.047],
        [0.365, 0.121, -0.022, 0.056, 0.061],
        [0.450, 0.117, -0.007, 0.049, 0.052],
        [0.505, 0.113, 0.005, 0.051, 0.055],
        [0.560, 0.111, 0.008, 0.054, 0.058],
        [0.650, 0.107, 0.012, 0.067, 0.073],
        [0.750, 0.099, 0.011, 0.077, 0.085],
        [0.860, 0.091, 0.005, 0.079, 0.087],
    ],
    caps: [0.03, 0.2],
};
const KNEECAP: &[Stroke] = &[Add(Egg([0.113, 0.515, 0.04], [0.027, 0.034, 0.019]), 0.016)];

/// In [`foot_space`].
const FOOT: &[Stroke] = &[
    Add(Egg([0.0, 0.036, -0.018], [0.03, 0.036, 0.04]), 0.02), // heel
    Add(Rod([0.0, 0.068, 0.012, 0.029], [-0.004, 0.024, 0.125, 0.02]), 0.03), // instep
    Add(Rod([0.012, 0.02, 0.0, 0.016], [0.026, 0.019, 0.125, 0.015]), 0.03), // outer edge
    Add(Egg([0.002, 0.018, 0.15], [0.042, 0.015, 0.046]), 0.02), // toes
    Add(Rod([-0.022, 0.021, 0.13, 0.017], [-0.021, 0.018, 0.188, 0.013]), 0.012), // big toe
];

/// The whole skin.
pub fn skin(point: Vec3) -> f32 {
    let mut distance = figure(point);
    if point.y > 0.95 && point.x < 0.25 {
        distance = sculpt(distance, SKIN_DETAIL, fold(point, 0.004));
    }
    distance = union(distance, head::distance(point), 0.016);
    distance = union(distance, hand(arm_space(point) - WRIST), 0.008);
    union(distance, foot(point), 0.02)
}

/// The trunk, neck and limbs without extremities or fine relief: what clothes are fitted to.
pub fn figure(point: Vec3) -> f32 {
    union(union(trunk(point), leg(point), 0.035), arm(point), 0.025)
}

pub fn trunk(point: Vec3) -> f32 {
    bounded(point, [[0.0, 0.83, -0.13], [0.2, 1.68, 0.12]], || {
        sculpt(TRUNK.distance(trunk_space(point)), TRUNK_MASSES, fold(point, 0.008))
    })
}

pub fn arm(point: Vec3) -> f32 {
    let point = arm_space(point);
    bounded(point, [[-0.05, -0.57, -0.06], [0.06, 0.04, 0.06]], || ARM.distance(point))
}

fn leg(point: Vec3) -> f32 {
    bounded(point, [[0.0, 0.05, -0.09], [0.18, 1.07, 0.1]], || sculpt(LEG.distance(point), KNEECAP, point))
}

fn hand(point: Vec3) -> f32 {
    bounded(point, [[-0.05, -0.18, -0.055], [0.02, 0.02, 0.075]], || {
        let finger = |&[knuckle, joint, tip]: &[[f32; 4]; 3]| {
            Rod(knuckle, joint).distance(point).min(Rod(joint, tip).distance(point))
        };
        let fingers = FINGERS.iter().map(finger).fold(f32::MAX, f32::min);
        union(sculpt(PALM.distance(point), THUMB, point), fingers, 0.008)
    })
}

fn foot(point: Vec3) -> f32 {
    let point = foot_space(point);
    bounded(point, [[-0.05, 0.0, -0.06], [0.05, 0.1, 0.21]], || {
        intersection(sculpt(f32::MAX, FOOT, point), INSOLE - point.y, 0.008)
    })
}

/// Finest over the face and fingers, and fine where skin leaves the collar and cuffs, so that masks end neatly there.
pub fn edge_length(point: Vec3) -> f32 {
    const COARSEST: f32 = 0.018;
    let head = head::space(point);
    let hand = arm_space(point) - WRIST;
    // Each region is a distance from its centre, a radius and the edge length within it.
    let regions = [
        (head.distance(vec3(0.0, -0.03, 0.085)), 0.035, 0.0042),
        (head.distance(head::EAR), 0.015, 0.0052),
        (point.distance(vec3(0.0, 1.51, 0.03)), 0.055, 0.0075),
        (hand.distance(vec3(-0.015, -0.13, 0.005)), 0.05, 0.0052),
        (hand.length(), 0.04, 0.009),
        (point.y, 0.04, 0.013),
    ];
    let lengths = regions.map(|(distance, radius, length)| length + Sheet::GRADING * (distance - radius).max(0.0));
    lengths.into_iter().fold(COARSEST, f32::min)
}

/// The finest feature near `point`. The clefts between the fingers are narrower than the triangles that line them.
pub fn detail(point: Vec3) -> f32 {
    const CLEFT_WIDTH: f32 = 0.0024;
    const CLEFTS: Shape = Rod([-0.004, -0.108, 0.024, 0.01], [-0.006, -0.104, -0.024, 0.01]);
    edge_length(point).min(CLEFT_WIDTH + Sheet::GRADING * CLEFTS.distance(arm_space(point) - WRIST).max(0.0))
}

/// The space of the trunk's loft, in which the flat of the chest and back is squeezed out.
pub fn trunk_space(point: Vec3) -> Vec3 {
    point.with_x((point.x - TRUNK_FLAT).max(0.0))
}

/// From the shoulder, turned so that the arm hangs along −y.
pub fn arm_space(point: Vec3) -> Vec3 {
    let offset = point - SHOULDER;
    vec3(offset.dot(Vec3::Z.cross(ARM_AXIS)), -offset.dot(ARM_AXIS), offset.z)
}

/// The inverse of [`arm_space`].
pub const fn from_arm_space(local: Vec3) -> Vec3 {
    let x = -local.x * ARM_AXIS.y - local.y * ARM_AXIS.x;
    let y = local.x * ARM_AXIS.x - local.y * ARM_AXIS.y;
    vec3(SHOULDER.x + x, SHOULDER.y + y, SHOULDER.z + local.z)
}

/// From the ground under the ankle, sheared so that the slightly turned-out foot points along +z.
pub fn foot_space(point: Vec3) -> Vec3 {
    const TURN_OUT: f32 = 0.12;
    let offset = point - ANKLE.with_y(0.0);
    offset.with_x(offset.x - TURN_OUT * offset.z)
}
