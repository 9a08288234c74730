//! What a workspace is, and how its assets, work and jobs are stored and sent. Internal to Cullery: nothing here is a
//! stable interface.

mod asset;
mod invalid;
pub mod project;
mod sharding;
pub mod transfer;
mod workspace;

pub use asset::{Asset, AssetId};
pub use cullery_formats::limits::MAX_COORDINATE;
pub use invalid::{Invalid, is_in_range, require};
pub use sharding::Sharded;
pub use workspace::{Document, DocumentOf, Exported, Progress, Workspace};
