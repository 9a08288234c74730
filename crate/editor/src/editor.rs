use std::sync::Arc;

use cullery_core::body::{Fault, Masks, Moment, Pair};
use cullery_core::geometry::Bounds;
use cullery_core::scene::{Clip, NodeId, Pose};
use cullery_document::{Document, Invalid, Stamp, Work};
use cullery_render::Frame;
use glam::{UVec2, Vec3};

use crate::action::{Action, Button, Phase, Pointer};
use crate::body::{BodyWorkspace, Outcome, Rebuilder, Viewport, edits};
use crate::camera::Camera;
use crate::command::Command;
use crate::history::{Edit, History};
use crate::navigation::Navigation;
use crate::playback::Playback;
use crate::posing::Posed;
use crate::staging::Staging;
use crate::state::{self, State};

/// One open document, with the camera on it and the tools in hand.
pub struct Editor {
    document: Document,
    history: History,
    playback: Playback,
    posed: Posed,
    rest: Posed,
    staging: Staging,
    camera: Camera,
    pixels: UVec2,
    navigation: Navigation,
    velocity: Vec3,
    selected: Option<NodeId>,
    body: BodyWorkspace,
    rebuilder: Rebuilder,
}

/// The fields that a workspace may see, borrowed apart from the workspace itself.
macro_rules! viewport {
    ($editor:expr) => {
        &Viewport { document: &$editor.document, posed: &$editor.posed, rest: &$editor.rest, camera: &$editor.camera }
    };
}

impl Editor {
    pub fn new(document: Document) -> Self {
        let scene = &document.scene;
        let staging = Staging::new(scene);
        // A model with no clips of its own opens at rest, as its artist knows it.
        let opening = Playback::opening(&scene.clips);
        let mut editor = Self {
            history: History::default(),
            playback: Playback::default(),
            posed: Posed::new(scene, document.motion().pose(scene, &Moment::default())),
            rest: Posed::new(scene, Pose::rest(scene)),
            camera: Camera::new(staging.rest, scene.faces_backward),
            pixels: UVec2::ONE,
            navigation: Navigation::default(),
            velocity: Vec3::ZERO,
            selected: None,
            body: BodyWorkspace::new(&document),
            rebuilder: Rebuilder::new(&document.work),
            staging,
            document,
        };
        editor.change_playback(|playback, _| *playback = opening);
        editor
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    /// An action that would make the work invalid changes nothing.
    pub fn act(&mut self, action: Action) -> Result<(), Invalid> {
        match action {
            Action::Resize { size, pixels } => {
                self.camera.resize(size.into());
                self.pixels = UVec2::from(pixels).max(UVec2::ONE);
            }
            Action::Pointer(pointer) => self.point(pointer)?,
            Action::Zoom { factor } => self.camera.zoom(factor),
            Action::Turn { x, y } => self.camera.turn([x, y].into()),
            Action::Fly { velocity } => self.velocity = velocity.into(),
            Action::SetCamera { mode } => self.camera.mode = mode,
            Action::Frame => {
                let (scene, pose) = (&self.document.scene, &self.posed.pose);
                self.camera.frame(self.selected.map_or_else(|| pose.bounds(scene), |node| pose.bounds_of(scene, node)));
            }
            Action::Select { node } => {
                self.selected = node.filter(|&node| self.document.scene.mesh_of(node).is_some());
                self.body.forget_pointing();
            }
            Action::SetClip { clip } => self.change_playback(|playback, clips| {
                let playing = playback.playing && clip.is_some();
                *playback = Playback::of(clips, clip);
                playback.set_playing(clips, playing);
            }),
            Action::SetPlaying { playing } => {
                self.change_playback(|playback, clips| playback.set_playing(clips, playing))
            }
            Action::Seek { time } => self.change_playback(|playback, clips| playback.seek(clips, time)),
            Action::SetMorph { name, weight } => {
                self.change_playback(|playback, _| _ = playback.moment.morphs.remove(&name));
                self.edit(("morph", Command::Morph { name, weight }))?;
            }
            Action::Body { action } => {
                let was_painting = self.body.is_painting();
                let outcome = self.body.act(action, viewport!(self))?;
                // A moving figure cannot be painted.
                self.playback.playing &= was_painting || !self.body.is_painting();
                match outcome {
                    Outcome::Done => {}
                    Outcome::Edit(edit) => self.edit(edit)?,
                    Outcome::Show(fault) => self.show(&fault),
                }
            }
            Action::EndGesture => self.history.end_gesture(),
            Action::Undo => self.change_work(History::undo),
            Action::Redo => self.change_work(History::redo),
        }
        Ok(())
    }

    /// Moves time on, and returns whether anything is still moving.
    pub fn advance(&mut self, seconds: f32) -> bool {
        if self.velocity != Vec3::ZERO {
            self.camera.fly(self.velocity, seconds);
        }
        self.change_playback(|playback, clips| playback.advance(clips, seconds));
        self.playback.playing || self.velocity != Vec3::ZERO
    }

    /// Seconds into the current clip.
    pub fn time(&self) -> f32 {
        self.playback.moment.time
    }

    pub fn frame(&self) -> Frame<'_> {
        let mut frame = self.staging.frame(&self.document.scene, &self.camera, self.pixels);
        self.body.draw(&mut frame, viewport!(self), self.selected, self.pixels.y as f32 / self.camera.viewport.y);
        frame
    }

