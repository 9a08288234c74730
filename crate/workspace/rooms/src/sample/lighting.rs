//! Bakes lamps, daylight and their shadows into vertex colours.

use cullery_core::geometry::{Bvh, Ray, polygon};
use cullery_core::scene::{Mesh, Primitive, Topology};
use glam::{Vec3, vec3};

use super::carving::{Face, Finish, Lamp, Object};

/// Stands in for all bounced light: from above, and from below.
const AMBIENT: [Vec3; 2] = [vec3(0.3, 0.33, 0.42), vec3(0.3, 0.26, 0.24)];
const SKYLIGHT: Vec3 = vec3(0.35, 0.45, 0.6);
const SUNLIGHT: Vec3 = vec3(1.15, 1.05, 0.85);
const TO_SUN: Vec3 = vec3(-0.5, 0.8, 0.33);
/// A lamp that would give less than this is not traced.
const MIN_LIGHT: f32 = 0.04;
/// For ambient occlusion: nearer than this, another surface darkens a vertex.
const OCCLUSION_RADIUS: f32 = 0.7;

struct Baker<'a> {
    casters: Bvh,
    lamps: Vec<&'a Lamp>,
}

/// One mesh for each object, about its pivot.
pub fn bake(objects: &[Object]) -> Vec<Mesh> {
    let positions: Vec<_> = objects.iter().flat_map(|object| &object.faces).flat_map(|face| face.corners).collect();
    let baker = Baker {
        casters: Bvh::new(&positions, &triangles(positions.len())),
        lamps: objects.iter().flat_map(|object| &object.lamps).collect(),
    };
    let mesh = |object: &Object| {
        let pivot = object.pivot();
        let positions: Vec<_> =
            object.faces.iter().flat_map(|face| face.corners.map(|corner| corner - pivot)).collect();
        let triangles = triangles(positions.len());
        Mesh {
            colors: object
                .faces
                .iter()
                .flat_map(|face| baker.colors(face))
                .map(|color| color.min(Vec3::ONE).extend(1.0))
                .collect(),
            primitives: vec![Primitive { topology: Topology::Triangles, range: 0..triangles.len(), material: 0 }],
            positions,
            triangles,
            ..Mesh::default()
        }
    };
    objects.iter().map(mesh).collect()
}

fn triangles(vertices: usize) -> Vec<[u32; 3]> {
    (0..vertices as u32).step_by(4).flat_map(|at| [[at, at + 1, at + 2], [at, at + 2, at + 3]]).collect()
}

impl Baker<'_> {
    fn colors(&self, Face { corners, finish }: &Face) -> [Vec3; 4] {
        let albedo = match *finish {
            Finish::Plain(color) => return [color; 4],
            Finish::Matt(albedo) => albedo,
        };
        let centre = polygon::mean(corners);
        let normal = (corners[2] - corners[0]).cross(corners[3] - corners[1]).normalize_or(Vec3::Y);
        // One set of rays serves the whole face for the soft light. A corner may be buried in a neighbour, so it is drawn in.
        let soft = self.soft_light(centre + normal * 0.02, normal);
        corners.map(|corner| {
            albedo * (soft + self.direct_light(corner.move_towards(centre, 0.04) + normal * 0.02, normal))
        })
    }

    fn is_clear(&self, origin: Vec3, direction: Vec3, reach: f32) -> bool {
        !self.casters.any_hit(Ray { origin, direction }, reach, |_| true)
    }

    fn soft_light(&self, origin: Vec3, normal: Vec3) -> Vec3 {
        let (across, along) = normal.any_orthonormal_pair();
        let open = [across, along, -across, -along]
            .into_iter()
            .filter(|&side| self.is_clear(origin, (normal + side * 1.5).normalize(), OCCLUSION_RADIUS));
        let ambient = AMBIENT[1].lerp(AMBIENT[0], 0.5 + normal.y / 2.0) * (0.9 + normal.x * 0.12);
        let sky = if origin.x < 0.0 { SKYLIGHT * (0.7 + normal.y * 0.3) } else { Vec3::ZERO };
        (ambient + sky) * (0.45 + 0.55 * open.count() as f32 / 4.0)
    }

    fn direct_light(&self, origin: Vec3, normal: Vec3) -> Vec3 {
        let lamps = self.lamps.iter().filter_map(|lamp| {
            let (to_lamp, distance) = (lamp.at - origin).normalize_and_length();
            // The light wraps a little past the terminator, as that of a large flame does.
            let light = lamp.color * (normal.dot(to_lamp) * 0.8 + 0.2) / (1.0 + distance * distance * 0.45);
            (light.max_element() > MIN_LIGHT && self.is_clear(origin, to_lamp, distance))
                .then(|| (light - MIN_LIGHT).max(Vec3::ZERO))
        });
        let sun =
            (origin.x < 3.0 && self.is_clear(origin, TO_SUN, 20.0)).then(|| SUNLIGHT * normal.dot(TO_SUN).max(0.0));
        lamps.chain(sun).sum()
    }
}
