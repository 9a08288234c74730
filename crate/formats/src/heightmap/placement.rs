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

impl Crs {
    /// The latitude in degrees at a northing in metres, if this is a UTM zone. It is right to a tenth of a degree.
    pub(super) fn utm_latitude(&self, northing: f64) -> Option<f32> {
        /// The northing of a radian along the central meridian: WGS 84's rectifying radius times UTM's scale.
        const METRES_PER_RADIAN: f64 = 6_367_449.0 * 0.9996;
        const SOUTHERN_FALSE_NORTHING: f64 = 10_000_000.0;
        let from_equator = if self.is_southern_utm()? { northing - SOUTHERN_FALSE_NORTHING } else { northing };
        let rectifying = from_equator / METRES_PER_RADIAN;
        let latitude = (rectifying + 0.002_519 * libm::sin(2.0 * rectifying)).to_degrees() as f32;
        Some(latitude).filter(|latitude| latitude.abs() <= 85.0)
    }

    /// None if it is no UTM zone. Those on other datums than WGS 84 go by their names, as `NAD83 / UTM zone 10N`
    /// or `UTM Zone 25, Southern Hemisphere`.
    fn is_southern_utm(&self) -> Option<bool> {
        match (self.epsg, &self.well_known_text) {
            (Some(32601..=32660), None) => Some(false),
            (Some(32701..=32760), None) => Some(true),
            (_, text) => {
                let name = text.as_ref().unwrap_or(&self.geo_text).to_uppercase().replace('_', " ");
                let (_, zone) = name.split_once("UTM ZONE ")?;
                match zone
                    .trim_start_matches(|each: char| each.is_ascii_digit() || ", ".contains(each))
                    .chars()
                    .next()?
                {
                    'N' => Some(false),
                    'S' => Some(true),
                    _ => None,
                }
            }
        }
    }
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