    pub fn state(&self) -> State {
        let [undo, redo] = self.history.labels();
        State {
            model: self.document.model.clone(),
            version: self.history.version(),
            in_gesture: self.history.in_gesture(),
            undo,
            redo,
            camera: self.camera.mode,
            selected: self.selected,
            clips: state::clips(&self.document),
            clip: self.playback.moment.clip,
            playing: self.playback.playing,
            morphs: state::morphs(&self.document, &self.playback.moment),
            problems: self.body.problems(&self.document).chain(self.document.notices.iter().cloned()).collect(),
            body: self.body.state(&self.document, self.rebuilder.log()),
        }
    }

    /// How many seconds after `now` Auto is to run by itself, if at all. `busy` is whether it is running.
    pub fn rebuild_wait(&mut self, now: f64, busy: bool) -> Option<f64> {
        self.rebuilder.wait(&self.document.work, &self.playback.moment, now, busy)
    }

    /// Notes what an Auto job starts from, and returns what to run it on.
    pub fn begin_auto(&mut self, now: f64, by_itself: bool) -> (&Document, Moment) {
        (&self.document, self.rebuilder.begin(&self.document.work, &self.playback.moment, now, by_itself))
    }

    /// Takes an Auto job's masks. Returns false, and drops them, if its inputs have changed. A run that the user
    /// asked for is an undo step, and one that started by itself is part of the step that caused it.
    pub fn finish_auto(&mut self, found: Masks, now: f64) -> Result<bool, Invalid> {
        let Some(run) = self.rebuilder.finish(&self.document, &found, now) else { return Ok(false) };
        let command = Command::Auto { found, built_from: Some(run.stamp) };
        if run.by_itself {
            self.change_work(|history, document| history.amend(document, command));
        } else {
            self.body.reveal_masks();
            self.whole_edit(("Auto", command))?;
        }
        Ok(true)
    }

    /// Takes what a check of some work found. Returns false, and drops it, if the scene is another now.
    pub fn finish_check(&mut self, faults: Vec<Fault>, checked: Work) -> bool {
        let fits = checked.wardrobe == self.document.work.wardrobe;
        if fits {
            self.body.accept_faults(faults, checked);
        }
        fits
    }

    /// Takes a new document on the same model with another wardrobe, and carries the work over.
    pub fn change_wardrobe(&mut self, fresh: Document) -> Result<(), Invalid> {
        self.whole_edit(("wardrobe change", Command::Document(Box::new(self.document.carried_to(fresh)))))
    }

    /// Makes the masks of `pairs` those in `masks`.
    pub fn import_masks(&mut self, pairs: &[Pair], masks: &Masks) -> Result<(), Invalid> {
        self.body.reveal_masks();
        // They are taken as made for the outfit as it is, so that no rebuild is due on their account.
        let work = &self.document.work;
        let built_from = work.body.built_from.map(|_| Stamp::of(work));
        self.whole_edit(("import", edits::replace(&work.body, pairs, masks, built_from)))
    }

