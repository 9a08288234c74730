use std::borrow::Cow;

use cullery_document::GarmentFile;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::limits::{MAX_FILE_BYTES, at_most};
use crate::{Error, Result, signature, text};

/// One of the user's files, unchanged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SourceFile {
    /// A model's name, or a side file's path as the model refers to it.
    pub path: String,
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    pub bytes: Vec<u8>,
}

/// A model and the files that it refers to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Sources {
    pub model: SourceFile,
    pub side_files: Vec<SourceFile>,
}

impl Sources {
    /// A model that needs no other file.
    pub fn single(path: &str, bytes: Vec<u8>) -> Self {
        Self { model: SourceFile { path: path.to_owned(), bytes }, side_files: Vec::new() }
    }

    pub(crate) fn side_file(&self, path: &str) -> Option<&[u8]> {
        self.side_files.iter().find(|file| file.path == path).map(|file| file.bytes.as_slice())
    }

    /// The model at `path` among the side files, with those that are in its folder as its own.
    pub(crate) fn nested(&self, path: &str) -> Result<Self> {
        let bytes = self.side_file(path).ok_or_else(|| Error::Missing(vec![path.into()]))?;
        let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
        let beside = self.side_files.iter().filter(|file| file.path != path).filter_map(|file| {
            Some(SourceFile { path: file.path.strip_prefix(folder)?.into(), bytes: file.bytes.clone() })
        });
        Ok(Self { side_files: beside.collect(), ..Self::single(path, bytes.into()) })
    }

    /// With the textures that were added later where the model and each of `garments` look for them.
    pub(crate) fn with_textures(&self, textures: &[String], garments: &[GarmentFile]) -> Cow<'_, Self> {
        let mut sources = Cow::Borrowed(self);
        for file in self.side_files.iter().filter(|file| textures.contains(&file.path)) {
            let reference = &file.path[added_folder(&file.path).map_or(0, str::len)..];
            for folder in garments.iter().filter_map(|garment| added_folder(&garment.path)).chain([""]) {
                let path = format!("{folder}{reference}");
                if sources.side_file(&path).is_none() {
                    sources.to_mut().side_files.push(SourceFile { path, bytes: file.bytes.clone() });
                }
            }
        }
        sources
    }

    pub(crate) fn check_size(&self) -> Result<()> {
        let bytes = self.model.bytes.len() + self.side_files.iter().map(|file| file.bytes.len()).sum::<usize>();
        at_most(bytes.div_ceil(1 << 20), MAX_FILE_BYTES >> 20, "MB with its side files")
    }
}

/// A file that joins a project lies, with its own side files, in a numbered folder under one of these.
const ADDED: [&str; 5] = [".wardrobe/", ".textures/", ".plants/", ".maps/", ".models/"];

/// That numbered folder, with its last slash.
pub(crate) fn added_folder(path: &str) -> Option<&str> {
    let parent = ADDED.iter().find(|&parent| path.starts_with(parent))?;
    Some(&path[..parent.len() + path[parent.len()..].find('/')? + 1])
}

/// The error for a file that is known to be something else than a model.
pub fn mistaken_for_model(bytes: &[u8]) -> Option<Error> {
    match bytes {
        [b'P', b'K', ..] => Some(Error::Unsupported("is a zip archive. Unpack it, and open the model inside.".into())),
        _ if signature::is_utf_16(bytes) => text::decode(bytes).err(),
        _ if bytes.starts_with(b"Kaydara") => None,
        _ => (bytes.is_empty() || signature::kind_of(bytes).is_some())
            .then(|| signature::not_a("a model", bytes, "Use glTF, VRM, FBX or OBJ.")),
    }
}
