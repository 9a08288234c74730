//! What the numbers of a heightmap stand for, whichever file says so.

use crate::heightmap::Heightmap;
use cullery_core::problem::{Problem, Severity};
use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

/// Along a meridian, on a sphere of the Earth's mean radius.
pub const METRES_PER_DEGREE: f64 = 111_195.0;
pub const FOOT: f64 = 0.3048;
pub const US_SURVEY_FOOT: f64 = 1200.0 / 3937.0;
/// Of Web Mercator's sphere, in metres.
const RADIUS: f64 = 6_378_137.0;

/// What GDAL says of the first band. A sample stands for `sample × scale + offset` units.
#[derive(Clone, Copy, Default)]
pub struct Band {
    pub scale: Option<f64>,
    pub offset: Option<f64>,
    /// In metres.
    pub unit: Option<f64>,
}

/// A coordinate reference system, as far as it decides sizes.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct MapSystem {
    pub projection: Projection,
    /// In metres.
    pub horizontal_unit: f64,
    /// In metres, if the file says.
    pub vertical_unit: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Projection {
    /// Longitude and latitude.
    Degrees,
    /// This and the next are world maps, whose metres are those of the ground only at the equator.
    Mercator,
    Equirectangular,
    /// Near enough true to scale.
    Local,
}

impl Band {
    /// With the values of `other` where it has none.
    pub fn or(self, other: Self) -> Self {
        Self { scale: self.scale.or(other.scale), offset: self.offset.or(other.offset), unit: self.unit.or(other.unit) }
    }

    /// From the texts of its scale, its offset and its unit.
    pub fn parse([scale, offset, unit]: [Option<&str>; 3]) -> Self {
        let number = |text: Option<&str>| text?.trim().parse().ok().filter(|number: &f64| number.is_finite());
        Self {
            scale: number(scale).filter(|&scale| scale != 0.0),
            offset: number(offset),
            unit: unit.and_then(unit_named),
        }
    }
}

impl MapSystem {
    pub fn in_metres(projection: Projection) -> Self {
        Self { projection, horizontal_unit: 1.0, vertical_unit: None }
    }

    /// A cell in metres, and the latitude if the map gives it. `middle` is the map's y at the middle of the grid.
    pub fn cell_and_latitude(&self, cell: DVec2, middle: Option<f64>) -> (Vec2, Option<f32>) {
        let (stretch, latitude) = match (self.projection, middle) {
            (Projection::Degrees, Some(latitude)) if latitude.abs() < 90.0 => {
                (DVec2::new(libm::cos(latitude.to_radians()), 1.0) * METRES_PER_DEGREE, latitude)
            }
            // Mercator's metres are longer than the ground's by the secant of the latitude.
            (Projection::Mercator, Some(y)) => {
                let latitude = libm::atan(libm::sinh(y / RADIUS));
                (DVec2::splat(libm::cos(latitude)), latitude.to_degrees())
            }
            (Projection::Equirectangular, Some(y)) => {
                (DVec2::new(libm::cos(y / RADIUS), 1.0), (y / RADIUS).to_degrees())
            }
            _ => return ((cell * self.horizontal_unit).as_vec2(), None),
        };
        ((cell * stretch).as_vec2(), Some(latitude as f32))
    }
}

/// Heights of no stated unit are taken to have that of the map, which is the custom where maps are in feet.
pub fn convert_to_metres(heightmap: &mut Heightmap, band: &Band, system: &MapSystem) {
    let stated = band.unit.or(system.vertical_unit);
    let of_map = Some(system.horizontal_unit).filter(|&unit| unit < 1.0);
    let unit = stated.or(of_map).unwrap_or(1.0);
    let metres =
        |sample: f32| ((f64::from(sample) * band.scale.unwrap_or(1.0) + band.offset.unwrap_or(0.0)) * unit) as f32;
    heightmap.samples.values.iter_mut().for_each(|sample| *sample = metres(*sample));
    heightmap.capacity = heightmap.capacity.map(|ends| ends.map(metres)).map(|[a, b]| [a.min(b), a.max(b)]);
    if stated.is_none() && of_map.is_some() {
        let [low, high] = heightmap.samples.range().map(f64::from);
        let message = format!(
            "Its map is in feet, and it does not say what its heights are in. They are taken for feet too, and so run \
             from {low:.0} to {high:.0} m. If they are metres, set them to run from {:.0} to {:.0} m.",
            low / unit,
            high / unit
        );
        heightmap.notices.push(Problem::new(Severity::Warning, "assumed-feet", None, message));
    }
}

/// In metres.
pub fn unit_named(name: &str) -> Option<f64> {
    match name.trim().to_lowercase().replace(['_', '-', ' '], "").as_str() {
        "m" | "metre" | "meter" | "metres" | "meters" => Some(1.0),
        "dm" | "decimetre" | "decimeter" => Some(0.1),
        "cm" | "centimetre" | "centimeter" | "centimetres" | "centimeters" => Some(0.01),
        "mm" | "millimetre" | "millimeter" => Some(0.001),
        "km" | "kilometre" | "kilometer" => Some(1000.0),
        "ft" | "foot" | "feet" | "internationalfoot" => Some(FOOT),
        "usft" | "ftus" | "footus" | "ussurveyfoot" | "ussurveyfeet" => Some(US_SURVEY_FOOT),
        _ => None,
    }
}
