//! Compares the rest pose with and without its masks, as a player would see it.
//!
//! This shares nothing with Auto but the rasteriser. Everything that is worn is drawn, whatever its role, and any
//! pixel that differs is a change. A patch of changed pixels is excused only by what it looks like afterwards: cloth
//! that lay right behind it, and that now runs on into the cloth around it.

mod before_after;
mod merged_mesh;

use std::collections::BTreeMap;
use std::f32::consts::TAU;

pub use before_after::BeforeAfter;
use glam::{IVec2, Vec2, Vec3};
use merged_mesh::{DepthLayers, MergedMesh};
use serde::{Deserialize, Serialize};

use super::{FindingKind, MaskProblem, Masks, Moment, Motion, Outfit, SweepSettings};
use crate::geometry::{Aabb, Adjacency, OrthoView, TriangleSet};
use crate::scene::Scene;

const VIEWS: usize = 32;
/// Pixels across the figure: 3 mm each on a person.
const RESOLUTION: f32 = 600.0;
/// Cloth this many pixels behind a surface, or nearer, may have been poked through.
const MAX_CLIPPING_DEPTH: f32 = 11.0;
/// A patch was clipping if at least this fraction of it had aligned cloth behind it, and its outline is seamless.
const MIN_ALIGNED: f32 = 0.4;
/// Cloth is aligned with a surface if the cosine between their normals is above this.
const ALIGNED: f32 = 0.8;
/// An outline is seamless if at least this fraction of it is cloth.
const MIN_SEAMLESS: f32 = 0.6;
/// A patch that is never more than this many pixels in one view is counted, but not listed.
const MAX_NOISE_PIXELS: u32 = 6;
const NEIGHBOURS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// How the masks change the rest pose.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    /// How many pixels of the figure were compared, over all the views.
    pub pixels: u32,
    /// How many pixels changed, not counting those in `fixed`.
    pub changed: u32,
    /// How many pixels changed because clipping was covered.
    pub fixed: u32,
    /// The patches of changed pixels, largest first.
    pub problems: Vec<MaskProblem>,
    /// The largest problem, or else the clipping that was covered, before and after.
    pub image: Option<BeforeAfter>,
}

/// Draws what `outfit` wears with and without `masks`, from the heights that `settings` allow, and compares the two.
pub fn compare_at_rest(
    scene: &Scene,
    motion: Motion,
    outfit: &Outfit,
    masks: &Masks,
    settings: &SweepSettings,
) -> Comparison {
    let figure = MergedMesh::new(scene, &motion.pose(scene, &Moment::default()), outfit, masks);
    let pixel_size = (figure.bounds.size().max_element() / RESOLUTION).max(f32::MIN_POSITIVE);
    let directions: Vec<_> = (0..VIEWS).map(|index| view_direction(index, settings)).collect();
    let mut comparison = Comparison::default();
    // For each triangle, its changed pixels in each view.
    let mut changed = BTreeMap::<usize, [u32; VIEWS]>::new();
    let mut fixed = BTreeMap::<usize, u32>::new();
    let mut most_changed = (0, Vec3::Z);

    let mut depths = DepthLayers::default();
    for (index, &to_eye) in directions.iter().enumerate() {
        depths.draw(&figure, &OrthoView::upright(figure.bounds.centre(), to_eye, pixel_size));
        let (count, differences) = depths.differences();
        comparison.pixels += count;
        if differences.len() > most_changed.0 {
            most_changed = (differences.len(), to_eye);
        }
        for patch in connected_patches(differences) {
            let was_clipping = was_clipping(&figure, &depths, &patch);
            for at in patch {
                let triangle = depths.removed(at).triangle as usize;
                changed.entry(triangle).or_insert([0; VIEWS])[index] += 1;
                let fixed_pixels = fixed.entry(triangle).or_default();
                if was_clipping && cloth_behind(&figure, &depths, at).is_some() {
                    *fixed_pixels += 1;
                }
            }
        }
    }
    // From the side, a bulge of clipping has only the background behind it, so its other views decide.
    changed.retain(|triangle, by_view| {
        let pixels: u32 = by_view.iter().sum();
        let is_fixed = fixed[triangle] * 6 >= pixels;
        if is_fixed {
            comparison.fixed += pixels;
        } else {
            comparison.changed += pixels;
        }
        !is_fixed
    });

    let pixel_area = (pixel_size * outfit.metres_per_unit).powi(2);
    let mut problems = list_problems(&figure, &changed, &directions, pixel_area);
    problems.sort_by(|a, b| b.0.worst_area.total_cmp(&a.0.worst_area));
    let subject = problems.first().map(|(problem, bounds)| (problem.to_eye, *bounds));
    let subject = subject.or((comparison.fixed > 0).then_some((most_changed.1, figure.bounds)));
    comparison.image = subject.map(|(to_eye, bounds)| BeforeAfter::new(&figure, to_eye, bounds));
    comparison.problems = problems.into_iter().map(|(problem, _)| problem).collect();
    comparison
}

