//! The editor as the page sees it.

use std::ops::{Deref, DerefMut};

use cullery_document::{project, transfer};
use cullery_editor::{Due, Editor, Opening, State, Ticket, WorkspaceEditor};
use js_sys::Reflect;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::{from_js, to_js};

pub struct PageEditor<W: WorkspaceEditor> {
    editor: Editor<W>,
    reported: Option<(State, W::State)>,
}

#[derive(Serialize)]
struct DueTicket<Job> {
    job: Job,
    inputs: u32,
    seconds: f64,
}

pub fn sample<W: WorkspaceEditor>(options: JsValue) -> Result<Vec<u8>, JsError> {
    Ok(transfer::encode(&W::sample(from_js(options)?)?)?)
}

pub struct PageOpening<W: WorkspaceEditor>(Opening<W>);

impl<W: WorkspaceEditor> PageOpening<W> {
    pub fn new(document: &[u8]) -> Result<Self, JsError> {
        Ok(Self(Opening::new(transfer::decode(document)?)))
    }

    pub fn step(&mut self) -> Option<PageEditor<W>> {
        Some(PageEditor { editor: self.0.step()?, reported: None })
    }
}

/// In seconds.
pub(crate) fn now() -> f64 {
    js_sys::Date::now() / 1000.0
}

impl<W: WorkspaceEditor> PageEditor<W> {
    pub fn act(&mut self, action: JsValue) -> Result<(), JsError> {
        Ok(self.editor.act(from_js(action)?)?)
    }

    pub fn cameras(&mut self) -> Vec<f32> {
        self.editor.cameras().as_flattened().iter().flat_map(|point| point.to_array()).collect()
    }

    /// The shared state, with the workspace's own under its id. Undefined if it is the same as last time.
    pub fn new_state(&mut self) -> Result<JsValue, JsError> {
        let state = self.editor.describe();
        if self.reported.as_ref() == Some(&state) {
            return Ok(JsValue::UNDEFINED);
        }
        let (shared, own) = self.reported.insert(state);
        let state = to_js(shared)?;
        _ = Reflect::set(&state, &W::ID.into(), &to_js(own)?);
        Ok(state)
    }

    pub fn snapshot(&self) -> Result<Vec<u8>, JsError> {
        Ok(transfer::encode(self.editor.document())?)
    }

    pub fn stored(&self) -> Result<String, JsError> {
        Ok(project::stored::<W>(self.editor.document())?)
    }

    pub fn due(&mut self, is_busy: bool) -> Result<JsValue, JsError> {
        let due = self.editor.due(now(), is_busy);
        to_js(&due.map(|Due { job, seconds }| DueTicket { inputs: self.editor.inputs(&job), job, seconds }))
    }

    pub fn begin(&mut self, job: JsValue) -> Result<JsValue, JsError> {
        to_js(&self.editor.begin(from_js(job)?, now()))
    }

    pub fn finish(&mut self, ticket: JsValue, result: &[u8]) -> Result<bool, JsError> {
        let ticket: Ticket<W::Job> = from_js(ticket)?;
        Ok(self.editor.finish(ticket, transfer::decode(result)?, now())?)
    }
}

impl<W: WorkspaceEditor> Deref for PageEditor<W> {
    type Target = Editor<W>;

    fn deref(&self) -> &Editor<W> {
        &self.editor
    }
}

impl<W: WorkspaceEditor> DerefMut for PageEditor<W> {
    fn deref_mut(&mut self) -> &mut Editor<W> {
        &mut self.editor
    }
}

