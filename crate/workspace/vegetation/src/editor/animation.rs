//! All that moves by itself: the wind, the leaves on it, and the walkers with their trails.

use crate::document::{Model, Work};
use cullery_core::landscape::{Terrain, Wind};
use cullery_core::vegetation::Trail;
use cullery_render::outdoors::LeafParticles;
use glam::{Vec2, Vec3};

use super::walkers::Walkers;

/// The length of one press of Step, in seconds.
const STEP: f32 = 0.1;

pub struct Animation {
    pub playing: bool,
    /// Now, and in the frame before.
    pub winds: [Wind; 2],
    pub trail: Trail,
    pub walkers: Walkers,
    pub leaves: LeafParticles,
    /// What the leaves were last written for.
    written: Option<(Wind, u32, Vec3, u32)>,
    /// Whether the leaves have been marked as changed since they were written.
    is_marked: bool,
    /// Seconds that have been stepped, and are yet to pass.
    pending: f32,
}

impl Animation {
    pub fn new() -> Self {
        Self {
            playing: false,
            winds: [Wind::default(); 2],
            trail: Trail::default(),
            walkers: Walkers::default(),
            leaves: LeafParticles::new(Model::leaf()),
            written: None,
            is_marked: true,
            pending: 0.0,
        }
    }

    pub fn step(&mut self) {
        self.playing = false;
        self.pending += STEP;
    }

    /// The user's walker goes by `stride`, even while the weather stands still.
    pub fn advance(&mut self, seconds: f32, stride: Vec2, terrain: &Terrain, work: &Work) {
        let pending = std::mem::take(&mut self.pending);
        let ran = pending + if self.playing { seconds } else { 0.0 };
        self.winds = [ran, 0.0].map(|seconds| self.winds[0].advanced(seconds, &work.weather));
        self.walkers.advance(stride, seconds + pending, ran, terrain);
        self.trail.advance(&self.walkers.bodies(), ran, work.biome.grass.trample_recovery);
    }

    /// Has the leaves written again if their inputs have changed, the ground among them, which goes by its `version`.
    pub fn update_leaves(&mut self, count: u32, centre: Vec3, version: u32, marks: bool) {
        let inputs = (count > 0).then_some((self.winds[0], count, centre, version));
        if self.written != inputs {
            self.written = inputs;
            self.leaves.write(count as usize, centre);
            self.is_marked = false;
        }
        if marks && !self.is_marked {
            self.is_marked = true;
            self.leaves.mark_changed();
        }
    }

    pub fn is_moving(&self) -> bool {
        self.playing || self.walkers.own.is_some_and(|own| own.goal.is_some())
    }
}
