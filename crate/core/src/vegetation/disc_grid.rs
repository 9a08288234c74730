//! Finds the discs that cover a point: footprints, or crowns.

use glam::{UVec2, Vec2};

use crate::landscape::Area;
use crate::math::smoothstep;

#[derive(Clone, Copy)]
pub struct Disc {
    pub centre: Vec2,
    pub radius: f32,
    pub opacity: f32,
}

impl Disc {
    /// How much light a crown lets through to a point.
    #[inline]
    pub fn transmittance(&self, at: Vec2) -> f32 {
        1.0 - self.opacity * smoothstep(self.radius, self.radius / 2.0, at.distance(self.centre))
    }
}

/// A uniform grid of discs. Each is listed in every bin that it touches, so a query reads one bin.
pub struct DiscGrid {
    origin: Vec2,
    bins_per_metre: f32,
    size: UVec2,
    ends: Vec<u32>,
    binned: Vec<Disc>,
}

impl DiscGrid {
    /// Bins `discs` for queries within `area`.
    pub fn new(discs: &[Disc], area: Area) -> Self {
        let count = discs.len().max(1) as f32;
        let mean_radius = discs.iter().map(|disc| disc.radius).sum::<f32>() / count;
        let side = (area.size().element_product() / count).sqrt().max(mean_radius * 2.0).max(1e-3);
        let size = (area.size() / side).as_uvec2() + 1;
        let ends = vec![0; size.element_product() as usize + 1];
        let mut grid = Self { origin: area.min, bins_per_metre: side.recip(), size, ends, binned: Vec::new() };

        let mut entries = Vec::with_capacity(discs.len() * 4);
        for (index, disc) in discs.iter().enumerate() {
            let [first, last] = [-disc.radius, disc.radius].map(|offset| grid.bin(disc.centre + offset));
            for row in first.y..=last.y {
                entries.extend((first.x..=last.x).map(|column| (row * size.x + column, index as u32)));
            }
        }
        for &(bin, _) in &entries {
            grid.ends[bin as usize + 1] += 1;
        }
        for bin in 1..grid.ends.len() {
            grid.ends[bin] += grid.ends[bin - 1];
        }
        let mut next = grid.ends.clone();
        grid.binned = vec![Disc { centre: Vec2::ZERO, radius: 0.0, opacity: 0.0 }; entries.len()];
        for (bin, index) in entries {
            grid.binned[next[bin as usize] as usize] = discs[index as usize];
            next[bin as usize] += 1;
        }
        grid
    }

    /// The discs that cover a point, in the order that they were given.
    #[inline]
    pub fn covering(&self, at: Vec2) -> impl Iterator<Item = &Disc> {
        let bin = self.bin(at).dot(UVec2::new(1, self.size.x)) as usize;
        let near = &self.binned[self.ends[bin] as usize..self.ends[bin + 1] as usize];
        near.iter().filter(move |disc| at.distance_squared(disc.centre) < disc.radius * disc.radius)
    }

    /// The shade at a point, from 0 to 1, if the discs are crowns.
    pub fn shade(&self, at: Vec2) -> f32 {
        1.0 - self.covering(at).map(|crown| crown.transmittance(at)).product::<f32>()
    }

    #[inline]
    fn bin(&self, at: Vec2) -> UVec2 {
        ((at - self.origin) * self.bins_per_metre).as_uvec2().min(self.size - 1)
    }
}
