use std::fmt::Display;

use cullery_document::Progress;
use cullery_formats::plugin::Cell;
use cullery_formats::{Error, Result, Sources};
use serde::Deserialize;
use tsify::Tsify;

use crate::document::{Document, build_level};
use crate::files::{write_changes, write_level, write_sidecar, write_visibility};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum RoomsExport {
    /// The level's GLB, with its rooms, portals and objects as they now are.
    Level,
    /// Bounds, portals and which rooms see which, as JSON. It needs no sources.
    Visibility,
    /// The level baked for the run-time library. It needs no sources.
    Sidecar,
    /// The edits to a plugin's cell, as CSV.
    Changes,
}

pub fn export(kind: RoomsExport, document: &Document, sources: &Sources, progress: Progress) -> Result<Vec<u8>> {
    let Document { assets, work, .. } = document;
    match kind {
        RoomsExport::Level => write_level(sources, &assets.scene, work),
        RoomsExport::Visibility => write_visibility(&build_level(document), &assets.info, progress).map_err(refused),
        RoomsExport::Sidecar if work.layout.rooms.is_empty() => {
            Err(refused("The level has no rooms, so a sidecar would cull nothing. Add rooms first."))
        }
        RoomsExport::Sidecar => Ok(write_sidecar(&build_level(document), assets)),
        RoomsExport::Changes => write_changes(&Cell::read(sources)?, work).map_err(refused),
    }
}

fn refused(cause: impl Display) -> Error {
    Error::Refused(cause.to_string())
}
