use cullery_core::body::Masks;
use cullery_core::scene::{NodeId, Scene};
use cullery_document::{Document, Invalid};
use cullery_render::Frame;
use glam::{UVec2, Vec2, Vec3};

use crate::action::{Action, Button, Phase, Pointer};
use crate::body::{BodyWorkspace, ProbeInputs, Viewport};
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
    staging: Staging,
    camera: Camera,
    pixels: UVec2,
    navigation: Navigation,
    velocity: Vec3,
    selected: Option<NodeId>,
    body: BodyWorkspace,
    /// What the Auto job that is running was started from.
    probing: Option<ProbeInputs>,
}

impl Editor {
    pub fn new(document: Document) -> Self {
        let scene = &document.scene;
        let staging = Staging::new(scene);
        let opening = Playback::opening(scene);
        let mut editor = Self {
            history: History::default(),
            playback: Playback::default(),
            posed: Posed::new(scene, document.pose(None)),
            camera: Camera::new(staging.rest, scene.faces_backward),
            pixels: UVec2::ONE,
            navigation: Navigation::default(),
            velocity: Vec3::ZERO,
            selected: None,
            body: BodyWorkspace::new(&document),
            probing: None,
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
            Action::Turn { x, y } => self.camera.turn(Vec2::new(x, y)),
            Action::Fly { velocity } => self.velocity = velocity.into(),
            Action::SetCamera { mode } => self.camera.mode = mode,
            Action::Frame => {
                let (scene, pose) = (&self.document.scene, &self.posed.pose);
                self.camera.frame(self.selected.map_or_else(|| pose.bounds(scene), |node| pose.bounds_of(scene, node)));
            }
            Action::Select { node } => self.selected = node.filter(|&node| self.document.scene.mesh_of(node).is_some()),
            Action::SetClip { clip } => self.change_playback(|playback, scene| {
                let playing = playback.playing && clip.is_some();
                *playback = Playback::of(scene, clip);
                playback.set_playing(scene, playing);
            }),
            Action::SetPlaying { playing } => {
                self.change_playback(|playback, scene| playback.set_playing(scene, playing))
            }
            Action::Seek { time } => self.change_playback(|playback, scene| playback.seek(scene, time)),
            Action::SetMorph { name, weight } => self.edit(("morph", Command::Morph { name, weight }))?,
            Action::Body { action } => {
                let was_painting = self.body.is_painting();
                let edit = self.body.act(action, &self.document)?;
                // A moving figure cannot be painted.
                self.playback.playing &= was_painting || !self.body.is_painting();
                edit.map_or(Ok(()), |edit| self.edit(edit))?;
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
        self.change_playback(|playback, scene| playback.advance(scene, seconds));
        self.playback.playing || self.velocity != Vec3::ZERO
    }

    /// Seconds into the current clip.
    pub fn time(&self) -> f32 {
        self.playback.time
    }

    pub fn frame(&self) -> Frame<'_> {
        let mut frame = self.staging.frame(&self.document.scene, &self.camera, self.pixels);
        let pixel_ratio = self.pixels.y as f32 / self.camera.viewport.y;
        self.body.draw(&mut frame, &self.viewport(), self.selected, pixel_ratio);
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
            clip: self.playback.clip,
            playing: self.playback.playing,
            morphs: state::morphs(&self.document),
            problems: self.body.problems().iter().chain(&self.document.notices).cloned().collect(),
            body: self.body.state(&self.document),
        }
    }

    /// Notes what an Auto job starts from, and returns the document to run it on.
    pub fn begin_auto(&mut self) -> &Document {
        self.probing = Some(ProbeInputs::of(&self.document.work));
        &self.document
    }

    /// Takes an Auto job's masks as one undo step. Returns false, and drops them, if its inputs have changed.
    pub fn finish_auto(&mut self, found: &Masks) -> Result<bool, Invalid> {
        if self.probing.take() != Some(ProbeInputs::of(&self.document.work)) {
            return Ok(false);
        }
        let edit = self.body.accept_auto(found, &self.document);
        self.history.end_gesture();
        self.edit(edit)?;
        self.history.end_gesture();
        Ok(true)
    }

    fn point(&mut self, pointer: Pointer) -> Result<(), Invalid> {
        let viewport = Viewport { document: &self.document, posed: &self.posed, camera: &self.camera };
        let mut edit = None;
        match pointer.phase {
            // A palm or a second finger must not move the camera under a stroke.
            _ if self.body.stroke_pointer().is_some_and(|id| id != pointer.id) => {}
            Phase::Down => {
                self.history.end_gesture();
                let for_tool = pointer.button == Button::Primary && !pointer.alt && !self.navigation.is_active();
                edit = for_tool.then(|| self.body.press(pointer, &viewport)).flatten();
                match edit {
                    Some(_) => self.playback.playing = false,
                    None => self.navigation.press(pointer),
                }
            }
            Phase::Move if self.navigation.is_active() => self.navigation.drag(pointer, &mut self.camera),
            Phase::Move => edit = self.body.drag(pointer, &viewport),
            Phase::Up | Phase::Gone => {
                if self.navigation.release(pointer) && pointer.phase == Phase::Up && !self.body.is_painting() {
                    self.selected = self.body.pick(pointer.at.into(), &viewport);
                }
                self.body.release(pointer);
                self.history.end_gesture();
            }
        }
        edit.map_or(Ok(()), |edit| self.edit(edit))
    }

    fn viewport(&self) -> Viewport<'_> {
        Viewport { document: &self.document, posed: &self.posed, camera: &self.camera }
    }

    fn edit(&mut self, edit: Edit) -> Result<(), Invalid> {
        self.change_work(|history, document| history.apply(document, edit))
    }

    /// Every change to the work passes through here, so that nothing derived from it goes stale.
    fn change_work<T>(&mut self, change: impl FnOnce(&mut History, &mut Document) -> T) -> T {
        let (version, morphs) = (self.history.version(), self.document.work.morphs.clone());
        let result = change(&mut self.history, &mut self.document);
        if self.history.version() != version {
            self.body.refresh(&self.document);
        }
        if self.document.work.morphs != morphs {
            self.repose();
        }
        result
    }

    fn change_playback(&mut self, change: impl FnOnce(&mut Playback, &Scene)) {
        let (before, scene) = (self.playback, &self.document.scene);
        change(&mut self.playback, scene);
        if self.playback.clip != before.clip {
            self.staging.make_room_for(scene, self.playback.moment(scene).map(|(clip, _)| clip));
            self.camera.scene = self.staging.reach;
        }
        if (self.playback.clip, self.playback.time) != (before.clip, before.time) {
            self.repose();
        }
    }

    fn repose(&mut self) {
        let scene = &self.document.scene;
        self.posed = Posed::new(scene, self.document.pose(self.playback.moment(scene)));
    }
}
