//! All that moves by itself: the wind, the leaves on it, and the walkers with their trails.

use cullery_core::vegetation::{Terrain, Trail, Wind};
use cullery_document::vegetation::{Model, VegetationSection};
use cullery_render::outdoors::LeafParticles;
use glam::{Vec2, Vec3};

use super::walkers::Walkers;

/// Of one press of Step, in seconds.
const STEP: f32 = 0.1;

pub struct Life {
    pub playing: bool,
    /// Now, and in the frame before.
    pub winds: [Wind; 2],
    pub trail: Trail,
    pub walkers: Walkers,
    pub leaves: LeafParticles,
    /// What the leaves were last written for, and whether they have been marked as changed since.
    written: Option<(Wind, u32, Vec3, u32)>,
    is_marked: bool,
    /// Seconds that have been stepped, and are yet to pass.
    owed: f32,
}

impl Life {
    pub fn new() -> Self {
        let (playing, winds, trail, walkers, written, owed) = Default::default();
        Self {
            playing,
            winds,
            trail,
            walkers,
            leaves: LeafParticles::new(Model::leaf()),
            written,
            is_marked: true,
            owed,
        }
    }

    pub fn step(&mut self) {
        self.playing = false;
        self.owed += STEP;
    }

    /// The user's walker goes by `stride`, even while the weather stands still.
    pub fn advance(&mut self, seconds: f32, stride: Vec2, terrain: &Terrain, section: &VegetationSection) {
        let owed = std::mem::take(&mut self.owed);
        let ran = owed + if self.playing { seconds } else { 0.0 };
        self.winds = [ran, 0.0].map(|seconds| self.winds[0].after(seconds, &section.weather));
        self.walkers.advance(stride, seconds + owed, ran, terrain);
        self.trail.advance(&self.walkers.bodies(), ran, section.biome.grass.trample_recovery);
    }

    /// Has the leaves written again if their inputs have changed, the ground among them, which goes by its `version`.
    pub fn blow_leaves(&mut self, count: u32, centre: Vec3, version: u32, marks: bool) {
        let inputs = (count > 0).then_some((self.winds[0], count, centre, version));
        if std::mem::replace(&mut self.written, inputs) != inputs {
            self.leaves.write(count as usize, centre);
            self.is_marked = false;
        }
        if marks && !std::mem::replace(&mut self.is_marked, true) {
            self.leaves.mark_changed();
        }
    }

    pub fn is_moving(&self) -> bool {
        self.playing || self.walkers.own.is_some_and(|own| own.goal.is_some())
    }
}
