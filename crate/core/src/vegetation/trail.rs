//! Where bodies have laid the grass down.

use std::collections::VecDeque;

use glam::Vec2;

use super::Area;

/// Past this, the oldest are forgotten.
const MAX_PRINTS: usize = 4096;
/// In metres.
const STRIDE: f32 = 0.5;
/// Grass that is less flat than this has recovered.
const UPRIGHT: f32 = 0.02;

/// A stretch of one body's way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Print {
    pub ends: [Vec2; 2],
    pub radius: f32,
    /// From 1 under the body to 0.
    pub flatness: f32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trail {
    /// From the oldest.
    left: VecDeque<Print>,
    /// Under each body.
    held: Vec<Print>,
}

impl Print {
    /// All that it bears on. sow.glsl has the same margin.
    pub fn area(&self) -> Area {
        Area::at(self.ends[0]).union(Area::at(self.ends[1])).grown(self.radius * 1.6)
    }
}

impl Trail {
    /// Follows bodies, each a place and a radius, while the grass behind them recovers by its half-life.
    pub fn advance(&mut self, bodies: &[(Vec2, f32)], seconds: f32, half_life: f32) {
        let kept = 0.5f32.powf(seconds / half_life);
        self.left.iter_mut().for_each(|print| print.flatness *= kept);
        self.left.extend(self.held.drain(bodies.len().min(self.held.len())..));
        for (body, &(at, radius)) in bodies.iter().enumerate() {
            let fresh = Print { ends: [at; 2], radius, flatness: 1.0 };
            let Some(print) = self.held.get_mut(body) else {
                self.held.push(fresh);
                continue;
            };
            // One that was put elsewhere did not walk there.
            let has_leapt = print.ends[1].distance(at) > 10.0 * STRIDE;
            if !has_leapt {
                print.ends[1] = at;
            }
            if print.ends[0].distance(at) > STRIDE {
                self.left.push_back(std::mem::replace(print, fresh));
            }
        }
        let recovered = self.left.iter().take_while(|print| print.flatness < UPRIGHT).count();
        self.left.drain(..recovered.max(self.left.len().saturating_sub(MAX_PRINTS)));
    }

    pub fn prints(&self) -> impl Iterator<Item = &Print> {
        self.left.iter().chain(&self.held)
    }
}
