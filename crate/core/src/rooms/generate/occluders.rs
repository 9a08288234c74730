//! The triangles that always block sight, as one soup in world space.

use std::f32::consts::{FRAC_PI_2, TAU};

use fixedbitset::FixedBitSet;
use glam::{Vec2, Vec3};

use crate::geometry::{Aabb, AabbTree, Bvh, Convex, Hit, Ray, area_vector, polygon, r2_point};
use crate::math::Rng;
use crate::rooms::Contents;
use crate::rooms::bound::dominant_yaw;
use crate::scene::opacity::solid_triangles;
use crate::scene::{NodeId, Scene};

/// The most opaque triangles that rooms are generated from, every instance counted.
pub const MAX_OCCLUDER_TRIANGLES: usize = 8_000_000;
/// The rays that tell whether a point is in the open. Far from everything, more are cast until a few have hit.
const MIN_SURVEY_RAYS: usize = 24;
const MAX_SURVEY_RAYS: usize = 200;
const MIN_SURVEY_HITS: usize = 8;
/// Surfaces that are this close to one another coincide.
const COINCIDENT: f32 = 0.002;

/// A level has more than [`MAX_OCCLUDER_TRIANGLES`].
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("Rooms can be generated for up to 8 million opaque triangles. Leave the props out, or do a part at a time.")]
pub struct TooManyTriangles;

pub(super) struct Occluders {
    /// Counter-clockwise from the front.
    triangles: Vec<[Vec3; 3]>,
    /// The object of each triangle.
    owners: Vec<u32>,
    ignored: FixedBitSet,
    bvh: Bvh,
    boxes: AabbTree,
    /// Whether the level's faces point away from the player, as those of a room made of a plain cube do.
    pub is_inside_out: bool,
    /// A larger triangle is measured and sampled as if it had this area.
    pub max_sampled_area: f32,
}

/// What the rays from a point end on.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Survey {
    pub fronts: usize,
    pub backs: usize,
}

impl Survey {
    /// From inside a wall, or from behind a one-sided level, most of what shows is back faces.
    pub fn sees_fronts(self) -> bool {
        self.backs * 3 <= self.fronts
    }

    pub fn sees_backs(self) -> bool {
        self.fronts * 3 <= self.backs
    }
}

impl Occluders {
    /// Leaves out glass, cut-outs, and the objects in `non_walls`.
    pub fn new(
        contents: &Contents,
        scene: &Scene,
        nodes: &[NodeId],
        non_walls: &FixedBitSet,
    ) -> Result<Self, TooManyTriangles> {
        let mut solid_of_mesh = vec![None; scene.meshes.len()];
        let mut triangles = Vec::new();
        let mut owners = Vec::new();
        for (object, &node) in nodes.iter().enumerate().filter(|&(object, _)| !non_walls.contains(object)) {
            let Some(mesh) = scene.nodes[node].mesh else { continue };
            let solid = solid_of_mesh[mesh].get_or_insert_with(|| solid_triangles(scene, [node]));
            for instance in contents.instances_of(object) {
                let is_mirrored = instance.transform.matrix3.determinant() < 0.0;
                let opaque = instance.triangles().enumerate().filter(|&(triangle, _)| solid.contains(triangle));
                let wound = opaque.map(|(_, [a, b, c])| if is_mirrored { [a, c, b] } else { [a, b, c] });
                triangles.extend(wound.filter(|&corners| area_vector(corners).length().is_normal()));
                if triangles.len() > MAX_OCCLUDER_TRIANGLES {
                    return Err(TooManyTriangles);
                }
            }
            owners.resize(triangles.len(), object as u32);
        }
        let indices: Vec<_> = (0..triangles.len() as u32).map(|index| [0, 1, 2].map(|at| index * 3 + at)).collect();
        Ok(Self {
            bvh: Bvh::new(triangles.as_flattened(), &indices),
            boxes: AabbTree::new(triangles.iter().map(|&corners| Aabb::around(corners))),
            ignored: FixedBitSet::with_capacity(nodes.len()),
            is_inside_out: false,
            max_sampled_area: f32::MAX,
            triangles,
            owners,
        })
    }

    /// From now on, sight passes through these objects.
    pub fn ignore(&mut self, objects: impl Iterator<Item = usize>) {
        self.ignored.extend(objects);
    }

    fn blocks(&self, triangle: usize) -> bool {
        !self.ignored.contains(self.owners[triangle] as usize)
    }

