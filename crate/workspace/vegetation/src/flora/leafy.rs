//! Trees and bushes whose crowns are clumps of leaves.

use glam::Vec3;

use super::builder::{Builder, GOLDEN_ANGLE, Leaf, any_direction, heading, varied};
use super::linear;

pub struct Leafy {
    /// The middle of the crown, and its radius across and upward.
    crown: [f32; 3],
    trunk: f32,
    bark: [u8; 3],
    /// Whether the bark has dark bands.
    is_banded: bool,
    clumps: usize,
    clump_radius: f32,
    /// The leaves in each clump at LOD 0, and how long each is.
    leaves: (usize, f32),
    /// How much of a clump is a solid heart, which is cheaper than the leaves that it stands for.
    heart: f32,
    droop: f32,
}

pub const OAK: Leafy = Leafy {
    crown: [7.0, 3.3, 3.0],
    trunk: 0.34,
    bark: [92, 76, 60],
    is_banded: false,
    clumps: 16,
    clump_radius: 1.6,
    leaves: (330, 0.36),
    heart: 0.52,
    droop: 0.2,
};

pub const BIRCH: Leafy = Leafy {
    crown: [7.4, 1.6, 3.6],
    trunk: 0.15,
    bark: [222, 218, 204],
    is_banded: true,
    clumps: 15,
    clump_radius: 1.1,
    leaves: (170, 0.28),
    heart: 0.42,
    droop: 1.1,
};

pub const BUSH: Leafy = Leafy {
    crown: [0.55, 0.6, 0.45],
    trunk: 0.0,
    bark: [86, 70, 52],
    is_banded: false,
    clumps: 6,
    clump_radius: 0.52,
    leaves: (260, 0.125),
    heart: 0.46,
    droop: -0.3,
};

struct Clump {
    centre: Vec3,
    radius: f32,
    color: Vec3,
}

impl Leafy {
    pub fn grow(&self, builder: &mut Builder) {
        let mut rng = builder.rng;
        let [middle, across, upward] = self.crown.map(|length| length * rng.between(0.88, 1.12));
        let centre = heading(rng.between(0.0, 6.0)) * middle * 0.05 + Vec3::Y * middle;
        let radii = Vec3::new(across, upward, across);
        let clumps: Vec<_> = (0..self.clumps)
            .map(|number| {
                let up = 1.0 - 1.75 * (number as f32 + 0.3) / self.clumps as f32;
                let outward = heading(number as f32 * GOLDEN_ANGLE + rng.between(-0.4, 0.4)) * (1.0 - up * up).sqrt();
                Clump {
                    centre: centre + (outward + Vec3::Y * up) * radii * rng.between(0.65, 1.1),
                    radius: self.clump_radius * rng.between(0.8, 1.2),
                    color: varied(builder.color, &mut rng, 0.16),
                }
            })
            .collect();

        // Darker toward the inside and the underside, as the leaves around would make it.
        let surface = |at: Vec3, outward: Vec3, color: Vec3| {
            let within = (at - centre) / (radii + self.clump_radius);
            let light = (0.3 + 0.62 * within.length() + 0.16 * within.y + 0.14 * outward.y).clamp(0.25, 1.15);
            (outward * 0.55 + within.normalize_or_zero() * 0.6 + Vec3::Y * 0.25, color * light)
        };
        let lump = |builder: &mut Builder, parts: usize, centre: Vec3, radii: Vec3, color: Vec3| {
            builder.ball(parts, |outward| {
                let (normal, color) = surface(centre + outward * radii, outward, color);
                (centre + outward * radii, normal, color.extend(0.8))
            });
        };
        if self.trunk > 0.0 {
            self.wood(builder, centre, &clumps);
        }
        if builder.lod == 3 {
            return lump(
                builder,
                if self.trunk > 0.0 { 2 } else { 1 },
                centre,
                radii + self.clump_radius * 0.6,
                builder.color * 0.85,
            );
        }
        let heart = builder.pick([self.heart, self.heart + 0.26, self.heart + 0.6, 1.0]);
        let count = self.leaves.0 / builder.pick([1, 5, 32, 1]);
        let length = self.leaves.1 * builder.pick([1.0, 2.0, 3.8, 1.0]);
        for clump in &clumps {
            let radii = Vec3::new(1.0, 0.8 + 0.3 * self.droop.max(0.0), 1.0) * clump.radius;
            lump(
                builder,
                builder.pick([2, 1, 1, 1]),
                clump.centre,
                radii * heart,
                clump.color * builder.pick([0.4, 0.6, 0.85, 1.0]),
            );
            for _ in 0..count {
                let outward = any_direction(&mut rng);
                let at = clump.centre + outward * radii * rng.between(0.62, 1.05);
                let facing = (outward + any_direction(&mut rng) * 0.8 + Vec3::Y * 0.4).normalize_or(Vec3::Y);
                let growth = any_direction(&mut rng) + outward * 0.6 - Vec3::Y * self.droop;
                let along =
                    growth.reject_from_normalized(facing).normalize_or(Vec3::X) * length * rng.between(0.7, 1.2);
                let (normal, color) = surface(at, outward, varied(clump.color, &mut rng, 0.16));
                let stalk = at - along / 2.0;
                let tip = at + along / 2.0;
                let across = along.cross(facing) * builder.pick([0.33, 0.45, 0.5, 0.5]);
                let leaf =
                    Leaf { stalk, tip, across, normal: normal + facing * 0.3, colors: [color * 0.85, color * 1.15] };
                builder.leaf(leaf, builder.lod == 0);
            }
        }
    }

    fn wood(&self, builder: &mut Builder, crown: Vec3, clumps: &[Clump]) {
        let bark = linear(self.bark);
        let top = crown * 1.2;
        let mut rng = builder.rng.fork(2);
        let bow = heading(rng.between(0.0, 6.0)) * crown.y * 0.12;
        let axis = |along: f32| top * along + bow * along * (1.0 - along) * (1.0 - 3.0 * along);
        let segments = builder.pick([if self.is_banded { 22 } else { 9 }, 3, 1, 1]);
        let ring = |ring: usize| {
            let along = libm::powf(ring as f32 / segments as f32, 1.4);
            (axis(along), self.trunk * (1.0 - 0.75 * along + 0.5 * libm::expf(-22.0 * along)))
        };
        let rings: Vec<_> = (0..=segments).map(ring).collect();
        let lod = builder.lod;
        builder.tube(&rings, builder.pick([9, 5, 3, 3]), |_, _| {
            let is_dark = self.is_banded && lod == 0 && rng.unit() < 0.17;
            ((bark * if is_dark { 0.06 } else { rng.between(0.65, 1.1) }).extend(1.0), rng.between(0.92, 1.08))
        });
        for clump in clumps.iter().filter(|_| lod < 2) {
            let along = ((clump.centre.y - clump.centre.with_y(0.0).length() * 0.9) / top.y).clamp(0.3, 0.9);
            let from = axis(along);
            let thickness = self.trunk * (1.0 - 0.75 * along) * 0.5;
            let elbow = from.lerp(clump.centre, 0.5) - Vec3::Y * from.distance(clump.centre) * 0.1;
            let rings = [(from, thickness), (elbow, thickness * 0.65), (clump.centre, thickness * 0.25)];
            builder.limb(if lod == 0 { &rings } else { &rings[..2] }, builder.pick([5, 3, 3, 3]), bark * 0.7);
        }
    }
}
