//! Reading a character and its masks, and exporting them.

mod clips;
pub mod export;
pub mod masks;
mod open;

pub use open::{OpenOptions, open};
