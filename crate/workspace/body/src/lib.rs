//! The Body workspace, which hides the parts of a character that its clothes cover. Internal to Cullery: nothing here
//! is a stable interface.

pub mod document;
pub mod editor;
pub mod files;
pub mod jobs;
pub mod sample;
mod shards;
mod workspace;

pub use editor::Body;
