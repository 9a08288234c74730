//! The editor, driven as a user would.

mod answers;
mod defaults;
mod detail;
mod files;
mod furniture;
mod history;
mod keeping;
mod painting;
mod rebuilds;
mod rooms;
mod shaping;
mod user;
mod vegetation;
mod viewing;
