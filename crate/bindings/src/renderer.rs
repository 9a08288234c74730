//! The renderer on one GL context. After a context loss, the page makes another.

use cullery_editor::{Editor, WorkspaceEditor};
pub use cullery_render::ImageRequest;
use cullery_render::Renderer;
use wasm_bindgen::prelude::*;
use web_sys::{ImageBitmap, WebGl2RenderingContext};

use crate::editor::now;

pub struct PageRenderer(Renderer);

impl PageRenderer {
    pub fn new(context: WebGl2RenderingContext, configure: impl FnOnce(Renderer) -> Renderer) -> Result<Self, JsError> {
        Ok(Self(configure(Renderer::new(glow::Context::from_webgl2_context(context))?)))
    }

    /// Draws into the lower left of the canvas. Returns whether another frame would show more, with nothing changed.
    pub fn draw<W: WorkspaceEditor>(&mut self, editor: &mut Editor<W>) -> Result<bool, JsError> {
        self.0.now = now();
        let statistics = self.0.draw(&editor.frame())?;
        editor.drawn(statistics);
        Ok(statistics.is_unfinished)
    }

    /// Draws the editor's second frame. Returns false if it has none.
    pub fn draw_inset<W: WorkspaceEditor>(
        &mut self,
        editor: &Editor<W>,
        width: u32,
        height: u32,
    ) -> Result<bool, JsError> {
        let Some(frame) = editor.inset([width, height].into()) else { return Ok(false) };
        self.0.draw(&frame)?;
        Ok(true)
    }

    /// The images that `editor` needs and that have not been asked for before.
    pub fn request_images<W: WorkspaceEditor>(&mut self, editor: &Editor<W>) -> Vec<ImageRequest> {
        let (materials, images) = editor.workspace().textures(&editor.document().assets);
        self.0.request_images(materials, images)
    }

    pub fn provide_image(&mut self, image: &ImageRequest, bitmap: &ImageBitmap) -> Result<(), JsError> {
        Ok(self.0.provide_image(image, bitmap)?)
    }

    /// Frees what belonged to editors that are gone.
    pub fn drop_unused(&mut self) {
        self.0.drop_unused();
    }
}
