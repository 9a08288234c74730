use cullery_core::geometry::{DepthRange, ViewVolume};
use glam::Mat4;
use wasm_bindgen::JsError;

/// A camera as `web/src/runtime/camera.ts` writes it: a view matrix, a projection matrix, and 1 if depth runs from 0
/// to 1.
pub fn view_volume(numbers: &[f32]) -> Result<ViewVolume, JsError> {
    let depth = if numbers[32] == 1.0 { DepthRange::ZeroToOne } else { DepthRange::NegativeOneToOne };
    ViewVolume::from_matrices(Mat4::from_cols_slice(numbers), Mat4::from_cols_slice(&numbers[16..]), depth)
        .ok_or_else(|| JsError::new("camera.view and camera.projection are not those of a camera."))
}
