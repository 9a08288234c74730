//! A garment that comes in a file of its own, and how it is joined to the model.

use std::collections::BTreeMap;
use std::ops::Range;

use cullery_core::scene::NodeId;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct GarmentFile {
    /// Among the side files of the model. Its own side files are in the same folder.
    pub path: String,
    /// The user's corrections: for a bone of the file, the model's bone that it is, or an empty name for none.
    #[tsify(type = "Record<string, string>")]
    pub bones: BTreeMap<String, String>,
}

/// How a garment file has been joined to the model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Binding {
    /// The nodes of its meshes, which follow the model's own nodes and those of earlier files.
    pub nodes: Range<NodeId>,
    pub bones: Vec<BoneMatch>,
    /// The bone whose length differs most from its match's, and by how much it is longer, in the model's units.
    pub worst_length: Option<(String, f32)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct BoneMatch {
    pub name: String,
    /// The model's bone that it is.
    pub matched: Option<String>,
    /// The model's bone that it moves with: its match, or else that of its nearest matched parent.
    pub follows: Option<String>,
    /// The share of the file's skin weights that is its own.
    pub weight: f32,
}
