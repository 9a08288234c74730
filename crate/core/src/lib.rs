//! Decides what a game can hide.
//!
//! This crate knows no browser, graphics API, file format or clock, so a game can depend on it
//! natively. The same input gives the same result on every platform.
//!
//! Only what is documented here is stable, and the serde forms of its types are not. Plain structs may gain fields, so
//! start from `Default` or a constructor, and name only the fields that you set.
#![warn(missing_docs)]

pub mod body;
mod bulk;
pub mod detail;
pub mod furniture;
pub mod geometry;
pub mod problem;
pub mod rooms;
pub mod scene;
#[doc(hidden)]
pub mod settings;
#[doc(hidden)]
pub mod vegetation;

/// The vector types that this crate's functions take and give.
pub use glam;
