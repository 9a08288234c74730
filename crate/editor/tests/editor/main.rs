//! The editor, driven as a user would.

mod answers;
mod detail;
mod furniture;
mod history;
mod painting;
mod rebuilds;
mod rooms;
mod shaping;
mod user;
mod vegetation;
mod viewing;