    pub fn raycast(&self, origin: Vec3, direction: Vec3, max_distance: f32) -> Option<Hit> {
        self.bvh.first_hit(Ray { origin, direction }, max_distance, |hit| self.blocks(hit.triangle))
    }

    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        !self.bvh.any_hit(Ray { origin: from, direction: to - from }, 1.0, |hit| self.blocks(hit.triangle))
    }

    /// The unit normal of the side of a triangle that was hit.
    pub fn normal(&self, hit: Hit) -> Vec3 {
        area_vector(self.triangles[hit.triangle]).normalize() * if hit.front { 1.0 } else { -1.0 }
    }

    pub fn owner(&self, triangle: u32) -> u32 {
        self.owners[triangle as usize]
    }

    /// The edges of a triangle at which its object ends.
    pub fn open_edges(&self, triangle: u32) -> impl Iterator<Item = [Vec3; 2]> {
        polygon::edges(&self.triangles[triangle as usize]).filter(move |&[from, to]| {
            let mut is_shared = false;
            self.bvh.visit_within(from.midpoint(to), COINCIDENT, |other, _| {
                is_shared |= other != triangle as usize && self.owners[other] == self.owner(triangle);
            });
            !is_shared
        })
    }

    pub fn visit_overlapping(&self, bounds: Aabb, mut visit: impl FnMut([Vec3; 3])) {
        self.boxes.visit_overlapping(bounds, |triangle| {
            if self.blocks(triangle) {
                visit(self.triangles[triangle]);
            }
        });
    }

    /// Looks all around from a point.
    pub fn survey(&self, origin: Vec3) -> Survey {
        let mut survey = Survey::default();
        for index in 0..MAX_SURVEY_RAYS {
            if index >= MIN_SURVEY_RAYS && survey.fronts + survey.backs >= MIN_SURVEY_HITS {
                break;
            }
            let direction = sphere_direction(r2_point(index + 1));
            let Some(hit) = self.raycast(origin, direction, f32::MAX) else { continue };
            // A face with another back to back says nothing: it may be a thin wall, or the joint between two blocks.
            let is_opposite = |other: Hit| other.front != hit.front && self.blocks(other.triangle);
            let rest = Ray { origin: origin + direction * (hit.distance - COINCIDENT), direction };
            if !self.bvh.any_hit(rest, COINCIDENT * 2.0, is_opposite) {
                *(if hit.front { &mut survey.fronts } else { &mut survey.backs }) += 1;
            }
        }
        survey
    }

    /// The share of the horizontal directions in which nothing stands in the way.
    pub fn horizon(&self, origin: Vec3) -> f32 {
        const DIRECTIONS: usize = 12;
        let around =
            (0..DIRECTIONS).map(|step| sphere_direction(Vec2::new((step as f32 + 0.3) / DIRECTIONS as f32, 0.5)));
        around.filter(|&direction| self.raycast(origin, direction, f32::MAX).is_none()).count() as f32
            / DIRECTIONS as f32
    }

    /// Whether a point is in a space that a camera could be in, going by the way that the faces around it point.
    pub fn is_in_the_open(&self, point: Vec3) -> bool {
        let survey = self.survey(point);
        // A one-sided roof shows its back to the space under it.
        let is_over_open_ground =
            || self.raycast(point, Vec3::NEG_Y, f32::MAX).is_some_and(|floor| floor.front) && self.horizon(point) > 0.0;
        survey.sees_fronts() || self.is_inside_out && survey.sees_backs() || survey.fronts > 0 && is_over_open_ground()
    }

    /// The area of the triangles whose unit normals `accept` agrees to.
    pub fn area(&self, accept: impl Fn(Vec3) -> bool) -> f32 {
        self.surfaces(accept).map(|(_, _, area)| f64::from(area)).sum::<f64>() as f32
    }

    /// Points that are spread evenly over those triangles, `area` apart, each with its normal.
    pub fn sample(&self, accept: impl Fn(Vec3) -> bool, area: f32) -> Vec<(Vec3, Vec3)> {
        let mut rng = Rng(1);
        let mut samples = Vec::new();
        let mut owed = 0.0;
        for ([a, b, c], normal, own_area) in self.surfaces(accept) {
            owed += f64::from(own_area / area);
            while owed >= 1.0 {
                let at = Vec2::new(rng.unit(), rng.unit());
                let at = if at.element_sum() > 1.0 { 1.0 - at } else { at };
                samples.push((a + (b - a) * at.x + (c - a) * at.y, normal));
                owed -= 1.0;
            }
        }
        samples
    }

    /// Those triangles, each with its unit normal and its area.
    fn surfaces(&self, accept: impl Fn(Vec3) -> bool) -> impl Iterator<Item = ([Vec3; 3], Vec3, f32)> {
        let blocking = self.triangles.iter().enumerate().filter(|&(triangle, _)| self.blocks(triangle));
        let measured = blocking.map(|(_, &corners)| {
            let (normal, area) = area_vector(corners).normalize_and_length();
            (corners, normal, area.min(self.max_sampled_area))
        });
        measured.filter(move |&(_, normal, _)| accept(normal))
    }

    /// The box around all triangles, turned to follow most of the walls. A sight line that leaves it never comes back.
    pub fn oriented_box(&self) -> Convex {
        let walls = self.surfaces(|normal| normal.y.abs() < 0.01).map(|(_, normal, area)| (normal, area));
        Convex::box_around(self.triangles.as_flattened(), dominant_yaw(walls, FRAC_PI_2))
    }
}

/// Maps the unit square evenly onto the unit sphere.
pub(super) fn sphere_direction(at: Vec2) -> Vec3 {
    let height = at.y * 2.0 - 1.0;
    let around = Vec2::from_angle(at.x * TAU) * (1.0 - height * height).sqrt();
    Vec3::new(around.x, height, around.y)
}
