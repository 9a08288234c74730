//! Where walkers have trampled the grass.

use std::collections::VecDeque;

use glam::Vec2;

use crate::landscape::TrampleMark;

/// Past this many marks, the oldest are dropped.
const MAX_MARKS: usize = 4096;
/// The length of a mark, in metres.
const STRIDE: f32 = 0.5;
/// Grass that is less flat than this has recovered.
const MIN_FLATNESS: f32 = 0.02;

/// The marks that moving bodies leave in the grass.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trail {
    /// The marks that bodies have left behind, oldest first.
    fading: VecDeque<TrampleMark>,
    /// The mark under each body.
    active: Vec<TrampleMark>,
}

impl Trail {
    /// Moves time on by `seconds`. Each body is a position and a radius. The grass behind them recovers with
    /// `half_life`.
    pub fn advance(&mut self, bodies: &[(Vec2, f32)], seconds: f32, half_life: f32) {
        let decay = 0.5f32.powf(seconds / half_life);
        for mark in &mut self.fading {
            mark.flatness *= decay;
        }
        self.fading.extend(self.active.drain(bodies.len().min(self.active.len())..));
        for (body, &(at, radius)) in bodies.iter().enumerate() {
            let fresh = TrampleMark { ends: [at; 2], radius, flatness: 1.0 };
            let Some(mark) = self.active.get_mut(body) else {
                self.active.push(fresh);
                continue;
            };
            // A body that was teleported leaves no mark on the way.
            let has_teleported = mark.ends[1].distance(at) > 10.0 * STRIDE;
            if !has_teleported {
                mark.ends[1] = at;
            }
            if mark.ends[0].distance(at) > STRIDE {
                self.fading.push_back(std::mem::replace(mark, fresh));
            }
        }
        let recovered = self.fading.iter().take_while(|mark| mark.flatness < MIN_FLATNESS).count();
        self.fading.drain(..recovered.max(self.fading.len().saturating_sub(MAX_MARKS)));
    }

    /// Every mark, oldest first.
    pub fn marks(&self) -> impl Iterator<Item = &TrampleMark> {
        self.fading.iter().chain(&self.active)
    }
}
