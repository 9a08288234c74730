//! The character on its stage, in its pose.

use std::collections::BTreeMap;
use std::sync::Arc;

use cullery_core::body::{BeforeAfter, MaskProblem, Moment, ProbeSettings, SweepSettings};
use cullery_core::geometry::Aabb;
use cullery_core::scene::{Clip, Image, Material, NodeId, Pose};
use cullery_core::settings::Settings;
use cullery_document::Invalid;
use cullery_editor::posing::Posed;
use cullery_editor::staging::Staging;
use cullery_editor::{Action, Due, EditorCamera, Forms, Pointer, State, WorkspaceEditor};
use cullery_render::Frame;
use glam::Vec3;

use super::command::Command;
use super::masking::Outcome;
use super::playback::Playback;
use super::rebuild::{Rebuilder, moment_for};
use super::{BodyAction, BodyState, Context, Masking, PainterSettings, Viewport, jobs};
use crate::document::{Assets, Document, RebuildSettings, motion};
use crate::jobs::{Job, Output};

pub struct Body {
    playback: Playback,
    selected: Option<NodeId>,
    pub(super) masking: Masking,
    pub(super) rebuilder: Rebuilder,
    figure: Figure,
}

/// What follows from one set of assets and one set of morph weights.
struct Figure {
    assets: Assets,
    morphs: BTreeMap<String, f32>,
    posed: Posed,
    rest: Posed,
    staging: Staging,
}

impl Figure {
    fn new(assets: &Assets) -> Self {
        let scene = assets.scene.arc();
        let at_rest = || Posed::new(scene, Pose::rest(scene));
        Self {
            assets: assets.clone(),
            morphs: BTreeMap::new(),
            posed: at_rest(),
            rest: at_rest(),
            staging: Staging::new(scene),
        }
    }

    fn pose(&mut self, document: &Document, moment: &Moment) {
        let scene = self.assets.scene.arc();
        self.posed = Posed::new(scene, motion(document).pose(scene, moment));
        self.morphs.clone_from(&document.work.morphs);
    }

    fn viewport<'a>(&'a self, context: &'a Context) -> Viewport<'a> {
        Viewport { document: &context.document, posed: &self.posed, rest: &self.rest, camera: &context.camera }
    }
}

impl Body {
    /// With nothing selected, those of the whole figure.
    fn selection_bounds(&self, context: &Context) -> Aabb {
        let scene = &context.document.assets.scene;
        let pose = &self.figure.posed.pose;
        self.selected.map_or_else(|| pose.bounds(scene), |node| pose.bounds_of(scene, node))
    }

    /// Seconds into the current clip.
    pub fn time(&self) -> f32 {
        self.playback.moment.time
    }

    /// What the last check found changed at rest, before and after.
    pub fn check_image(&self) -> Option<&BeforeAfter> {
        self.masking.check_image()
    }

    fn act_on_body(&mut self, action: BodyAction, context: &mut Context) -> Result<(), Invalid> {
        match action {
            BodyAction::SetClip { clip } => self.change_playback(context, |playback, clips| {
                let playing = playback.playing && clip.is_some();
                *playback = Playback::of(clips, clip);
                playback.set_playing(clips, playing);
            }),
            BodyAction::Seek { time } => self.change_playback(context, |playback, clips| playback.seek(clips, time)),
            BodyAction::SetMorph { name, weight } => {
                self.change_playback(context, |playback, _| _ = playback.moment.morphs.remove(&name));
                context.edit(("morph", Command::Morph { name, weight }))?;
            }
            action => {
                let was_painting = self.masking.is_painting();
                let outcome = self.masking.act(action, &self.figure.viewport(context))?;
                // A moving figure cannot be painted.
                if self.masking.is_painting() && !was_painting {
                    self.playback.playing = false;
                }
                match outcome {
                    Outcome::Done => {}
                    Outcome::Edit(edit) => context.edit(edit)?,
                    Outcome::Show(problem) => self.show(context, &problem),
                }
            }
        }
        Ok(())
    }

    /// Goes to the pose and the view that show a finding.
    fn show(&mut self, context: &mut Context, problem: &MaskProblem) {
        self.change_playback(context, |playback, _| {
            *playback = Playback { moment: problem.moment.clone(), playing: false }
        });
        let mesh = &self.figure.posed.surface(problem.target).mesh;
        let patch = Aabb::around(problem.triangles.iter().flat_map(|each| mesh.corners(each)));
        self.selected = None;
        context.camera.look_from(problem.to_eye);
        context.camera.frame(patch.grown(self.figure.staging.rest.radius() * 0.15));
    }

    fn change_playback(&mut self, context: &mut Context, change: impl FnOnce(&mut Playback, &[Clip])) {
        let before = self.playback.moment.clone();
        let clips = context.document.assets.clips();
        change(&mut self.playback, clips);
        if self.playback.moment.clip != before.clip {
            self.figure.staging.make_room_for(&context.document.assets.scene, self.playback.clip(clips));
            context.camera.scene = self.figure.staging.reach;
        }
        if self.playback.moment != before {
            self.figure.pose(&context.document, &self.playback.moment);
        }
    }
}

/// The mesh of `after` that stands for the one at `node` in `before`: itself, or else the first part of its source.
fn follow_node(node: NodeId, before: &Assets, after: &Assets) -> Option<NodeId> {
    let has_same_name =
        |node: NodeId| after.scene.nodes.get(node).is_some_and(|own| own.name == before.scene.nodes[node].name);
    let has_mesh = |node: NodeId| after.scene.mesh_of(node).is_some();
    if has_same_name(node) && has_mesh(node) {
        return Some(node);
    }
    let source = before.parts.source(node);
    if !has_same_name(source) {
        return None;
    }
    after.parts.nodes_of(source).into_iter().find(|&part| has_mesh(part))
}