/// Exports `Opening`, `Editor` and `Renderer` for a workspace, as `web/src/element/editor.ts` describes them. The module
/// may add methods to `Editor`, whose field `.0` is a [`PageEditor`]. `$configure` is given each new renderer.
#[macro_export]
macro_rules! viewer_module {
    ($workspace:ty) => {
        $crate::viewer_module!($workspace, std::convert::identity);
    };
    ($workspace:ty, $configure:expr) => {
        $crate::asset_bindings!($workspace);

        #[wasm_bindgen]
        pub struct Opening($crate::editor::PageOpening<$workspace>);

        #[wasm_bindgen]
        impl Opening {
            #[wasm_bindgen(constructor)]
            pub fn new(document: &[u8]) -> Result<Self, JsError> {
                $crate::editor::PageOpening::new(document).map(Self)
            }

            pub fn step(&mut self) -> Option<Editor> {
                self.0.step().map(Editor)
            }
        }

        #[wasm_bindgen]
        pub struct Editor(pub(crate) $crate::editor::PageEditor<$workspace>);

        #[wasm_bindgen]
        impl Editor {
            pub fn act(&mut self, action: JsValue) -> Result<(), JsError> {
                self.0.act(action)
            }

            pub fn cameras(&mut self) -> Vec<f32> {
                self.0.cameras()
            }

            pub fn advance(&mut self, seconds: f32) -> bool {
                self.0.advance(seconds)
            }

            pub fn pulse(&mut self, seconds: f32) -> bool {
                self.0.pulse(seconds)
            }

            pub fn timed(&mut self, interval: f32, work: f32) {
                self.0.timed(interval, work);
            }

            #[wasm_bindgen(js_name = newState)]
            pub fn new_state(&mut self) -> Result<JsValue, JsError> {
                self.0.new_state()
            }

            pub fn snapshot(&self) -> Result<Vec<u8>, JsError> {
                self.0.snapshot()
            }
        }

        #[wasm_bindgen]
        pub struct Renderer($crate::renderer::PageRenderer);

        #[wasm_bindgen]
        impl Renderer {
            #[wasm_bindgen(constructor)]
            pub fn new(targets: $crate::renderer::PageTargets) -> Result<Self, JsError> {
                $crate::renderer::PageRenderer::new(targets, $configure).map(Self)
            }

            #[wasm_bindgen(js_name = warmUp)]
            pub fn warm_up(&mut self) -> Result<bool, JsError> {
                self.0.warm_up()
            }

            pub fn draw(&mut self, editor: &mut Editor, may_skip: bool) -> Result<Option<bool>, JsError> {
                self.0.draw(&mut editor.0, may_skip)
            }

            #[wasm_bindgen(js_name = dropTargets)]
            pub fn drop_targets(&mut self) {
                self.0.drop_targets();
            }

            #[wasm_bindgen(js_name = drawInset)]
            pub fn draw_inset(&mut self, editor: &Editor, width: u32, height: u32) -> Result<bool, JsError> {
                self.0.draw_inset(&editor.0, width, height)
            }

            #[wasm_bindgen(js_name = requestImages)]
            pub fn request_images(&mut self, editor: &Editor) -> Vec<PendingImage> {
                self.0.request_images(&editor.0).into_iter().map(PendingImage).collect()
            }

            #[wasm_bindgen(js_name = provideImage)]
            pub fn provide_image(
                &mut self,
                image: &PendingImage,
                bitmap: &$crate::web_sys::ImageBitmap,
            ) -> Result<(), JsError> {
                self.0.provide_image(&image.0, bitmap)
            }

            #[wasm_bindgen(js_name = dropUnused)]
            pub fn drop_unused(&mut self) {
                self.0.drop_unused();
            }
        }

        #[wasm_bindgen]
        pub struct PendingImage($crate::renderer::ImageRequest);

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
    };
}

/// Adds to a [`viewer_module!`] what a page that only shows a file can do without.
#[macro_export]
macro_rules! studio_bindings {
    ($workspace:ty) => {
        #[wasm_bindgen]
        pub fn sample(options: JsValue) -> Result<Vec<u8>, JsError> {
            $crate::editor::sample::<$workspace>(options)
        }

        #[wasm_bindgen]
        impl Editor {
            pub fn stored(&self) -> Result<String, JsError> {
                self.0.stored()
            }

            pub fn due(&mut self, is_busy: bool) -> Result<JsValue, JsError> {
                self.0.due(is_busy)
            }
        }
    };
}

/// Lets the page start jobs on a [`viewer_module!`]'s editor, and hand it their results.
#[macro_export]
macro_rules! job_bindings {
    () => {
        #[wasm_bindgen]
        impl Editor {
            pub fn begin(&mut self, job: JsValue) -> Result<JsValue, JsError> {
                self.0.begin(job)
            }

            pub fn finish(&mut self, ticket: JsValue, result: &[u8]) -> Result<bool, JsError> {
                self.0.finish(ticket, result)
            }
        }
    };
}
