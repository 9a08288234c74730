use cullery_render::{ImageRequest, Renderer};
use wasm_bindgen::prelude::*;
use web_sys::{ImageBitmap, WebGl2RenderingContext};

use crate::IS_OUTDOORS;
use crate::editor::Editor;

/// The renderer on one GL context. After a context loss, make another.
#[wasm_bindgen]
pub struct Stage(Renderer);

/// An image for the browser to decode.
#[wasm_bindgen]
pub struct PendingImage(ImageRequest);

#[wasm_bindgen]
impl PendingImage {
    pub fn name(&self) -> String {
        self.0.image.name.clone()
    }

    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn bytes(&self) -> Vec<u8> {
        self.0.image.encoded.clone()
    }
}

#[wasm_bindgen]
impl Stage {
    #[wasm_bindgen(constructor)]
    pub fn new(context: WebGl2RenderingContext) -> Result<Self, JsError> {
        let renderer = Renderer::new(glow::Context::from_webgl2_context(context))?;
        Ok(Self(if IS_OUTDOORS { renderer.with_outdoors() } else { renderer }))
    }

    /// Draws into the lower left of the canvas. Returns whether another frame would show more, with nothing changed.
    pub fn draw(&mut self, editor: &mut Editor) -> Result<bool, JsError> {
        self.0.now = js_sys::Date::now() / 1000.0;
        let statistics = self.0.draw(&editor.inner.frame())?;
        editor.inner.drawn(statistics);
        Ok(statistics.is_unfinished)
    }

    /// The same for the editor's second picture. Returns false if it has none.
    #[wasm_bindgen(js_name = drawInset)]
    pub fn draw_inset(&mut self, editor: &Editor, width: u32, height: u32) -> Result<bool, JsError> {
        Ok(editor.inner.inset([width, height].into()).map(|frame| self.0.draw(&frame)).transpose()?.is_some())
    }

    /// The images that `editor` needs and that have not been asked for before.
    #[wasm_bindgen(js_name = requestImages)]
    pub fn request_images(&mut self, editor: &Editor) -> Vec<PendingImage> {
        let scene = &editor.inner.document().scene;
        self.0.request_images(&scene.materials, &scene.images).into_iter().map(PendingImage).collect()
    }

    #[wasm_bindgen(js_name = provideImage)]
    pub fn provide_image(&mut self, image: &PendingImage, bitmap: &ImageBitmap) -> Result<(), JsError> {
        Ok(self.0.provide_image(&image.0, bitmap)?)
    }

    /// Frees what belonged to editors that are gone.
    pub fn tidy(&mut self) {
        self.0.drop_unused();
    }
}
