//! The image files that materials name: embedded, found beside the model, or missing.

use std::collections::BTreeMap;
use std::io::Cursor;

use cullery_formats::{Rgba, media_type};
use image::{ImageFormat, ImageReader, Limits};

use crate::materials::textures_of;

const MAX_SIDE: u32 = 8192;

/// The files by their indices in ufbx's list, which tells apart even names that are not UTF-8.
pub struct ImageFiles(BTreeMap<u32, ImageFile>);

pub struct ImageFile {
    path: String,
    /// The image, in a format that glTF allows. None if it is missing.
    pub bytes: Option<Vec<u8>>,
}

impl ImageFile {
    /// The file's base name. A missing file keeps its path, so that an export can refer to it.
    pub fn name(&self) -> &str {
        if self.bytes.is_some() { base_name(&self.path) } else { &self.path }
    }
}

impl ImageFiles {
    pub fn collect(file: &ufbx::Scene) -> Self {
        let mut all = BTreeMap::new();
        for index in file.materials.iter().flat_map(|material| textures_of(material)).map(|texture| texture.file_index)
        {
            let source = &file.texture_files[index as usize];
            all.entry(index).or_insert_with(|| {
                let path = path_of([&source.relative_filename, &source.absolute_filename]);
                ImageFile { bytes: to_gltf_image(&path, source.content.to_vec()), path }
            });
        }
        Self(all)
    }

    pub fn missing_paths(&self) -> Vec<String> {
        self.0.values().filter(|file| file.bytes.is_none()).map(|file| file.path.clone()).collect()
    }

    pub fn provide(&mut self, path: &str, found: &str, bytes: Vec<u8>) -> bool {
        let wanted = self.0.values_mut().find(|file| file.path == path && file.bytes.is_none());
        wanted.is_some_and(|wanted| {
            wanted.bytes = to_gltf_image(found, bytes);
            wanted.bytes.is_some()
        })
    }

    pub fn get(&self, texture: &ufbx::Texture) -> &ImageFile {
        &self.0[&texture.file_index]
    }
}

/// The first of `given` that is not empty, relative to the model. An absolute path is cut down to its file name.
pub fn path_of(given: [&str; 2]) -> String {
    let path = given.into_iter().find(|path| !path.is_empty()).unwrap_or_default().trim_matches('"').replace('\\', "/");
    let path = path.replace(crate::mtl::ESCAPED_SPACE, " ");
    if path.starts_with('/') || path.contains(':') { base_name(&path).into() } else { path }
}

pub fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\', ':']).next().unwrap_or(path)
}

/// A model may name any file at all, and only an image may be packed into what is passed on.
fn to_gltf_image(path: &str, bytes: Vec<u8>) -> Option<Vec<u8>> {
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
