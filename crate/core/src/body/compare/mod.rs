//! Compares the rest pose with and without its masks, as a player would see it.
//!
//! This shares nothing with Auto but the rasteriser. Everything that is worn is drawn, whatever its role, and any
//! pixel that differs is a change. A patch of changed pixels is excused only by what it looks like afterwards: cloth
//! that lay right behind it, and that now runs on into the cloth around it.

mod figure;
mod picture;

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use figure::{DepthLayers, Figure};
use glam::{IVec2, Vec2, Vec3};
pub use picture::BeforeAfter;
use serde::{Deserialize, Serialize};

use super::{Fault, FaultKind, Masks, Moment, Motion, Outfit, SweepSettings};
use crate::geometry::{Aabb, Adjacency, TriangleSet, View};
use crate::scene::Scene;

const VIEWS: usize = 32;
/// Pixels across the figure: 3 mm each on a person.
const RESOLUTION: f32 = 600.0;
/// Cloth this many pixels behind a surface, or nearer, may have been poked through.
const MAX_CLIPPING_DEPTH: f32 = 11.0;
/// A patch was clipping if this share of it had cloth behind it that faced its way, by this cosine...
const MIN_ALIGNED: f32 = 0.4;
const ALIGNED: f32 = 0.8;
/// ...and this share of its outline is cloth too.
const MIN_SEAMLESS: f32 = 0.6;
/// A patch that is never more than this many pixels in one view is counted, but not listed.
const SPECK: u32 = 6;
const NEIGHBOURS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// How the masks change the rest pose.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    /// How many pixels of the figure were compared, over all the views.
    pub pixels: u32,
    /// How many of them changed, apart from those of `fixed`.
    pub changed: u32,
    /// How many changed because clipping was covered.
    pub fixed: u32,
    /// Each patch of `changed`, largest first.
    pub faults: Vec<Fault>,
    /// The largest of those, or else the clipping that was covered, before and after.
    pub picture: Option<BeforeAfter>,
}

/// Draws what `outfit` wears from the heights that `settings` allow.
pub fn compare_at_rest(
    scene: &Scene,
    motion: Motion,
    outfit: &Outfit,
    masks: &Masks,
    settings: &SweepSettings,
) -> Comparison {
    let figure = Figure::new(scene, &motion.pose(scene, &Moment::default()), outfit, masks);
    let pixel = (figure.bounds.size().max_element() / RESOLUTION).max(f32::MIN_POSITIVE);
    let directions: Vec<_> = (0..VIEWS).map(|index| direction(index, settings)).collect();
    let mut comparison = Comparison::default();
    // For each triangle, its changed pixels in each view.
    let mut changed = BTreeMap::<usize, [u32; VIEWS]>::new();
    let mut fixed = BTreeMap::<usize, u32>::new();
    let mut most_changed = (0, Vec3::Z);

    let mut depths = DepthLayers::default();
    for (index, &to_eye) in directions.iter().enumerate() {
        depths.take(&figure, &View::upright(figure.bounds.centre(), to_eye, pixel));
        let (count, differences) = depths.differences();
        comparison.pixels += count;
        if differences.len() > most_changed.0 {
            most_changed = (differences.len(), to_eye);
        }
        for patch in patches(differences) {
            let was_clipping = was_clipping(&figure, &depths, &patch);
            for at in patch {
                let triangle = depths.removed(at).triangle as usize;
                changed.entry(triangle).or_insert([0; VIEWS])[index] += 1;
                *fixed.entry(triangle).or_default() +=
                    u32::from(was_clipping && cloth_behind(&figure, &depths, at).is_some());
            }
        }
    }
    // From the side, a bulge of clipping has only the background behind it. Its other views speak for it.
    changed.retain(|triangle, by_view| {
        let pixels: u32 = by_view.iter().sum();
        let is_fixed = fixed[triangle] * 6 >= pixels;
        *(if is_fixed { &mut comparison.fixed } else { &mut comparison.changed }) += pixels;
        !is_fixed
    });

    let pixel_area = (pixel * outfit.metres_per_unit).powi(2);
    let mut faults = faults(&figure, &changed, &directions, pixel_area);
    faults.sort_by(|a, b| b.0.worst_area.total_cmp(&a.0.worst_area));
    let subject = faults.first().map(|(fault, bounds)| (fault.to_eye, *bounds));
    let subject = subject.or((comparison.fixed > 0).then_some((most_changed.1, figure.bounds)));
    comparison.picture = subject.map(|(to_eye, bounds)| BeforeAfter::new(&figure, to_eye, bounds));
    comparison.faults = faults.into_iter().map(|(fault, _)| fault).collect();
    comparison
}

