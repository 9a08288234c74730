//! The density mask: four channels that are painted on the ground.

use std::sync::Arc;

use glam::{FloatExt, Vec2};

use super::Channel;
use crate::landscape::Area;
use crate::math::smoothstep;

/// A painted RGBA density texture. A clone shares the rows that it has not changed. Outside its area, every channel is
/// full.
#[derive(Clone, Debug, PartialEq)]
pub struct DensityMask {
    /// The ground that the texels tile, as those of a texture do.
    pub area: Area,
    /// The rows of texels, from the north. There is at least one, and all are the same length.
    pub rows: Vec<Arc<[[u8; 4]]>>,
}

/// One segment of a brush stroke.
#[derive(Clone, Copy, Debug)]
pub struct Dab {
    /// Where the segment starts and ends.
    pub ends: [Vec2; 2],
    /// The brush's radius, in metres.
    pub radius: f32,
    /// The fraction of the radius over which it fades.
    pub softness: f32,
    /// How far toward `value` it takes the channel.
    pub strength: f32,
    /// The channel that is painted.
    pub channel: Channel,
    /// The value that is painted.
    pub value: u8,
}

impl DensityMask {
    /// A mask that is full everywhere, with texels of about a quarter of a metre, up to 1,024 per side.
    pub fn full(area: Area) -> Self {
        Self::filled(area, (1024.0 / area.size().max_element()).min(4.0))
    }

    /// Gives it the texels that a [`full`](Self::full) mask of its area would have, if those are more. What is painted stays.
    pub fn refine(&mut self) {
        let finer = Self::full(self.area);
        if finer.size().cmpgt(self.size()).all() {
            *self = finer.painted_as(self);
        }
    }

    /// The same painting, with so many `texels` along its longer side.
    pub fn with_resolution(&self, texels: u32) -> Self {
        Self::filled(self.area, texels as f32 / self.area.size().max_element()).painted_as(self)
    }

    fn filled(area: Area, texels_per_metre: f32) -> Self {
        let size = (area.size() * texels_per_metre).round().max(Vec2::ONE);
        Self { area, rows: vec![vec![[u8::MAX; 4]; size.x as usize].into(); size.y as usize] }
    }

    /// It must be full, and over the same area as `other`.
    fn painted_as(mut self, other: &Self) -> Self {
        if other.rows.iter().all(|row| row.iter().all(|&texel| texel == [u8::MAX; 4])) {
            return self;
        }
        let size = self.size();
        let channels = [Channel::Red, Channel::Green, Channel::Blue, Channel::Alpha];
        for (row, texels) in self.rows.iter_mut().enumerate() {
            let texel = |column: usize| {
                let at = other.area.point_at((Vec2::new(column as f32, row as f32) + 0.5) / size);
                channels.map(|channel| (other.value(at, channel) * 255.0).round() as u8)
            };
            let painted: Vec<_> = (0..texels.len()).map(texel).collect();
            if **texels != painted[..] {
                *texels = painted.into();
            }
        }
        self
    }

    pub(crate) fn size(&self) -> Vec2 {
        Vec2::new(self.rows[0].len() as f32, self.rows.len() as f32)
    }

    /// The size of a texel, in metres.
    pub fn texel_size(&self) -> Vec2 {
        self.area.size() / self.size()
    }

    /// Samples a channel bilinearly, from 0 to 1.
    #[inline]
    pub(crate) fn value(&self, at: Vec2, channel: Channel) -> f32 {
        if !self.area.contains(at) {
            return 1.0;
        }
        let last = self.size() - 1.0;
        let at = (self.area.uv_of(at) * self.size() - 0.5).clamp(Vec2::ZERO, last);
        let first = at.as_uvec2();
        let fraction = at - at.floor();
        let next = (first + 1).min(last.as_uvec2());
        let [north, south] = [first.y, next.y].map(|row| {
            let [west, east] =
                [first.x, next.x].map(|x| f32::from(self.rows[row as usize][x as usize][channel as usize]));
            west + (east - west) * fraction.x
        });
        (north + (south - north) * fraction.y) / 255.0
    }

    /// Dabs of one stroke do not build up: each works from the mask as it was `before` the stroke.
    pub fn paint(&mut self, before: &Self, dab: Dab) {
        let Dab { ends: [from, to], radius, softness, strength, channel, value } = dab;
        let bounds = Area::from_point(from).union(Area::from_point(to)).grown(radius);
        let along = to - from;
        let texel = self.texel_size();
        let [first, end] = [bounds.min, bounds.max + texel]
            .map(|corner| (self.area.uv_of(corner) * self.size()).min(self.size()).as_uvec2());
        for row in first.y as usize..end.y as usize {
            for column in first.x as usize..end.x as usize {
                let offset = self.area.min + (Vec2::new(column as f32, row as f32) + 0.5) * texel - from;
                let nearest = along * (offset.dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0);
                let cover = strength * smoothstep(radius, radius * (0.999 - softness), offset.distance(nearest));
                let old = f32::from(before.rows[row][column][channel as usize]);
                let painted = old.lerp(value.into(), cover).round() as u8;
                if painted.abs_diff(value) < self.rows[row][column][channel as usize].abs_diff(value) {
                    Arc::make_mut(&mut self.rows[row])[column][channel as usize] = painted;
                }
            }
        }
    }

    /// Sets one channel to `value` everywhere.
    pub fn fill(&mut self, channel: Channel, value: u8) {
        for row in self.rows.iter_mut().filter(|row| row.iter().any(|texel| texel[channel as usize] != value)) {
            for texel in Arc::make_mut(row) {
                texel[channel as usize] = value;
            }
        }
    }

    /// For each channel, the area in which the two masks may differ.
    pub(crate) fn changed_areas(&self, other: &Self) -> [Area; 4] {
        if self.area != other.area || self.size() != other.size() {
            return [self.area.union(other.area); 4];
        }
        let mut changed = [Area::EMPTY; 4];
        for (row, (ours, theirs)) in
            self.rows.iter().zip(&other.rows).enumerate().filter(|(_, (a, b))| !Arc::ptr_eq(a, b))
        {
            for (column, (a, b)) in ours.iter().zip(theirs.iter()).enumerate().filter(|(_, (a, b))| a != b) {
                let texel = Area::from_point(Vec2::new(column as f32, row as f32) + 0.5);
                for channel in (0..4).filter(|&channel| a[channel] != b[channel]) {
                    changed[channel] = changed[channel].union(texel);
                }
            }
        }
        changed.map(|texels| texels.grown(1.0)).map(|Area { min, max }| Area {
            min: self.area.min + min * self.texel_size(),
            max: self.area.min + max * self.texel_size(),
        })
    }
}
