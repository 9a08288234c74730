//! A new document on a user's files.

use std::borrow::Cow;

use cullery_core::scene::Rig;
use cullery_formats::gltf::{self, Binding};
use cullery_formats::{Error, Result, Sources};
use serde::Deserialize;
use tsify::Tsify;

use super::clips;
use crate::document::{self, Attachments, Document};

/// A character's files say all that there is to know.
#[derive(Default, Deserialize, Tsify)]
pub struct OpenOptions {}

/// Opens a character with garments, clips and textures from among its side files.
pub fn open(sources: &Sources, attachments: Attachments, progress: impl FnMut(f32)) -> Result<Document> {
    let (dressed, bindings) = dress(sources, &attachments)?;
    let (scene, notices, humanoid) = gltf::read_rigged(&dressed, progress)?;
    let mut added_clips = Vec::new();
    for path in &attachments.clips {
        let rig = Rig { scene: &scene, humanoid: &humanoid };
        added_clips.extend(clips::read(sources, path, rig).map_err(Error::in_file(path))?);
    }
    let mut document = document::from_rigged_scene(&sources.model.path, scene, humanoid, added_clips, notices);
    document.assets.bindings = bindings;
    document.work.attachments = attachments;
    Ok(document)
}

/// The model joined with its garment files and the textures that came later, as one glTF.
pub(super) fn dress<'a>(sources: &'a Sources, attachments: &Attachments) -> Result<(Cow<'a, Sources>, Vec<Binding>)> {
    let garments: Vec<_> = attachments.wardrobe.iter().map(|file| file.path.as_str()).collect();
    let textured = sources.with_textures(&attachments.textures, &garments);
    match gltf::dress(&textured, &attachments.wardrobe)? {
        (Cow::Owned(dressed), bindings) => Ok((Cow::Owned(dressed), bindings)),
        (Cow::Borrowed(_), bindings) => Ok((textured, bindings)),
    }
}
