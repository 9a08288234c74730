//! FBX and OBJ to GLB, through ufbx, as one wasm module. It is downloaded only when such a file is opened.
//! Internal to Cullery: nothing here is a stable interface.
#![cfg(target_arch = "wasm32")]

mod clips;
mod image_files;
mod images;
mod libc;
mod load;
mod losses;
mod materials;
mod math;
mod mesh;
mod mtl;
mod obj;
mod scene;
mod skins;

use cullery_formats::Error;
use image_files::ImageFiles;
use js_sys::Function;
use losses::Losses;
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
    image_files: ImageFiles,
    losses: Losses,
}

#[wasm_bindgen]
impl Converter {
    /// `materials` is the text of an OBJ's `.mtl` files, one after another.
    #[wasm_bindgen(constructor)]
    pub fn new(name: String, bytes: &[u8], materials: &[u8], progress: &Progress) -> Result<Self, JsError> {
        let report = |done: f32| _ = progress.call1(&JsValue::NULL, &done.into());
        let loaded = load::load(&name, bytes, materials, report);
        let lacks_materials = loaded.is_err() && !materials.is_empty();
        let file =
            if lacks_materials { load::load(&name, bytes, &[], report) } else { loaded }.map_err(error_for(&name))?;
        let mut losses = Losses::find(&file);
        if lacks_materials {
            losses.add("materials, since their file is damaged", "");
        }
        Ok(Self { image_files: ImageFiles::collect(&file), name, file, losses })
    }

    #[wasm_bindgen(js_name = hasMesh)]
    pub fn has_mesh(&self) -> bool {
        self.file.meshes.iter().any(|mesh| mesh.num_triangles > 0)
    }

    /// The paths of the textures that the file does not hold itself.
    #[wasm_bindgen(js_name = texturePaths)]
    pub fn texture_paths(&self) -> Vec<String> {
        self.image_files.missing_paths()
    }

    /// Takes the file at `found` for the texture at `path`. Returns false if that is not a usable image.
    pub fn provide(&mut self, path: &str, found: &str, bytes: Vec<u8>) -> bool {
        self.image_files.provide(path, found, bytes)
    }

    /// Writes the GLB. `missing` are the `.mtl` files that were not found.
    #[wasm_bindgen(js_name = toGlb, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn to_glb(&self, missing: Vec<String>) -> Result<Vec<u8>, JsError> {
        let mut losses = self.losses.clone();
        for path in &missing {
            losses.add("materials whose file did not come with it", path);
        }
        scene::to_glb(&self.name, &self.file, &self.image_files, losses).map_err(error_for(&self.name))
    }
}

fn error_for(name: &str) -> impl Fn(Error) -> JsError {
    move |error| JsError::new(&format!("{name} {error}"))
}
