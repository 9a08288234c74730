//! The figure on its stage, in its pose, and the jobs that mask it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cullery_core::body::{BeforeAfter, Fault, Item, Masks, Moment, Outfit, Pair};
use cullery_core::geometry::Aabb;
use cullery_core::scene::{Clip, NodeId, Pose, Scene};
use cullery_document::{Document, Invalid, Report, Stamp, Work, WorkspaceId};
use cullery_render::Frame;
use glam::Vec3;

use super::rebuild::Rebuilder;
use super::{Masking, Outcome, Viewport, edits};
use crate::action::{Action, Pointer};
use crate::camera::EditorCamera;
use crate::command::Command;
use crate::playback::Playback;
use crate::posing::Posed;
use crate::staging::Staging;
use crate::state::{self, State};
use crate::workspace::{Context, Open, Workspace};

pub struct Body {
    playback: Playback,
    selected: Option<NodeId>,
    masking: Masking,
    rebuilder: Rebuilder,
    figure: Figure,
}

/// What follows from one scene and one set of morph weights.
struct Figure {
    scene: Arc<Scene>,
    morphs: BTreeMap<String, f32>,
    posed: Posed,
    rest: Posed,
    staging: Staging,
}

impl Figure {
    fn new(document: &Document) -> Self {
        let scene = document.scene.clone();
        let [posed, rest] = [(); 2].map(|()| Posed::new(&scene, Pose::rest(&scene)));
        Self { morphs: BTreeMap::new(), posed, rest, staging: Staging::new(&scene), scene }
    }

    fn pose(&mut self, document: &Document, moment: &Moment) {
        self.posed = Posed::new(&self.scene, document.motion().pose(&self.scene, moment));
        self.morphs.clone_from(&document.work.morphs);
    }

    fn on<'a>(&'a self, context: &'a Context) -> Viewport<'a> {
        Viewport { document: &context.document, posed: &self.posed, rest: &self.rest, camera: &context.camera }
    }
}

impl Body {
    pub(crate) fn new(context: &mut Context) -> Self {
        let document = &context.document;
        let playback = Playback::default();
        let mut figure = Figure::new(document);
        figure.pose(document, &playback.moment);
        context.camera = EditorCamera::new(figure.staging.rest, document.scene.faces_backward);
        let masking = Masking::new(document);
        let rebuilder = Rebuilder::new(&document.work);
        // A model with no clips of its own opens at rest, as its artist knows it.
        let opening = Playback::opening(&document.scene.clips);
        let mut body = Self { playback, selected: None, masking, rebuilder, figure };
        body.change_playback(context, |playback, _| *playback = opening);
        body
    }

    /// Seconds into the current clip.
    pub fn time(&self) -> f32 {
        self.playback.moment.time
    }

    /// How many seconds after `now` Auto is to run by itself, if at all. `busy` is whether it is running.
    pub fn rebuild_wait(&mut self, context: &Context, now: f64, busy: bool) -> Option<f64> {
        self.rebuilder.wait(&context.document.work, &self.playback.moment, now, busy)
    }

    /// Notes what an Auto job starts from, and returns the moment to run it at.
    pub fn begin_auto(&mut self, context: &Context, now: f64, by_itself: bool) -> Moment {
        self.rebuilder.begin(&context.document.work, &self.playback.moment, now, by_itself)
    }

    /// Takes an Auto job's masks. Returns false, and drops them, if its inputs have changed. A run that the user
    /// asked for is an undo step, and one that started by itself is part of the step that caused it.
    pub fn finish_auto(&mut self, context: &mut Context, found: Masks, now: f64) -> Result<bool, Invalid> {
        let Some(run) = self.rebuilder.finish(&context.document, &found, now) else { return Ok(false) };
        let keep = edits::inherit_keep_marks(&context.document.work.body, &found);
        let auto = Command::Auto { found, built_from: Some(run.stamp) };
        if run.by_itself {
            context.history.amend(&mut context.document, auto);
            context.history.amend(&mut context.document, keep);
        } else {
            self.masking.reveal_masks();
            context.whole_edit(("Auto", Command::All(vec![auto, keep, Command::Imported(None)])))?;
        }
        Ok(true)
    }

