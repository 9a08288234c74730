//! Tells doors from walls, by their names and shapes.
//!
//! A wall that is taken for a door costs one portal. A door that is taken for a wall hides a room once it opens.

use std::f32::consts::PI;
use std::ops::Range;

use glam::{Quat, Vec3, vec3};

use super::bound::{box_transform, dominant_yaw};
use super::{Contents, TOLERANCE};
use crate::geometry::{Plane, Polygon, Ray, area_vector, polygon};
use crate::scene::{Instance, Transform, split_words};

const DOOR_WORDS: [&str; 7] = ["door", "doors", "gate", "gates", "hatch", "portcullis", "shutter"];
const BUILDING_WORDS: [&str; 9] = ["wall", "walls", "frame", "arch", "house", "tower", "floor", "ceiling", "roof"];
/// In walker heights: the longest side of a door, and of one that is known by its shape alone.
const SIZES: Range<f32> = 0.2..6.0;
const UNNAMED_SIZES: Range<f32> = 0.9..1.7;

/// The last noun counts: `wall_doorway_door` is a door, and `gate_house_wall` is not.
pub(super) fn is_named_as_door(name: &str) -> bool {
    last_noun(name).is_some_and(|word| DOOR_WORDS.contains(&word.as_str()))
}

pub(super) fn is_named_as_building(name: &str) -> bool {
    last_noun(name).is_some_and(|word| BUILDING_WORDS.contains(&word.as_str()))
}

fn last_noun(name: &str) -> Option<String> {
    split_words(name).into_iter().rfind(|word| DOOR_WORDS.iter().chain(&BUILDING_WORDS).any(|known| known == word))
}

/// The rectangle that a shut door fills.
#[derive(Clone, Copy)]
pub(super) struct Leaf {
    pub centre: Vec3,
    pub plane: Plane,
    pub width: f32,
    pub height: f32,
}

impl Leaf {
    /// Whether a portal in `plane` is near enough to be this door's.
    pub fn is_near(&self, plane: Plane) -> bool {
        plane.normal.dot(self.plane.normal).abs() > 0.98 && plane.distance(self.centre).abs() < self.height * 0.2
    }
}

/// An object's box, with its thinnest side along Z, and rays along that.
pub(super) struct Slab<'a> {
    contents: &'a Contents,
    object: usize,
    frame: Transform,
    walker: f32,
}

impl<'a> Slab<'a> {
    pub fn new(contents: &'a Contents, instance: &Instance, walker: f32) -> Self {
        let normals = instance.triangles().map(area_vector);
        let yaw = dominant_yaw(normals.map(|normal| (normal, normal.with_y(0.0).length())), PI);
        let points: Vec<_> = instance.points().collect();
        let upright = box_transform(&points, yaw);
        let is_hatch = upright.scale.y < upright.scale.z;
        let frame = if is_hatch { box_transform(&points, yaw * Quat::from_rotation_x(PI / 2.0)) } else { upright };
        Self { contents, object: instance.object, frame, walker }
    }

    /// The slab of an instance that looks like a door. One that is named as a door, or `is_suspect` for another reason,
    /// need only be solid.
    pub fn of_door(contents: &'a Contents, instance: &Instance, walker: f32, is_suspect: bool) -> Option<Self> {
        let is_suspect = is_suspect || is_named_as_door(&contents.objects()[instance.object].name);
        let sizes = if is_suspect { SIZES } else { UNNAMED_SIZES };
        let is_door_sized = sizes.contains(&(instance.bounds().size().max_element() / walker));
        let slab = is_door_sized.then(|| Self::new(contents, instance, walker))?;
        (slab.is_solid() && (is_suspect || slab.is_set_into_a_wall())).then_some(slab)
    }

    /// None if it hangs in no frame, as a door that stands open does not.
    pub fn leaf(&self) -> Option<Leaf> {
        self.is_framed().then(|| self.rectangle())
    }

    /// Whether it lies in a portal, and is about as large.
    pub fn fills(&self, portal: &Polygon) -> bool {
        let leaf = self.rectangle();
        leaf.is_near(portal.plane)
            && portal.covers(leaf.centre, 0.0)
            && leaf.width * leaf.height < polygon::area(&portal.corners) * 2.0
    }

    fn rectangle(&self) -> Leaf {
        let Transform { translation, rotation, scale } = self.frame;
        let plane = Plane::through(translation, rotation * Vec3::Z);
        Leaf { centre: translation, plane, width: scale.x, height: scale.y }
    }

    /// How far the first surface stands out from the slab's middle toward `side`, at a point of the slab's plane. It is
    /// the slab's own surface or, if not `is_own`, any other.
    fn relief(&self, x: f32, y: f32, side: f32, is_own: bool) -> Option<f32> {
        let Transform { translation, rotation, scale } = self.frame;
        let reach = scale.z / 2.0 + self.walker * 0.3;
        let origin = translation + rotation * vec3(x, y, side * reach);
        let ray = Ray { origin, direction: rotation * Vec3::Z * -side };
        let hit = self.contents.tlas().first_hit(ray, reach * 2.0, |hit| (hit.object == self.object) == is_own)?;
        Some(reach - hit.distance)
    }

    /// Points just beyond its left, its right and its top.
    fn surround(&self) -> [[f32; 2]; 3] {
        let beyond = self.frame.scale / 2.0 + self.walker * 0.04;
        [[-beyond.x, 0.0], [beyond.x, 0.0], [0.0, beyond.y]]
    }

    /// A door frame, or a wall with a doorway, has a hole at knee height. A grille is no wall to begin with.
    fn is_solid(&self) -> bool {
        let size = self.frame.scale;
        let across = (-7..=7).map(|step| step as f32 / 18.0);
        let holes = across.filter(|x| self.relief(x * size.x, -0.3 * size.y, 1.0, true).is_none());
        size.z < size.x.min(size.y) * 0.75 && holes.count() <= 1
    }

    fn is_framed(&self) -> bool {
        self.surround()[..2].iter().all(|&[x, y]| self.relief(x, y, 1.0, false).is_some())
    }

    /// Whether it stands upright in a thicker wall, and fills a hole that goes right through that.
    fn is_set_into_a_wall(&self) -> bool {
        let size = self.frame.scale;
        let is_recessed = |side: f32| {
            let Some(own) = self.relief(0.0, 0.0, side, true) else { return false };
            let stands_out = |[x, y]: [f32; 2]| self.relief(x, y, side, false).is_some_and(|at| at > own + TOLERANCE);
            // One side of a double door has the other leaf.
            let [left, right, top] = self.surround().map(stands_out);
            top && (left || right)
        };
        (self.frame.rotation * Vec3::Y).y > 0.9
            && size.y > self.walker * 0.9
            && self.relief(0.0, 0.0, 1.0, false).is_none()
            && [1.0, -1.0].into_iter().any(is_recessed)
    }
}
