//! The units of a GeoTIFF, by OGC GeoTIFF 1.1 and by GDAL's own metadata.

use tiff::tags::Tag;

use super::Tiff;

pub const MODEL_TYPE: u16 = 1024;
pub const PROJECTED: u16 = 1;
pub const GEOGRAPHIC: u16 = 2;
pub const PROJECTION: u16 = 3072;
pub const LINEAR_UNITS: u16 = 3076;
pub const METRE: u16 = 9001;
const VERTICAL_SYSTEM: u16 = 4096;
const VERTICAL_UNITS: u16 = 4099;
const USER_DEFINED: u16 = 32767;
const GDAL_METADATA: Tag = Tag::Unknown(42112);

const FOOT: f64 = 0.3048;
const US_SURVEY_FOOT: f64 = 1200.0 / 3937.0;

/// The keys whose values are single codes.
pub struct GeoKeys(Vec<u16>);

/// What GDAL says of the first band. A sample stands for `sample × scale + offset` units.
#[derive(Default)]
pub struct Band {
    pub scale: Option<f64>,
    pub offset: Option<f64>,
    /// In metres.
    pub unit: Option<f64>,
}

impl GeoKeys {
    pub fn read(tiff: &mut Tiff) -> Self {
        Self(tiff.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default())
    }

    pub fn get(&self, id: u16) -> Option<u16> {
        self.0.chunks_exact(4).skip(1).find(|entry| entry[0] == id).map(|entry| entry[3])
    }

    /// In metres.
    pub fn horizontal_unit(&self) -> f64 {
        self.unit(LINEAR_UNITS, PROJECTION).unwrap_or(1.0)
    }

    /// In metres, if the file says.
    pub fn vertical_unit(&self) -> Option<f64> {
        self.unit(VERTICAL_UNITS, VERTICAL_SYSTEM)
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

fn unit_of_system(code: u16) -> u16 {
    let holds = |run: &str| {
        let (first, last) = run.split_once("..").unwrap_or((run, run));
        first.parse().is_ok_and(|first: u16| first <= code) && last.parse().is_ok_and(|last: u16| code <= last)
    };
    let lines = include_str!("feet.txt").lines().filter_map(|line| line.split_once(' '));
    let mut units = lines.filter_map(|(unit, runs)| unit.parse().ok().filter(|_| runs.split(' ').any(holds)));
    units.next().unwrap_or(METRE)
}

impl Band {
    pub fn read(tiff: &mut Tiff) -> Self {
        let xml = tiff.get_tag_ascii_string(GDAL_METADATA).unwrap_or_default();
        let Ok(metadata) = roxmltree::Document::parse(&xml) else { return Self::default() };
        let item = |role: &str| {
            let mut items = metadata.descendants().filter(|item| item.attribute("sample") == Some("0"));
            items.find(|item| item.attribute("role") == Some(role))?.text().map(str::trim)
        };
        let number = |role: &str| item(role)?.parse().ok().filter(|number: &f64| number.is_finite());
        Self {
            scale: number("scale").filter(|&scale| scale != 0.0),
            offset: number("offset"),
            unit: item("unittype").and_then(unit_named),
        }
    }
}

fn unit_named(name: &str) -> Option<f64> {
    match name.to_lowercase().replace(['_', '-', ' '], "").as_str() {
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
