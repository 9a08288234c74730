use glam::{Vec2, Vec3, vec2};

use super::fans::Fans;
use super::{Patch, Vertex};

/// The finish along a patch's border, which gives it thickness. Sizes are in metres.
#[derive(Clone, Copy)]
pub enum Hem {
    /// The edge rounds over and turns in by this depth.
    Turned(f32),
    /// A raised band of some width runs along the edge, then turns in by some depth.
    Bound { width: f32, depth: f32 },
}

/// One point of a hem's cross-section, with x out across the border and y along the surface's normal.
struct Rib {
    offset: Vec2,
    normal: Vec2,
    openness: f32,
}

impl Hem {
    /// How far a hem stands out from the patch's border, and a binding above its surface.
    const RELIEF: f32 = 0.002;

    /// Sweeps the hem along every border of `patch`.
    pub fn sew(self, patch: &Patch) -> Patch {
        let fans = Fans::new(patch.vertices.len(), &patch.triangles);
        let border: Vec<_> = (0..patch.vertices.len() as u32)
            .filter_map(|vertex| Some((vertex, fans.border_neighbours(vertex)?)))
            .collect();
        let ribs = self.ribs();
        let first_rib = |vertex: u32| (border.partition_point(|&(other, _)| other < vertex) * ribs.len()) as u32;

        let mut hem = Patch::default();
        for &(vertex, neighbours) in &border {
            let Vertex { position, normal, openness } = patch.vertices[vertex as usize];
            let [back, ahead] =
                neighbours.map(|other| (patch.vertices[other as usize].position - position).normalize_or_zero());
            let outward = (ahead - back).cross(normal).normalize_or_zero();
            let place = |local: Vec2| -> Vec3 { outward * local.x + normal * local.y };
            hem.vertices.extend(ribs.iter().map(|rib| Vertex {
                position: position + place(rib.offset),
                normal: place(rib.normal).normalize_or(normal),
                openness: openness * rib.openness,
            }));
            let here = first_rib(vertex);
            let next = first_rib(neighbours[1]);
            for rib in 1..ribs.len() as u32 {
                let a = here + rib - 1;
                let b = here + rib;
                let c = next + rib;
                let d = next + rib - 1;
                hem.triangles.extend([[a, b, c], [a, c, d]]);
            }
        }
        hem
    }

    fn ribs(self) -> Vec<Rib> {
        let rib = |offset, normal, openness| Rib { offset, normal, openness };
        let relief = Self::RELIEF;
        match self {
            Self::Turned(depth) => vec![
                rib(Vec2::ZERO, Vec2::Y, 1.0),
                rib(vec2(0.7, -0.5) * relief, vec2(1.0, 0.6), 0.9),
                rib(vec2(0.5 * relief, -depth), Vec2::X, 0.5),
            ],
            Self::Bound { width, depth } => vec![
                rib(vec2(-0.6 * width, -0.5 * relief), vec2(-1.0, 1.0), 0.7),
                rib(vec2(-0.3 * width, relief), vec2(-0.3, 1.0), 1.0),
                rib(vec2(0.4 * width, 0.7 * relief), vec2(0.8, 1.0), 1.0),
                rib(vec2(0.3 * width, -depth), vec2(1.0, -0.3), 0.5),
            ],
        }
    }
}
