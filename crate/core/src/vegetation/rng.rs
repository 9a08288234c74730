//! Chance that depends on nothing but its keys, and is the same on every platform.

use glam::Vec2;

/// A stream of random numbers, from a 32-bit key.
#[derive(Clone, Copy, Debug)]
pub struct Rng(pub u32);

impl Rng {
    /// Another stream, for one of the things that this one is about.
    #[inline]
    pub fn of(self, key: u32) -> Self {
        // Wellons's `lowbias32`.
        let mut bits = self.0.wrapping_mul(0x9e37_79b9).wrapping_add(0x85eb_ca6b) ^ key;
        bits = (bits ^ bits >> 16).wrapping_mul(0x7feb_352d);
        bits = (bits ^ bits >> 15).wrapping_mul(0x846c_a68b);
        Self(bits ^ bits >> 16)
    }

    pub fn of_name(self, name: &str) -> Self {
        name.bytes().fold(self, |chance, byte| chance.of(byte.into()))
    }

    #[inline]
    pub fn of_cell(self, x: i32, y: i32) -> Self {
        self.of(x as u32).of(y as u32)
    }

    /// From 0 up to 1.
    #[inline]
    pub fn unit(&mut self) -> f32 {
        *self = self.of(1);
        (self.0 >> 8) as i32 as f32 / (1 << 24) as f32
    }

    #[inline]
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        *self = self.of(1);
        ((u64::from(self.0) * count as u64) >> 32) as usize
    }

    /// Smooth value noise from 0 to 1, with features one unit apart.
    pub fn noise(self, at: Vec2) -> f32 {
        let cell = at.floor();
        let across = at - cell;
        let across = across * across * (3.0 - 2.0 * across);
        let [west, east] = [0, 1].map(|right| {
            let column = self.of((cell.x as i32).wrapping_add(right) as u32);
            let [north, south] =
                [0, 1].map(|down| (column.of((cell.y as i32).wrapping_add(down) as u32).0 >> 8) as f32);
            north + (south - north) * across.y
        });
        (west + (east - west) * across.x) / (1 << 24) as f32
    }

    /// Octaves of noise, each turned, twice as fine, and `gain` times as strong as the last. From 0 to 1.
    pub fn fractal(self, mut at: Vec2, octaves: u32, gain: f32) -> f32 {
        let mut sum = 0.0;
        let mut whole = 0.0;
        let mut strength = 1.0;
        for octave in 0..octaves {
            at = Vec2::new(0.8, 0.6).rotate(at);
            sum += strength * self.of(octave).noise(at);
            whole += strength;
            strength *= gain;
            at *= 2.0;
        }
        sum / whole
    }
}
