//! The image files that materials name: embedded, found beside the model, or missing.

use std::collections::BTreeMap;
use std::io::Cursor;

use cullery_formats::{Rgba, media_type};
use image::{ImageFormat, ImageReader, Limits};

use crate::materials::textures_of;

const MOST_SIDE: u32 = 8192;

/// By the path that the model gives, each in a format that glTF allows.
pub struct Pictures(BTreeMap<String, Option<Vec<u8>>>);

impl Pictures {
    pub fn of(file: &ufbx::Scene) -> Self {
        let mut all = BTreeMap::new();
        for texture in file.materials.iter().flat_map(|material| textures_of(material)) {
            // Of several textures on one file, only one need hold it.
            let shared = file.texture_files.get(texture.file_index as usize).map(|file| &file.content);
            let content = shared.filter(|content| !content.is_empty()).unwrap_or(&texture.content);
            all.entry(path_of(texture)).or_insert_with_key(|path| usable(path, content.to_vec()));
        }
        Self(all)
    }

    pub fn wanted(&self) -> Vec<String> {
        self.0.iter().filter(|(_, bytes)| bytes.is_none()).map(|(path, _)| path.clone()).collect()
    }

    pub fn provide(&mut self, path: &str, found: &str, bytes: Vec<u8>) -> bool {
        self.0.insert(path.into(), usable(found, bytes));
        self.get(path).is_some()
    }

    pub fn get(&self, path: &str) -> Option<&[u8]> {
        self.0.get(path)?.as_deref()
    }
}

/// Relative to the model. Of a path on its author's machine, only the name is left.
pub fn path_of(texture: &ufbx::Texture) -> String {
    let given = [&texture.relative_filename, &texture.absolute_filename, &texture.element.name];
    let path = given
        .into_iter()
        .find(|path| !path.is_empty())
        .map_or(String::new(), |path| path.trim_matches('"').replace('\\', "/"));
    if path.starts_with('/') || path.contains(':') { base_name(&path).into() } else { path }
}

pub fn base_name(path: &str) -> &str {
    path.rsplit(['/', ':']).next().unwrap_or(path)
}

/// A model may name any file at all, and only an image may be packed into what is passed on.
fn usable(path: &str, bytes: Vec<u8>) -> Option<Vec<u8>> {
    if matches!(media_type(&bytes), Some("image/png" | "image/jpeg" | "image/webp")) {
        return Some(bytes);
    }
    // A TGA has no signature.
    let mut reader = ImageReader::with_format(Cursor::new(bytes), ImageFormat::from_path(path).ok()?);
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(MOST_SIDE), Some(MOST_SIDE));
    reader.limits(limits);
    let image = reader.decode().ok()?.into_rgba8();
    let size = [image.width() as usize, image.height() as usize];
    (!image.is_empty()).then(|| Rgba { size, texels: image.pixels().map(|texel| texel.0).collect() }.to_png())
}
