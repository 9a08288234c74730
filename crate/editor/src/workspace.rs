//! What a workspace must do to be edited.

use std::sync::Arc;

use cullery_core::scene::{Image, Material};
use cullery_core::settings::Field;
use cullery_document::{DocumentOf, Invalid, Workspace};
use cullery_render::{Frame, Statistics};
use glam::{UVec2, Vec3};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::action::{Action, Pointer};
use crate::camera::{EditorCamera, Rig};
use crate::command::Command;
use crate::context::Context;
use crate::state::State;

/// The fields of each group of settings by its name, for the inspector's forms and the manual.
pub type Forms = Vec<(&'static str, Vec<Field>)>;

/// A job that should start by itself, so many seconds from now.
#[derive(Clone, Debug, PartialEq)]
pub struct Due<Job> {
    pub job: Job,
    pub seconds: f64,
}

impl<Job> Due<Job> {
    pub fn now(job: Job) -> Self {
        Self { job, seconds: 0.0 }
    }
}

/// Each call does a part of opening a document, and the last gives the workspace.
pub type Opener<W> = Box<dyn FnMut(&mut Context<W>) -> Option<W>>;

/// The interactive side of a workspace: its tools, its selection, and all that it derives from the document.
pub trait WorkspaceEditor: Workspace {
    type Action: DeserializeOwned;
    /// What its own panels show.
    type State: PartialEq + Serialize;
    type Command: Command<Document = DocumentOf<Self>>;

    /// It also sets up the context's camera.
    fn new(context: &mut Context<Self>) -> Self;

    /// Does what [`new`](Self::new) does over several calls, so that a large file opens in short tasks.
    fn opener() -> Opener<Self> {
        Box::new(|context| Some(Self::new(context)))
    }

    fn forms() -> Forms;

    /// Is given `Frame`, `Reveal`, `Select`, `SetPlaying`, its own actions, and `Aim` once that is applied.
    fn act(&mut self, action: Action<Self::Action>, context: &mut Context<Self>) -> Result<(), Invalid>;

    /// Follows every change to the document, so that nothing derived from it goes stale.
    fn refresh(&mut self, context: &mut Context<Self>);

    /// Gives its own state, and adds its problems to the `shared` one.
    fn describe(&self, context: &Context<Self>, shared: &mut State) -> Self::State;

    // The pointer.

    /// Offers the primary button to the tool in hand. Returns whether the tool took it.
    fn press(&mut self, _pointer: Pointer, _context: &mut Context<Self>) -> Result<bool, Invalid> {
        Ok(false)
    }

    /// The pointer that a tool has taken, where it is now.
    fn held_pointer(&self) -> Option<Pointer> {
        None
    }

    /// A move of the held pointer, or of one that hovers.
    fn drag(&mut self, _pointer: Pointer, _context: &mut Context<Self>) -> Result<(), Invalid> {
        Ok(())
    }

    fn release(&mut self, _pointer: Pointer) {}

    /// A press that no tool took, and that did not travel.
    fn click(&mut self, _pointer: Pointer, _context: &mut Context<Self>) -> Result<(), Invalid> {
        Ok(())
    }

    // Cameras and time.

    /// What the drags that no tool takes steer.
    fn view_rig<'a>(&'a mut self, camera: &'a mut EditorCamera) -> &'a mut dyn Rig {
        camera
    }

    /// The camera or the player whose view decides what is culled.
    fn culling_rig<'a>(&'a mut self, camera: &'a mut EditorCamera) -> &'a mut dyn Rig {
        camera
    }

    /// Moves time on, at the `velocity` of the keys that are held. Returns whether anything moves by itself.
    fn advance(&mut self, seconds: f32, velocity: Vec3, context: &mut Context<Self>) -> bool {
        context.camera.fly(velocity, seconds);
        false
    }

    /// Moves on a clock that runs between frames too. Returns whether there is something new to draw.
    fn pulse(&mut self, _seconds: f32) -> bool {
        false
    }

    // Drawing.

    fn frame<'a>(&'a self, context: &'a Context<Self>) -> Frame<'a>;

    /// A second, smaller frame.
    fn inset<'a>(&'a self, _context: &'a Context<Self>, _size: UVec2) -> Option<Frame<'a>> {
        None
    }

    /// The materials and the images that its frames use, so that the browser can decode those beforehand.
    fn textures<'a>(&'a self, _assets: &'a Self::Assets) -> (&'a [Material], &'a [Arc<Image>]) {
        (&[], &[])
    }

    /// Hears what became of the last frame.
    fn drawn(&mut self, _statistics: Statistics) {}

    /// Hears how many milliseconds lay between that frame and the one before, and how many of them went into making it.
    fn timed(&mut self, _interval: f32, _work: f32) {}

    // Jobs.

    /// The job that should start by itself, if any. `is_busy` is whether such a job is running.
    fn due(&mut self, _context: &Context<Self>, _is_busy: bool) -> Option<Due<Self::Job>> {
        None
    }

    /// Completes a job that is about to start with what only the editor knows.
    fn begin(&mut self, job: Self::Job, _context: &Context<Self>) -> Self::Job {
        job
    }

    /// A checksum of all that a job's result depends on. A result is stale, and is dropped, if this has changed since
    /// the job began. By default, any edit changes it.
    fn inputs(&self, _job: &Self::Job, context: &Context<Self>) -> u32 {
        context.history.version()
    }

    /// Takes what [`Workspace::run`] gave, which is not stale.
    fn finish(
        &mut self,
        job: Self::Job,
        document: DocumentOf<Self>,
        output: Self::Output,
        context: &mut Context<Self>,
    ) -> Result<(), Invalid>;
}
