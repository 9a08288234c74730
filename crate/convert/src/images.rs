//! The GLB's images. FBX keeps opacity in an image of its own, and glTF in the colour's alpha.

use std::collections::BTreeMap;
use std::sync::Arc;

use cullery_core::scene::{AlphaMode, Image, ImageAlpha};
use cullery_formats::Rgba;

use crate::image_files::{ImageFile, ImageFiles};

const CUT_OUT: AlphaMode = AlphaMode::Mask(0.5);

pub struct Images<'a> {
    files: &'a ImageFiles,
    /// The index of each image, by its files for colour and for opacity.
    indices: BTreeMap<[Option<u32>; 2], usize>,
    modes: BTreeMap<[Option<u32>; 2], AlphaMode>,
    /// The images so far. One that is missing has its name and no bytes.
    pub all: Vec<Arc<Image>>,
}

impl<'a> Images<'a> {
    pub fn new(files: &'a ImageFiles) -> Self {
        Self { files, indices: BTreeMap::new(), modes: BTreeMap::new(), all: Vec::new() }
    }

    /// Adds an image as it is, and returns its index.
    pub fn add_plain(&mut self, texture: &ufbx::Texture) -> usize {
        let file = self.files.get(texture);
        self.add([Some(texture.file_index), None], file, || file.bytes.clone().unwrap_or_default())
    }

    /// Adds a base colour with its opacity, and returns its index and what its alpha means.
    pub fn add_base_color(
        &mut self,
        color: Option<&ufbx::Texture>,
        opacity: Option<&ufbx::Texture>,
    ) -> Option<(usize, AlphaMode)> {
        let files = self.files;
        let key = [color, opacity].map(|texture| Some(texture?.file_index));
        let decoded = |texture: Option<&ufbx::Texture>| Rgba::decode(files.get(texture?).bytes.as_ref()?);
        let index = match opacity
            .filter(|&opacity_texture| key[0] != key[1] && files.get(opacity_texture).bytes.is_some())
        {
            Some(opacity_texture) if color.is_none_or(|color| files.get(color).bytes.is_some()) => {
                let join =
                    || decoded(opacity).map_or(Vec::new(), |opacity| merge_opacity(decoded(color), &opacity).to_png());
                self.add(key, files.get(color.unwrap_or(opacity_texture)), join)
            }
            _ => self.add_plain(color?),
        };
        let decode = || Rgba::decode(&self.all[index].encoded);
        Some((index, *self.modes.entry(key).or_insert_with(|| alpha_mode(decode(), opacity.is_some()))))
    }

    fn add(&mut self, key: [Option<u32>; 2], file: &ImageFile, encoded: impl FnOnce() -> Vec<u8>) -> usize {
        *self.indices.entry(key).or_insert_with(|| {
            self.all.push(Arc::new(Image { name: file.name().into(), encoded: encoded(), alpha: ImageAlpha::Unknown }));
            self.all.len() - 1
        })
    }
}

/// Alpha that the file does not call opacity may be something else, such as smoothness, and counts only if it cuts
/// holes.
fn alpha_mode(image: Option<Rgba>, is_opacity: bool) -> AlphaMode {
    let Some(Rgba { texels, .. }) = image else { return if is_opacity { CUT_OUT } else { AlphaMode::Opaque } };
    let count = |alphas: std::ops::RangeInclusive<u8>| texels.iter().filter(|texel| alphas.contains(&texel[3])).count();
    match (count(0..=127), count(128..=255)) {
        // The soft edges of a cut-out are a small part of it.
        _ if is_opacity && count(32..=223) > count(224..=255) => AlphaMode::Blend,
        (1.., solid) if is_opacity || solid > 0 => CUT_OUT,
        _ => AlphaMode::Opaque,
    }
}

/// `color`, or white, with the alpha of `opacity` or, if it has none, its brightness.
fn merge_opacity(color: Option<Rgba>, opacity: &Rgba) -> Rgba {
    let color = color.unwrap_or(Rgba { size: [1; 2], texels: vec![[u8::MAX; 4]] });
    let channel = if opacity.texels.iter().any(|texel| texel[3] < u8::MAX) { 3 } else { 1 };
    let mut merged = color.resized([0, 1].map(|axis| color.size[axis].max(opacity.size[axis])));
    let opacity = opacity.resized(merged.size);
    for (texel, opacity) in merged.texels.iter_mut().zip(opacity.texels) {
        texel[3] = opacity[channel];
    }
    merged
}
