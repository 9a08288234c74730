//! The Detail workspace: adaptive LOD of a scene, together with all the other culling systems. Internal to Cullery:
//! nothing here is a stable interface.

pub mod document;
pub mod editor;
pub mod files;
pub mod jobs;
pub mod sample;
mod workspace;

pub use editor::Detail;
