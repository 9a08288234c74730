//! The Rooms workspace, natively: its editor, its glTF levels and its plugins.

mod designer;
mod editing;
mod editor;
mod generating;
mod jobs;
mod levels;
mod plugins;
