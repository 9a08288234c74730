//! The Rooms workspace, natively: its editor, its glTF levels and its plugins.

mod editor;
mod levels;
mod plugins;
