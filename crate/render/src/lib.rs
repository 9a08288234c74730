//! Draws a [`Frame`] with WebGL2. Internal to Cullery: nothing here is a stable interface.
//!
//! The renderer keeps nothing that it cannot make again from a frame, so recovering from a lost
//! context is making a new renderer. It knows nothing of masks, portals or verdicts.
//!
//! Each layer uses only those before it: `frame` and `gl`, `resources`, `landscape`, and then the renderer with its
//! passes.

mod frame;
mod gl;
mod landscape;
mod outdoor_frame;
mod passes;
mod renderer;
mod resources;

pub use frame::{
    Draw, Fill, Frame, Ground, Line, MaterialOverride, Overlay, Shading, Tile, TileMaterial, Tiles, outdoors,
};
pub use gl::{Error, SharedTargets, Target, TargetTexture};
pub use renderer::{Renderer, Statistics};
pub use resources::images::ImageRequest;
