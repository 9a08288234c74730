//! Decides what a game can hide.
//!
//! This crate knows no browser, graphics API, file format or clock, so a game can depend on it
//! natively. The same input gives the same result on every platform.
//!
//! Each culling system is a module behind a Cargo feature of the same name: `body`, `rooms`, `furniture`, `vegetation`
//! and `detail`. All are on by default, and none depends on another. The other modules are always there.
//!
//! The serde forms of the types are not stable. Plain structs may gain fields, so start from `Default` or a
//! constructor, and name only the fields that you set.
#![warn(missing_docs)]
// A shared helper may have no caller while a system is switched off. The full build still reports dead code.
#![cfg_attr(not(all(feature = "body", feature = "rooms", feature = "vegetation")), allow(dead_code))]

#[cfg(feature = "body")]
pub mod body;
mod bulk;
#[cfg(feature = "detail")]
pub mod detail;
#[cfg(feature = "furniture")]
pub mod furniture;
pub mod geometry;
pub mod landscape;
pub mod math;
#[cfg(feature = "paging")]
pub mod paging;
pub mod problem;
#[cfg(feature = "rooms")]
pub mod rooms;
pub mod scene;
pub mod settings;
pub mod shard;
#[cfg(feature = "vegetation")]
pub mod vegetation;

/// The vector types that this crate's functions take and give.
pub use glam;
