//! The few shapes that plants are put together from.

use std::f32::consts::TAU;

use cullery_core::math::Rng;
use cullery_core::scene::{Mesh, Primitive, Topology};
use glam::{Vec3, Vec4};

/// The alpha of a leaf.
const LEAF_OPACITY: f32 = 0.6;
pub const GOLDEN_ANGLE: f32 = 2.399_963;

pub struct Builder {
    /// It starts alike at every LOD, so that they agree on the shape.
    pub rng: Rng,
    pub color: Vec3,
    pub lod: usize,
    mesh: Mesh,
}

/// A leaf, a sprig or a petal: a kite, or a triangle where the detail is low.
pub struct Leaf {
    pub stalk: Vec3,
    pub tip: Vec3,
    /// From its middle to one side.
    pub across: Vec3,
    pub normal: Vec3,
    /// At the stalk and at the tip.
    pub colors: [Vec3; 2],
}

/// The horizontal unit vector at an angle.
pub fn heading(angle: f32) -> Vec3 {
    let (sine, cosine) = libm::sincosf(angle);
    Vec3::new(cosine, 0.0, sine)
}

pub fn any_direction(rng: &mut Rng) -> Vec3 {
    let up = rng.between(-1.0, 1.0);
    heading(rng.between(0.0, TAU)) * (1.0 - up * up).sqrt() + Vec3::Y * up
}

/// A little lighter or darker, and yellower or bluer.
pub fn varied(color: Vec3, rng: &mut Rng, by: f32) -> Vec3 {
    let warmth = rng.between(-by, by);
    color * rng.between(1.0 - by, 1.0 + by) * Vec3::new(1.0 + warmth, 1.0, 1.0 - warmth)
}

impl Builder {
    pub fn new(rng: Rng, color: Vec3, lod: usize) -> Self {
        Self { rng, color, lod, mesh: Mesh::default() }
    }

    /// Picks the value for this LOD.
    pub fn pick<T: Copy>(&self, by_lod: [T; 4]) -> T {
        by_lod[self.lod]
    }

    pub fn leaf(&mut self, Leaf { stalk, tip, across, normal, colors: [inner, outer] }: Leaf, is_kite: bool) {
        let widest = stalk.lerp(tip, if is_kite { 0.42 } else { 0.1 });
        let mut corner = |at: Vec3, color: Vec3| self.vertex(at, normal, color.extend(LEAF_OPACITY));
        let middle = inner.midpoint(outer);
        let left = corner(widest - across, middle);
        let right = corner(widest + across, middle);
        let tip = corner(tip, outer);
        if is_kite {
            let stalk = corner(stalk, inner);
            self.triangle([stalk, right, left]);
        }
        self.triangle([left, right, tip]);
    }

    /// A blade along `path`, which goes from 0 to 1, that tapers to a point.
    pub fn blade(
        &mut self,
        segments: usize,
        path: impl Fn(f32) -> Vec3,
        across: Vec3,
        normal: Vec3,
        colors: [Vec3; 2],
    ) {
        let mut edge = |along: f32, side: f32| {
            let color = colors[0].lerp(colors[1], along).extend(LEAF_OPACITY);
            self.vertex(path(along) + across * side * (1.0 - along * along), normal, color)
        };
        let rows: Vec<_> =
            (0..segments).map(|row| [-1.0, 1.0].map(|side| edge(row as f32 / segments as f32, side))).collect();
        let tip = edge(1.0, 0.0);
        self.join(&rows.concat(), 2, false);
        self.triangle([rows[segments - 1][0], rows[segments - 1][1], tip]);
    }

    /// A tube through rings, each a centre and a radius. `paint` is given the numbers of the ring and of the side, and
    /// gives the colour and how far out that vertex is.
    pub fn tube(&mut self, rings: &[(Vec3, f32)], sides: usize, mut paint: impl FnMut(usize, usize) -> (Vec4, f32)) {
        let mut vertices = Vec::new();
        let mut across = Vec3::new(0.8, 0.1, 0.6);
        for (ring, &(centre, radius)) in rings.iter().enumerate() {
            let before = rings[ring.saturating_sub(1)];
            let after = rings[(ring + 1).min(rings.len() - 1)];
            let (axis, length) = (after.0 - before.0).normalize_and_length();
            across = across.reject_from_normalized(axis).normalize_or(axis.any_orthonormal_vector());
            for side in 0..sides {
                let turn = heading(TAU * side as f32 / sides as f32);
                let (color, out) = paint(ring, side);
                let outward = across * turn.x + axis.cross(across) * turn.z;
                let normal = outward * length + axis * (before.1 - after.1);
                vertices.push(self.vertex(centre + outward * radius * out, normal, color));
            }
        }
        self.join(&vertices, sides, true);
    }

    /// A tube of one colour.
    pub fn limb(&mut self, rings: &[(Vec3, f32)], sides: usize, color: Vec3) {
        self.tube(rings, sides, |_, _| (color.extend(1.0), 1.0));
    }

    /// An octahedron whose edges are cut into `parts`. From a unit direction, `shape` gives a position, a normal and a colour.
    pub fn ball(&mut self, parts: usize, shape: impl Fn(Vec3) -> (Vec3, Vec3, Vec4)) {
        for octant in 0..8 {
            let signs = Vec3::from([1, 2, 4].map(|bit| if octant & bit == 0 { 1.0 } else { -1.0 }));
            let mut above: Vec<u32> = Vec::new();
            for ring in 0..=parts {
                let corner = |step: usize| {
                    let (position, normal, color) = shape(
                        (Vec3::new((ring - step) as f32, (parts - ring) as f32, step as f32) * signs).normalize(),
                    );
                    self.vertex(position, normal, color)
                };
                let below: Vec<_> = (0..=ring).map(corner).collect();
                for step in 0..ring {
                    self.triangle([above[step], below[step], below[step + 1]]);
                    if step + 1 < ring {
                        self.triangle([above[step], below[step + 1], above[step + 1]]);
                    }
                }
                above = below;
            }
        }
    }

    pub fn finish(mut self) -> Mesh {
        self.mesh.primitives =
            vec![Primitive { topology: Topology::Triangles, range: 0..self.mesh.triangles.len(), material: 0 }];
        self.mesh
    }

    fn vertex(&mut self, position: Vec3, normal: Vec3, color: Vec4) -> u32 {
        self.mesh.positions.push(position);
        self.mesh.normals.push(normal.normalize_or(Vec3::Y));
        self.mesh.colors.push(color.clamp(Vec4::ZERO, Vec4::ONE));
        self.mesh.positions.len() as u32 - 1
    }

    /// Quads between rows of `width` vertices.
    fn join(&mut self, vertices: &[u32], width: usize, wraps: bool) {
        for first in (0..vertices.len() - width).filter(|first| wraps || first % width + 1 < width) {
            let next = first - first % width + (first + 1) % width;
            self.triangle([first, next, next + width].map(|index| vertices[index]));
            self.triangle([first, next + width, first + width].map(|index| vertices[index]));
        }
    }

    /// It is wound to face the way that its normals do, and is left out if it has no area.
    fn triangle(&mut self, [a, b, c]: [u32; 3]) {
        let [corners, normals] =
            [&self.mesh.positions, &self.mesh.normals].map(|all| [a, b, c].map(|vertex| all[vertex as usize]));
        let facing = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
        if facing != Vec3::ZERO {
            self.mesh.triangles.push(if facing.dot(normals.iter().sum()) < 0.0 { [a, c, b] } else { [a, b, c] });
        }
    }
}
