//! Objects made of flat-coloured faces.

use std::f32::consts::TAU;

use cullery_core::geometry::{Aabb, r2_point};
use glam::{Affine3A, Quat, Vec2, Vec3, vec3};

#[derive(Clone, Copy)]
pub enum Finish {
    /// A linear albedo, which takes light and casts shadow.
    Matt(Vec3),
    /// A colour that is shown as it is: a flame, or the inside of a wall.
    Plain(Vec3),
}

pub struct Face {
    /// Counter-clockwise, in the world.
    pub corners: [Vec3; 4],
    pub finish: Finish,
}

pub struct Lamp {
    pub at: Vec3,
    /// The light that it gives a face one metre away.
    pub color: Vec3,
}

pub struct Object {
    pub name: String,
    pub faces: Vec<Face>,
    pub lamps: Vec<Lamp>,
    /// If none, the pivot is the middle of its box.
    pub pivot: Option<Vec3>,
    /// Places what is carved next.
    pub frame: Affine3A,
}

impl Object {
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), faces: Vec::new(), lamps: Vec::new(), pivot: None, frame: Affine3A::IDENTITY }
    }

    pub fn pivot(&self) -> Vec3 {
        self.pivot.unwrap_or_else(|| Aabb::around(self.faces.iter().flat_map(|face| face.corners)).centre())
    }

    pub fn face(&mut self, corners: [Vec3; 4], finish: Finish) {
        self.faces.push(Face { corners: corners.map(|corner| self.frame.transform_point3(corner)), finish });
    }

    pub fn lamp(&mut self, at: Vec3, color: Vec3) {
        self.lamps.push(Lamp { at: self.frame.transform_point3(at), color });
    }

    /// A closed box. `finish` is told which way each side faces.
    pub fn solid(&mut self, bounds: Aabb, finish: impl Fn(Vec3) -> Finish) {
        let sides = [[4, 6, 2, 0], [1, 3, 7, 5], [0, 1, 5, 4], [6, 7, 3, 2], [2, 3, 1, 0], [4, 5, 7, 6]];
        let ways = [Vec3::NEG_X, Vec3::X, Vec3::NEG_Y, Vec3::Y, Vec3::NEG_Z, Vec3::Z];
        for (side, way) in sides.into_iter().zip(ways) {
            self.face(side.map(|corner| bounds.corners()[corner]), finish(way));
        }
    }

    /// A box that stands on `foot`.
    pub fn block(&mut self, foot: [f32; 3], size: [f32; 3], color: Vec3) {
        let min = Vec3::from(foot) - Vec3::from(size).with_y(0.0) / 2.0;
        self.solid(Aabb { min, max: min + Vec3::from(size) }, |_| Finish::Matt(color));
    }

    /// A shape turned about the upright through `foot`. The profile is radii and heights, from the bottom up.
    pub fn lathe(&mut self, foot: [f32; 3], sides: usize, profile: &[[f32; 2]], finish: Finish) {
        let at = |side: usize, [radius, height]: [f32; 2]| {
            Vec3::from(foot)
                + Quat::from_rotation_y(TAU * (side as f32 + 0.5) / sides as f32) * vec3(0.0, height, radius)
        };
        for (band, side) in profile.windows(2).flat_map(|band| (0..sides).map(move |side| (band, side))) {
            self.face([at(side, band[0]), at(side + 1, band[0]), at(side + 1, band[1]), at(side, band[1])], finish);
        }
    }

    /// Covers a rectangle with staggered tiles, each of its own shade, which also gives the light vertices to fall on.
    /// It is seen from the side on which `along` turns counter-clockwise to `up`.
    pub fn tile(&mut self, corner: Vec3, [along, up]: [Vec3; 2], size: Vec2, joint: f32, color: Vec3) {
        let length = along.length();
        let rows = (up.length() / size.y).round().max(1.0);
        let way = along / length;
        let rise = up / rows;
        let inset = [way * joint, rise.normalize() * joint];
        for start in (0..rows as usize).map(|row| corner + rise * row as f32) {
            let stagger = luck(start.dot(rise.normalize()) * 7.0).x * size.x;
            let first = (stagger - start.dot(way)).rem_euclid(size.x);
            let inner = (0..).map(|step| first + step as f32 * size.x).take_while(|&at| at < length - size.x / 5.0);
            let cuts: Vec<_> = [0.0].into_iter().chain(inner.filter(|&at| at > size.x / 5.0)).chain([length]).collect();
            for cut in cuts.windows(2) {
                let low = start + way * cut[0] + inset[0];
                let high = start + way * cut[1] - inset[0];
                let shade = luck(low.dot(vec3(13.0, 71.0, 29.0))) - 0.5;
                let tint = 1.0 + joint.min(0.01) * 100.0 * (vec3(0.08, 0.0, -0.08) * shade.y + shade.x * 0.4);
                let corners = [low + inset[1], high + inset[1], high + rise - inset[1], low + rise - inset[1]];
                self.face(corners, Finish::Matt(color * tint));
            }
        }
    }
}

/// Two numbers from 0 to 1 that look random.
pub fn luck(seed: f32) -> Vec2 {
    let whole = (seed * 10.0).round() as i32 as u32;
    r2_point((whole.wrapping_mul(whole) ^ whole << 3) as usize)
}
