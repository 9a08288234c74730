//! The Vegetation workspace: a terrain, and the plants on it. Internal to Cullery: nothing here is a stable interface.

pub mod document;
pub mod editor;
pub mod files;
mod flora;
pub mod jobs;
pub mod sample;
mod workspace;

pub use editor::{Backdrop, Guests, Vegetation};
