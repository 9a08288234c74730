//! Clearings from GeoJSON, by RFC 7946, but in the terrain's own coordinates.

use cullery_core::landscape::Area;
use cullery_core::vegetation::Clearing;
use cullery_formats::{Error, Result, damaged, json};
use glam::{DAffine2, DVec2, Vec2};
use serde_json::Value;

pub struct Found {
    pub clearings: Vec<Clearing>,
    /// How many lines and points stated no width.
    pub without_width: usize,
}

/// `to_own` is from x and z to the file's coordinates. What does not reach the terrain's `area` is left out.
pub fn read(bytes: &[u8], to_own: DAffine2, area: Area) -> Result<Found> {
    let mut reader = Reader { to_terrain: to_own.inverse(), found: Vec::new() };
    reader.read_object(&json::parse(bytes)?, &Value::Null)?;
    let Some(first) = reader.found.iter().flat_map(|(clearing, _)| clearing.paths.iter().flatten()).next() else {
        return Err(Error::Unsupported("has no polygon, line or point.".into()));
    };
    let show = |point: Vec2| {
        let [x, y] = to_own.transform_point2(point.as_dvec2()).to_array().map(|part| (part * 1e4).round() / 1e4);
        format!("{x}, {y}")
    };
    let elsewhere = format!(
        "lies off the terrain: it starts at about {}, and the terrain runs from {} to {}. Save it in the terrain's \
         coordinate system, as ogr2ogr -t_srs does.",
        show(*first),
        show(area.min),
        show(area.max)
    );
    reader.found.retain(|(clearing, _)| !clearing.area().intersection(area).is_empty());
    if reader.found.is_empty() {
        return Err(Error::Unsupported(elsewhere));
    }
    let without_width = reader.found.iter().filter(|(_, lacks_width)| *lacks_width).count();
    Ok(Found { clearings: reader.found.into_iter().map(|(clearing, _)| clearing).collect(), without_width })
}

struct Reader {
    to_terrain: DAffine2,
    /// Each with whether its width is the default.
    found: Vec<(Clearing, bool)>,
}

impl Reader {
    fn read_object(&mut self, object: &Value, properties: &Value) -> Result<()> {
        let coordinates = &object["coordinates"];
        let kind = object["type"].as_str().unwrap_or_default();
        let members = |key: &str| list(&object[key], key);
        match kind.to_lowercase().as_str() {
            "featurecollection" => members("features")?.iter().try_for_each(|each| self.read_object(each, properties)),
            "geometrycollection" => {
                members("geometries")?.iter().try_for_each(|each| self.read_object(each, properties))
            }
            "feature" if object["geometry"].is_null() => Ok(()),
            "feature" => self.read_object(&object["geometry"], &object["properties"]),
            "point" => self.add(vec![vec![self.point(coordinates)?]], false, properties),
            "multipoint" => {
                self.add(self.path(coordinates)?.into_iter().map(|point| vec![point]).collect(), false, properties)
            }
            "linestring" => self.add(vec![self.path(coordinates)?], false, properties),
            "multilinestring" => self.add(self.paths(coordinates)?, false, properties),
            "polygon" => self.add(self.paths(coordinates)?, true, properties),
            "multipolygon" => {
                members("coordinates")?.iter().try_for_each(|rings| self.add(self.paths(rings)?, true, properties))
            }
            "" => Err(Error::Unsupported("is not GeoJSON: an object of it has no type.".into())),
            _ => Err(Error::Unsupported(format!("has an object of the type “{kind}”, which is not in GeoJSON."))),
        }
    }

    fn add(&mut self, paths: Vec<Vec<Vec2>>, is_polygon: bool, properties: &Value) -> Result<()> {
        // The width of a polygon is most likely that of the thing itself.
        let width = if is_polygon { Some(0.0) } else { metres(properties, "width")? };
        let usual = Clearing::default();
        let soft_edge = metres(properties, "softEdge")?.unwrap_or(usual.soft_edge);
        self.found
            .push((Clearing { paths, is_polygon, width: width.unwrap_or(usual.width), soft_edge }, width.is_none()));
        Ok(())
    }

    fn paths(&self, value: &Value) -> Result<Vec<Vec<Vec2>>> {
        list(value, "coordinates")?.iter().map(|path| self.path(path)).collect()
    }

    fn path(&self, value: &Value) -> Result<Vec<Vec2>> {
        list(value, "coordinates")?.iter().map(|point| self.point(point)).collect()
    }

    fn point(&self, value: &Value) -> Result<Vec2> {
        let (x, y) =
            value[0].as_f64().zip(value[1].as_f64()).ok_or_else(|| damaged!("a position of it is not two numbers"))?;
        Ok(self.to_terrain.transform_point2(DVec2::new(x, y)).as_vec2())
    }
}

fn list<'a>(value: &'a Value, name: &str) -> Result<&'a [Value]> {
    value.as_array().map(Vec::as_slice).ok_or_else(|| damaged!("its {name} are not a list"))
}

/// A length under a name in any letter case. OpenStreetMap gives them as text, such as “3.5 m”.
fn metres(properties: &Value, name: &str) -> Result<Option<f32>> {
    let mut entries = properties.as_object().into_iter().flatten();
    let value = entries.find(|(key, _)| key.replace('_', "").eq_ignore_ascii_case(name)).map(|(_, value)| value);
    let number = match value {
        None | Some(Value::Null) => return Ok(None),
        Some(Value::String(text)) if text.trim().is_empty() => return Ok(None),
        Some(Value::String(text)) => text.trim().trim_end_matches('m').trim().replace(',', ".").parse().ok(),
        Some(other) => other.as_f64().map(|number| number as f32),
    };
    let refusal =
        || Error::Unsupported(format!("has {} for a {name}, which is not metres.", value.unwrap_or(&Value::Null)));
    number.filter(|number| (0.0..=10_000.0).contains(number)).map(Some).ok_or_else(refusal)
}

pub fn default_width_notice(count: usize) -> String {
    let width = Clearing::default().width;
    format!(
        "Lines and points that have no width in their properties are taken to be {width} m wide. There are {count}."
    )
}