/// A point of a Fibonacci spiral over the band of the sphere that the camera may be in.
fn view_direction(index: usize, settings: &SweepSettings) -> Vec3 {
    let [low, high] = [settings.lowest_view, settings.highest_view].map(|view| libm::sinf(view.to_radians()));
    let height = low + (high - low) * (index as f32 + 0.5) / VIEWS as f32;
    let around = Vec2::from_angle(TAU * 0.381_966 * index as f32) * (1.0 - height * height).sqrt();
    Vec3::new(around.x, height, around.y)
}

/// Groups the pixels into 4-connected patches.
fn connected_patches(pixels: Vec<IVec2>) -> Vec<Vec<IVec2>> {
    let mut remaining: std::collections::BTreeSet<_> = pixels.iter().map(|at| at.to_array()).collect();
    let mut patches = Vec::new();
    while let Some(seed) = remaining.pop_first() {
        let mut patch = vec![IVec2::from(seed)];
        let mut next = 0;
        while let Some(&at) = patch.get(next) {
            patch
                .extend(NEIGHBOURS.map(|step| at + step).into_iter().filter(|near| remaining.remove(&near.to_array())));
            next += 1;
        }
        patches.push(patch);
    }
    patches
}

/// The triangle that now shows at a changed pixel, if it is of a garment that lay right behind what was removed.
fn cloth_behind(figure: &MergedMesh, depths: &DepthLayers, at: IVec2) -> Option<usize> {
    let removed = depths.removed(at);
    let kept = depths.kept(at);
    let cloth = Some(kept.triangle as usize).filter(|_| kept.exists())?;
    let gap = (kept.depth - removed.depth) * depths.facing(figure, cloth);
    (gap <= MAX_CLIPPING_DEPTH && figure.may_hide(cloth, removed.triangle as usize)).then_some(cloth)
}

fn was_clipping(figure: &MergedMesh, depths: &DepthLayers, patch: &[IVec2]) -> bool {
    let mut aligned = 0;
    let mut outline = 0;
    let mut seamless = 0;
    for &at in patch {
        let removed = depths.removed(at).triangle as usize;
        let cloth = cloth_behind(figure, depths, at);
        if cloth.is_some_and(|cloth| figure.normal(cloth).dot(figure.normal(removed)) > ALIGNED) {
            aligned += 1;
        }
        for beside in NEIGHBOURS.map(|step| at + step).into_iter().filter(|&beside| !depths.differs(beside)) {
            let shown = depths.kept(beside);
            if shown.exists() {
                outline += 1;
                if figure.may_hide(shown.triangle as usize, removed) {
                    seamless += 1;
                }
            }
        }
    }
    aligned as f32 >= patch.len() as f32 * MIN_ALIGNED && seamless as f32 >= outline as f32 * MIN_SEAMLESS
}

/// A problem for each island of changed triangles on each mesh, with its bounds.
fn list_problems(
    figure: &MergedMesh,
    changed: &BTreeMap<usize, [u32; VIEWS]>,
    directions: &[Vec3],
    pixel_area: f32,
) -> Vec<(MaskProblem, Aabb)> {
    if changed.is_empty() {
        return Vec::new();
    }
    let adjacency = Adjacency::new(&figure.mesh.positions, &figure.mesh.triangles);
    let mut problems = Vec::new();
    for (target, range) in &figure.node_ranges {
        for island in adjacency.islands(&changed.range(range.clone()).map(|(&triangle, _)| triangle).collect()) {
            let pixels_in = |view: usize| island.iter().map(|triangle| changed[triangle][view]).sum::<u32>();
            let worst = (0..VIEWS).max_by_key(|&view| pixels_in(view)).unwrap_or_default();
            if pixels_in(worst) <= MAX_NOISE_PIXELS {
                continue;
            }
            let triangles: TriangleSet = island.iter().map(|triangle| triangle - range.start).collect();
            let problem = MaskProblem {
                kind: FindingKind::Changed,
                target: *target,
                fixable: triangles.clone(),
                triangles,
                garment: None,
                mean_area: (0..VIEWS).map(pixels_in).sum::<u32>() as f32 * pixel_area / VIEWS as f32,
                worst_area: pixels_in(worst) as f32 * pixel_area,
                moment: Moment::default(),
                to_eye: directions[worst],
            };
            problems.push((problem, Aabb::around(island.iter().flat_map(|&triangle| figure.mesh.corners(triangle)))));
        }
    }
    problems
}