    /// Takes what a check of some work found. Returns false, and drops it, if the scene is another now.
    pub fn finish_check(&mut self, context: &Context, report: Report, checked: Work) -> bool {
        let work = &context.document.work;
        let nodes = |work: &Work| work.body.outfit.items.iter().flat_map(Item::nodes).collect::<BTreeSet<_>>();
        let fits = checked.wardrobe == work.wardrobe && checked.clips == work.clips && nodes(&checked) == nodes(work);
        if fits {
            self.masking.accept_report(report, checked);
        }
        fits
    }

    /// What the last check found changed at rest, before and after.
    pub fn check_picture(&self) -> Option<&BeforeAfter> {
        self.masking.check_picture()
    }

    /// Takes a new document on the same model with other garment or clip files, and carries the work over.
    pub fn change_wardrobe(&mut self, context: &mut Context, fresh: Document) -> Result<(), Invalid> {
        let label = if fresh.work.clips == context.document.work.clips { "wardrobe change" } else { "clip change" };
        context.whole_edit((label, Command::Document(Box::new(context.document.carried_to(fresh)?))))
    }

    /// Makes the masks of `pairs` those in `masks`, and the outfit one in which they apply.
    pub fn import_masks(
        &mut self,
        context: &mut Context,
        pairs: &[Pair],
        masks: &Masks,
        outfit: Outfit,
    ) -> Result<(), Invalid> {
        if pairs.is_empty() {
            return Ok(());
        }
        self.masking.reveal_masks();
        let mut work = context.document.work.clone();
        work.body.outfit = outfit.clone();
        let stamp = Stamp::of(&work);
        // The masks that this import leaves alone are no fresher for it.
        let before = Stamp::of(&context.document.work);
        let is_stale = |&earlier: &Stamp| earlier != before && edits::hides_outside(&work.body, pairs);
        let imported = work.body.imported.or(work.body.built_from).filter(is_stale).unwrap_or(stamp);
        let replace = edits::replace(&work.body, pairs, masks, work.body.built_from.map(|_| stamp));
        let commands = vec![Command::Outfit(outfit), replace, Command::Imported(Some(imported))];
        context.whole_edit(("import", Command::All(commands)))
    }

    /// Goes to the pose and the view that show a fault.
    fn show(&mut self, context: &mut Context, fault: &Fault) {
        self.change_playback(context, |playback, _| {
            *playback = Playback { moment: fault.moment.clone(), playing: false }
        });
        let mesh = &self.figure.posed.surface(fault.target).mesh;
        let patch = Aabb::around(fault.triangles.iter().flat_map(|each| mesh.corners(each)));
        self.selected = None;
        context.camera.look_from(fault.to_eye);
        context.camera.frame(patch.grown(self.figure.staging.rest.radius() * 0.15));
    }

    fn change_playback(&mut self, context: &mut Context, change: impl FnOnce(&mut Playback, &[Clip])) {
        let before = self.playback.moment.clone();
        let clips = context.document.clips();
        change(&mut self.playback, clips);
        if self.playback.moment.clip != before.clip {
            self.figure.staging.make_room_for(&context.document.scene, self.playback.clip(clips));
            context.camera.scene = self.figure.staging.reach;
        }
        if self.playback.moment != before {
            self.figure.pose(&context.document, &self.playback.moment);
        }
    }
}

impl Open for Body {
    const ID: WorkspaceId = WorkspaceId::Body;

    fn open(context: &mut Context) -> Option<Self> {
        Some(Self::new(context))
    }
}

