//! The units of a GeoTIFF, by OGC GeoTIFF 1.1 and by GDAL's own metadata.

use tiff::tags::Tag;

use super::Tiff;
use crate::heightmap::Crs;
use crate::heightmap::units::{Band, FOOT, MapSystem, Projection, US_SURVEY_FOOT};

pub const MODEL_TYPE: u16 = 1024;
pub const PROJECTED: u16 = 1;
const GEOGRAPHIC: u16 = 2;
pub const RASTER_TYPE: u16 = 1025;
pub const PIXEL_IS_AREA: u16 = 1;
const PIXEL_IS_POINT: u16 = 2;
const GEOGRAPHIC_SYSTEM: u16 = 2048;
const WGS_84: u16 = 4326;
const PROJECTION: u16 = 3072;
pub const LINEAR_UNITS: u16 = 3076;
pub const METRE: u16 = 9001;
const VERTICAL_SYSTEM: u16 = 4096;
const VERTICAL_UNITS: u16 = 4099;
const USER_DEFINED: u16 = 32767;
const GDAL_METADATA: Tag = Tag::Unknown(42112);

/// The codes of projected systems.
const MERCATORS: [u16; 3] = [3857, 3785, 3395];
const EQUIRECTANGULARS: [u16; 2] = [4087, 32662];

/// The keys whose values are single codes.
pub struct GeoKeys(Vec<u16>);

impl GeoKeys {
    pub fn read(tiff: &mut Tiff) -> Self {
        Self(tiff.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default())
    }

    fn get(&self, id: u16) -> Option<u16> {
        self.0.chunks_exact(4).skip(1).find(|entry| entry[0] == id).map(|entry| entry[3])
    }

    /// Whether its tags place the middles of cells, and not their corners.
    pub fn has_points(&self) -> bool {
        self.get(RASTER_TYPE) == Some(PIXEL_IS_POINT)
    }

    pub fn crs(&self, tiff: &mut Tiff) -> Crs {
        let key = if self.get(MODEL_TYPE) == Some(GEOGRAPHIC) { GEOGRAPHIC_SYSTEM } else { PROJECTION };
        Crs {
            epsg: self.get(key).filter(|&code| code != 0 && code != USER_DEFINED),
            geo_keys: self.0.clone(),
            geo_doubles: tiff.get_tag_f64_vec(Tag::GeoDoubleParamsTag).unwrap_or_default(),
            geo_text: tiff.get_tag_ascii_string(Tag::GeoAsciiParamsTag).unwrap_or_default(),
            well_known_text: None,
        }
    }

    /// A file that does not say what kind of map it is on is taken to be in degrees if it `has_tiny_cells`.
    pub fn system(&self, has_tiny_cells: bool) -> MapSystem {
        let projection = match self.get(PROJECTION).unwrap_or_default() {
            _ if self.get(MODEL_TYPE).map_or(has_tiny_cells, |kind| kind == GEOGRAPHIC) => Projection::Degrees,
            code if MERCATORS.contains(&code) => Projection::Mercator,
            code if EQUIRECTANGULARS.contains(&code) => Projection::Equirectangular,
            _ => Projection::Local,
        };
        MapSystem {
            projection,
            horizontal_unit: self.unit(LINEAR_UNITS, PROJECTION).unwrap_or(1.0),
            vertical_unit: self.unit(VERTICAL_UNITS, VERTICAL_SYSTEM),
        }
    }

    /// GeoTIFF 1.1 leaves the unit out where the code of the system implies it.
    fn unit(&self, unit_key: u16, system_key: u16) -> Option<f64> {
        let system = self.get(system_key).filter(|&code| code != 0 && code != USER_DEFINED);
        Some(match self.get(unit_key).or(system.map(unit_of_system))? {
            9002 => FOOT,
            9003 => US_SURVEY_FOOT,
            9036 => 1000.0,
            _ => 1.0,
        })
    }
}

/// Longitude and latitude on WGS 84.
pub fn geographic_crs() -> Crs {
    let geo_keys = vec![1, 1, 0, 2, MODEL_TYPE, 0, 1, GEOGRAPHIC, GEOGRAPHIC_SYSTEM, 0, 1, WGS_84];
    Crs { epsg: Some(WGS_84), geo_keys, ..Crs::default() }
}

fn unit_of_system(code: u16) -> u16 {
    let holds = |run: &str| {
        let (first, last) = run.split_once("..").unwrap_or((run, run));
        first.parse().is_ok_and(|first: u16| first <= code) && last.parse().is_ok_and(|last: u16| code <= last)
    };
    let lines = include_str!("feet.txt").lines().filter_map(|line| line.split_once(' '));
    let mut units = lines.filter_map(|(unit, runs)| unit.parse().ok().filter(|_| runs.split(' ').any(holds)));
    units.next().unwrap_or(METRE)
}

pub fn read_band(tiff: &mut Tiff) -> Band {
    let xml = tiff.get_tag_ascii_string(GDAL_METADATA).unwrap_or_default();
    let Ok(metadata) = roxmltree::Document::parse(&xml) else { return Band::default() };
    let item = |role: &str| {
        let mut items = metadata.descendants().filter(|item| item.attribute("sample") == Some("0"));
        items.find(|item| item.attribute("role") == Some(role))?.text()
    };
    Band::parse(["scale", "offset", "unittype"].map(item))
}
