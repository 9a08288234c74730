//! The Furniture workspace: what the Nexo plugin hides from the players in a Minecraft build. Internal to Cullery:
//! nothing here is a stable interface.

mod colours;
pub mod document;
pub mod editor;
pub mod files;
pub mod jobs;
pub mod sample;
mod workspace;

pub use editor::Furniture;
