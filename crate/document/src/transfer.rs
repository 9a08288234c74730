//! How values travel between wasm instances. These bytes have no version and are never stored.

pub use postcard::{from_bytes as decode, to_allocvec as encode};
