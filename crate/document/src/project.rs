//! A document as it outlives the page, in a project file or an autosave.

use cullery_formats::project::{self, FORMAT_VERSION};
use cullery_formats::{Error, Result, Sources, damaged};
use serde::{Deserialize, Serialize};

use crate::{DocumentOf, Invalid, Progress, Workspace};

#[derive(Serialize)]
struct Manifest<'a, Stored> {
    version: u32,
    workspace: &'static str,
    model: &'a str,
    #[serde(flatten)]
    stored: Stored,
}

/// The JSON that an autosave keeps beside the source files.
pub fn stored<W: Workspace>(document: &DocumentOf<W>) -> serde_json::Result<String> {
    let stored = W::store(document);
    serde_json::to_string(&Manifest { version: FORMAT_VERSION, workspace: W::ID, model: &document.model, stored })
}

/// Opens that JSON, of this or any earlier format.
pub fn restore<W: Workspace>(json: &str, sources: &Sources, progress: Progress) -> Result<DocumentOf<W>> {
    let (header, json) = project::parse(json.as_bytes())?;
    if header.workspace != W::ID {
        return Err(Error::Unsupported(format!("is for the {} workspace, and not for {}.", header.workspace, W::ID)));
    }
    let stored = W::Stored::deserialize(json).map_err(|cause| damaged!("its work cannot be read ({cause})"))?;
    let document = W::restore(stored, header.version, sources, progress)?;
    W::validate(&document).map_err(misfit)?;
    Ok(document)
}

/// The error for stored work that is invalid on its own files.
pub fn misfit(cause: Invalid) -> Error {
    Error::Unsupported(format!("holds work that does not fit its model. {cause}"))
}

/// A document that was made of files, if its work is valid.
pub fn validated<W: Workspace>(document: DocumentOf<W>) -> Result<DocumentOf<W>> {
    W::validate(&document).map_err(Error::unusable)?;
    Ok(document)
}

/// The `.cullery` file.
pub fn save<W: Workspace>(mut document: DocumentOf<W>, sources: &Sources) -> Result<Vec<u8>> {
    let sources = W::prune(&mut document, sources)?;
    let json = stored::<W>(&document).map_err(|cause| Error::Unsupported(format!("cannot be saved: {cause}.")))?;
    project::write(&json, &sources)
}

/// Opens a `.cullery` file.
pub fn load<W: Workspace>(file: &[u8], progress: Progress) -> Result<(DocumentOf<W>, Sources)> {
    let project::Project { stored, sources, .. } = project::read(file)?;
    Ok((restore::<W>(&stored, &sources, progress)?, sources))
}
