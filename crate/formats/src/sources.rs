use std::borrow::Cow;
use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::limits::{MAX_FILE_BYTES, at_most};
use crate::{Error, Result, signature, text};

/// One of the user's files, unchanged.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SourceFile {
    /// A model's name, or a side file's path as the model refers to it.
    pub path: String,
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    pub bytes: Vec<u8>,
}

/// A model and the files that it refers to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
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

    pub fn side_file(&self, path: &str) -> Option<&[u8]> {
        self.side_files.iter().find(|file| file.path == path).map(|file| file.bytes.as_slice())
    }

    /// The side file at `path`, which must be there.
    pub fn file(&self, path: &str) -> Result<&SourceFile> {
        self.side_files.iter().find(|file| file.path == path).ok_or_else(|| Error::Missing(vec![path.into()]))
    }

    /// The model with its own side files, and of the added files only those at `paths`, with theirs.
    pub fn retaining<'a>(&self, paths: impl IntoIterator<Item = &'a String>) -> Self {
        let folders: BTreeSet<_> = paths.into_iter().filter_map(|path| added_folder(path)).collect();
        let is_used = |file: &&SourceFile| added_folder(&file.path).is_none_or(|folder| folders.contains(folder));
        Self { model: self.model.clone(), side_files: self.side_files.iter().filter(is_used).cloned().collect() }
    }

    /// The model at `path` among the side files, with those that are in its folder as its own.
    pub fn nested(&self, path: &str) -> Result<Self> {
        let bytes = self.side_file(path).ok_or_else(|| Error::Missing(vec![path.into()]))?;
        let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
        let beside = self.side_files.iter().filter(|file| file.path != path).filter_map(|file| {
            Some(SourceFile { path: file.path.strip_prefix(folder)?.into(), bytes: file.bytes.clone() })
        });
        Ok(Self { side_files: beside.collect(), ..Self::single(path, bytes.into()) })
    }

    /// With the textures that were added later where the model and each of the files at `garments` look for them.
    pub fn with_textures(&self, textures: &[String], garments: &[&str]) -> Cow<'_, Self> {
        let mut sources = Cow::Borrowed(self);
        for file in self.side_files.iter().filter(|file| textures.contains(&file.path)) {
            let reference = &file.path[added_folder(&file.path).map_or(0, str::len)..];
            for folder in garments.iter().filter_map(|garment| added_folder(garment)).chain([""]) {
                let path = format!("{folder}{reference}");
                if sources.side_file(&path).is_none() {
                    sources.to_mut().side_files.push(SourceFile { path, bytes: file.bytes.clone() });
                }
            }
        }
        sources
    }

    pub fn check_size(&self) -> Result<()> {
        let bytes = self.model.bytes.len() + self.side_files.iter().map(|file| file.bytes.len()).sum::<usize>();
        at_most(bytes.div_ceil(1 << 20), MAX_FILE_BYTES >> 20, "MB with its side files")
    }
}

/// A file that joins a project lies, with its own side files, in a numbered folder under this one.
const ADDED: &str = ".added/";
/// Projects that were saved earlier have these instead.
const FORMERLY_ADDED: [&str; 5] = [".wardrobe/", ".textures/", ".plants/", ".maps/", ".models/"];

/// A numbered folder that none of the `taken` paths is in, with its last slash.
pub fn free_folder(taken: &[String]) -> String {
    let mut folders = (1..).map(|number| format!("{ADDED}{number}/"));
    folders.find(|folder| !taken.iter().any(|path| path.starts_with(folder))).unwrap_or_default()
}

/// The numbered folder of an added file, with its last slash.
fn added_folder(path: &str) -> Option<&str> {
    let parent = [ADDED].into_iter().chain(FORMERLY_ADDED).find(|parent| path.starts_with(parent))?;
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
