//! The interactive side of the workspace.

mod action;
mod body;
mod command;
mod draw;
mod explain;
mod findings;
mod hints;
mod jobs;
mod masking;
mod painting;
mod palette;
mod playback;
mod rebuild;
mod reshape;
mod scope;
mod settings;
mod state;
mod stroke;

pub use action::{BodyAction, Tool, View};
pub use body::Body;
pub use explain::Cover;
use masking::{Masking, Viewport};
pub use reshape::Reshape;
pub use scope::{Scope, Tab};
pub use settings::{PainterSettings, Symmetry};
pub use state::BodyState;

type Context = cullery_editor::Context<Body>;