    fn point(&mut self, pointer: Pointer) -> Result<(), Invalid> {
        let (mut edit, other) = (None, self.body.stroke_pointer().filter(|stroke| stroke.id != pointer.id));
        match pointer.phase {
            // The first finger of a pinch lands a moment before the second, and has begun to paint.
            Phase::Down if pointer.touch && other.is_some_and(|first| first.touch) => {
                let first = other.unwrap_or(pointer);
                self.change_work(History::cancel_gesture);
                self.body.release(Pointer { phase: Phase::Gone, ..first });
                [first, pointer].into_iter().for_each(|finger| self.navigation.press(finger));
            }
            // A palm must not move the camera under a pen.
            _ if other.is_some() => {}
            Phase::Down => {
                self.history.end_gesture();
                let for_tool = pointer.button == Button::Primary && !pointer.alt && !self.navigation.is_active();
                edit = for_tool.then(|| self.body.press(pointer, viewport!(self))).flatten();
                match edit {
                    Some(_) => self.playback.playing = false,
                    None => self.navigation.press(pointer),
                }
            }
            Phase::Move if self.navigation.is_active() => self.navigation.drag(pointer, &mut self.camera),
            Phase::Move => edit = self.body.drag(pointer, viewport!(self)),
            Phase::Up | Phase::Gone => {
                if self.navigation.release(pointer) && pointer.phase == Phase::Up && !self.body.is_painting() {
                    self.selected = self.body.click(pointer.at.into(), viewport!(self));
                }
                self.body.release(pointer);
                self.history.end_gesture();
            }
        }
        edit.map_or(Ok(()), |edit| self.edit(edit))
    }

    /// Goes to the pose and the view that show a fault.
    fn show(&mut self, fault: &Fault) {
        self.change_playback(|playback, _| *playback = Playback { moment: fault.moment.clone(), playing: false });
        let mesh = &self.posed.surface(fault.target).mesh;
        let patch = Bounds::around(fault.triangles.iter().flat_map(|each| mesh.corners(each)));
        self.selected = None;
        self.camera.look_from(fault.to_eye);
        self.camera.frame(patch.grown(self.staging.rest.radius() * 0.15));
    }

    fn edit(&mut self, edit: Edit) -> Result<(), Invalid> {
        self.change_work(|history, document| history.apply(document, edit))
    }

    /// An undo step of its own, even in the middle of a gesture.
    fn whole_edit(&mut self, edit: Edit) -> Result<(), Invalid> {
        self.history.end_gesture();
        self.edit(edit).inspect(|()| self.history.end_gesture())
    }

    /// Every change to the work passes through here, so that nothing derived from it goes stale.
    fn change_work<T>(&mut self, change: impl FnOnce(&mut History, &mut Document) -> T) -> T {
        let before = (self.history.version(), self.document.work.morphs.clone(), self.document.scene.clone());
        let result = change(&mut self.history, &mut self.document);
        let scene = &self.document.scene;
        let is_new_scene = !Arc::ptr_eq(scene, &before.2);
        if is_new_scene {
            (self.rest, self.staging) = (Posed::new(scene, Pose::rest(scene)), Staging::new(scene));
            let is_same =
                |&node: &NodeId| scene.mesh_of(node).is_some() && scene.nodes[node].name == before.2.nodes[node].name;
            self.selected = self.selected.filter(is_same);
            self.staging.make_room_for(scene, self.playback.clip(self.document.clips()));
            self.body.forget_scene();
        }
        if self.history.version() != before.0 {
            self.body.refresh(&self.document);
        }
        if is_new_scene || self.document.work.morphs != before.1 {
            self.repose();
        }
        result
    }

    fn change_playback(&mut self, change: impl FnOnce(&mut Playback, &[Clip])) {
        let (before, clips) = (self.playback.moment.clone(), self.document.clips());
        change(&mut self.playback, clips);
        if self.playback.moment.clip != before.clip {
            self.staging.make_room_for(&self.document.scene, self.playback.clip(clips));
            self.camera.scene = self.staging.reach;
        }
        if self.playback.moment != before {
            self.repose();
        }
    }

    fn repose(&mut self) {
        let scene = &self.document.scene;
        self.posed = Posed::new(scene, self.document.motion().pose(scene, &self.playback.moment));
    }
}