impl WorkspaceEditor for Body {
    type Action = BodyAction;
    type State = BodyState;
    type Command = Command;

    fn new(context: &mut Context) -> Self {
        let document = &context.document;
        let playback = Playback::default();
        let mut figure = Figure::new(&document.assets);
        figure.pose(document, &playback.moment);
        context.camera = EditorCamera::new(figure.staging.rest, document.assets.scene.faces_backward);
        let masking = Masking::new(document);
        let rebuilder = Rebuilder::new(&document.work);
        // A model with no clips of its own opens at rest, as its artist knows it.
        let opening = Playback::opening(&document.assets.scene.clips);
        let mut body = Self { playback, selected: None, masking, rebuilder, figure };
        body.change_playback(context, |playback, _| *playback = opening);
        body
    }

    fn forms() -> Forms {
        vec![
            ("probes", ProbeSettings::fields()),
            ("sweep", SweepSettings::fields()),
            ("rebuild", RebuildSettings::fields()),
            ("painter", PainterSettings::fields()),
        ]
    }

    fn act(&mut self, action: Action<BodyAction>, context: &mut Context) -> Result<(), Invalid> {
        match action {
            Action::Reveal if context.camera.shows(self.selection_bounds(context)) => {}
            Action::Frame | Action::Reveal => context.camera.frame(self.selection_bounds(context)),
            Action::Select { node } => {
                self.selected = node.filter(|&node| context.document.assets.scene.mesh_of(node).is_some());
                self.masking.clear_highlights();
            }
            Action::SetPlaying { playing } => {
                self.change_playback(context, |playback, clips| playback.set_playing(clips, playing))
            }
            Action::Workspace { action } => self.act_on_body(action, context)?,
            _ => {}
        }
        Ok(())
    }

    fn press(&mut self, pointer: Pointer, context: &mut Context) -> Result<bool, Invalid> {
        let Some(edit) = self.masking.press(pointer, &self.figure.viewport(context)) else { return Ok(false) };
        self.playback.playing = false;
        context.edit(edit).map(|()| true)
    }

    fn held_pointer(&self) -> Option<Pointer> {
        self.masking.stroke_pointer()
    }

    fn drag(&mut self, pointer: Pointer, context: &mut Context) -> Result<(), Invalid> {
        self.masking.drag(pointer, &self.figure.viewport(context)).map_or(Ok(()), |edit| context.edit(edit))
    }

    fn release(&mut self, pointer: Pointer) {
        self.masking.release(pointer);
    }

    fn click(&mut self, pointer: Pointer, context: &mut Context) -> Result<(), Invalid> {
        if !self.masking.is_painting() {
            self.selected = self.masking.click(pointer.at.into(), &self.figure.viewport(context));
        }
        Ok(())
    }

    fn advance(&mut self, seconds: f32, velocity: Vec3, context: &mut Context) -> bool {
        context.camera.fly(velocity, seconds);
        self.change_playback(context, |playback, clips| playback.advance(clips, seconds));
        self.playback.playing
    }

    fn refresh(&mut self, Context { document, .. }: &mut Context) {
        let assets = &document.assets;
        let is_new_scene = assets.scene != self.figure.assets.scene || assets.all_clips != self.figure.assets.all_clips;
        if is_new_scene {
            let before = std::mem::replace(&mut self.figure, Figure::new(assets)).assets;
            self.selected = self.selected.and_then(|node| follow_node(node, &before, assets));
            let name_in = |assets: &Assets| self.playback.clip(assets.clips()).map(|clip| clip.name.clone());
            if name_in(assets).is_none() || name_in(assets) != name_in(&before) {
                self.playback = Playback::default();
            }
            self.figure.staging.make_room_for(&assets.scene, self.playback.clip(document.assets.clips()));
            self.masking.forget_scene();
        }
        self.masking.refresh(document);
        if is_new_scene || document.work.morphs != self.figure.morphs {
            self.figure.pose(document, &self.playback.moment);
        }
    }

    fn frame<'a>(&'a self, context: &'a Context) -> Frame<'a> {
        let mut frame = self.figure.staging.frame(&context.document.assets.scene, &context.camera, context.pixels);
        self.masking.draw(&mut frame, &self.figure.viewport(context), self.selected, context.pixel_ratio());
        frame
    }

    fn textures<'a>(&'a self, assets: &'a Assets) -> (&'a [Material], &'a [Arc<Image>]) {
        (&assets.scene.materials, &assets.scene.images)
    }

    fn describe(&self, Context { document, .. }: &Context, shared: &mut State) -> BodyState {
        shared.playing = self.playback.playing;
        shared.problems = self.masking.problems(document);
        self.masking.describe(document, self.selected, &self.playback.moment, self.rebuilder.log())
    }

    fn due(&mut self, context: &Context, is_busy: bool) -> Option<Due<Job>> {
        let work = &context.document.work;
        let seconds = self.rebuilder.seconds_until_due(work, &self.playback.moment, context.now, is_busy)?;
        Some(Due { job: Job::Auto { moment: moment_for(work, &self.playback.moment), is_rebuild: true }, seconds })
    }

    fn begin(&mut self, job: Job, context: &Context) -> Job {
        let Job::Auto { is_rebuild, .. } = job else { return job };
        let moment = self.rebuilder.begin(&context.document.work, &self.playback.moment, context.now, is_rebuild);
        Job::Auto { moment, is_rebuild }
    }

    fn inputs(&self, job: &Job, context: &Context) -> u32 {
        jobs::inputs(job, context)
    }

    fn finish(&mut self, job: Job, document: Document, output: Output, context: &mut Context) -> Result<(), Invalid> {
        self.finish_job(job, document, output, context)
    }
}
