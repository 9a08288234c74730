//! The built-in character.

use serde::Deserialize;

use crate::document::{self, Document};

/// What the built-in character is called as a model.
pub const SAMPLE_NAME: &str = "Mannequin.glb";

/// The sample has no parameters.
#[derive(Default, Deserialize)]
pub struct SampleOptions {}

pub fn generate() -> Document {
    document::from_scene(SAMPLE_NAME, cullery_mannequin::character(), Vec::new())
}
