//! A spruce: whorls of drooping boughs around a dark cone.

use glam::{FloatExt, Vec3};

use super::builder::{Builder, GOLDEN_ANGLE, Leaf, heading, varied};
use super::linear;

struct Spruce {
    height: f32,
    /// Where the crown begins.
    foot: f32,
    radius: f32,
}

pub fn grow(builder: &mut Builder) {
    let mut rng = builder.rng;
    let height = rng.between(12.0, 15.5);
    let spruce = Spruce { height, foot: height * rng.between(0.13, 0.24), radius: rng.between(2.5, 3.1) };
    let bark = linear([88, 68, 54]);
    let trunk = [(0.0, 0.36), (0.5, 0.25), (height * 0.8, 0.05)].map(|(y, radius)| (Vec3::Y * y, radius));
    let rings = if builder.lod < 2 { trunk.to_vec() } else { vec![trunk[0], (Vec3::Y * height * 0.5, 0.0)] };
    builder.tube(&rings, builder.pick([9, 5, 3, 3]), |_, _| ((bark * rng.between(0.6, 1.1)).extend(1.0), 1.0));

    spruce.tiers(builder);
    let boughs = builder.pick([130, 72, 0, 0]);
    for bough in 0..boughs {
        spruce.bough(builder, bough as f32 / boughs as f32, heading(bough as f32 * GOLDEN_ANGLE), bough);
    }
}

impl Spruce {
    /// How high and how wide the crown is, `up` of the way to the top.
    fn at(&self, up: f32) -> (f32, f32) {
        (self.foot.lerp(self.height, up), self.radius * (1.04 - up) * (0.75 + 2.5 * up).min(1.0))
    }

    /// Ragged skirts. From afar they are the whole crown, and from near they are its heart.
    fn tiers(&self, builder: &mut Builder) {
        let (tiers, sides, width) = builder.pick([(9, 8, 0.36), (6, 6, 0.5), (8, 12, 1.0), (2, 5, 0.95)]);
        let color = builder.color * builder.pick([0.4, 0.5, 0.85, 0.8]);
        let is_ragged = builder.lod < 3;
        let mut rng = builder.rng.fork(3);
        for tier in 0..tiers {
            let [(low, radius), (high, _)] =
                [0.0, 2.0].map(|above| self.at(((tier as f32 + above) / (tiers + 1) as f32).min(1.0)));
            let rings = [(Vec3::Y * (low - radius * width * 0.25), radius * width), (Vec3::Y * high, 0.0)];
            builder.tube(&rings, sides, |ring, side| match (ring, is_ragged && (side + tier) % 2 == 1) {
                (0, false) => (varied(color * 1.2, &mut rng, 0.15).extend(0.85), rng.between(0.9, 1.15)),
                (0, true) => ((color * 0.6).extend(0.85), rng.between(0.5, 0.7)),
                _ => ((color * if tier + 1 == tiers { 1.1 } else { 0.55 }).extend(0.85), 1.0),
            });
        }
    }

    fn bough(&self, builder: &mut Builder, up: f32, outward: Vec3, number: usize) {
        let mut rng = builder.rng.fork_cell(4, number as i32);
        let (height, radius) = self.at(up);
        let length = radius * rng.between(0.8, 1.15);
        let color = varied(builder.color, &mut rng, 0.16);
        let rise = (-0.55).lerp(0.45, up * up) + rng.between(-0.1, 0.1);
        let side = outward.cross(Vec3::Y);
        let spine = |along: f32| {
            Vec3::Y * height + (outward * along + Vec3::Y * along * (rise + 0.28 * along * along)) * length
        };
        let tone = |along: f32| color * (0.35 + 0.85 * along) * (0.85 + 0.3 * up);
        let normal = outward * 0.75 + Vec3::Y * 0.65;

        let (sprigs, slimness) = builder.pick([(4 + (length * 2.6) as usize, 0.2), (2, 0.42), (0, 0.0), (0, 0.0)]);
        let colors = [tone(0.2), tone(1.1)];
        builder.leaf(
            Leaf { stalk: spine(0.15), tip: spine(1.05), across: side * length * slimness * 0.3, normal, colors },
            true,
        );
        for sprig in 0..sprigs {
            let along = 0.25 + 0.68 * (sprig as f32 + rng.unit() * 0.5) / sprigs as f32;
            for hand in [-1.0, 1.0, 0.0].into_iter().take(builder.pick([3, 2, 0, 0])) {
                let hang = if hand == 0.0 { 1.0 } else { rng.between(0.15, 0.6) };
                let reach =
                    (side * hand + outward * 0.75 - Vec3::Y * hang).normalize() * (0.2 + length * 0.42 * (1.1 - along));
                let across =
                    reach.cross(if hand == 0.0 { side } else { Vec3::Y }).normalize() * reach.length() * slimness;
                let stalk = spine(along);
                let colors = [tone(along * 0.7), tone(along + 0.25) * (1.15 - 0.45 * hang)];
                builder.leaf(
                    Leaf { stalk, tip: stalk + reach, across, normal: normal + side * hand * 0.35, colors },
                    false,
                );
            }
        }
    }
}
