//! Small plants of stems and blades. With less detail they have fewer, and wider.

use std::f32::consts::TAU;

use cullery_core::math::Rng;
use glam::Vec3;

use super::builder::{Builder, GOLDEN_ANGLE, Leaf, heading, varied};
use super::linear;

const STEM: [u8; 3] = [88, 128, 52];

/// A stem that rises from `root`, and bows over toward `outward`.
#[derive(Clone, Copy)]
struct Arch {
    root: Vec3,
    outward: Vec3,
    length: f32,
    bow: f32,
}

impl Arch {
    /// One stem of a tuft, with an RNG of its own.
    fn of_tuft(builder: &Builder, number: usize, spread: f32, lengths: [f32; 2], bows: [f32; 2]) -> (Self, Rng) {
        let mut rng = builder.rng.fork(number as u32);
        let outward = heading(number as f32 * GOLDEN_ANGLE);
        let root = outward * spread * rng.unit().sqrt();
        (Self { root, outward, length: rng.between(lengths[0], lengths[1]), bow: rng.between(bows[0], bows[1]) }, rng)
    }

    fn at(self, along: f32) -> Vec3 {
        let reach = self.bow * along * (0.3 + 0.55 * along);
        self.root + (self.outward * reach + Vec3::Y * along * (1.0 - 0.62 * (self.bow * along).powi(2))) * self.length
    }

    fn side(self) -> Vec3 {
        self.outward.cross(Vec3::Y)
    }

    fn blade(self, builder: &mut Builder, segments: usize, half_width: f32, colors: [Vec3; 2]) {
        builder.blade(segments, |along| self.at(along), self.side() * half_width, Vec3::Y + self.outward * 0.5, colors);
    }
}

pub fn fern(builder: &mut Builder) {
    for frond in 0..builder.pick([11, 9, 7, 4]) {
        let (arch, mut rng) = Arch::of_tuft(builder, frond, 0.05, [0.75, 1.15], [0.55, 1.05]);
        let color = varied(builder.color, &mut rng, 0.18);
        let pairs = builder.pick([14, 6, 0, 0]);
        arch.blade(
            builder,
            builder.pick([5, 3, 2, 1]),
            builder.pick([0.008, 0.015, 0.13, 0.25]),
            [color * 0.45, color],
        );
        for pair in 0..pairs {
            let [along, next] = [0.0, 1.0].map(|ahead| 0.2 + 0.8 * (pair as f32 + ahead) / pairs as f32);
            let stalk = arch.at(along);
            let step = arch.at(next) - arch.at(along);
            for hand in [-1.0, 1.0] {
                let width = arch.length * 0.4 * (1.02 - along) * (0.3 + 1.2 * along).min(1.0);
                let tip = stalk + (arch.side() * hand + arch.outward * 0.3 - Vec3::Y * 0.18) * width;
                let normal = Vec3::Y + arch.outward * 0.3 + arch.side() * hand * 0.3;
                let colors = [color * 0.6, color * (0.8 + 0.5 * along)];
                builder.leaf(Leaf { stalk, tip, across: step * 0.5, normal, colors }, false);
            }
        }
    }
}

pub fn reed(builder: &mut Builder) {
    let widening = builder.pick([1.0, 1.5, 3.0, 6.0]);
    for blade in 0..builder.pick([14, 9, 5, 3]) {
        let (arch, mut rng) = Arch::of_tuft(builder, blade, 0.22, [1.1, 1.9], [0.08, 0.55]);
        let color = varied(builder.color, &mut rng, 0.2);
        arch.blade(builder, builder.pick([5, 3, 2, 1]), 0.016 * widening, [color * 0.35, color * 1.25]);
    }
    for stalk in 0..builder.pick([3, 2, 0, 0]) {
        let (arch, _) = Arch::of_tuft(builder, 40 + stalk, 0.15, [1.7, 2.2], [0.03, 0.16]);
        arch.blade(builder, builder.pick([4, 2, 1, 1]), 0.009 * widening, [builder.color * 0.4, builder.color]);
        let head =
            [(0.8, 0.0), (0.815, 0.02), (0.9, 0.02), (0.915, 0.0)].map(|(along, radius)| (arch.at(along), radius));
        builder.limb(
            if builder.lod == 0 { &head } else { &head[1..3] },
            builder.pick([5, 3, 3, 3]),
            linear([96, 62, 38]),
        );
    }
}

pub fn tussock(builder: &mut Builder) {
    for blade in 0..builder.pick([70, 28, 10, 4]) {
        let (arch, mut rng) = Arch::of_tuft(builder, blade, 0.1, [0.45, 0.85], [0.15, 1.0]);
        let color = varied(builder.color, &mut rng, 0.2);
        arch.blade(
            builder,
            builder.pick([3, 2, 1, 1]),
            builder.pick([0.007, 0.016, 0.05, 0.13]),
            [color * Vec3::new(0.3, 0.42, 0.25), color * 1.2],
        );
    }
}

pub fn flower(builder: &mut Builder) {
    let green = linear(STEM);
    let petals = builder.pick([7, 5, 0, 0]);
    for stem in 0..builder.pick([8, 7, 5, 2]) {
        let (arch, mut rng) = Arch::of_tuft(builder, stem, 0.22, [0.4, 0.7], [0.1, 0.45]);
        let head = arch.at(1.0);
        let color = varied(builder.color, &mut rng, 0.08);
        let normal = (Vec3::Y + arch.outward * rng.between(0.1, 0.9)).normalize();
        let side = arch.side();
        let ahead = normal.cross(arch.side());
        let radius = builder.pick([0.05, 0.055, 0.07, 0.13]);
        if builder.lod < 2 {
            arch.blade(builder, builder.pick([3, 1, 1, 1]), 0.006, [green * 0.5, green]);
        }
        if petals == 0 {
            let across = (side + Vec3::Y * 0.5) * radius * 0.8;
            builder.leaf(
                Leaf { stalk: head - ahead * radius, tip: head + ahead * radius, across, normal, colors: [color; 2] },
                false,
            );
        }
        for petal in 0..petals {
            let turn = heading(TAU * petal as f32 / petals as f32);
            let reach = (side * turn.x + ahead * turn.z + normal * 0.25) * radius;
            let across = reach.cross(normal) * 2.3 / petals as f32;
            builder.leaf(Leaf { stalk: head, tip: head + reach, across, normal, colors: [color * 0.8, color] }, true);
        }
        if builder.lod == 0 {
            builder.limb(&[(head + normal * 0.004, 0.014), (head + normal * 0.016, 0.0)], 5, linear([240, 190, 40]));
            Arch { length: arch.length * 0.6, bow: 0.9, ..arch }.blade(builder, 2, 0.018, [green * 0.5, green]);
        }
    }
}
