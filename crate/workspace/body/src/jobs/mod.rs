//! What is too slow for the page, or reads files. Each job gives the document as it leaves it.

mod export;
mod run;

pub use export::{Export, export};
pub use run::{Job, Output, run};
