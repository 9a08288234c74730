//! Between a terrain's x and z and the coordinates of its map.

use cullery_core::landscape::Area;
use cullery_formats::heightmap::{Heightmap, Placement};
use glam::{DAffine2, DVec2, Vec2};

/// From a terrain's x and z to its own coordinates: its map's if it is on one, and otherwise the same, less `origin`.
pub fn to_own_coordinates(heightmap: &Heightmap, extent: Vec2, origin: Vec2) -> DAffine2 {
    let Some(Placement { to_map, .. }) = &heightmap.placement else {
        return DAffine2::from_translation(-origin.as_dvec2());
    };
    let cells_per_metre = heightmap.samples.cells().as_dvec2() / extent.as_dvec2();
    let corner: DVec2 = Area::centred(extent).min.as_dvec2();
    *to_map * DAffine2::from_scale(cells_per_metre) * DAffine2::from_translation(-corner)
}
