//! Where the camera goes.

use cullery_core::geometry::Aabb;
use cullery_core::landscape::Plant;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::walkers::{Walker, Walkers};
use super::{Overlay, Vegetation, VegetationTool};
use cullery_editor::EditorCamera;

/// The share of the terrain's width that the first view is fitted to.
const FIRST_VIEW: f32 = 0.58;
/// A plant whose radius is under so many CSS pixels cannot be made out.
const MIN_REVEALED_RADIUS: f32 = 4.0;

impl Vegetation {
    /// Resets the camera, the walkers and the question for a terrain with these bounds.
    pub(super) fn reset_view(&mut self, bounds: Aabb, camera: &mut EditorCamera) {
        let viewport = camera.viewport;
        let [min, max] = [bounds.min, bounds.max].map(|corner| bounds.centre().lerp(corner, FIRST_VIEW));
        *camera = EditorCamera::outdoors(bounds);
        self.frozen = None;
        self.asked_at = None;
        self.animation.walkers = Walkers::default();
        camera.resize(viewport);
        camera.frame(Aabb { min, max });
    }

    pub(super) fn frame_all(&mut self, camera: &mut EditorCamera) {
        self.animation.walkers.own = None;
        camera.look_from((camera.eye() - camera.target()).with_y(0.0).normalize_or(Vec3::Z).with_y(0.6).normalize());
        camera.frame(self.bounds);
    }

    pub(super) fn go_close(&mut self, camera: &mut EditorCamera) {
        let from = camera.target();
        let plant = self.nearest_of_selected(from);
        let (at, radius) = self.asked_at.map(|at| (at, 3.0)).or(plant).unwrap_or((from.xz(), 3.0));
        let target = self.terrain().point(at) + Vec3::Y * (radius * 0.4 + self.water_depth(at));
        let away = (radius * 3.5).max(4.0);
        // From the most open side, and of those alike, the one that the camera is on.
        let present = (camera.eye() - from).xz().normalize_or(Vec2::Y);
        let sides = [0.0, 1.0, -1.0, 2.0, -2.0, 3.0].map(|angle| present.rotate(Vec2::from_angle(angle)));
        let shade = |side: &Vec2| (self.cover.canopy.sample(self.terrain().area.uv_of(at + side * away)) / 60.0) as u32;
        let side = sides.into_iter().min_by_key(shade).unwrap_or(present);
        camera.look_from(Vec3::new(side.x, 0.16, side.y).normalize());
        camera.go_to(target, away);
    }

    /// Goes close to the selected species, unless the view shows it already.
    pub(super) fn reveal_species(&mut self, camera: &mut EditorCamera) {
        let Some((at, radius)) = self.nearest_of_selected(camera.target()) else { return };
        let foot = self.terrain().point(at);
        let is_plain = camera.has_in_view(foot) && radius > MIN_REVEALED_RADIUS * camera.pixel_size(foot);
        let is_busy = self.asked_at.is_some() || self.animation.walkers.own.is_some();
        if !is_plain && !is_busy && self.overlay == Overlay::None {
            self.go_close(camera);
        }
    }

    /// The place and the radius of the selected species' plant that is nearest to a point.
    fn nearest_of_selected(&self, from: Vec3) -> Option<(Vec2, f32)> {
        let species = self.selected()?;
        let distance = |plant: &Plant| plant.position.distance_squared(from);
        let (variant, plant) = self.field.plants(species).min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)))?;
        Some((plant.position.xz(), self.models[species][variant].bounds.radius() * plant.scale))
    }

    pub(super) fn set_walking(&mut self, walking: bool, camera: &mut EditorCamera) {
        if walking && self.animation.walkers.own.is_none() {
            let at = self.asked_at.take().unwrap_or(camera.target().xz());
            let heading = camera.to_camera().forward.xz().normalize_or(Vec2::NEG_Y);
            self.animation.walkers.own =
                Some(Walker::new(at.clamp(self.terrain().area.min, self.terrain().area.max), heading));
            camera.look_from(Vec3::new(-heading.x, 0.32, -heading.y).normalize());
            camera.go_to(self.terrain().point(at), 5.5);
            self.set_tool(VegetationTool::Ask);
        }
        if !walking {
            self.animation.walkers.own = None;
        }
    }

    /// The keys steer the walker if there is one, and else the camera.
    pub(super) fn steer(&mut self, seconds: f32, velocity: Vec3, camera: &mut EditorCamera) {
        let terrain = &*self.baked.terrain;
        let forward = camera.to_camera().forward.xz().normalize_or(Vec2::NEG_Y);
        // A traced image is of one moment.
        if self.render.is_tracing() {
            self.animation.playing = false;
        }
        self.animation.advance(seconds, forward * velocity.z + forward.perp() * velocity.x, terrain, &self.work);
        match self.animation.walkers.own {
            Some(own) => camera.follow(terrain.point(own.at) + Vec3::Y * 1.1),
            None => {
                let height = camera.keep_over(terrain, true);
                camera.fly(velocity * height.max(4.0) / self.bounds.radius(), seconds);
            }
        }
        camera.keep_over(terrain, self.animation.walkers.own.is_none());
    }
}
