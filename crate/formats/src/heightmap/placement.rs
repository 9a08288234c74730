//! Where a heightmap lies on its map.

use glam::{DAffine2, DVec2};
use serde::{Deserialize, Serialize};

use super::Window;
use super::units::MapSystem;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Placement {
    /// From a column and a row to that sample's x and y, in the map's own units.
    pub to_map: DAffine2,
    pub system: MapSystem,
    pub crs: Crs,
}

/// A coordinate reference system as its file states it, so that an export can state it again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Crs {
    pub epsg: Option<u16>,
    /// The three tags of a GeoTIFF's keys.
    pub geo_keys: Vec<u16>,
    pub geo_doubles: Vec<f64>,
    pub geo_text: String,
    /// From a `.prj` or an `.aux.xml`. It wins over the rest.
    pub well_known_text: Option<String>,
}

impl Placement {
    /// That of a window's samples, if this is the whole file's.
    pub(super) fn of_window(self, window: &Window) -> Self {
        let first = DVec2::from(window.first.map(|at| at as f64));
        let to_file = DAffine2::from_scale_angle_translation(DVec2::splat(window.stride as f64), 0.0, first);
        Self { to_map: self.to_map * to_file, ..self }
    }

    /// The size of a cell in the map's units.
    pub fn cell(&self) -> DVec2 {
        DVec2::new(self.to_map.x_axis.length(), self.to_map.y_axis.length())
    }
}
