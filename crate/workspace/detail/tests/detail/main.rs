mod editor;
mod files;
#[path = "../../../../formats/tests/formats/model.rs"]
mod model;
