use cullery_document::{DocumentOf, Invalid, MAX_COORDINATE};
use cullery_render::{Frame, Statistics};
use glam::{UVec2, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::action::{Action, Button, Phase, Pointer};
use crate::camera::Rig;
use crate::context::Context;
use crate::navigation::Navigation;
use crate::state::State;
use crate::workspace::{Due, Opener, WorkspaceEditor};

/// One open document in its workspace. It routes each action, and knows nothing of what the workspace does with it.
pub struct Editor<W: WorkspaceEditor> {
    context: Context<W>,
    navigation: Navigation,
    velocity: Vec3,
    /// Whether a drag leaves the camera where it is.
    is_camera_locked: bool,
    workspace: W,
}

/// A job that has begun, with the checksum of its [inputs](WorkspaceEditor::inputs) at that time.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ticket<Job> {
    pub job: Job,
    pub inputs: u32,
}

/// A document on its way to becoming an [`Editor`], in short steps.
pub struct Opening<W: WorkspaceEditor> {
    context: Option<Context<W>>,
    opener: Opener<W>,
}

impl<W: WorkspaceEditor> Opening<W> {
    pub fn new(document: DocumentOf<W>) -> Self {
        Self { context: Some(Context::new(document)), opener: W::opener() }
    }

    /// The last step gives the editor.
    pub fn step(&mut self) -> Option<Editor<W>> {
        let workspace = (self.opener)(self.context.as_mut()?)?;
        Some(Editor::from_parts(self.context.take()?, workspace))
    }
}

impl<W: WorkspaceEditor> Editor<W> {
    pub fn new(document: DocumentOf<W>) -> Self {
        let mut context = Context::new(document);
        let workspace = W::new(&mut context);
        Self::from_parts(context, workspace)
    }

    fn from_parts(context: Context<W>, workspace: W) -> Self {
        Self { context, navigation: Navigation::default(), velocity: Vec3::ZERO, is_camera_locked: false, workspace }
    }

    pub fn document(&self) -> &DocumentOf<W> {
        &self.context.document
    }

    pub fn context(&self) -> &Context<W> {
        &self.context
    }

    pub fn workspace(&self) -> &W {
        &self.workspace
    }

    /// An action that would make the work invalid changes nothing.
    pub fn act(&mut self, action: Action<W::Action>) -> Result<(), Invalid> {
        let is_pointer = matches!(action, Action::Pointer(_));
        let before = self.context.history.version();
        let result = self.apply_and_refresh(|editor| editor.route(action));
        if !is_pointer && self.context.history.version() != before {
            self.end_drag();
        }
        result
    }

    /// A drag works from the state that it began on, and would bring that back over an undo or another edit.
    fn end_drag(&mut self) {
        if let Some(held) = self.workspace.held_pointer() {
            self.workspace.release(Pointer { phase: Phase::Gone, ..held });
        }
    }

    /// The job that should start by itself, if any. `now` is in seconds, here and for the other calls about jobs.
    pub fn due(&mut self, now: f64, is_busy: bool) -> Option<Due<W::Job>> {
        self.context.now = now;
        self.workspace.due(&self.context, is_busy)
    }

    pub fn inputs(&self, job: &W::Job) -> u32 {
        self.workspace.inputs(job, &self.context)
    }

    /// The ticket's job is to be run on the document as it is now.
    pub fn begin(&mut self, job: W::Job, now: f64) -> Ticket<W::Job> {
        self.context.now = now;
        let job = self.workspace.begin(job, &self.context);
        Ticket { inputs: self.inputs(&job), job }
    }

    /// Takes the result of a job. Returns false, and drops it, if the job's inputs have changed since it began.
    pub fn finish(
        &mut self,
        ticket: Ticket<W::Job>,
        (document, output): (DocumentOf<W>, W::Output),
        now: f64,
    ) -> Result<bool, Invalid> {
        self.context.now = now;
        if self.inputs(&ticket.job) != ticket.inputs {
            return Ok(false);
        }
        let before = self.context.history.version();
        self.apply_and_refresh(|editor| editor.workspace.finish(ticket.job, document, output, &mut editor.context))?;
        // A result that only amends the gesture under way, as a rebuild under a brush does, leaves it running.
        if self.context.history.version() != before && !self.context.history.in_gesture() {
            self.end_drag();
        }
        Ok(true)
    }

    /// Moves time on, and returns whether anything is still moving.
    pub fn advance(&mut self, seconds: f32) -> bool {
        self.workspace.advance(seconds, self.velocity, &mut self.context) || self.velocity != Vec3::ZERO
    }

    /// Runs a clock that needs no frames. Returns whether there is something new to draw.
    pub fn pulse(&mut self, seconds: f32) -> bool {
        self.workspace.pulse(seconds)
    }

    /// The eye and the target of the camera that is looked through, and of the one that decides the verdicts.
    pub fn cameras(&mut self) -> [[Vec3; 2]; 2] {
        [
            self.workspace.view_rig(&mut self.context.camera).aim(),
            self.workspace.culling_rig(&mut self.context.camera).aim(),
        ]
    }

