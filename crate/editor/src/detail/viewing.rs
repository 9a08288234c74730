//! Each player's camera, and the one that flies around a frozen view.

use cullery_core::geometry::Aabb;
use cullery_document::detail::Viewer;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Detail, DetailTopic};
use crate::camera::EditorCamera;
use crate::workspace::Context;

impl Detail {
    pub(super) fn viewer(&self) -> &Viewer {
        &self.section.deployment.players[self.player]
    }

    /// The player's, which decides the verdicts.
    pub(super) fn judge_camera<'a>(&'a self, context: &'a Context) -> &'a EditorCamera {
        self.frozen.as_ref().or(self.gallery.as_ref().map(|gallery| &gallery.left)).unwrap_or(&context.camera)
    }

    pub(super) fn judge_camera_mut<'a>(&'a mut self, own: &'a mut EditorCamera) -> &'a mut EditorCamera {
        self.frozen.as_mut().or(self.gallery.as_mut().map(|gallery| &mut gallery.left)).unwrap_or(own)
    }

    pub(super) fn steer(&mut self, context: &mut Context, change: impl FnOnce(&mut EditorCamera)) {
        change(self.judge_camera_mut(&mut context.camera));
    }

    /// The point to stand on.
    pub(super) fn ground(&self, at: Vec2) -> Vec3 {
        self.backdrop.as_ref().map_or(at.extend(self.floor).xzy(), |backdrop| backdrop.terrain().point(at))
    }

    /// A player who is come back to is where they were left.
    pub(super) fn set_player(&mut self, player: usize, context: &mut Context) {
        let camera = self.judge_camera(context);
        self.left_at.insert(self.player, [camera.eye(), camera.target()]);
        self.player = player.min(self.section.deployment.players.len() - 1);
        self.topic = DetailTopic::Player;
        self.go_to_player(context);
    }

    pub(super) fn go_to_player(&mut self, context: &mut Context) {
        let &Viewer { eye, target, field_of_view, .. } = self.viewer();
        let [eye, target] = self.left_at.get(&self.player).copied().unwrap_or([eye, target]);
        self.steer(context, |camera| {
            camera.place(eye, target);
            camera.set_field_of_view(field_of_view);
        });
        self.levels.forget();
        self.load.governor = Default::default();
    }

    /// How far the player's eye is from the point that it looks at, along the ground, and how high over the ground.
    pub(super) fn vantage(&self, context: &Context) -> [f32; 2] {
        let eye = self.judge_camera(context).eye();
        let target = self.judge_camera(context).target();
        [eye.xz().distance(target.xz()), eye.y - self.ground(eye.xz()).y]
    }

    pub(super) fn set_vantage(&mut self, distance: f32, height: f32, context: &mut Context) {
        let eye = self.judge_camera(context).eye();
        let target = self.judge_camera(context).target();
        let eye = self.ground(target.xz() + (eye - target).xz().normalize_or(Vec2::Y) * distance.max(0.01))
            + Vec3::Y * height;
        if eye.is_finite() {
            self.steer(context, |camera| camera.place(eye, target));
        }
    }

    /// The selection, or else what the inspector shows, or else everything.
    pub(super) fn frame_selection(&mut self, camera: &mut EditorCamera) {
        let deployment = &self.section.deployment;
        let around = |of: &dyn Fn(usize) -> bool| {
            (0..self.cast.actors.len())
                .filter(|&actor| of(actor))
                .map(|actor| self.cast.actors[actor].bounds)
                .collect::<Aabb>()
        };
        let bounds = match (&self.gallery, self.selected, &self.topic) {
            (Some(gallery), ..) => gallery.bounds,
            (_, Some(mark), _) => self.bounds_of(mark).grown(self.bounds_of(mark).radius() * 0.6),
            (.., &DetailTopic::Area { place }) => Aabb::around([self.ground(deployment.districts[place].at)])
                .grown(deployment.districts[place].radius * 0.6),
            (.., &DetailTopic::Force { place }) => {
                around(&|actor| self.cast.actors[actor].unit.is_some_and(|[own, _]| own == place))
            }
            _ => self.extent,
        };
        if self.gallery.is_none() && self.selected.is_none() {
            camera
                .look_from((camera.eye() - camera.target()).with_y(0.0).normalize_or(Vec3::Z).with_y(0.8).normalize());
        }
        camera.frame(bounds);
    }

    pub(super) fn move_about(&self, seconds: f32, velocity: Vec3, camera: &mut EditorCamera) {
        let Some(backdrop) = self.backdrop.as_ref().filter(|_| self.gallery.is_none()) else {
            return camera.fly(velocity * 0.4, seconds);
        };
        let height = camera.keep_over(backdrop.terrain(), false);
        camera.fly(velocity * height.max(4.0) / camera.scene.radius(), seconds);
        camera.keep_over(backdrop.terrain(), false);
    }
}
