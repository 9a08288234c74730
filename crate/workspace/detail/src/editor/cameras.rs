//! Each player's camera, and the one that flies around a frozen view.

use cullery_core::geometry::Aabb;
use cullery_editor::EditorCamera;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Context, Detail, DetailTopic};
use crate::document::Viewer;

impl Detail {
    pub(super) fn viewer(&self) -> &Viewer {
        &self.work.deployment.players[self.player]
    }

    /// The player's camera, which decides the verdicts.
    pub(super) fn culling_camera<'a>(&'a self, context: &'a Context) -> &'a EditorCamera {
        self.frozen
            .as_ref()
            .or(self.gallery.as_ref().map(|gallery| &gallery.previous_camera))
            .unwrap_or(&context.camera)
    }

    pub(super) fn culling_camera_mut<'a>(&'a mut self, own: &'a mut EditorCamera) -> &'a mut EditorCamera {
        self.frozen.as_mut().or(self.gallery.as_mut().map(|gallery| &mut gallery.previous_camera)).unwrap_or(own)
    }

    /// The point on the ground at an x and a z.
    pub(super) fn ground(&self, at: Vec2) -> Vec3 {
        self.backdrop.as_ref().map_or(at.extend(self.floor).xzy(), |backdrop| backdrop.terrain().point(at))
    }

    /// Changes to another player. Each keeps the view that they were left with.
    pub(super) fn set_player(&mut self, player: usize, context: &mut Context) {
        let camera = self.culling_camera(context);
        self.saved_views.insert(self.player, [camera.eye(), camera.target()]);
        self.player = player.min(self.work.deployment.players.len() - 1);
        self.topic = DetailTopic::Player;
        self.go_to_player(context);
    }

    pub(super) fn go_to_player(&mut self, context: &mut Context) {
        let &Viewer { eye, target, field_of_view, .. } = self.viewer();
        let [eye, target] = self.saved_views.get(&self.player).copied().unwrap_or([eye, target]);
        let camera = self.culling_camera_mut(&mut context.camera);
        camera.place(eye, target);
        camera.set_field_of_view(field_of_view);
        self.selector.reset();
        self.load.controller = Default::default();
    }

    /// How far the player's eye is from the point that it looks at, along the ground, and how high over the ground.
    pub(super) fn viewpoint(&self, context: &Context) -> [f32; 2] {
        let eye = self.culling_camera(context).eye();
        let target = self.culling_camera(context).target();
        [eye.xz().distance(target.xz()), eye.y - self.ground(eye.xz()).y]
    }

    pub(super) fn set_viewpoint(&mut self, distance: f32, height: f32, context: &mut Context) {
        let eye = self.culling_camera(context).eye();
        let target = self.culling_camera(context).target();
        let eye = self.ground(target.xz() + (eye - target).xz().normalize_or(Vec2::Y) * distance.max(0.01))
            + Vec3::Y * height;
        if eye.is_finite() {
            self.culling_camera_mut(&mut context.camera).place(eye, target);
        }
    }

    /// The bounds of the selection, or else of what the inspector shows, or else of everything.
    fn selection_bounds(&self) -> Aabb {
        let deployment = &self.work.deployment;
        let around = |of: &dyn Fn(usize) -> bool| {
            (0..self.world.actors.len())
                .filter(|&actor| of(actor))
                .map(|actor| self.world.actors[actor].bounds)
                .collect::<Aabb>()
        };
        match (&self.gallery, self.selected, &self.topic) {
            (Some(gallery), ..) => gallery.bounds,
            (_, Some(target), _) => self.bounds_of(target).grown(self.bounds_of(target).radius() * 0.6),
            (.., &DetailTopic::Area { index }) => Aabb::around([self.ground(deployment.districts[index].at)])
                .grown(deployment.districts[index].radius * 0.6),
            (.., &DetailTopic::Force { index }) => {
                around(&|actor| self.world.actors[actor].unit.is_some_and(|[own, _]| own == index))
            }
            (.., DetailTopic::Model { name }) => {
                let first = self.world.actors.iter().find(|actor| self.scene.name_of(actor.prototype) == name);
                first.map_or(self.extent, |actor| actor.bounds.grown(actor.bounds.radius() * 0.6))
            }
            _ => self.extent,
        }
    }

    /// Coming closer would change an object's verdict, so the camera stays as long as that is in view at all.
    pub(super) fn reveal_selection(&mut self, camera: &mut EditorCamera) {
        let bounds = self.selection_bounds();
        let is_shown = match (self.selected, &self.topic) {
            (None, DetailTopic::Model { .. }) => false,
            (None, DetailTopic::Player | DetailTopic::Policy) => true,
            _ => camera.has_in_view(bounds.centre()),
        };
        if !is_shown && self.gallery.is_none() {
            self.frame_selection(camera);
        }
    }

    pub(super) fn frame_selection(&mut self, camera: &mut EditorCamera) {
        if self.gallery.is_none() && self.selected.is_none() {
            camera
                .look_from((camera.eye() - camera.target()).with_y(0.0).normalize_or(Vec3::Z).with_y(0.8).normalize());
        }
        camera.frame(self.selection_bounds());
    }

    pub(super) fn fly(&self, seconds: f32, velocity: Vec3, camera: &mut EditorCamera) {
        let Some(backdrop) = self.backdrop.as_ref().filter(|_| self.gallery.is_none()) else {
            return camera.fly(velocity * 0.4, seconds);
        };
        let height = camera.keep_over(backdrop.terrain(), false);
        camera.fly(velocity * height.max(4.0) / camera.scene.radius(), seconds);
        camera.keep_over(backdrop.terrain(), false);
    }
}