impl Workspace for Body {
    fn act(&mut self, action: Action, context: &mut Context) -> Result<(), Invalid> {
        match action {
            Action::Frame => {
                let scene = &context.document.scene;
                let pose = &self.figure.posed.pose;
                context
                    .camera
                    .frame(self.selected.map_or_else(|| pose.bounds(scene), |node| pose.bounds_of(scene, node)));
            }
            Action::Select { node } => {
                self.selected = node.filter(|&node| context.document.scene.mesh_of(node).is_some());
                self.masking.forget_pointing();
            }
            Action::SetClip { clip } => self.change_playback(context, |playback, clips| {
                let playing = playback.playing && clip.is_some();
                *playback = Playback::of(clips, clip);
                playback.set_playing(clips, playing);
            }),
            Action::SetPlaying { playing } => {
                self.change_playback(context, |playback, clips| playback.set_playing(clips, playing))
            }
            Action::Seek { time } => self.change_playback(context, |playback, clips| playback.seek(clips, time)),
            Action::SetMorph { name, weight } => {
                self.change_playback(context, |playback, _| _ = playback.moment.morphs.remove(&name));
                context.edit(("morph", Command::Morph { name, weight }))?;
            }
            Action::Body { action } => {
                let was_painting = self.masking.is_painting();
                let outcome = self.masking.act(action, &self.figure.on(context))?;
                // A moving figure cannot be painted.
                self.playback.playing &= was_painting || !self.masking.is_painting();
                match outcome {
                    Outcome::Done => {}
                    Outcome::Edit(edit) => context.edit(edit)?,
                    Outcome::Show(fault) => self.show(context, &fault),
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn press(&mut self, pointer: Pointer, context: &mut Context) -> Result<bool, Invalid> {
        let Some(edit) = self.masking.press(pointer, &self.figure.on(context)) else { return Ok(false) };
        self.playback.playing = false;
        context.edit(edit).map(|()| true)
    }

    fn held_pointer(&self) -> Option<Pointer> {
        self.masking.stroke_pointer()
    }

    fn drag(&mut self, pointer: Pointer, context: &mut Context) -> Result<(), Invalid> {
        self.masking.drag(pointer, &self.figure.on(context)).map_or(Ok(()), |edit| context.edit(edit))
    }

    fn release(&mut self, pointer: Pointer) {
        self.masking.release(pointer);
    }

    fn click(&mut self, pointer: Pointer, context: &mut Context) -> Result<(), Invalid> {
        if !self.masking.is_painting() {
            self.selected = self.masking.click(pointer.at.into(), &self.figure.on(context));
        }
        Ok(())
    }

    fn advance(&mut self, seconds: f32, velocity: Vec3, context: &mut Context) -> bool {
        context.camera.fly(velocity, seconds);
        self.change_playback(context, |playback, clips| playback.advance(clips, seconds));
        self.playback.playing
    }

    fn refresh(&mut self, Context { document, .. }: &mut Context) {
        let scene = &document.scene;
        let is_new_scene = !Arc::ptr_eq(scene, &self.figure.scene);
        if is_new_scene {
            let before = std::mem::replace(&mut self.figure, Figure::new(document)).scene;
            let is_same =
                |&node: &NodeId| scene.mesh_of(node).is_some() && scene.nodes[node].name == before.nodes[node].name;
            self.selected = self.selected.filter(is_same);
            if self.playback.clip(document.clips()).is_none() {
                self.playback = Playback::default();
            }
            self.figure.staging.make_room_for(scene, self.playback.clip(document.clips()));
            self.masking.forget_scene();
        }
        self.masking.refresh(document);
        if is_new_scene || document.work.morphs != self.figure.morphs {
            self.figure.pose(document, &self.playback.moment);
        }
    }

    fn frame<'a>(&'a self, context: &'a Context) -> Frame<'a> {
        let mut frame = self.figure.staging.frame(&context.document.scene, &context.camera, context.pixels);
        self.masking.draw(&mut frame, &self.figure.on(context), self.selected, context.pixel_ratio());
        frame
    }

    fn describe(&self, Context { document, .. }: &Context, state: State) -> State {
        State {
            selected: self.selected,
            clips: state::clips(document),
            clip: self.playback.moment.clip,
            playing: self.playback.playing,
            morphs: state::morphs(document, &self.playback.moment),
            problems: self.masking.problems(document).collect(),
            body: Some(self.masking.state(document, self.rebuilder.log())),
            ..state
        }
    }
}
