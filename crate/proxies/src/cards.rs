//! Thins out leaf cards, which have no edge to collapse. A share of them is kept and enlarged to cover as much as all
//! did, after Cook, Halstead, Planck and Ryu, "Stochastic Simplification of Aggregate Detail" (2007).

use cullery_core::geometry::UnionFind;
use std::collections::BTreeMap;

use cullery_core::geometry::{Aabb, scattered};
use cullery_core::scene::Mesh;
use glam::Vec3;

const MAX_TRIANGLES: u32 = 16;
/// Fewer loose faces than this, or less of the area, are a model's panes and splinters, and no crown.
const FEWEST_CARDS: usize = 24;
const MIN_AREA: f32 = 0.25;
/// Of the mesh's own size.
const LARGEST: f32 = 0.3;

#[derive(Default)]
struct Card {
    triangles: Vec<usize>,
    vertices: Vec<usize>,
    area: f32,
}

#[derive(Default)]
pub struct Crown(Vec<Card>);

impl Crown {
    /// The small, open, separate parts of a mesh. `places` has the first vertex at each one's position.
    pub fn of(mesh: &Mesh, places: &[u32]) -> Self {
        let parts = UnionFind::from_parents(places.to_vec()).joined_by(&mesh.triangles);
        let mut counts = vec![[0; 2]; parts.len()];
        mesh.triangles.iter().for_each(|corners| counts[parts[corners[0] as usize] as usize][0] += 1);
        let distinct = places.iter().zip(0..).filter(|&(&place, vertex)| place == vertex);
        distinct.for_each(|(&place, _)| counts[parts[place as usize] as usize][1] += 1);
        // By Euler's formula, a closed surface has two more points than half its triangles. So has a quad with a back.
        let is_card = |part: u32| {
            let [triangles, points] = counts[part as usize];
            triangles <= 4 || triangles <= MAX_TRIANGLES && 2 * points > triangles + 4
        };

        let mut cards = BTreeMap::<u32, Card>::new();
        let mut whole = 0.0;
        for (triangle, corners) in mesh.triangles.iter().enumerate() {
            let [a, b, c] = corners.map(|vertex| mesh.positions[vertex as usize]);
            let area = (b - a).cross(c - a).length();
            whole += area;
            if is_card(parts[corners[0] as usize]) {
                let card = cards.entry(parts[corners[0] as usize]).or_default();
                card.triangles.push(triangle);
                card.vertices.extend(corners.map(|vertex| vertex as usize));
                card.area += area;
            }
        }
        let largest = Aabb::around(mesh.positions.iter().copied()).radius() * LARGEST;
        let is_small = |card: &Card| card.area > 0.0 && card.bounds(&mesh.positions).radius() <= largest;
        let cards: Vec<_> = cards.into_values().filter(is_small).collect();
        let area: f32 = cards.iter().map(|card| card.area).sum();
        if cards.len() < FEWEST_CARDS || area < whole * MIN_AREA { Self::default() } else { Self(cards) }
    }

    pub fn triangles(&self) -> impl Iterator<Item = usize> {
        self.0.iter().flat_map(|card| card.triangles.iter().copied())
    }

    /// Gives the triangles that stay, whose `positions` it has spread. Those of a smaller share are among those of a larger.
    pub fn thin(&self, share: f32, positions: &mut [Vec3]) -> Vec<usize> {
        let mut kept: Vec<_> = self.0.iter().zip(0..).map(|(card, number)| (scattered(number).x, card)).collect();
        kept.sort_by(|a, b| a.0.total_cmp(&b.0));
        kept.truncate((self.0.len() as f32 * share).round().max(1.0) as usize);
        let area_kept: f32 = kept.iter().map(|(_, card)| card.area).sum();
        let scale = (self.0.iter().map(|card| card.area).sum::<f32>() / area_kept).sqrt();
        for (_, card) in &kept {
            let centre = card.bounds(positions).centre();
            let spread: Vec<_> = card.vertices.iter().map(|&vertex| centre.lerp(positions[vertex], scale)).collect();
            card.vertices.iter().zip(spread).for_each(|(&vertex, point)| positions[vertex] = point);
        }
        kept.into_iter().flat_map(|(_, card)| card.triangles.iter().copied()).collect()
    }
}

impl Card {
    fn bounds(&self, positions: &[Vec3]) -> Aabb {
        Aabb::around(self.vertices.iter().map(|&vertex| positions[vertex]))
    }
}