/// A point of a Fibonacci spiral over the band of the sphere that the camera may be in.
fn direction(index: usize, settings: &SweepSettings) -> Vec3 {
    let [low, high] = [settings.lowest_view, settings.highest_view].map(|view| libm::sinf(view.to_radians()));
    let height = low + (high - low) * (index as f32 + 0.5) / VIEWS as f32;
    let around = Vec2::from_angle(TAU * 0.381_966 * index as f32) * (1.0 - height * height).sqrt();
    Vec3::new(around.x, height, around.y)
}

/// The pixels, in groups that touch.
fn patches(pixels: Vec<IVec2>) -> Vec<Vec<IVec2>> {
    let mut left: std::collections::BTreeSet<_> = pixels.iter().map(|at| at.to_array()).collect();
    let mut patches = Vec::new();
    while let Some(seed) = left.pop_first() {
        let mut patch = vec![IVec2::from(seed)];
        let mut next = 0;
        while let Some(&at) = patch.get(next) {
            patch.extend(NEIGHBOURS.map(|step| at + step).into_iter().filter(|near| left.remove(&near.to_array())));
            next += 1;
        }
        patches.push(patch);
    }
    patches
}

/// The triangle that now shows at a changed pixel, if it is of a garment that lay right behind what was removed.
fn cloth_behind(figure: &Figure, depths: &DepthLayers, at: IVec2) -> Option<usize> {
    let removed = depths.removed(at);
    let left = depths.left(at);
    let cloth = Some(left.triangle as usize).filter(|_| left.exists())?;
    let gap = (left.depth - removed.depth) * depths.facing(figure, cloth);
    (gap <= MAX_CLIPPING_DEPTH && figure.may_hide(cloth, removed.triangle as usize)).then_some(cloth)
}

fn was_clipping(figure: &Figure, depths: &DepthLayers, patch: &[IVec2]) -> bool {
    let mut aligned = 0;
    let mut outline = 0;
    let mut seamless = 0;
    for &at in patch {
        let removed = depths.removed(at).triangle as usize;
        let cloth = cloth_behind(figure, depths, at);
        aligned += usize::from(cloth.is_some_and(|cloth| figure.normal(cloth).dot(figure.normal(removed)) > ALIGNED));
        for beside in NEIGHBOURS.map(|step| at + step).into_iter().filter(|&beside| !depths.differs(beside)) {
            let shown = depths.left(beside);
            outline += usize::from(shown.exists());
            seamless += usize::from(shown.exists() && figure.may_hide(shown.triangle as usize, removed));
        }
    }
    aligned as f32 >= patch.len() as f32 * MIN_ALIGNED && seamless as f32 >= outline as f32 * MIN_SEAMLESS
}

/// A fault for each island of changed triangles on each mesh, with its bounds.
fn faults(
    figure: &Figure,
    changed: &BTreeMap<usize, [u32; VIEWS]>,
    directions: &[Vec3],
    pixel_area: f32,
) -> Vec<(Fault, Aabb)> {
    if changed.is_empty() {
        return Vec::new();
    }
    let adjacency = Adjacency::new(&figure.mesh.positions, &figure.mesh.triangles);
    let mut faults = Vec::new();
    for (target, range) in &figure.meshes {
        for island in adjacency.islands(&changed.range(range.clone()).map(|(&triangle, _)| triangle).collect()) {
            let pixels_in = |view: usize| island.iter().map(|triangle| changed[triangle][view]).sum::<u32>();
            let worst = (0..VIEWS).max_by_key(|&view| pixels_in(view)).unwrap_or_default();
            if pixels_in(worst) <= SPECK {
                continue;
            }
            let triangles: TriangleSet = island.iter().map(|triangle| triangle - range.start).collect();
            let fault = Fault {
                kind: FaultKind::Changed,
                target: *target,
                mendable: triangles.clone(),
                triangles,
                garment: None,
                mean_area: (0..VIEWS).map(pixels_in).sum::<u32>() as f32 * pixel_area / VIEWS as f32,
                worst_area: pixels_in(worst) as f32 * pixel_area,
                moment: Moment::default(),
                to_eye: directions[worst],
            };
            faults.push((fault, Aabb::around(island.iter().flat_map(|&triangle| figure.mesh.corners(triangle)))));
        }
    }
    faults
}
