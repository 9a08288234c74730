//! Someone who walks through a scene, and whose camera decides what is drawn.

use std::f32::consts::FRAC_PI_2;

use glam::{EulerRot, Quat, Vec2, Vec3};

use crate::camera::Rig;

const RADIANS_PER_PIXEL: f32 = 0.0035;
/// In the player's heights a second, so that a level of any scale feels the same.
const SPEED: f32 = 1.8;
/// The highest step that a player takes without falling, as a share of their height.
pub const STEP: f32 = 0.27;
/// In the player's heights a second squared.
pub const GRAVITY: f32 = 6.0;
/// How far a drag walks, in the player's heights.
const STRIDE_PER_PIXEL: f32 = 0.006;

/// What a player walks on and bumps into.
pub trait Footing {
    fn player_height(&self) -> f32;
    /// Too short to pass through a wall.
    fn longest_step(&self) -> f32;
    /// Where a level step takes the head. One who was put in a wall may still walk out of it.
    fn stepped(&self, head: Vec3, by: Vec3) -> Vec3;
    /// Of the feet. It is negative where the floor is a step up.
    fn height_over_floor(&self, head: Vec3) -> Option<f32>;
}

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
        Self {
            head: Vec3::ZERO,
            yaw: 0.0,
            pitch: 0.0,
            third_person: false,
            collides,
            falling: None,
            stride: Vec2::ZERO,
        }
    }

    /// The player stays there, even in mid-air, until the next step.
    pub fn put(&mut self, head: Vec3, toward: Vec3) {
        let toward = toward.normalize_or(self.forward());
        self.head = head;
        self.falling = None;
        self.yaw = (-toward.x).atan2(-toward.z);
        self.pitch = toward.y.asin();
        self.turn(Vec2::ZERO);
    }

    pub fn forward(&self) -> Vec3 {
        Quat::from_euler(EulerRot::YXZ, self.yaw, self.pitch, 0.0) * Vec3::NEG_Z
    }

    pub fn facing(&self) -> Quat {
        Quat::from_rotation_y(self.yaw)
    }

    /// `velocity` is right, up and forward, 1 being a walk. Returns whether the player is falling.
    pub fn advance(&mut self, velocity: Vec3, seconds: f32, footing: &impl Footing) -> bool {
        let stride = std::mem::take(&mut self.stride);
        let tall = footing.player_height();
        let by = (velocity * SPEED * seconds + Vec3::new(stride.x, 0.0, stride.y)) * tall;
        if !self.collides {
            self.head += self.facing() * Vec3::new(by.x, by.y, 0.0) + self.forward() * by.z;
            self.falling = None;
            return false;
        }
        let level = self.facing() * Vec3::new(by.x, 0.0, -by.z);
        let steps = (level.length() / footing.longest_step()).ceil();
        (0..steps as usize).for_each(|_| self.step(level / steps, footing));
        if let Some(speed) = self.falling.map(|speed| speed + GRAVITY * tall * seconds) {
            let height = footing.height_over_floor(self.head).unwrap_or_default();
            self.head.y -= height.min(speed * seconds);
            self.falling = (height > speed * seconds).then_some(speed);
        }
        self.falling.is_some()
    }

    fn step(&mut self, by: Vec3, footing: &impl Footing) {
        let head = footing.stepped(self.head, by);
        let height = footing.height_over_floor(head);
        // One who was put over nothing may still walk on.
        if height.is_none() && footing.height_over_floor(self.head).is_some() {
            return;
        }
        self.head = head;
        match height {
            Some(height) if height <= footing.player_height() * STEP && self.falling.is_none() => self.head.y -= height,
            Some(_) => self.falling = self.falling.or(Some(0.0)),
            None => self.falling = None,
        }
    }
}

impl Rig for Player {
    fn aim(&self) -> [Vec3; 2] {
        [self.head, self.head + self.forward()]
    }

    fn set_aim(&mut self, [eye, target]: [Vec3; 2]) {
        self.put(eye, target - eye);
    }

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
