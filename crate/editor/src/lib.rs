//! The editor that every workspace runs in. Internal to Cullery: nothing here is a stable interface.
//!
//! [`Action`]s go in. A [`State`] for the panels and a frame for the renderer come out.

mod action;
pub mod brush;
mod camera;
mod command;
mod context;
mod editor;
pub mod figure;
pub mod gizmo;
mod history;
pub mod marks;
mod navigation;
pub mod palette;
pub mod player;
pub mod posing;
pub mod search;
pub mod staging;
mod state;
mod workspace;

pub use action::{Action, Button, Phase, Pointer, ViewAxis};
pub use camera::{CameraMode, EditorCamera, Rig};
pub use command::{Command, Replace, SharedWork};
pub use context::Context;
pub use editor::{Editor, Opening, Ticket};
pub use history::{Edit, History};
pub use state::{MAX_LISTED, ProblemActions, State};
pub use workspace::{Due, Forms, Opener, WorkspaceEditor};
