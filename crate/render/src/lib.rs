//! Draws a [`Frame`] with WebGL2. Internal to Cullery: nothing here is a stable interface.
//!
//! The renderer keeps nothing that it cannot make again from a frame, so recovering from a lost
//! context is making a new renderer. It knows nothing of masks, portals or verdicts.

mod cache;
mod frame;
mod gl;
mod images;
mod materials;
mod mesh;
pub mod outdoors;
mod passes;
mod programs;
mod records;
mod renderer;
mod shadow;
mod tiles;

pub use frame::{Coat, Draw, Fill, Frame, Ground, Line, Look, Overlay};
pub use gl::Error;
pub use images::ImageRequest;
pub use renderer::{Renderer, Statistics};
pub use tiles::{Finish, Tile, Tiles};
