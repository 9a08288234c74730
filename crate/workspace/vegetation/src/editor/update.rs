//! Keeps all that is derived from the document up to date, a little in each frame.

use std::sync::Arc;

use cullery_core::vegetation::GroundCover;
use cullery_editor::EditorCamera;
use glam::Vec3Swizzles;

use super::rendering::FrameInputs;
use super::{Context, Overlay, Vegetation, charts};
use crate::document::{Document, find_problems};

/// The candidates that are weighed between two frames: 10 ms of work on a small terrain, and 30 ms on the largest.
const BUDGET: usize = 150_000;
/// The samples of the canopy and the grass that are brought up to date in about 10 ms.
const COVER_BUDGET: usize = 100_000;

/// From higher than so many metres, drifting leaves are too small to see.
const LEAVES_SHOW_BELOW: f32 = 60.0;

impl Vegetation {
    /// A job, an undo or a redo may have put another bake in the document. It is taken only if it fits the ground and
    /// the editor's does not. Afterwards, the document has the editor's, as far as that fits.
    pub(super) fn reconcile_bakes(&mut self, context: &mut Context) {
        let offered = context.document.assets.baked.take();
        let Document { assets, work, .. } = &context.document;
        if let Some(baked) = offered
            && baked.fits(assets, &work.ground)
            && self.needs_bake(context)
        {
            self.baked = baked;
            self.follow_bake(&mut context.camera);
        }
        context.document.assets.set_baked(self.baked.clone(), &context.document.work.ground);
    }

    pub(super) fn follow_bake(&mut self, camera: &mut EditorCamera) {
        let bounds = self.baked.bounds;
        let area = self.terrain().area;
        let is_resized = (bounds.min.xz(), bounds.max.xz()) != (self.bounds.min.xz(), self.bounds.max.xz());
        if is_resized {
            self.cover = GroundCover::new(area);
        }
        if is_resized || (bounds.centre().y - self.bounds.centre().y).abs() > bounds.radius() * 0.1 {
            self.reset_view(bounds, camera);
        }
        self.bounds = bounds;
        camera.scene = bounds;
        self.water = Arc::new(self.baked.ground.water.surface_mesh(area));
        self.charts = charts::of_maps(&self.baked.maps);
        if matches!(&self.overlay, Overlay::Map { key } if self.charts.iter().all(|chart| chart.key != *key)) {
            self.overlay = Overlay::None;
        }
    }

    pub(super) fn follow_work(&mut self, Document { assets, work, .. }: &Document) {
        self.work = work.clone();
        self.models = self.model_cache.models(assets, work);
        self.field.set_planting(self.baked.planting(work));
        self.is_cover_current = false;
        self.is_report_current = false;
        self.changes += 1;
        self.keep_selection();
    }

    /// Returns whether there is something new to draw.
    pub(super) fn grow_between_frames(&mut self) -> bool {
        if self.field.is_complete() {
            return !self.is_cover_current && self.cover.update(&mut self.field, 2 * COVER_BUDGET);
        }
        self.field.generate(2 * BUDGET);
        self.field.is_complete()
    }

    /// Takes the next step toward all that follows from the plants.
    fn follow_field(&mut self, context: &Context) {
        let in_gesture = context.history.in_gesture();
        let is_sliding = in_gesture && self.pointing.held().is_none();
        let is_ready = self.field.is_complete() && !is_sliding;
        let has_changed = is_ready && !self.is_cover_current && self.cover.update(&mut self.field, COVER_BUDGET);
        if has_changed {
            self.is_cover_current = true;
            self.overlay_texture = self.build_overlay_texture();
            self.changes += 1;
        }
        if has_changed || self.shadow_sun != self.sun() {
            self.shadow_sun = self.sun();
            self.far_shadow = Arc::new(self.far_shadow());
        }
        if self.is_cover_current && !in_gesture && !self.is_report_current {
            self.is_report_current = true;
            self.problems = find_problems(&self.field, &context.document.assets, &self.work);
            charts::follow_canopy(&mut self.charts, &self.baked.maps, &self.cover);
        }
        self.is_cover_updating = is_ready && !self.is_cover_current;
    }

    /// Grows the plants and chooses those to draw, once the camera has moved. Returns whether anything still moves.
    pub(super) fn update(&mut self, seconds: f32, context: &Context) -> bool {
        if !self.field.is_complete() {
            self.changes += 1;
        }
        self.field.generate(BUDGET);
        self.follow_field(context);

        let camera = &context.camera;
        let animation = &mut self.animation;
        let height = camera.eye().y - self.baked.terrain.height_and_gradient(camera.eye().xz()).0;
        let leaves = if self.shows_plants && height < LEAVES_SHOW_BELOW { self.work.weather.leaves } else { 0 };
        let leaves = (leaves as f32 * self.guests.share_of_effects()) as u32;
        let ahead = camera.eye() + camera.to_camera().forward * camera.eye().distance(camera.target()).min(14.0);
        animation.update_leaves(leaves, ahead, self.changes, self.render.settings.marks_leaves);
        let world_to_clip = camera.projection() * camera.view();
        let wind = animation.winds[0];
        let bodies = animation.walkers.bodies();
        let is_still = self.render.advance(
            FrameInputs { world_to_clip, pixels: context.pixels, changes: self.changes, wind, bodies },
            animation.playing,
            seconds,
        );
        if self.render.traced.is_none() {
            self.view = self.cull(camera);
            self.render.traced =
                (is_still && self.render.is_tracing()).then(|| Arc::new(self.batches_to_trace(camera)));
        }
        !self.field.is_complete()
            || self.is_cover_updating
            || self.animation.is_moving()
            || self.render.is_tracing() && !is_still
    }
}
