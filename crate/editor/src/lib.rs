//! The live document and all that the user does to it. Internal to Cullery: nothing here is a
//! stable interface.
//!
//! [`Action`]s go in. A [`State`] for the panels and a frame for the renderer come out.

mod action;
mod body;
mod brush;
mod camera;
mod command;
mod detail;
mod editor;
mod forms;
mod furniture;
mod gizmo;
mod history;
mod marks;
mod navigation;
mod palette;
mod playback;
mod player;
mod posing;
mod rooms;
mod search;
mod staging;
mod state;
mod vegetation;
mod workspace;

pub use action::{Action, Button, Phase, Pointer};
pub use body::{
    AutoSettings, Body, BodyAction, BodyState, Cover, ItemState, PainterSettings, Reshape, Scope, Symmetry, Tab, Tool,
    View, WardrobeChange,
};
pub use camera::CameraMode;
pub use detail::{
    Cost, Detail, DetailAction, DetailEdit, DetailState, DetailTool, DetailTopic, DetailWhy, LoadPlot, LodSetJob, Mark,
    ObjectListing, System, Systems,
};
pub use editor::Editor;
pub use forms::Forms;
pub use furniture::{
    CheckJob, Furniture, FurnitureAction, FurnitureEdit, FurnitureState, FurnitureTool, Listing, PieceDetails,
    ScatterSettings, Ticks,
};
pub use gizmo::SnapSettings;
pub use rooms::{
    Details, DisplaySettings, ObjectList, Plan, Rooms, RoomsAction, RoomsEdit, RoomsState, RoomsTool, Surveyed, Why,
};
pub use state::State;
pub use vegetation::{
    BrushSettings, Overlay, PictureSettings, Rendering, Shading, Topic, Vegetation, VegetationAction, VegetationEdit,
    VegetationState, VegetationTool,
};
pub use workspace::Context;
