//! The image files that materials name: embedded, found beside the model, or missing.

use std::collections::BTreeMap;
use std::io::Cursor;

use cullery_formats::{Rgba, media_type};
use image::{ImageFormat, ImageReader, Limits};

use crate::materials::textures_of;

const MAX_SIDE: u32 = 8192;

/// By their places in ufbx's list of files, which tells apart even names that are not UTF-8.
pub struct Pictures(BTreeMap<u32, Picture>);

pub struct Picture {
    path: String,
    /// In a format that glTF allows. None if it is missing.
    pub bytes: Option<Vec<u8>>,
}

impl Picture {
    /// One that is missing keeps its path, so that an export can refer to it.
    pub fn name(&self) -> &str {
        if self.bytes.is_some() { base_name(&self.path) } else { &self.path }
    }
}

impl Pictures {
    pub fn of(file: &ufbx::Scene) -> Self {
        let mut all = BTreeMap::new();
        for place in file.materials.iter().flat_map(|material| textures_of(material)).map(|texture| texture.file_index)
        {
            let own = &file.texture_files[place as usize];
            all.entry(place).or_insert_with(|| {
                let path = path_of([&own.relative_filename, &own.absolute_filename]);
                Picture { bytes: usable(&path, own.content.to_vec()), path }
            });
        }
        Self(all)
    }

    pub fn wanted(&self) -> Vec<String> {
        self.0.values().filter(|each| each.bytes.is_none()).map(|each| each.path.clone()).collect()
    }

    pub fn provide(&mut self, path: &str, found: &str, bytes: Vec<u8>) -> bool {
        let wanted = self.0.values_mut().find(|each| each.path == path && each.bytes.is_none());
        wanted.is_some_and(|wanted| {
            wanted.bytes = usable(found, bytes);
            wanted.bytes.is_some()
        })
    }

    pub fn get(&self, texture: &ufbx::Texture) -> &Picture {
        &self.0[&texture.file_index]
    }
}

/// Relative to the model. Of a path on its author's machine, only the name is left.
pub fn path_of(given: [&str; 2]) -> String {
    let path = given.into_iter().find(|path| !path.is_empty()).unwrap_or_default().trim_matches('"').replace('\\', "/");
    let path = path.replace(crate::mtl::ESCAPED_SPACE, " ");
    if path.starts_with('/') || path.contains(':') { base_name(&path).into() } else { path }
}

pub fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\', ':']).next().unwrap_or(path)
}

/// A model may name any file at all, and only an image may be packed into what is passed on.
fn usable(path: &str, bytes: Vec<u8>) -> Option<Vec<u8>> {
    if matches!(media_type(&bytes), Some("image/png" | "image/jpeg" | "image/webp")) {
        return Some(bytes);
    }
    // A TGA has no signature.
    let mut reader = ImageReader::with_format(Cursor::new(bytes), ImageFormat::from_path(path).ok()?);
    let mut limits = Limits::default();
    limits.max_image_width = Some(MAX_SIDE);
    limits.max_image_height = Some(MAX_SIDE);
    reader.limits(limits);
    let image = reader.decode().ok()?.into_rgba8();
    let size = [image.width() as usize, image.height() as usize];
    (!image.is_empty()).then(|| Rgba { size, texels: image.pixels().map(|texel| texel.0).collect() }.to_png())
}
