//! Isotropic remeshing onto an implicit surface (Botsch and Kobbelt 2004, "A remeshing approach to
//! multiresolution modeling"), with a border that follows the sheet's outline.

use glam::Vec3;

use super::fans::Fans;
use super::field::probe;
use super::{Sheet, Triangulation};

const ROUNDS: usize = 5;
/// Edges outside this range of the target length are collapsed or split.
const SHORTEST: f32 = 0.75;
const LONGEST: f32 = 1.45;
/// How far a border edge may stray from the outline, in metres.
const BORDER_TOLERANCE: f32 = 0.0005;
/// Border edges are not split below this share of the target length, however sharp the corner.
const SHORTEST_BORDER: f32 = 0.35;
/// The cosine of the furthest that an edit may tilt a triangle from the surface.
const STEEPEST_TILT: f32 = 0.3;
/// How far Delaunay's test, a sum of two cosines, bends in favour of even valences.
const VALENCE_BIAS: f32 = 0.8;
/// Also the nearest that a vertex off the seam may come to it.
const GRADIENT_STEP: f32 = 0.0005;

/// Evens out `rough` and settles it onto `sheet`. Unused vertices are dropped.
pub fn remesh(rough: Triangulation, sheet: &Sheet) -> Triangulation {
    let fans = Fans::new(rough.positions.len(), &rough.triangles);
    let nodes = (0..).zip(&rough.positions).map(|(vertex, &position)| Node {
        position,
        normal: Vec3::ZERO,
        edge_length: (sheet.edge_length)(position),
        on_border: fans.border_neighbours(vertex).is_some(),
    });
    let mut mesh = Remesher { sheet, nodes: nodes.collect(), fans };
    for vertex in 0..mesh.nodes.len() as u32 {
        mesh.nodes[vertex as usize].normal = mesh.fan_normal(vertex);
    }
    for _ in 0..ROUNDS {
        mesh.for_each_edge(Remesher::split_if_long);
        mesh.for_each_edge(Remesher::collapse_if_short);
        mesh.for_each_edge(Remesher::flip_if_irregular);
        mesh.relax();
    }
    mesh.finish()
}

#[derive(Clone, Copy)]
struct Node {
    position: Vec3,
    normal: Vec3,
    edge_length: f32,
    on_border: bool,
}

struct Remesher<'a> {
    sheet: &'a Sheet<'a>,
    nodes: Vec<Node>,
    fans: Fans,
}

