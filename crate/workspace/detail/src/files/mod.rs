//! Models and policies in, and LOD chains, proxies and policies out.

mod chains;
mod export;
mod open;
pub mod policy;
mod proxies;
mod swatches;

pub use chains::{
    ChainOptions, ChainOutput, ChainReport, ChainedModel, LodLayout, LodTargets, SCREEN_HEIGHT, write_chains,
};
pub use export::{export_chains, export_chains_by_file};
pub use open::{add_files, empty_model, open, reopen, sample_sources};
pub use proxies::export_proxies;
