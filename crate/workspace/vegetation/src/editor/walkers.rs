//! Bodies that walk through the grass: the user's own, and NPCs.

use std::f32::consts::TAU;
use std::sync::Arc;

use cullery_core::landscape::Terrain;
use cullery_core::math::Rng;
use cullery_core::scene::Mesh;
use cullery_document::Invalid;
use cullery_editor::figure::striding;
use cullery_render::MaterialOverride;
use cullery_render::outdoors::{Batch, Instances};
use glam::{Affine3A, Quat, Vec2, Vec3, Vec4};

const MAX_NPCS: usize = 12;
/// In metres.
const HEIGHT: f32 = 1.75;
/// The radius in which it tramples the grass, in metres.
const RADIUS: f32 = 0.42;
/// The length of one walk cycle, in metres.
const TWO_STEPS: f32 = 1.7;
/// How far an NPC goes from where it was put.
const RANGE: f32 = 6.0;
/// In m/s.
const PACE: f32 = 2.2;
/// The meshes of one walk cycle.
const POSES: usize = 16;
const COAT: Vec4 = Vec4::new(0.55, 0.1, 0.04, 0.92);

#[derive(Clone, Copy, PartialEq)]
pub struct Walker {
    pub at: Vec2,
    /// Where it is making for.
    pub goal: Option<Vec2>,
    home: Vec2,
    heading: Vec2,
    /// The metres since it last stood still.
    walked: f32,
}

#[derive(Default)]
pub struct Walkers {
    pub own: Option<Walker>,
    pub npcs: Vec<Walker>,
    /// All the walkers, as of the frame before.
    last: Vec<Walker>,
    poses: Vec<Arc<Mesh>>,
}

impl Walker {
    pub fn new(at: Vec2, heading: Vec2) -> Self {
        Self { at, goal: None, home: at, heading, walked: 0.0 }
    }

    /// `stride` is its share of a walking pace.
    fn walk(&mut self, stride: Vec2, seconds: f32, terrain: &Terrain) {
        self.goal = self.goal.filter(|goal| stride == Vec2::ZERO && goal.distance(self.at) > (PACE * seconds).max(0.2));
        let by = self.goal.map_or(stride, |goal| (goal - self.at).normalize()) * PACE * seconds;
        self.at = (self.at + by).clamp(terrain.area.min, terrain.area.max);
        if by != Vec2::ZERO {
            self.heading = self.heading.rotate_towards(by.normalize(), seconds * 9.0);
            self.walked += by.length();
        } else if seconds > 0.0 {
            self.walked = 0.0;
        }
    }

    fn placement(&self, terrain: &Terrain) -> Affine3A {
        let facing = Quat::from_rotation_y((-self.heading.x).atan2(-self.heading.y));
        Affine3A::from_scale_rotation_translation(Vec3::splat(HEIGHT), facing, terrain.point(self.at))
    }
}

impl Walkers {
    /// The user's own walks by `stride` for `seconds`, and the NPCs for as long as the weather's clock `ran`.
    pub fn advance(&mut self, stride: Vec2, seconds: f32, ran: f32, terrain: &Terrain) {
        self.last = self.all().copied().collect();
        if let Some(own) = &mut self.own {
            own.walk(stride, seconds, terrain);
        }
        for (npc, number) in self.npcs.iter_mut().zip(0..).filter(|_| ran > 0.0) {
            let mut rng = Rng(number).fork(npc.at.x.to_bits());
            let away = Vec2::from_angle(rng.between(0.0, TAU)) * rng.between(0.5, 1.0) * RANGE;
            npc.goal.get_or_insert((npc.home + away).clamp(terrain.area.min, terrain.area.max));
            npc.walk(Vec2::ZERO, ran * 0.6, terrain);
        }
        if self.poses.is_empty() && !self.last.is_empty() {
            let posed = |pose: usize| striding(0, 0.42 * (pose as f32 / POSES as f32 * TAU).sin());
            self.poses = (0..POSES)
                .map(posed)
                .map(|mesh| Arc::new(Mesh { colors: vec![COAT; mesh.positions.len()], ..mesh }))
                .collect();
        }
    }

    /// Adds an NPC at a point, or beside it if others may be there.
    pub fn add_npc(&mut self, at: Vec2) -> Result<(), Invalid> {
        if self.npcs.len() == MAX_NPCS {
            return Err(Invalid::Refused("There can be up to 12 NPCs."));
        }
        let others = self.all().count() as f32;
        let aside = Vec2::from_angle(others * 2.4);
        self.npcs.push(Walker::new(at + aside * others.min(1.0) * 1.5, aside));
        Ok(())
    }

    pub fn all(&self) -> impl Iterator<Item = &Walker> {
        self.npcs.iter().chain(&self.own)
    }

    /// Each walker as a position and a radius.
    pub fn bodies(&self) -> Vec<(Vec2, f32)> {
        self.all().map(|walker| (walker.at, RADIUS)).collect()
    }

    pub fn batches(&self, terrain: &Terrain) -> impl Iterator<Item = Batch> {
        self.all().zip(&self.last).map(|(now, last)| {
            let poses = [now, last].map(|walker| walker.placement(terrain));
            let mesh = self.poses[(now.walked / TWO_STEPS * POSES as f32) as usize % POSES].clone();
            Batch {
                mesh,
                is_generated: true,
                material_override: MaterialOverride::default(),
                instances: Instances::Transforms(vec![poses]),
            }
        })
    }
}
