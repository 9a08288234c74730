//! Mesh simplification to a measured error.
//!
//! The collapser's own error is a mean, under which a spear or a beam can vanish whole. So each result is measured, at
//! rest and in every pose. Where it is too far off, vertices are locked, and it is made again.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use cullery_core::scene::{Mesh, Topology};
use glam::Vec3;

use crate::assemble::{assemble, is_faceted};
use crate::cards::LeafCards;
use crate::collapse::{Collapser, Method};
use crate::error::{Gauge, Miss, Surface, geometric_error};
use crate::merge::{compact_with_sources, gather, surface_bounds};
use crate::seams::{Corner, Seams};

const MIN_TRIANGLES: usize = 8;
/// A result with so many times the triangles that were asked for has stalled.
const STALL_FACTOR: f32 = 1.1;
/// Each round after these also asks for a smaller estimated error.
const LOCKING_ROUNDS: usize = 5;
const MAX_ROUNDS: usize = 12;
const TIGHTENING: f32 = 0.6;
/// One vertex is locked in each cell that is so many times the error limit wide.
const LOCK_SPACING: f32 = 3.0;
/// A crown of small, closed leaves can vanish and still be near its branches. So this much of the area must stay.
const MIN_AREA: f32 = 0.7;
/// Dropping whole parts is for bolts and splinters, so it must leave this much of the area that there was without it.
const MIN_PRUNED_AREA: f32 = 0.95;
/// Leaf cards that are too sparse are tried again with so many times as many.
const CARD_GROWTH: f32 = 1.4;
const MIN_CARD_FRACTION: f32 = 0.005;

/// Keeps about `fraction` of the triangles, but at least eight, and more if the surface would otherwise move by about
/// `error_limit` of the mesh's size. Lines and points are left out. Skin and morphs are kept.
pub fn simplify(mesh: &Mesh, fraction: f32, error_limit: Option<f32>) -> Mesh {
    let simplifier = Simplifier::new(mesh, &[], &[]);
    let solid = match error_limit {
        Some(limit) => simplifier.collapse_within(fraction, 2.0 * limit * simplifier.size).0,
        None => simplifier.collapse(fraction, f32::INFINITY, &simplifier.is_pinned).0,
    };
    Arc::unwrap_or_clone(simplifier.finish(&solid, fraction).mesh)
}

#[derive(Clone, Copy, Debug)]
pub struct LodTarget {
    /// Of the original's triangles. More are kept where the error would be too large.
    pub fraction: f32,
    /// In the mesh's units. It may be infinite.
    pub max_error: f32,
    /// The same for leaf cards, whose crown looks right long after single leaves have gone.
    pub max_card_error: f32,
}

#[derive(Clone, Debug)]
pub struct Lod {
    pub mesh: Arc<Mesh>,
    /// Its largest geometric error in any pose, in the mesh's units.
    pub error: f32,
    /// For each of its vertices, those of the original that it came from.
    pub origins: Vec<Corner>,
    /// For each of its primitives, the index of the original's.
    pub primitives: Vec<usize>,
}

/// One mesh, prepared for any number of LODs.
pub struct Simplifier {
    /// It has no vertex in two primitives, and each primitive's material is its own index.
    mesh: Mesh,
    source_vertices: Vec<u32>,
    /// The original's index and material for each primitive.
    source_primitives: Vec<(usize, usize)>,
    size: f32,
    seams: Seams,
    collapser: Collapser,
    cards: LeafCards,
    /// The triangles that are no leaf cards.
    solid: Vec<[u32; 3]>,
    /// By the first vertex at each position.
    is_pinned: Vec<bool>,
    /// The positions at rest, and then in each pose.
    poses: Vec<Vec<Vec3>>,
    /// The solid triangles in each of `poses`.
    surfaces: OnceCell<Vec<Surface>>,
}

