//! The editor, driven as a user would.

mod history;
mod painting;
mod user;
mod viewing;
