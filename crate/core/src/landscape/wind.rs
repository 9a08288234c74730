//! The wind, and how plants bend in it.

use glam::{Affine3A, Vec2, Vec3A, Vec3Swizzles};

use super::Plant;

/// The bones of a plant that sways. Each moves one slice of its height.
pub const BONES_PER_INSTANCE: usize = 4;

/// The wind at one moment. `wind_at` in atmosphere.glsl does the same calculation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wind {
    /// The unit direction that it blows toward, as x and z.
    pub direction: Vec2,
    /// Its mean strength. 1 is a fresh breeze.
    pub strength: f32,
    /// From 0 for a steady wind to 1 for one that is all gusts.
    pub gusts: f32,
    /// How far the air has moved, in metres. It is accumulated, so that gusts do not jump when the speed changes.
    pub travelled: f32,
    /// The time for which it has blown.
    pub seconds: f32,
}

impl Wind {
    /// The strength at a point. Gusts are wavy fronts, about 25 m apart, that the air carries along.
    pub fn strength_at(&self, at: Vec2) -> f32 {
        let along = at.dot(self.direction) - self.travelled;
        let across = self.direction.perp_dot(at);
        let crest = 0.5 + 0.5 * wave(along * 0.04 + 0.25 * wave(across * 0.017 + along * 0.007));
        let gust = crest * crest * (0.7 + 0.3 * wave(across * 0.029 - along * 0.011));
        self.strength * (1.0 + self.gusts * (2.2 * gust - 0.7))
    }

    /// The bone of each slice of a plant, from the foot up: from the space of a model `height` tall to the world's.
    /// Neighbours agree where they meet. In a fresh breeze the top leans by `sway` times the height.
    /// wind_bones.glsl does the same calculation.
    pub fn bones(&self, plant: &Plant, height: f32, sway: f32) -> [Affine3A; BONES_PER_INSTANCE] {
        const SLICES: f32 = BONES_PER_INSTANCE as f32;
        let rest = plant.transform();
        let at = plant.position.xz();
        let tall = height * plant.scale;
        let lean = self.strength_at(at) * sway;
        // A tall stem swings slowly, and no two in step.
        let lean = lean / (1.0 + lean);
        let phase = self.seconds * 0.9 / tall.sqrt() + at.x * 0.37 + at.y * 0.61;
        let aside = self.direction.perp() * 0.2 * wave(phase * 0.73);
        let mut below = Vec3A::ZERO;
        std::array::from_fn(|slice| {
            let fraction = (slice + 1) as f32 / SLICES;
            let bend = (self.direction * (1.0 + 0.35 * wave(phase - fraction * 0.2)) + aside) * lean * fraction;
            let above = Vec3A::new(bend.x, -0.6 * bend.length_squared(), bend.y) * fraction * tall;
            let mut bone = rest;
            let step = above - below;
            bone.matrix3.y_axis += step * SLICES / height;
            bone.translation += std::mem::replace(&mut below, above) - step * slice as f32;
            bone
        })
    }
}

/// A cheap approximation of the sine of an angle in turns.
fn wave(turns: f32) -> f32 {
    let within = 1.0 - 2.0 * (turns - turns.floor());
    4.0 * within * (1.0 - within.abs())
}
