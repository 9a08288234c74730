//! The Rooms workspace: room and portal culling of a level. Internal to Cullery: nothing here is a stable interface.

pub mod document;
pub mod editor;
pub mod files;
pub mod jobs;
pub mod sample;
mod workspace;

pub use editor::Rooms;
