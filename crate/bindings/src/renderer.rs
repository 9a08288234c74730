//! The renderer on one GL context. After a context loss, the page makes another.

use cullery_editor::{Editor, WorkspaceEditor};
pub use cullery_render::ImageRequest;
use cullery_render::{Renderer, SharedTargets, Target, TargetTexture};
use glam::UVec2;
use wasm_bindgen::prelude::*;
use web_sys::{ImageBitmap, WebGl2RenderingContext};

use crate::editor::now;

#[wasm_bindgen]
extern "C" {
    /// `RenderTargets` in `web/src/element/targets.ts`.
    #[wasm_bindgen(typescript_type = "object")]
    pub type PageTargets;

    #[wasm_bindgen(method, getter)]
    fn context(this: &PageTargets) -> WebGl2RenderingContext;
    #[wasm_bindgen(method, js_name = reserve)]
    fn js_reserve(this: &PageTargets, width: u32, height: u32);
    #[wasm_bindgen(method, js_name = addMotion)]
    fn js_add_motion(this: &PageTargets);
    #[wasm_bindgen(method, getter, js_name = canHaveMotion)]
    fn js_can_have_motion(this: &PageTargets) -> bool;
    #[wasm_bindgen(method, js_name = bindFramebuffer)]
    fn js_bind_framebuffer(this: &PageTargets, target: u32);
    #[wasm_bindgen(method, js_name = bindTexture)]
    fn js_bind_texture(this: &PageTargets, texture: u32);
    #[wasm_bindgen(method, js_name = resolve)]
    fn js_resolve(this: &PageTargets, width: u32, height: u32, has_motion: bool);
}

impl SharedTargets for PageTargets {
    fn reserve(&self, size: UVec2) {
        self.js_reserve(size.x, size.y);
    }

    fn add_motion(&self) {
        self.js_add_motion();
    }

    fn can_have_motion(&self) -> bool {
        self.js_can_have_motion()
    }

    fn bind_framebuffer(&self, target: Target) {
        self.js_bind_framebuffer(target as u32);
    }

    fn bind_texture(&self, texture: TargetTexture) {
        self.js_bind_texture(texture as u32);
    }

    fn resolve(&self, size: UVec2, has_motion: bool) {
        self.js_resolve(size.x, size.y, has_motion);
    }
}

pub struct PageRenderer(Renderer);

impl PageRenderer {
    pub fn new(targets: PageTargets, configure: impl FnOnce(Renderer) -> Renderer) -> Result<Self, JsError> {
        let context = glow::Context::from_webgl2_context(targets.context());
        Ok(Self(configure(Renderer::new(context, Box::new(targets))?)))
    }

    pub fn warm_up(&mut self) -> Result<bool, JsError> {
        Ok(self.0.warm_up()?)
    }

    /// Draws into the lower left of the canvas. Returns whether another frame would show more, with nothing changed.
    /// If it `may_skip`, it draws nothing and returns None while a shader that it needs is compiling.
    pub fn draw<W: WorkspaceEditor>(
        &mut self,
        editor: &mut Editor<W>,
        may_skip: bool,
    ) -> Result<Option<bool>, JsError> {
        self.0.now = now();
        let frame = editor.frame();
        if may_skip && !self.0.is_ready_for(&frame)? {
            return Ok(None);
        }
        let statistics = self.0.draw(&frame)?;
        editor.drawn(statistics);
        Ok(Some(statistics.is_unfinished))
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

    pub fn drop_targets(&mut self) {
        self.0.drop_targets();
    }

    /// Frees what belonged to editors that are gone.
    pub fn drop_unused(&mut self) {
        self.0.drop_unused();
    }
}
