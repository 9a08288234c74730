//! Small copies of the base colour textures, from which proxies take their colours.

use cullery_core::scene::Scene;
use cullery_formats::Rgba;
use cullery_proxies::Thumbnail;

/// One for each image. None for one that is no base colour, or cannot be decoded.
pub fn decode_swatches(scene: &Scene) -> Vec<Option<Thumbnail>> {
    let is_colour =
        |image: usize| scene.materials.iter().any(|each| each.base_color_texture.is_some_and(|own| own.image == image));
    let swatch = |bytes: &[u8]| Some(Thumbnail(Rgba::decode(bytes)?.resized([Thumbnail::SIDE; 2]).texels));
    scene.images.iter().enumerate().map(|(index, image)| is_colour(index).then(|| swatch(&image.encoded))?).collect()
}
