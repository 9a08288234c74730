//! Material textures. The browser decodes them, in its own time; until then materials draw without.

use std::convert::Infallible;
use std::sync::Arc;

use cullery_core::scene::{Image, Material, Texture};

use super::cache::Cache;
use crate::gl;

/// An image that a frame wants decoded.
pub struct ImageRequest {
    pub image: Arc<Image>,
    srgb: bool,
}

/// A material's textures in the order of material.glsl's `MAP_` numbers, each with whether it is sRGB.
pub fn texture_slots(material: &Material) -> [(Option<Texture>, bool); 5] {
    [
        (material.base_color_texture, true),
        (material.metallic_roughness_texture, false),
        (material.normal_texture, false),
        (material.occlusion_texture, false),
        (material.emissive_texture, true),
    ]
}

#[derive(Default)]
struct Slot {
    requested: bool,
    texture: Option<gl::Texture>,
}

/// Each image as linear data and as sRGB colour.
#[derive(Default)]
pub struct Images(Cache<Image, [Slot; 2]>);

impl Images {
    /// Requests the images that `materials` need and that have not been asked for before.
    pub fn request(&mut self, materials: &[Material], images: &[Arc<Image>]) -> Vec<ImageRequest> {
        let used = materials
            .iter()
            .flat_map(texture_slots)
            .filter_map(|(texture, srgb)| Some((&images[texture?.image], srgb)));
        let requests = used.map(|(image, srgb)| ImageRequest { image: image.clone(), srgb });
        let decodable = requests.filter(|request| !request.image.encoded.is_empty());
        decodable.filter(|request| !std::mem::replace(&mut self.slot(request).requested, true)).collect()
    }

    #[cfg(target_arch = "wasm32")]
    pub fn provide(&mut self, gl: &gl::Gl, request: &ImageRequest, bitmap: &web_sys::ImageBitmap) -> gl::Result<()> {
        self.slot(request).texture = Some(gl::Texture::from_bitmap(gl, bitmap, request.srgb)?);
        Ok(())
    }

    pub fn get(&self, image: &Arc<Image>, srgb: bool) -> Option<&gl::Texture> {
        self.0.get(image)?[usize::from(srgb)].texture.as_ref()
    }

    pub fn drop_unused(&mut self) {
        self.0.drop_unused();
    }

    fn slot(&mut self, request: &ImageRequest) -> &mut Slot {
        let Ok(slots) = self.0.get_or_try_insert(&request.image, || Ok::<_, Infallible>(Default::default()));
        &mut slots[usize::from(request.srgb)]
    }
}
