//! The GLB's images. FBX keeps opacity in a picture of its own, and glTF in the colour's alpha.

use std::collections::BTreeMap;
use std::sync::Arc;

use cullery_core::scene::{AlphaMode, Image, ImageAlpha};
use cullery_formats::Rgba;

use crate::pictures::{Picture, Pictures};

const CUT_OUT: AlphaMode = AlphaMode::Mask(0.5);

pub struct Images<'a> {
    pictures: &'a Pictures,
    /// By the files for colour and for opacity.
    places: BTreeMap<[Option<u32>; 2], usize>,
    modes: BTreeMap<[Option<u32>; 2], AlphaMode>,
    /// One that is missing has its name and no bytes.
    pub all: Vec<Arc<Image>>,
}

impl<'a> Images<'a> {
    pub fn new(pictures: &'a Pictures) -> Self {
        Self { pictures, places: BTreeMap::new(), modes: BTreeMap::new(), all: Vec::new() }
    }

    /// The place of a picture as it is.
    pub fn plain(&mut self, texture: &ufbx::Texture) -> usize {
        let picture = self.pictures.get(texture);
        self.add([Some(texture.file_index), None], picture, || picture.bytes.clone().unwrap_or_default())
    }

    /// The place of a base colour, and what its alpha means.
    pub fn surface(
        &mut self,
        colour: Option<&ufbx::Texture>,
        opacity: Option<&ufbx::Texture>,
    ) -> Option<(usize, AlphaMode)> {
        let pictures = self.pictures;
        let key = [colour, opacity].map(|texture| Some(texture?.file_index));
        let decoded = |texture: Option<&ufbx::Texture>| Rgba::decode(pictures.get(texture?).bytes.as_ref()?);
        let place = match opacity.filter(|&own| key[0] != key[1] && pictures.get(own).bytes.is_some()) {
            Some(own) if colour.is_none_or(|colour| pictures.get(colour).bytes.is_some()) => {
                let join = || decoded(opacity).map_or(Vec::new(), |opacity| joined(decoded(colour), &opacity).to_png());
                self.add(key, pictures.get(colour.unwrap_or(own)), join)
            }
            _ => self.plain(colour?),
        };
        let picture = || Rgba::decode(&self.all[place].encoded);
        Some((place, *self.modes.entry(key).or_insert_with(|| mode_of(picture(), opacity.is_some()))))
    }

    fn add(&mut self, key: [Option<u32>; 2], named: &Picture, encoded: impl FnOnce() -> Vec<u8>) -> usize {
        *self.places.entry(key).or_insert_with(|| {
            self.all.push(Arc::new(Image {
                name: named.name().into(),
                encoded: encoded(),
                alpha: ImageAlpha::Unknown,
            }));
            self.all.len() - 1
        })
    }
}

/// Alpha that the file does not call opacity may be something else, such as smoothness, and counts only if it cuts holes.
fn mode_of(picture: Option<Rgba>, is_opacity: bool) -> AlphaMode {
    let Some(Rgba { texels, .. }) = picture else { return if is_opacity { CUT_OUT } else { AlphaMode::Opaque } };
    let count = |alphas: std::ops::RangeInclusive<u8>| texels.iter().filter(|texel| alphas.contains(&texel[3])).count();
    match (count(0..=127), count(128..=255)) {
        // The soft edges of a cut-out are a small part of it.
        _ if is_opacity && count(32..=223) > count(224..=255) => AlphaMode::Blend,
        (1.., solid) if is_opacity || solid > 0 => CUT_OUT,
        _ => AlphaMode::Opaque,
    }
}

/// `colour`, or white, with the alpha of `opacity` or, if it has none, its brightness.
fn joined(colour: Option<Rgba>, opacity: &Rgba) -> Rgba {
    let colour = colour.unwrap_or(Rgba { size: [1; 2], texels: vec![[u8::MAX; 4]] });
    let channel = if opacity.texels.iter().any(|texel| texel[3] < u8::MAX) { 3 } else { 1 };
    let mut joined = colour.resized([0, 1].map(|axis| colour.size[axis].max(opacity.size[axis])));
    let opacity = opacity.resized(joined.size);
    joined.texels.iter_mut().zip(opacity.texels).for_each(|(texel, opacity)| texel[3] = opacity[channel]);
    joined
}
