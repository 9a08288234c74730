//! Models and policies in, and LOD chains, proxies and policies out.

mod chain;
mod export;
mod open;
pub mod policy;
mod swatches;

pub use chain::{ChainOptions, ChainReport, ChainedModel, write_chains};
pub use export::{export_chains, export_proxies};
pub use open::{add_files, empty_model, open, reopen, sample_sources};