impl Simplifier {
    /// `poses` are up to eight sets of the mesh's positions. The vertices in `pinned` are never removed.
    pub fn new(original: &Mesh, poses: &[Vec<Vec3>], pinned: &[u32]) -> Self {
        let (mut mesh, source_vertices) = compact_with_sources(original, |_| true);
        let primitives = original.primitives.iter().enumerate();
        let drawn = primitives.filter(|(_, own)| own.topology == Topology::Triangles && !own.range.is_empty());
        let source_primitives = drawn.map(|(index, primitive)| (index, primitive.material)).collect();
        for (index, primitive) in mesh.primitives.iter_mut().enumerate() {
            primitive.material = index;
        }
        let seams = Seams::new(&mesh);

        let pinned: BTreeSet<_> = pinned.iter().collect();
        let mut is_pinned = vec![false; mesh.positions.len()];
        for (source, &canonical) in source_vertices.iter().zip(&seams.position_remap) {
            is_pinned[canonical as usize] |= pinned.contains(source);
        }
        let cards = LeafCards::find(&mesh, &seams.position_remap, &is_pinned);
        let in_cards: BTreeSet<_> = cards.triangles().collect();
        let solid = mesh.triangles.iter().enumerate().filter(|(index, _)| !in_cards.contains(index));
        let solid = solid.map(|(_, &corners)| corners).collect();

        let size = surface_bounds(&mesh).size().max_element().max(f32::MIN_POSITIVE);
        let mut poses: Vec<_> = poses.iter().map(|pose| gather(pose, &source_vertices)).collect();
        let collapser = Collapser::new(&mesh, size, seams.flags(), &poses);
        poses.insert(0, mesh.positions.clone());
        let surfaces = OnceCell::new();
        Self {
            mesh,
            source_vertices,
            source_primitives,
            size,
            seams,
            collapser,
            cards,
            solid,
            is_pinned,
            poses,
            surfaces,
        }
    }

    /// The longest side of the mesh's bounding box.
    pub fn size(&self) -> f32 {
        self.size
    }

    pub fn triangle_count(&self) -> usize {
        self.mesh.triangles.len()
    }

    /// None if no triangle can go.
    pub fn reduce(&self, target: LodTarget) -> Option<Lod> {
        let (solid, error) = self.collapse_within(target.fraction, target.max_error);
        let mut card_fraction = target.fraction.max(MIN_CARD_FRACTION);
        loop {
            let mut lod = self.finish(&solid, card_fraction);
            let is_thinned = self.solid.len() < self.triangle_count() && card_fraction < 1.0;
            lod.error = if is_thinned { geometric_error(&self.mesh, &lod.mesh).max(error) } else { error };
            if !is_thinned || lod.error <= target.max_card_error {
                return Some(lod).filter(|lod| lod.mesh.triangles.len() < self.triangle_count());
            }
            card_fraction = (card_fraction * CARD_GROWTH).min(1.0);
        }
    }

    /// The solid triangles that stay, and their error.
    fn collapse_within(&self, fraction: f32, max_error: f32) -> (Vec<[u32; 3]>, f32) {
        let mut is_locked = self.is_pinned.clone();
        let mut tolerance = max_error / self.size;
        let (mut kept, method) = self.collapse(fraction, tolerance, &is_locked);
        let min_area = if max_error.is_finite() { self.area(&self.solid) * MIN_AREA } else { 0.0 };
        for round in 1..=MAX_ROUNDS {
            if kept.len() == self.solid.len() {
                break;
            }
            let mut misses = Vec::new();
            if !kept.is_empty() && self.area(&kept) >= min_area {
                let gauge = self.measure(&kept, max_error);
                if gauge.misses.is_empty() {
                    return (kept, gauge.error);
                }
                misses = gauge.misses;
            }
            if !self.lock(misses, max_error, &mut is_locked) || round >= LOCKING_ROUNDS {
                tolerance *= TIGHTENING;
            }
            let method = if method > Method::CrossSeams { Method::CrossSeams } else { method };
            kept = self.attempt(method, fraction, tolerance, &is_locked);
        }
        (self.solid.clone(), 0.0)
    }

    /// Goes on to a rougher method only where the one before has stalled.
    fn collapse(&self, fraction: f32, tolerance: f32, is_locked: &[bool]) -> (Vec<[u32; 3]>, Method) {
        let count = self.target_count(fraction);
        let first = self.attempt(Method::KeepSeams, fraction, tolerance, is_locked);
        let mut best = (if first.is_empty() { self.solid.clone() } else { first }, Method::KeepSeams);
        let methods = [Method::CrossSeams, Method::Prune, Method::Cluster];
        let allowed = if is_locked.contains(&true) { 1 } else { 2 + usize::from(tolerance.is_infinite()) };
        for &method in &methods[..allowed] {
            if best.0.len() as f32 <= count as f32 * STALL_FACTOR {
                break;
            }
            let kept = self.attempt(method, fraction, tolerance, is_locked);
            let is_gutted = method == Method::Prune
                && tolerance.is_finite()
                && self.area(&kept) < self.area(&best.0) * MIN_PRUNED_AREA;
            if !is_gutted && kept.len() >= count / 2 && kept.len() as f32 * STALL_FACTOR < best.0.len() as f32 {
                best = (kept, method);
            }
        }
        best
    }

