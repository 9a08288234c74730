//! Someone who walks through a scene, and whose camera decides what is drawn.

use std::f32::consts::FRAC_PI_2;

use cullery_core::geometry::Scenery;
use cullery_core::rooms::Build;
use glam::{EulerRot, Quat, Vec2, Vec3};

use crate::camera::Rig;

const RADIANS_PER_PIXEL: f32 = 0.0035;
/// These are in the player's own heights, so that a level of any scale feels the same.
const SPEED: f32 = 1.8;
const STEP: f32 = 0.27;
pub const GRAVITY: f32 = 6.0;
const STRIDE_PER_PIXEL: f32 = 0.006;

#[derive(Clone, Debug)]
pub struct Player {
    pub head: Vec3,
    yaw: f32,
    pitch: f32,
    pub third_person: bool,
    /// If not, the player flies, through walls too.
    pub collides: bool,
    /// How fast, while falling.
    falling: Option<f32>,
    /// Right and forward, from a drag that is yet to be walked.
    stride: Vec2,
}

impl Player {
    pub fn new(collides: bool) -> Self {
        let (head, yaw, pitch, third_person, falling, stride) = Default::default();
        Self { head, yaw, pitch, third_person, collides, falling, stride }
    }

    /// The player stays there, even in mid-air, until the next step.
    pub fn put(&mut self, head: Vec3, toward: Vec3) {
        let toward = toward.normalize_or(self.forward());
        (self.head, self.falling) = (head, None);
        (self.yaw, self.pitch) = ((-toward.x).atan2(-toward.z), toward.y.asin());
        self.turn(Vec2::ZERO);
    }

    pub fn forward(&self) -> Vec3 {
        Quat::from_euler(EulerRot::YXZ, self.yaw, self.pitch, 0.0) * Vec3::NEG_Z
    }

    pub fn facing(&self) -> Quat {
        Quat::from_rotation_y(self.yaw)
    }

    /// Where the camera is. In third person it hangs back, as far as the walls let it.
    pub fn eye(&self, scenery: &Scenery, build: Build) -> Vec3 {
        if !self.third_person {
            return self.head;
        }
        let back = (Vec3::Y * 0.18 - self.forward()).normalize();
        let wall = scenery.touch(self.head, back, build.boom + build.radius / 2.0).filter(|_| self.collides);
        self.head + back * wall.map_or(build.boom, |wall| (wall.distance - build.radius / 2.0).max(0.0))
    }

    /// `velocity` is right, up and forward, 1 being a walk. Returns whether the player is falling.
    pub fn advance(&mut self, velocity: Vec3, seconds: f32, scenery: &Scenery, build: Build) -> bool {
        let stride = std::mem::take(&mut self.stride);
        let by = (velocity * SPEED * seconds + Vec3::new(stride.x, 0.0, stride.y)) * build.height;
        if !self.collides {
            self.head += self.facing() * Vec3::new(by.x, by.y, 0.0) + self.forward() * by.z;
            self.falling = None;
            return false;
        }
        let level = self.facing() * Vec3::new(by.x, 0.0, -by.z);
        // No step is long enough to pass through a wall.
        let steps = (level.length() / (build.radius / 2.0)).ceil();
        (0..steps as usize).for_each(|_| self.step(level / steps, scenery, build));
        if let Some(speed) = self.falling.map(|speed| speed + GRAVITY * build.height * seconds) {
            let height = self.height_over_floor(self.head, scenery, build).unwrap_or_default();
            self.head.y -= height.min(speed * seconds);
            self.falling = (height > speed * seconds).then_some(speed);
        }
        self.falling.is_some()
    }

    /// Negative where the floor is a step up.
    fn height_over_floor(&self, head: Vec3, scenery: &Scenery, build: Build) -> Option<f32> {
        let knee = head - Vec3::Y * (build.eye - build.height * STEP);
        let under = |toe: Vec3| Some(scenery.touch(knee + toe * build.radius / 3.0, Vec3::NEG_Y, f32::MAX)?.distance);
        // The foot bridges a crack between two floors, but does not hang over an edge.
        let bridges = [Vec3::X, Vec3::Z].into_iter().filter_map(|way| Some(under(way)?.max(under(-way)?)));
        bridges.chain(under(Vec3::ZERO)).reduce(f32::min).map(|drop| drop - build.height * STEP)
    }

    /// The body is a stack of balls from the knees up, which walls push aside.
    fn step(&mut self, by: Vec3, scenery: &Scenery, build: Build) {
        let (lowest, highest) =
            (build.height * STEP + build.radius - build.eye, build.height - build.radius - build.eye);
        let contact = |head: Vec3| {
            let balls = [lowest, lowest.midpoint(highest), highest].map(|height| head + Vec3::Y * height);
            let gaps = balls.into_iter().filter_map(|ball| Some(ball - scenery.nearest(ball, build.radius * 0.99)?));
            gaps.min_by(|a, b| a.length().total_cmp(&b.length()))
        };
        let mut head = self.head + by;
        for _ in 0..4 {
            let Some(gap) = contact(head) else { break };
            let clear = (build.radius.powi(2) - gap.y.powi(2)).sqrt();
            head += gap.with_y(0.0).normalize_or_zero() * (clear - gap.with_y(0.0).length()).min(build.radius / 2.0);
        }
        // One who was put in a wall, or over nothing, may still walk out of it.
        let height = self.height_over_floor(head, scenery, build);
        let is_stuck = contact(head).is_some() && contact(self.head).is_none();
        if is_stuck || height.is_none() && self.height_over_floor(self.head, scenery, build).is_some() {
            return;
        }
        self.head = head;
        match height {
            Some(height) if height <= build.height * STEP && self.falling.is_none() => self.head.y -= height,
            Some(_) => self.falling = self.falling.or(Some(0.0)),
            None => self.falling = None,
        }
    }
}

impl Rig for Player {
    fn turn(&mut self, pixels: Vec2) {
        self.yaw -= pixels.x * RADIANS_PER_PIXEL;
        self.pitch = (self.pitch - pixels.y * RADIANS_PER_PIXEL).clamp(0.02 - FRAC_PI_2, FRAC_PI_2 - 0.02);
    }

    /// Pulls the floor along, which is how a tablet walks.
    fn pan(&mut self, pixels: Vec2) {
        self.stride += Vec2::new(-pixels.x, pixels.y) * STRIDE_PER_PIXEL;
    }

    /// Only the wheel counts, and not the wobble between two fingers that walk.
    fn zoom(&mut self, factor: f32) {
        if (factor - 1.0).abs() > 0.08 {
            self.third_person = factor > 1.0;
        }
    }
}
