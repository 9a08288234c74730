use std::fmt::Display;

use cullery_document::Progress;
use cullery_formats::plugin::Cell;
use cullery_formats::{Error, Result, Sources};
use serde::Deserialize;
use tsify::Tsify;

use super::generate::with_generator;
use crate::document::{Document, build_level, find_pieces};
use crate::files::{
    embed_sidecar, open_level, split_meshes, write_changes, write_level, write_sidecar, write_visibility,
};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum RoomsExport {
    /// The level's GLB, with its rooms, portals and objects as they now are. Meshes that span rooms are split, and
    /// it holds its own sidecar.
    Level,
    /// Bounds, portals and which rooms see which, as JSON. It is for the exported GLB.
    Visibility,
    /// The level baked for the run-time library, for its file as it was opened. It needs no sources.
    Sidecar,
    /// The same for the exported GLB, which differs if meshes are split.
    ExportedSidecar,
    /// The edits to a plugin's cell, as CSV.
    Changes,
}

pub fn export(kind: RoomsExport, document: &Document, sources: &Sources, progress: Progress) -> Result<Vec<u8>> {
    match kind {
        RoomsExport::Level => {
            let (glb, split) = write_split_level(document, sources)?;
            if document.work.layout.rooms.is_empty() {
                return Ok(glb);
            }
            embed_sidecar(glb, &export(RoomsExport::Sidecar, split.as_ref().unwrap_or(document), sources, progress)?)
        }
        RoomsExport::Visibility => {
            let document = as_exported(document, sources)?;
            let level = build_level(&document);
            // Without walls the table is still right, and only longer.
            let walls =
                level.contents().has_surfaces.then(|| with_generator(&document, &level, |each| each.walls().ok()));
            write_visibility(&level, &document.assets.info, walls.flatten().as_ref(), progress).map_err(refused)
        }
        RoomsExport::Sidecar if document.work.layout.rooms.is_empty() => {
            Err(refused("The level has no rooms, so a sidecar would cull nothing. Add rooms first."))
        }
        RoomsExport::Sidecar => Ok(write_sidecar(&build_level(document), &document.assets)),
        RoomsExport::ExportedSidecar => {
            export(RoomsExport::Sidecar, &as_exported(document, sources)?, sources, progress)
        }
        RoomsExport::Changes => write_changes(&Cell::read(sources)?, &document.work).map_err(refused),
    }
}

/// The document with the nodes that its exported GLB has.
fn as_exported(document: &Document, sources: &Sources) -> Result<Document> {
    if find_pieces(document, &build_level(document)).is_empty() {
        return Ok(document.clone());
    }
    Ok(write_split_level(document, sources)?.1.unwrap_or_else(|| document.clone()))
}

/// The level's GLB and, if a mesh was split, the document that it opens as.
fn write_split_level(document: &Document, sources: &Sources) -> Result<(Vec<u8>, Option<Document>)> {
    let level = build_level(document);
    let glb = write_level(sources, &document.assets.scene, &document.work)?;
    let pieces = find_pieces(document, &level);
    if pieces.is_empty() {
        return Ok((glb, None));
    }
    let glb = split_meshes(glb, &level, &document.assets.info, pieces)?;
    let mut exported = open_level(&Sources::single("level.glb", glb.clone()), &mut |_| {})?;
    exported.work.settings = document.work.settings;
    Ok((glb, Some(exported)))
}

fn refused(cause: impl Display) -> Error {
    Error::Refused(cause.to_string())
}