    fn area(&self, triangles: &[[u32; 3]]) -> f32 {
        let area = |corners: &[u32; 3]| {
            let [a, b, c] = corners.map(|vertex| self.mesh.positions[vertex as usize]);
            f64::from((b - a).cross(c - a).length_squared().sqrt()) / 2.0
        };
        triangles.iter().map(area).sum::<f64>() as f32
    }

    fn target_count(&self, fraction: f32) -> usize {
        ((self.solid.len() as f32 * fraction) as usize).max(MIN_TRIANGLES)
    }

    fn attempt(&self, method: Method, fraction: f32, tolerance: f32, is_locked: &[bool]) -> Vec<[u32; 3]> {
        let count = self.target_count(fraction);
        if count >= self.solid.len() {
            return self.solid.clone();
        }
        let is_locked = |vertex: usize| is_locked[self.seams.position_remap[vertex] as usize];
        self.collapser.collapse(&self.mesh.positions, &self.solid, is_locked, method, count, tolerance)
    }

    fn measure(&self, kept: &[[u32; 3]], max_error: f32) -> Gauge {
        // Vertices at one position may part in a pose, but at rest one stands for them all.
        let surface = |pose: usize, triangles: &[[u32; 3]]| {
            let weld = |vertex: u32| if pose == 0 { self.seams.position_remap[vertex as usize] } else { vertex };
            Surface::new(&self.poses[pose], &triangles.iter().map(|corners| corners.map(weld)).collect::<Vec<_>>())
        };
        let originals =
            self.surfaces.get_or_init(|| (0..self.poses.len()).map(|pose| surface(pose, &self.solid)).collect());
        let mut gauge = Gauge::new(max_error);
        for (pose, original) in originals.iter().enumerate() {
            gauge.compare(original, &surface(pose, kept));
        }
        gauge
    }

    /// Locks a vertex at the worst miss in each neighbourhood. Returns whether any was not locked before.
    fn lock(&self, mut misses: Vec<Miss>, max_error: f32, is_locked: &mut [bool]) -> bool {
        misses.sort_by(|a, b| b.distance.total_cmp(&a.distance));
        let mut cells = BTreeSet::new();
        for miss in misses {
            let vertices = miss.vertices.map(|vertex| self.seams.position_remap[vertex as usize] as usize);
            let Some(vertex) = vertices.into_iter().find(|&vertex| !is_locked[vertex]) else { continue };
            let cell = (self.mesh.positions[vertex] / (max_error * LOCK_SPACING)).floor().as_ivec3();
            is_locked[vertex] = cells.insert(cell.to_array());
        }
        !cells.is_empty()
    }

    /// Joins the solid triangles and a fraction of the leaf cards. The error is left at zero.
    fn finish(&self, solid: &[[u32; 3]], card_fraction: f32) -> Lod {
        let mut triangles: Vec<_> = solid.iter().map(|&corners| self.seams.fix_uvs(corners)).collect();
        let mut source = std::borrow::Cow::Borrowed(&self.mesh);
        if self.solid.len() < self.triangle_count() {
            let kept = self.cards.thin(card_fraction, &mut source.to_mut().positions);
            triangles.extend(kept.into_iter().map(|triangle| self.mesh.triangles[triangle].map(Corner::new)));
        }
        let faceted = if is_faceted(&self.mesh, &self.solid) { solid.len() } else { 0 };
        let (mut mesh, corners) = assemble(&source, &self.seams.primitive_of, &triangles, faceted);

        let mut primitives = Vec::new();
        for primitive in &mut mesh.primitives {
            let (index, material) = self.source_primitives[primitive.material];
            primitives.push(index);
            primitive.material = material;
        }
        let origin = |Corner { vertex, uv_vertex }: Corner| Corner {
            vertex: self.source_vertices[vertex as usize],
            uv_vertex: self.source_vertices[uv_vertex as usize],
        };
        Lod { mesh: Arc::new(mesh), error: 0.0, origins: corners.into_iter().map(origin).collect(), primitives }
    }
}
