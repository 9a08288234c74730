//! The noise texture that all fine detail outdoors is drawn from. Its mipmaps fade that detail with distance.

use cullery_core::landscape::Grid;
use cullery_core::math::{Rng, smoothstep};
use glam::Vec4;

const SIDE: usize = 256;
/// The cells across each octave.
const OCTAVES: [usize; 5] = [8, 16, 32, 64, 128];
const PERSISTENCE: f32 = 0.62;

/// Four channels of value noise that tile, each with a mean of a half.
pub fn tiling_fbm() -> Grid<[u8; 4]> {
    let mut rng = Rng(1);
    let mut sum = Grid::filled(SIDE, SIDE, Vec4::splat(0.5));
    let mut strength = 0.3;
    for cells in OCTAVES {
        let lattice =
            Grid::from_fn(cells, cells, |_, _| Vec4::from([(); 4].map(|()| rng.between(-strength, strength))));
        // The two lattice lines around a texel, and how far it is between them.
        let between = |texel: usize| {
            let at = texel * cells / SIDE;
            (at, (at + 1) % cells, smoothstep(0.0, 1.0, (texel * cells % SIDE) as f32 / SIDE as f32))
        };
        for (index, value) in sum.values.iter_mut().enumerate() {
            let (west, east, x) = between(index % SIDE);
            let (north, south, y) = between(index / SIDE);
            let [north, south] = [north, south].map(|row| lattice[[west, row]].lerp(lattice[[east, row]], x));
            *value += north.lerp(south, y);
        }
        strength *= PERSISTENCE;
    }
    sum.map_indices(|index| sum.values[index].to_array().map(|value| (value * 255.0) as u8))
}
