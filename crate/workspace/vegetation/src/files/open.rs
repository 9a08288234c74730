//! Opens a heightmap, as a new project or under stored work.

use std::collections::BTreeSet;

use cullery_core::landscape::Terrain;
use cullery_core::problem::{Problem, Severity};
use cullery_formats::heightmap::{self, Heightmap, Reading};
use cullery_formats::{Error, Result, Sources, damaged};
use glam::Vec2;
use serde::Deserialize;
use tsify::Tsify;

use super::add::{load_maps, load_models};
use crate::document::{Assets, Document, Work};

/// What the user says of a heightmap.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct OpenOptions {
    pub reading: Reading,
    /// The paths among the side files of neighbouring tiles, which are joined to it.
    pub tiles: Vec<String>,
    /// Along x, in metres. The cells are then square.
    pub size: Option<f32>,
    /// What an integer format's whole range stands for, or a float file's lowest and highest.
    pub heights: Option<[f32; 2]>,
    /// Leaves the maps to be baked later, for a caller that is about to change the ground.
    pub skip_bake: bool,
}

/// A new document with the temperate preset. Its maps are not baked yet.
pub fn open(sources: &Sources, OpenOptions { reading, tiles, size, heights, .. }: OpenOptions) -> Result<Document> {
    let heightmap = heightmap::read_tiles(sources, &tiles, reading)?;
    let cells = heightmap.samples.cells();
    let span = heightmap.span();
    let mut notices = heightmap.notices.clone();
    notices.retain(|notice| match notice.code.as_str() {
        "assumed-feet" => heights.is_none(),
        "assumed-degrees" => size.is_none(),
        _ => true,
    });
    let mut assume = |code: &str, message: String| notices.push(Problem::new(Severity::Warning, code, None, message));
    let extent =
        size.map(|size| Vec2::new(size, size * (cells.y / cells.x))).or(heightmap.cell.map(|cell| cell * cells));
    let extent = extent.unwrap_or_else(|| {
        let width = likely_size(&heightmap);
        assume("assumed-size", format!("The file does not say how large it is, so it is {width} m wide. Give its size (in the command, --size)."));
        cells * width / cells.x
    });
    let heights = match (heights, heightmap.capacity) {
        (Some([low, high]), Some([min, max])) if heightmap.is_in_metres => {
            span.map(|sample| low + (high - low) * (sample - min) / (max - min))
        }
        (Some(heights), _) => heights,
        (None, _) if heightmap.is_in_metres => span,
        (None, _) => {
            let high = likely_relief(extent.x);
            assume(
                "assumed-heights",
                format!(
                    "The file does not say how high it is, so it runs from 0 to {high} m. Give its height range (in the command, --height-range)."
                ),
            );
            [0.0, high]
        }
    };
    let work = Work { tiles, ..Work::new(&heightmap, reading, extent, heights) };
    work.validate().map_err(Error::unusable)?;
    Ok(Document { assets: Assets::new(heightmap), model: sources.model.path.clone(), notices, work })
}

/// A metre a cell, unless the heights are known and that would make a needle of them.
pub(super) fn likely_size(heightmap: &Heightmap) -> f32 {
    let [low, high] = if heightmap.is_in_metres { heightmap.span() } else { [0.0; 2] };
    (heightmap.samples.cells().x * heightmap.window.stride as f32)
        .max(((high - low) / 20.0).round().min(2000.0) * 100.0)
}

pub(super) fn likely_relief(size: f32) -> f32 {
    (size / 5.0).ceil().min(4000.0)
}

/// A document of stored work and the files that it names. The work is not validated, and its maps are not baked yet.
pub fn reopen(sources: &Sources, work: &Work) -> Result<Document> {
    let heightmap = heightmap::read_tiles(sources, &work.tiles, work.reading)?;
    // The project has its own size and heights, so what was assumed of those no longer matters.
    let notices = heightmap.notices.iter().filter(|notice| notice.code == "misread-heightmap").cloned().collect();
    let mut document =
        Document { assets: Assets::new(heightmap), model: sources.model.path.clone(), notices, work: work.clone() };
    load_maps(&mut document, sources, &work.ground.user_maps)?;
    let paths: BTreeSet<_> = work.models.iter().map(|file| &file.path).collect();
    for path in paths {
        let files = work.models.iter().filter(|file| &file.path == path);
        load_models(&mut document, sources, path, |_| files.cloned().collect())?;
    }
    Ok(document)
}

/// A generated terrain as a GeoTIFF called `name`, so that it is stored like any other.
pub fn sample_sources(name: &str, assets: &Assets, work: &Work) -> Result<Sources> {
    let terrain = Terrain::new(assets.heightmap.samples.clone(), work.ground.extent);
    Ok(Sources::single(name, heightmap::write_geotiff(&terrain).map_err(|cause| damaged!("{cause}"))?))
}
