//! Creation Kit plugins: `.esp`, `.esm` and `.esl`.
//!
//! A plugin is read with its masters, and one cell is taken out as a small JSON file. That is then the project's
//! model, so hundreds of megabytes of masters are neither kept nor stored.

mod cell;
mod load_order;
mod records;
mod units;

pub use cell::{Cell, CellSummary, Kind, Reference, is_cell};
pub use load_order::{cells, masters};
pub use records::is_plugin;
pub use units::{Placement, Units};
