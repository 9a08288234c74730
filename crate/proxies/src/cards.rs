//! Thins out leaf cards, which have no edge to collapse. A fraction of them is kept and enlarged to cover as much as
//! all did, after Cook, Halstead, Planck and Ryu, "Stochastic Simplification of Aggregate Detail" (2007).

use std::collections::BTreeMap;

use cullery_core::geometry::{Aabb, UnionFind, r2_point};
use cullery_core::scene::Mesh;
use glam::Vec3;

const MAX_TRIANGLES: u32 = 16;
/// Fewer loose faces than this, or less of the area, are a model's panes and splinters, and no crown.
const MIN_CARDS: usize = 24;
const MIN_AREA: f32 = 0.25;
/// The size of the largest card, as a fraction of the mesh's own.
const MAX_CARD_SIZE: f32 = 0.3;

#[derive(Default)]
struct Card {
    triangles: Vec<usize>,
    vertices: Vec<usize>,
    area: f32,
}

#[derive(Default)]
pub struct LeafCards(Vec<Card>);

impl LeafCards {
    /// Finds the small, open, separate parts of a mesh. `position_remap` gives the first vertex at each vertex's
    /// position. A part with such a vertex that `is_pinned` is no card.
    pub fn find(mesh: &Mesh, position_remap: &[u32], is_pinned: &[bool]) -> Self {
        let parts = UnionFind::from_parents(position_remap.to_vec()).label_components(&mesh.triangles);
        let mut counts = vec![[0; 2]; parts.len()];
        for corners in &mesh.triangles {
            counts[parts[corners[0] as usize] as usize][0] += 1;
        }
        let distinct = position_remap.iter().zip(0..).filter(|&(&canonical, vertex)| canonical == vertex);
        for (&canonical, _) in distinct {
            counts[parts[canonical as usize] as usize][1] += 1;
        }
        // By Euler's formula, a closed surface has two more points than half its triangles. So has a quad with a back.
        let is_card = |part: u32| {
            let [triangles, points] = counts[part as usize];
            triangles <= 4 || triangles <= MAX_TRIANGLES && 2 * points > triangles + 4
        };

        let mut cards = BTreeMap::<u32, Card>::new();
        let mut total_area = 0.0;
        for (triangle, corners) in mesh.triangles.iter().enumerate() {
            let [a, b, c] = corners.map(|vertex| mesh.positions[vertex as usize]);
            let area = (b - a).cross(c - a).length();
            total_area += area;
            if is_card(parts[corners[0] as usize]) {
                let card = cards.entry(parts[corners[0] as usize]).or_default();
                card.triangles.push(triangle);
                card.vertices.extend(corners.map(|vertex| vertex as usize));
                card.area += area;
            }
        }
        let max_radius = Aabb::around(mesh.positions.iter().copied()).radius() * MAX_CARD_SIZE;
        let is_small = |card: &Card| card.area > 0.0 && card.bounds(&mesh.positions).radius() <= max_radius;
        let is_free = |card: &Card| !card.vertices.iter().any(|&vertex| is_pinned[position_remap[vertex] as usize]);
        let cards: Vec<_> = cards.into_values().filter(is_small).filter(is_free).collect();
        let area: f32 = cards.iter().map(|card| card.area).sum();
        if cards.len() < MIN_CARDS || area < total_area * MIN_AREA { Self::default() } else { Self(cards) }
    }

    pub fn triangles(&self) -> impl Iterator<Item = usize> {
        self.0.iter().flat_map(|card| card.triangles.iter().copied())
    }

    /// Returns the triangles that stay, and enlarges them in `positions`. Those of a smaller `fraction` are among those
    /// of a larger.
    pub fn thin(&self, fraction: f32, positions: &mut [Vec3]) -> Vec<usize> {
        let mut kept: Vec<_> = self.0.iter().zip(0..).map(|(card, index)| (r2_point(index).x, card)).collect();
        kept.sort_by(|a, b| a.0.total_cmp(&b.0));
        kept.truncate((self.0.len() as f32 * fraction).round().max(1.0) as usize);
        let area_kept: f32 = kept.iter().map(|(_, card)| card.area).sum();
        let scale = (self.0.iter().map(|card| card.area).sum::<f32>() / area_kept).sqrt();
        for (_, card) in &kept {
            let centre = card.bounds(positions).centre();
            let scaled: Vec<_> = card.vertices.iter().map(|&vertex| centre.lerp(positions[vertex], scale)).collect();
            for (&vertex, point) in card.vertices.iter().zip(scaled) {
                positions[vertex] = point;
            }
        }
        kept.into_iter().flat_map(|(_, card)| card.triangles.iter().copied()).collect()
    }
}

impl Card {
    fn bounds(&self, positions: &[Vec3]) -> Aabb {
        Aabb::around(self.vertices.iter().map(|&vertex| positions[vertex]))
    }
}
