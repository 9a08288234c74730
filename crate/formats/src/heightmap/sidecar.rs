//! The files that GIS programs write beside a raster: ESRI's `.prj`, and GDAL's `.aux.xml`, which wins over both.

use cullery_core::landscape::Grid;

use super::units::{Band, MapSystem, Projection, unit_named};
use super::{Kind, voids};
use crate::damaged;
use crate::{Error, Result, Sources, text};

#[derive(Default)]
pub struct Sidecar {
    pub band: Band,
    pub system: Option<MapSystem>,
    /// What `system` was read from.
    pub well_known_text: Option<String>,
    no_data: Option<f32>,
}

impl Sidecar {
    fn set_system(&mut self, text: &str) {
        if let Some(system) = parse_system(text) {
            self.system = Some(system);
            self.well_known_text = Some(text.trim().into());
        }
    }

    pub fn clear_voids(&self, samples: &mut Grid) {
        if let Some(no_data) = self.no_data {
            voids::clear(samples, |sample| sample == no_data);
        }
    }
}

/// For the other kinds, the user is asked for the size and the heights.
pub fn paths(name: &str, kind: Kind) -> Vec<String> {
    let name = crate::names::file_name(name);
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    match kind {
        Kind::Asc => vec![format!("{stem}.prj"), format!("{name}.aux.xml")],
        Kind::Tiff => vec![format!("{name}.aux.xml")],
        _ => Vec::new(),
    }
}

pub fn read(sources: &Sources, kind: Kind) -> Result<Sidecar> {
    let mut sidecar = Sidecar::default();
    for path in paths(&sources.model.path, kind) {
        let Some(bytes) = sources.side_file(&path) else { continue };
        let text = text::decode_loosely(bytes).map_err(Error::in_file(&path))?;
        if path.ends_with(".prj") {
            sidecar.set_system(&text);
        } else if text.contains("<PAMDataset") {
            read_pam(&text, &mut sidecar).map_err(Error::in_file(&path))?;
        }
    }
    Ok(sidecar)
}

/// GDAL's persistent auxiliary metadata.
fn read_pam(xml: &str, sidecar: &mut Sidecar) -> Result<()> {
    let document = roxmltree::Document::parse(xml.trim()).map_err(|cause| damaged!("it is not XML ({cause})"))?;
    let mut elements = document.root_element().children();
    let system = elements.clone().find(|element| element.has_tag_name("SRS")).and_then(|element| element.text());
    sidecar.set_system(system.unwrap_or_default());
    if let Some(band) = elements.find(|band| band.has_tag_name("PAMRasterBand") && band.attribute("band") == Some("1"))
    {
        let value = |name: &str| band.children().find(|element| element.has_tag_name(name))?.text();
        sidecar.band = Band::parse(["Scale", "Offset", "UnitType"].map(value));
        sidecar.no_data = value("NoDataValue").and_then(|value| value.trim().parse().ok());
    }
    Ok(())
}

/// From well-known text of version 1 or 2, or from the keyword lines of ArcInfo.
fn parse_system(text: &str) -> Option<MapSystem> {
    let text = text.to_uppercase();
    if !text.contains('[') {
        return parse_arc_info(&text);
    }
    let vertical_start = ["VERTCS[", "VERT_CS[", "VERTCRS["].iter().find_map(|keyword| text.find(keyword));
    let (horizontal, vertical) = text.split_at(vertical_start.unwrap_or(text.len()));
    let has = |words: &[&str]| words.iter().any(|word| horizontal.contains(word));
    let projection = if has(&["PROJCS[", "PROJCRS[", "LOCAL_CS[", "ENGCRS["]) {
        if has(&["[\"MERCATOR", "PSEUDO MERCATOR"]) {
            Projection::Mercator
        } else if has(&["[\"EQUIRECTANGULAR", "[\"EQUIDISTANT_CYL", "[\"EQUIDISTANT CYL", "[\"PLATE_CARREE"]) {
            Projection::Equirectangular
        } else {
            Projection::Local
        }
    } else if has(&["GEOGCS[", "GEOGCRS["]) {
        Projection::Degrees
    } else {
        return None;
    };
    let horizontal_unit = last_unit(horizontal).filter(|_| projection != Projection::Degrees).unwrap_or(1.0);
    Some(MapSystem { projection, horizontal_unit, vertical_unit: last_unit(vertical) })
}

/// The factor in `UNIT["Foot", 0.3048]`. The unit of a system follows those of its parts.
fn last_unit(wkt: &str) -> Option<f64> {
    let (_, arguments) = wkt.rsplit_once("UNIT[")?;
    arguments.split([',', ']']).nth(1)?.trim().parse().ok().filter(|factor: &f64| factor.is_normal() && *factor > 0.0)
}

fn parse_arc_info(text: &str) -> Option<MapSystem> {
    let value = |keyword: &str| text.lines().find_map(|line| line.trim().strip_prefix(keyword)).map(str::trim);
    let projection = if value("PROJECTION")? == "GEOGRAPHIC" { Projection::Degrees } else { Projection::Local };
    let horizontal_unit = value("UNITS").and_then(unit_named).unwrap_or(1.0);
    Some(MapSystem { projection, horizontal_unit, vertical_unit: value("ZUNITS").and_then(unit_named) })
}