    pub fn frame(&self) -> Frame<'_> {
        self.workspace.frame(&self.context)
    }

    pub fn drawn(&mut self, statistics: Statistics) {
        self.workspace.drawn(statistics);
    }

    /// Both are in milliseconds: since the frame before, and the part of that which went into this one.
    pub fn timed(&mut self, interval: f32, work: f32) {
        self.workspace.timed(interval, work);
    }

    pub fn inset(&self, size: UVec2) -> Option<Frame<'_>> {
        self.workspace.inset(&self.context, size)
    }

    /// What the shared panels show, and what the workspace's own do.
    pub fn describe(&self) -> (State, W::State) {
        let Context { document, history, camera, .. } = &self.context;
        let mut shared = State {
            model: document.model.clone(),
            version: history.version(),
            in_gesture: history.in_gesture(),
            undo: history.undo_label(),
            redo: history.redo_label(),
            camera: camera.mode,
            ..State::default()
        };
        let own = self.workspace.describe(&self.context, &mut shared);
        shared.problems.extend(document.notices.iter().cloned());
        (shared, own)
    }

    /// Every change to the work passes through here.
    fn apply_and_refresh<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.context.history.version();
        let result = change(self);
        if self.context.history.version() != before {
            self.workspace.refresh(&mut self.context);
        }
        result
    }

    fn route(&mut self, action: Action<W::Action>) -> Result<(), Invalid> {
        let Context { document, history, camera, pixels, .. } = &mut self.context;
        match action {
            Action::Resize { size, pixels: drawn } => {
                camera.resize(size.into());
                *pixels = UVec2::from(drawn).max(UVec2::ONE);
            }
            Action::Pointer(pointer) => self.point(pointer)?,
            Action::Zoom { factor } => self.workspace.view_rig(camera).zoom(factor),
            Action::Turn { x, y } => self.workspace.view_rig(camera).turn([x, y].into()),
            Action::Look { from } => camera.look_along(from),
            Action::Fly { velocity } => self.velocity = velocity.into(),
            Action::LockCamera { locked } => self.is_camera_locked = locked,
            Action::SetCamera { mode } => camera.mode = mode,
            Action::Aim { aim, player } => {
                if !aim.as_flattened().iter().all(|part| part.abs() <= 10.0 * MAX_COORDINATE) {
                    return Err(Invalid::Refused("A camera must be within 1,000 km of the origin."));
                }
                let rig = if player { self.workspace.culling_rig(camera) } else { self.workspace.view_rig(camera) };
                rig.set_aim(aim.map(Vec3::from));
                self.workspace.act(action, &mut self.context)?
            }
            Action::EndGesture => history.end_gesture(),
            Action::Undo => history.undo(document),
            Action::Redo => history.redo(document),
            action => self.workspace.act(action, &mut self.context)?,
        }
        Ok(())
    }

    fn point(&mut self, pointer: Pointer) -> Result<(), Invalid> {
        let Self { context, navigation, workspace, .. } = self;
        // A palm may land before the pen does. Whatever it began is taken back.
        if pointer.phase == Phase::Down && !pointer.touch {
            navigation.drop_touches();
            if let Some(palm) = workspace.held_pointer().filter(|held| held.touch) {
                context.history.cancel_gesture(&mut context.document);
                workspace.release(Pointer { phase: Phase::Gone, ..palm });
            }
        }
        if pointer.touch && navigation.has_pen() {
            return Ok(());
        }
        match (pointer.phase, workspace.held_pointer().filter(|held| held.id != pointer.id)) {
            // The first finger of a pinch lands a moment before the second, and a tool has taken it.
            (Phase::Down, Some(first)) if pointer.touch && first.touch => {
                context.history.cancel_gesture(&mut context.document);
                workspace.release(Pointer { phase: Phase::Gone, ..first });
                [first, pointer].into_iter().for_each(|finger| navigation.press(finger));
            }
            // A palm must not move the camera under a pen.
            (_, Some(_)) => {}
            (Phase::Down, None) => {
                context.history.end_gesture();
                let for_tool = pointer.button == Button::Primary && !pointer.alt && !navigation.is_active();
                if !(for_tool && workspace.press(pointer, context)?) {
                    navigation.press(pointer);
                }
            }
            (Phase::Move, None) if navigation.is_active() && self.is_camera_locked => {
                navigation.drag(pointer, &mut Fixed)
            }
            (Phase::Move, None) if navigation.is_active() => {
                navigation.drag(pointer, workspace.view_rig(&mut context.camera))
            }
            (Phase::Move, None) => workspace.drag(pointer, context)?,
            (Phase::Up | Phase::Gone, None) => {
                let is_click = navigation.release(pointer) && pointer.phase == Phase::Up;
                workspace.release(pointer);
                let clicked = if is_click { workspace.click(pointer, context) } else { Ok(()) };
                context.history.end_gesture();
                clicked?;
            }
        }
        Ok(())
    }
}

/// Takes the drags while the camera is locked, so that they still do not count as clicks.
struct Fixed;

impl Rig for Fixed {
    fn aim(&self) -> [Vec3; 2] {
        [Vec3::ZERO; 2]
    }

    fn set_aim(&mut self, _: [Vec3; 2]) {}

    fn turn(&mut self, _: Vec2) {}

    fn pan(&mut self, _: Vec2) {}

    fn zoom(&mut self, _: f32) {}
}
