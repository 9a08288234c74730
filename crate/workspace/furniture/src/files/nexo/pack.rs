//! The files of the resource packs, by the names that refer to them.

use std::cell::RefCell;
use std::collections::BTreeMap;

use cullery_formats::{Result, SourceFile, json, text};
use serde::de::DeserializeOwned;

use super::bundle::Bundled;
use super::log::{Log, Use, bad_file, check_placeholder};
use crate::document::Texture;

/// A folder under a namespace.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Folder {
    /// Item model definitions, which choose among models.
    Items,
    Models,
    Textures,
}

const FOLDERS: [(Folder, &str, &str); 4] = [
    (Folder::Items, "items", ".json"),
    (Folder::Models, "models", ".json"),
    (Folder::Textures, "textures", ".png"),
    (Folder::Textures, "textures", ".mcmeta"),
];

pub struct Pack<'a> {
    /// By `namespace:path`. A model that came without its folders has an empty namespace.
    files: BTreeMap<(Folder, String), &'a SourceFile>,
    /// The textures that have been asked for, with their paths.
    textures: RefCell<Vec<(&'a str, Texture)>>,
    log: &'a Log,
}

/// The folder of a pack's file, and its `namespace:path`. An animation's settings keep the `.png` of their texture.
pub fn name_of(path: &str) -> Option<(Folder, String)> {
    let path = path.to_lowercase();
    let proper = FOLDERS.into_iter().find_map(|(folder, name, extension)| {
        let parts: Vec<_> = path.strip_suffix(extension)?.split('/').collect();
        let at = parts.windows(3).position(|three| three[0] == "assets" && three[2] == name)?;
        Some((folder, format!("{}:{}", parts[at + 1], parts[at + 3..].join("/"))))
    });
    let without_namespace = |folder, start: &str, extension| {
        let (_, rest) = path.strip_suffix(extension)?.split_once(start)?;
        Some((folder, format!("minecraft:{rest}")))
    };
    proper
        .or_else(|| without_namespace(Folder::Models, "models/", ".json"))
        .or_else(|| without_namespace(Folder::Textures, "pack/textures/", ".png"))
        .or_else(|| Some((Folder::Models, format!(":{}", path.strip_suffix(".json").filter(|_| !path.contains('/'))?))))
}

pub fn is_asset(path: &str) -> bool {
    name_of(path).is_some()
}

/// A name with its namespace, as the game reads it.
pub fn full_name(name: &str) -> String {
    let name = name.to_lowercase().replace('\\', "/");
    let (namespace, path) = name.split_once(':').unwrap_or(("minecraft", &name));
    format!("{namespace}:{}", path.trim_end_matches(".json").trim_end_matches(".png"))
}

pub fn parse_json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    check_placeholder(bytes)?;
    json::check_size(bytes)?;
    serde_json::from_str(&text::decode_loosely(bytes)?).map_err(json::unreadable)
}

impl<'a> Pack<'a> {
    pub fn new(files: &'a [Bundled], log: &'a Log) -> Self {
        let named = files.iter().filter_map(|Bundled { file, .. }| Some((name_of(&file.path)?, file)));
        Self { files: named.collect(), textures: RefCell::default(), log }
    }

    /// None if there is no such file, and `Some(None)` if it cannot be parsed, which is then reported.
    pub fn read<T>(&self, folder: Folder, name: &str, parse: impl Fn(&[u8]) -> Result<T>) -> Option<Option<T>> {
        let file = self.find(folder, &full_name(name))?;
        Some(parse(&file.bytes).map_err(|cause| self.log.add(bad_file(&file.path, &cause))).ok())
    }

    /// The index of a texture among [`Pack::into_textures`], and the share of its height that its first frame takes.
    pub fn texture(&self, name: &str) -> Option<(usize, f32)> {
        let name = full_name(name);
        let SourceFile { path, bytes } = self.find(Folder::Textures, &name)?;
        let [width, height] = png_size(bytes)?;
        let is_animated = self.find(Folder::Textures, &format!("{name}.png")).is_some();
        let mut textures = self.textures.borrow_mut();
        let index = textures.iter().position(|(known, _)| known == path).unwrap_or_else(|| {
            textures.push((path, Texture { png: bytes.clone() }));
            textures.len() - 1
        });
        Some((index, if is_animated && height > width { width / height } else { 1.0 }))
    }

    pub fn into_textures(self) -> Vec<Texture> {
        self.textures.into_inner().into_iter().map(|(_, texture)| texture).collect()
    }

    fn find(&self, folder: Folder, name: &str) -> Option<&'a SourceFile> {
        let (_, path) = name.split_once(':')?;
        let names = [name.into(), format!("minecraft:{path}"), format!(":{}", path.rsplit('/').next()?)];
        let file = names.into_iter().find_map(|name| self.files.get(&(folder, name)))?;
        self.log.note_use(&vec![file.path.clone()], Use::Value);
        Some(file)
    }
}

fn png_size(bytes: &[u8]) -> Option<[f32; 2]> {
    let (sides, _) = bytes.get(16..24).filter(|_| cullery_formats::png_image::is_png(bytes))?.as_chunks();
    Some([0, 1].map(|side| u32::from_be_bytes(sides[side]) as f32))
}
