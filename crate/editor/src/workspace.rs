//! What every workspace is given, and what it must do.

use std::any::Any;

use cullery_document::{Document, Invalid, WorkspaceId};
use cullery_render::{Frame, Statistics};
use glam::{UVec2, Vec3};

use crate::action::{Action, Pointer};
use crate::camera::{EditorCamera, Rig};
use crate::command::Command;
use crate::history::{Edit, History};
use crate::state::State;

/// The document with its history, and the camera on it.
pub struct Context {
    pub(crate) document: Document,
    pub(crate) history: History,
    pub(crate) camera: EditorCamera,
    pub(crate) pixels: UVec2,
}

impl Context {
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// A part of the gesture that is under way.
    pub(crate) fn edit(&mut self, edit: Edit) -> Result<(), Invalid> {
        self.history.apply(&mut self.document, edit)
    }

    /// An undo step of its own, even in the middle of a gesture.
    pub(crate) fn whole_edit(&mut self, edit: Edit) -> Result<(), Invalid> {
        self.history.end_gesture();
        self.edit(edit).inspect(|()| self.history.end_gesture())
    }

    /// Takes the document that came of adding files to a version of the work.
    pub fn take_files(&mut self, version: u32, document: Document) -> Result<(), Invalid> {
        if version != self.history.version() {
            return Err(Invalid::Refused("The work changed while the files were read. Add them again."));
        }
        self.whole_edit(("adding files", Command::Document(Box::new(document))))
    }

    pub(crate) fn pixel_ratio(&self) -> f32 {
        self.pixels.y as f32 / self.camera.viewport.y
    }
}

/// A workspace that can be chosen by its type.
pub trait Open: Workspace + Sized {
    const ID: WorkspaceId;

    /// None if the document lacks what it needs.
    fn open(context: &mut Context) -> Option<Self>;
}

pub trait Workspace: Any {
    /// Is given every action that is not about the pointer, the camera or the history, and ignores what is not its own.
    fn act(&mut self, action: Action, context: &mut Context) -> Result<(), Invalid>;

    /// Offers the primary button to the tool in hand. Returns whether the tool took it.
    fn press(&mut self, pointer: Pointer, context: &mut Context) -> Result<bool, Invalid>;
    /// The pointer that a tool has taken, where it is now.
    fn held_pointer(&self) -> Option<Pointer>;
    /// A move of that pointer, or of one that hovers.
    fn drag(&mut self, pointer: Pointer, context: &mut Context) -> Result<(), Invalid>;
    fn release(&mut self, pointer: Pointer);
    /// A press that no tool took, and that did not travel.
    fn click(&mut self, pointer: Pointer, context: &mut Context) -> Result<(), Invalid>;

    /// What the other drags steer.
    fn rig<'a>(&'a mut self, camera: &'a mut EditorCamera) -> &'a mut dyn Rig {
        camera
    }

    /// The one whose view decides the verdicts.
    fn judge<'a>(&'a mut self, camera: &'a mut EditorCamera) -> &'a mut dyn Rig {
        camera
    }

    /// Moves time on, at the `velocity` of the keys that are held. Returns whether anything moves by itself.
    fn advance(&mut self, seconds: f32, velocity: Vec3, context: &mut Context) -> bool;
    /// Moves on a clock that runs between frames too. Returns whether there is something new to draw.
    fn pulse(&mut self, _seconds: f32) -> bool {
        false
    }

    /// Follows every change to the work, so that nothing derived from it goes stale.
    fn refresh(&mut self, context: &mut Context);

    fn frame<'a>(&'a self, context: &'a Context) -> Frame<'a>;

    /// Hears what became of that frame.
    fn drawn(&mut self, _statistics: Statistics) {}

    /// Hears how many milliseconds lay between that frame and the one before, and how many of them went into making it.
    fn timed(&mut self, _interval: f32, _work: f32) {}

    /// A second, smaller picture.
    fn inset<'a>(&'a self, _desk: &'a Context, _size: UVec2) -> Option<Frame<'a>> {
        None
    }

    /// Adds its part to the state.
    fn describe(&self, context: &Context, state: State) -> State;
}
