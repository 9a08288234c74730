//! Random numbers and noise that depend only on their keys, and are the same on every platform.

use glam::Vec2;

/// A stream of random numbers, from a 32-bit key.
#[derive(Clone, Copy, Debug)]
pub struct Rng(pub u32);

impl Rng {
    /// Derives an independent stream from this one and `key`.
    #[inline]
    pub fn fork(self, key: u32) -> Self {
        // Wellons's `lowbias32`.
        let mut bits = self.0.wrapping_mul(0x9e37_79b9).wrapping_add(0x85eb_ca6b) ^ key;
        bits = (bits ^ bits >> 16).wrapping_mul(0x7feb_352d);
        bits = (bits ^ bits >> 15).wrapping_mul(0x846c_a68b);
        Self(bits ^ bits >> 16)
    }

    /// Derives an independent stream from this one and a name.
    pub(crate) fn fork_name(self, name: &str) -> Self {
        name.bytes().fold(self, |rng, byte| rng.fork(byte.into()))
    }

    /// Derives an independent stream from this one and a grid cell.
    #[inline]
    pub fn fork_cell(self, x: i32, y: i32) -> Self {
        self.fork(x as u32).fork(y as u32)
    }

    /// The next number, uniform from 0 up to but not including 1.
    #[inline]
    pub fn unit(&mut self) -> f32 {
        *self = self.fork(1);
        (self.0 >> 8) as i32 as f32 / (1 << 24) as f32
    }

    /// The next number, uniform from `low` to `high`.
    #[inline]
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// The next index, uniform in `0..count`.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        *self = self.fork(1);
        ((u64::from(self.0) * count as u64) >> 32) as usize
    }

    /// Smooth value noise from 0 to 1, with features one unit apart.
    pub fn noise(self, at: Vec2) -> f32 {
        let cell = at.floor();
        let fraction = at - cell;
        let fraction = fraction * fraction * (3.0 - 2.0 * fraction);
        let [west, east] = [0, 1].map(|right| {
            let column = self.fork((cell.x as i32).wrapping_add(right) as u32);
            let [north, south] =
                [0, 1].map(|down| (column.fork((cell.y as i32).wrapping_add(down) as u32).0 >> 8) as f32);
            north + (south - north) * fraction.y
        });
        (west + (east - west) * fraction.x) / (1 << 24) as f32
    }

    /// Fractal Brownian motion, from 0 to 1. Each octave of noise is rotated, twice as fine and `gain` times as strong
    /// as the last.
    pub fn fbm(self, mut at: Vec2, octaves: u32, gain: f32) -> f32 {
        let mut sum = 0.0;
        let mut total_strength = 0.0;
        let mut strength = 1.0;
        for octave in 0..octaves {
            at = Vec2::new(0.8, 0.6).rotate(at);
            sum += strength * self.fork(octave).noise(at);
            total_strength += strength;
            strength *= gain;
            at *= 2.0;
        }
        sum / total_strength
    }
}
