//! Finds the discs that cover a point: footprints, or crowns.

use glam::{UVec2, Vec2};

use super::{Area, smoothstep};

#[derive(Clone, Copy)]
pub struct Disc {
    pub centre: Vec2,
    pub radius: f32,
    pub opacity: f32,
}

impl Disc {
    /// How much light a crown lets through to a point.
    #[inline]
    pub fn clearness(&self, at: Vec2) -> f32 {
        1.0 - self.opacity * smoothstep(self.radius, self.radius / 2.0, at.distance(self.centre))
    }
}

/// Each is listed in every bin that it touches, so a query reads one bin.
pub struct Discs {
    origin: Vec2,
    fineness: f32,
    size: UVec2,
    ends: Vec<u32>,
    binned: Vec<Disc>,
}

impl Discs {
    /// For queries within `area`.
    pub fn new(discs: &[Disc], area: Area) -> Self {
        let count = discs.len().max(1) as f32;
        let mean_radius = discs.iter().map(|disc| disc.radius).sum::<f32>() / count;
        let side = (area.size().element_product() / count).sqrt().max(mean_radius * 2.0).max(1e-3);
        let size = (area.size() / side).as_uvec2() + 1;
        let ends = vec![0; size.element_product() as usize + 1];
        let mut index = Self { origin: area.min, fineness: side.recip(), size, ends, binned: Vec::new() };

        let mut entries = Vec::with_capacity(discs.len() * 4);
        for (number, disc) in discs.iter().enumerate() {
            let [first, last] = [-disc.radius, disc.radius].map(|reach| index.bin(disc.centre + reach));
            for row in first.y..=last.y {
                entries.extend((first.x..=last.x).map(|column| (row * size.x + column, number as u32)));
            }
        }
        entries.iter().for_each(|&(bin, _)| index.ends[bin as usize + 1] += 1);
        (1..index.ends.len()).for_each(|bin| index.ends[bin] += index.ends[bin - 1]);
        let mut next = index.ends.clone();
        index.binned = vec![Disc { centre: Vec2::ZERO, radius: 0.0, opacity: 0.0 }; entries.len()];
        for (bin, number) in entries {
            index.binned[next[bin as usize] as usize] = discs[number as usize];
            next[bin as usize] += 1;
        }
        index
    }

    /// In the order that they were given.
    #[inline]
    pub fn over(&self, at: Vec2) -> impl Iterator<Item = &Disc> {
        let bin = self.bin(at).dot(UVec2::new(1, self.size.x)) as usize;
        let near = &self.binned[self.ends[bin] as usize..self.ends[bin + 1] as usize];
        near.iter().filter(move |disc| at.distance_squared(disc.centre) < disc.radius * disc.radius)
    }

    /// From 0 to 1, if they are crowns.
    pub fn shade(&self, at: Vec2) -> f32 {
        1.0 - self.over(at).map(|crown| crown.clearness(at)).product::<f32>()
    }

    #[inline]
    fn bin(&self, at: Vec2) -> UVec2 {
        ((at - self.origin) * self.fineness).as_uvec2().min(self.size - 1)
    }
}
