//! The mannequin and its wardrobe, modelled by code. It is Body's sample, and Detail's soldier. Internal to Cullery:
//! nothing here is a stable interface.
//!
//! It is the same on every platform, so a mask that was saved against it stays valid.

pub mod character;
mod modelling;

pub use character::character;
