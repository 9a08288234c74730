//! FBX and OBJ to GLB, through ufbx, as one wasm module. It is downloaded only when such a file is opened.
//! Internal to Cullery: nothing here is a stable interface.
#![cfg(target_arch = "wasm32")]

mod clips;
mod images;
mod libc;
mod load;
mod losses;
mod materials;
mod math;
mod mesh;
mod mtl;
mod obj;
mod pictures;
mod scene;
mod skins;

use cullery_formats::Error;
use js_sys::Function;
use losses::Losses;
use pictures::Pictures;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = Function, typescript_type = "(done: number) => void")]
    pub type Progress;
}

/// The `.mtl` files that an OBJ names or, if it names none, its own name as one.
#[wasm_bindgen(js_name = materialFiles)]
pub fn material_files(name: &str, obj: &[u8]) -> Vec<String> {
    load::material_files(name, obj)
}

/// Whether an FBX has animation and no mesh.
#[wasm_bindgen(js_name = holdsOnlyClips)]
pub fn holds_only_clips(bytes: &[u8]) -> bool {
    load::holds_only_clips(bytes)
}

/// A file that has been read, and waits for its textures.
#[wasm_bindgen]
pub struct Converter {
    name: String,
    file: ufbx::SceneRoot,
    pictures: Pictures,
    losses: Losses,
}

#[wasm_bindgen]
impl Converter {
    /// `materials` is the text of an OBJ's `.mtl` files, one after another.
    #[wasm_bindgen(constructor)]
    pub fn new(name: String, bytes: &[u8], materials: &[u8], progress: &Progress) -> Result<Self, JsError> {
        let report = |done: f32| _ = progress.call1(&JsValue::NULL, &done.into());
        let loaded = load::load(&name, bytes, materials, report);
        let is_bare = loaded.is_err() && !materials.is_empty();
        let file = if is_bare { load::load(&name, bytes, &[], report) } else { loaded }.map_err(about(&name))?;
        let mut losses = Losses::of(&file);
        if is_bare {
            losses.add("materials, since their file is damaged", "");
        }
        Ok(Self { pictures: Pictures::of(&file), name, file, losses })
    }

    #[wasm_bindgen(js_name = hasMesh)]
    pub fn has_mesh(&self) -> bool {
        self.file.meshes.iter().any(|mesh| mesh.num_triangles > 0)
    }

    /// The paths of the textures that the file does not hold itself.
    #[wasm_bindgen(js_name = texturePaths)]
    pub fn texture_paths(&self) -> Vec<String> {
        self.pictures.wanted()
    }

    /// Takes the file at `found` for the texture at `path`. Gives false if that is no image which can be used.
    pub fn provide(&mut self, path: &str, found: &str, bytes: Vec<u8>) -> bool {
        self.pictures.provide(path, found, bytes)
    }

    /// `missing` are the `.mtl` files that were not found.
    #[wasm_bindgen(js_name = toGlb, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn to_glb(&self, missing: Vec<String>) -> Result<Vec<u8>, JsError> {
        let mut losses = self.losses.clone();
        missing.iter().for_each(|path| losses.add("materials whose file did not come with it", path));
        scene::to_glb(&self.name, &self.file, &self.pictures, losses).map_err(about(&self.name))
    }
}

fn about(name: &str) -> impl Fn(Error) -> JsError {
    move |error| JsError::new(&format!("{name} {error}"))
}