impl Remesher<'_> {
    fn node(&self, vertex: u32) -> &Node {
        &self.nodes[vertex as usize]
    }

    fn on_seam(&self, vertex: u32) -> bool {
        self.node(vertex).position.x == 0.0
    }

    /// The length of an edge as a share of its target.
    fn stretch(&self, from: u32, to: u32) -> f32 {
        let from = self.node(from);
        let to = self.node(to);
        2.0 * from.position.distance(to.position) / (from.edge_length + to.edge_length)
    }

    fn face_normal(&self, triangle: [u32; 3]) -> Vec3 {
        let [a, b, c] = triangle.map(|vertex| self.node(vertex).position);
        (b - a).cross(c - a)
    }

    fn fan_normal(&self, vertex: u32) -> Vec3 {
        let faces = self.fans.around(vertex).iter().map(|&[left, right]| self.face_normal([vertex, left, right]));
        faces.sum::<Vec3>().normalize_or_zero()
    }

    fn lies_flat(&self, triangle: [u32; 3]) -> bool {
        let face = self.face_normal(triangle);
        let surface: Vec3 = triangle.iter().map(|&vertex| self.node(vertex).normal).sum();
        face.dot(surface) > STEEPEST_TILT * (face.length_squared() * surface.length_squared()).sqrt()
    }

    /// Whether a border edge between these vertices would cut a corner of the outline.
    fn strays(&self, from: u32, to: u32) -> bool {
        let middle = self.node(from).position.midpoint(self.node(to).position);
        middle.x != 0.0 && (self.sheet.outline)(middle).abs() > BORDER_TOLERANCE
    }

    fn for_each_edge(&mut self, edit: impl Fn(&mut Self, u32, u32)) {
        for from in 0..self.nodes.len() as u32 {
            let mut index = 0;
            while let Some(&[to, _]) = self.fans.around(from).get(index) {
                edit(self, from, to);
                index += 1;
            }
        }
    }

    fn split_if_long(&mut self, from: u32, to: u32) {
        let start = *self.node(from);
        let end = *self.node(to);
        let stretch = self.stretch(from, to);
        let on_border = start.on_border && self.fans.apex(to, from).is_none();
        if stretch > LONGEST || (on_border && stretch > SHORTEST_BORDER && self.strays(from, to)) {
            let position = start.position.midpoint(end.position);
            // An inner edge may join two points of the seam, but only border vertices may lie on it.
            if on_border || position.x != 0.0 {
                self.fans.split(from, to);
                self.nodes.push(Node { position, normal: start.normal.midpoint(end.normal), on_border, ..start });
            }
        }
    }

    fn collapse_if_short(&mut self, from: u32, to: u32) {
        if self.stretch(from, to) >= SHORTEST || (self.node(from).on_border && !self.border_can_skip(from, to)) {
            return;
        }
        let mut kept = self.fans.around(from).iter().filter(|rim| !rim.contains(&to));
        let is_valid =
            |&[left, right]: &[u32; 2]| self.stretch(to, left) < LONGEST && self.lies_flat([to, left, right]);
        if kept.all(is_valid) && self.fans.can_collapse(from, to) {
            self.fans.collapse(from, to);
        }
    }

    /// Whether the border keeps its shape if `vertex` merges into `next`.
    fn border_can_skip(&self, vertex: u32, next: u32) -> bool {
        match self.fans.border_neighbours(vertex) {
            Some([before, after]) if after == next && self.on_seam(vertex) => {
                self.on_seam(before) && self.on_seam(after)
            }
            Some([before, after]) if after == next => {
                self.stretch(before, after) < SHORTEST_BORDER || !self.strays(before, after)
            }
            _ => false,
        }
    }

    /// Flips towards six triangles a vertex, unless that or the present edge leaves a very obtuse angle.
    fn flip_if_irregular(&mut self, a: u32, c: u32) {
        if a > c {
            return;
        }
        let (Some(b), Some(d)) = (self.fans.apex(c, a), self.fans.apex(a, c)) else { return };
        let excess = |vertex| self.fans.around(vertex).len() as i32 - if self.node(vertex).on_border { 3 } else { 6 };
        let crowding = (excess(a) + excess(c) - excess(b) - excess(d) - 2).signum() as f32;
        let cosine_at = |apex: u32| {
            let [first, second] = [a, c].map(|end| self.node(end).position - self.node(apex).position);
            first.dot(second) / (first.length_squared() * second.length_squared()).sqrt()
        };
        if cosine_at(b) + cosine_at(d) < crowding * VALENCE_BIAS
            && self.fans.apex(b, d).or(self.fans.apex(d, b)).is_none()
            && !(self.on_seam(b) && self.on_seam(d))
            && self.lies_flat([a, b, d])
            && self.lies_flat([b, c, d])
        {
            self.fans.flip([a, b, c, d]);
        }
    }

    fn relax(&mut self) {
        for vertex in 0..self.nodes.len() as u32 {
            if self.fans.around(vertex).is_empty() {
                continue;
            }
            let Node { mut position, on_border, .. } = *self.node(vertex);
            let freedom = if self.on_seam(vertex) { Vec3::new(0.0, 1.0, 1.0) } else { Vec3::ONE };
            let normal = (self.fan_normal(vertex) * freedom).normalize_or_zero();
            let longest_step = self.node(vertex).edge_length / 2.0;
            let slide = match self.fans.border_neighbours(vertex).filter(|_| on_border) {
                None => self.centre_of(self.fans.around(vertex).as_flattened()) - position,
                Some(ends) if ends.iter().all(|&end| self.on_seam(end)) => self.centre_of(&ends) - position,
                Some(_) => self.step_to_outline(position, normal).clamp_length_max(longest_step),
            };
            position += slide.reject_from_normalized(normal) * freedom;
            position -= normal * (self.sheet.surface)(position).clamp(-longest_step, longest_step);
            if freedom.x != 0.0 {
                position.x = position.x.max(GRADIENT_STEP);
            }
            let edge_length = (self.sheet.edge_length)(position);
            self.nodes[vertex as usize] = Node { position, normal, edge_length, on_border };
        }
    }

    fn centre_of(&self, vertices: &[u32]) -> Vec3 {
        vertices.iter().map(|&vertex| self.node(vertex).position).sum::<Vec3>() / vertices.len() as f32
    }

    /// One Newton step within the tangent plane.
    fn step_to_outline(&self, position: Vec3, normal: Vec3) -> Vec3 {
        let (value, gradient) = probe(self.sheet.outline, position, GRADIENT_STEP);
        let gradient = gradient.reject_from_normalized(normal);
        gradient * (-value / gradient.length_squared().max(f32::EPSILON))
    }

    fn finish(self) -> Triangulation {
        let mut mesh = Triangulation::default();
        let mut renumbered = vec![None; self.nodes.len()];
        for triangle in self.fans.triangles() {
            mesh.triangles.push(triangle.map(|vertex| {
                *renumbered[vertex as usize].get_or_insert_with(|| {
                    mesh.positions.push(self.node(vertex).position);
                    mesh.positions.len() as u32 - 1
                })
            }));
        }
        mesh
    }
}
