use std::any::Any;

use cullery_core::geometry::Aabb;
use cullery_document::{Document, Invalid, MAX_COORDINATE, WorkspaceId};
use cullery_render::{Frame, Statistics};
use glam::{UVec2, Vec3};

use crate::action::{Action, Button, Phase, Pointer};
use crate::body::Body;
use crate::camera::EditorCamera;
use crate::detail::Detail;
use crate::furniture::Furniture;
use crate::history::History;
use crate::navigation::Navigation;
use crate::rooms::Rooms;
use crate::state::State;
use crate::vegetation::Vegetation;
use crate::workspace::{Context, Open, Workspace};

const ELSEWHERE: Invalid = Invalid::Refused("That belongs to another workspace.");

/// One open document in its workspace. It routes each action, and knows nothing of what the workspace does with it.
pub struct Editor {
    context: Context,
    navigation: Navigation,
    velocity: Vec3,
    workspace: Box<dyn Workspace>,
}

impl Editor {
    /// In whichever workspace it belongs to.
    pub fn new(document: Document) -> Self {
        let open = match document.workspace() {
            WorkspaceId::Body => Self::of::<Body>,
            WorkspaceId::Rooms => Self::of::<Rooms>,
            WorkspaceId::Furniture => Self::of::<Furniture>,
            WorkspaceId::Vegetation => Self::of::<Vegetation>,
            WorkspaceId::Detail => Self::of::<Detail>,
        };
        open(document).expect("a document has what its own workspace needs")
    }

    /// It is refused if it belongs to another workspace.
    pub fn of<W: Open>(document: Document) -> Result<Self, Invalid> {
        if document.workspace() != W::ID {
            return Err(ELSEWHERE);
        }
        let camera = EditorCamera::new(Aabb::EMPTY, false);
        let mut context = Context { document, history: History::default(), camera, pixels: UVec2::ONE };
        let workspace = Box::new(W::open(&mut context).ok_or(ELSEWHERE)?);
        Ok(Self { context, navigation: Navigation::default(), velocity: Vec3::ZERO, workspace })
    }

    pub fn document(&self) -> &Document {
        &self.context.document
    }

    /// An action that would make the work invalid changes nothing.
    pub fn act(&mut self, action: Action) -> Result<(), Invalid> {
        let is_pointer = matches!(action, Action::Pointer(_));
        let before = self.context.history.version();
        let result = self.changing(|editor| editor.route(action));
        // A drag works from the state that it began on, and would bring that back over an undo or another edit.
        if !is_pointer
            && self.context.history.version() != before
            && let Some(held) = self.workspace.held_pointer()
        {
            self.workspace.release(Pointer { phase: Phase::Gone, ..held });
        }
        result
    }

    /// Works with the open workspace, as its jobs do. It is refused if that is of another kind.
    pub fn with<W: Any, T>(&mut self, work: impl FnOnce(&mut W, &mut Context) -> T) -> Result<T, Invalid> {
        self.changing(|Self { workspace, context, .. }| {
            let workspace = (workspace.as_mut() as &mut dyn Any).downcast_mut();
            Ok(work(workspace.ok_or(ELSEWHERE)?, context))
        })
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
        [self.workspace.rig(&mut self.context.camera).aim(), self.workspace.judge(&mut self.context.camera).aim()]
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

    pub fn state(&self) -> State {
        let Context { document, history, camera, .. } = &self.context;
        let [undo, redo] = history.labels();
        let model = document.model.clone();
        let version = history.version();
        let in_gesture = history.in_gesture();
        let shared = State { model, version, in_gesture, undo, redo, camera: camera.mode, ..State::default() };
        let mut state = self.workspace.describe(&self.context, shared);
        state.problems.extend(document.notices.iter().cloned());
        state
    }

    /// Every change to the work passes through here.
    fn changing<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.context.history.version();
        let result = change(self);
        if self.context.history.version() != before {
            self.workspace.refresh(&mut self.context);
        }
        result
    }

    fn route(&mut self, action: Action) -> Result<(), Invalid> {
        let Context { document, history, camera, pixels } = &mut self.context;
        match action {
            Action::Resize { size, pixels: drawn } => {
                camera.resize(size.into());
                *pixels = UVec2::from(drawn).max(UVec2::ONE);
            }
            Action::Pointer(pointer) => self.point(pointer)?,
            Action::Zoom { factor } => self.workspace.rig(camera).zoom(factor),
            Action::Turn { x, y } => self.workspace.rig(camera).turn([x, y].into()),
            Action::Fly { velocity } => self.velocity = velocity.into(),
            Action::SetCamera { mode } => camera.mode = mode,
            Action::Aim { aim, player } => {
                if !aim.as_flattened().iter().all(|part| part.abs() <= 10.0 * MAX_COORDINATE) {
                    return Err(Invalid::Refused("A camera must be within 1,000 km of the origin."));
                }
                let rig = if player { self.workspace.judge(camera) } else { self.workspace.rig(camera) };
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
            (Phase::Move, None) if navigation.is_active() => {
                navigation.drag(pointer, workspace.rig(&mut context.camera))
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
