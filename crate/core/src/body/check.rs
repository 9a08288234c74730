//! Finds the holes and the poke-through that masks leave in motion, by drawing the outfit with and without them.

use std::collections::BTreeMap;

use glam::{IVec2, Vec3};
use serde::{Deserialize, Serialize};

use super::item_mesh::ItemMesh;
use super::rest::{self, RestVisibility};
use super::view_sampler::{Motion, SweepSettings, ViewSampler};
use super::{Masks, Moment, Outfit, Role};
use crate::geometry::{DepthImage, Fragment, IndexedTriangle, Pixel, TriangleSet};
use crate::scene::{NodeId, Scene};
use crate::shard::{Partial, Shard};

/// A patch that never covers more than this many pixels in one view sample is lost in the aliasing of a hem.
const MAX_NOISE_PIXELS: u32 = 2;

/// What goes wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum FindingKind {
    /// The rest pose looks different, and not because clipping was covered.
    Changed,
    /// A surface that should be seen is hidden.
    Hole,
    /// A surface shows through a garment that should cover it.
    Poke,
}

/// One patch of a mesh that goes wrong, and the view sample that shows it best.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MaskProblem {
    /// What goes wrong.
    pub kind: FindingKind,
    /// The mesh that it is on.
    pub target: NodeId,
    /// The affected triangles.
    pub triangles: TriangleSet,
    /// The triangles whose fix would do more good than harm, over all view samples. The rest are a trade-off.
    pub fixable: TriangleSet,
    /// The garment that is poked through. None for a hole.
    pub garment: Option<NodeId>,
    /// Its mean area on screen over all view samples, in square metres.
    pub mean_area: f32,
    /// Its area in the worst view sample, in square metres.
    pub worst_area: f32,
    /// The pose of the worst view sample.
    pub moment: Moment,
    /// The unit vector from the character toward the eye in the worst view sample.
    pub to_eye: Vec3,
}

/// Finds the holes and the poke-through that `masks` leave in what `outfit` wears, worst first. It takes other view
/// samples than [`sweep`](super::sweep()) does. `progress` is called with the fraction done, from 0 to 1.
pub fn check(
    scene: &Scene,
    motion: Motion,
    outfit: &Outfit,
    masks: &Masks,
    settings: &SweepSettings,
    progress: impl FnMut(f32),
) -> Vec<MaskProblem> {
    let mut check = MotionCheck::new(scene, motion, outfit, settings);
    let counts = check.count(masks, Shard::WHOLE, progress);
    check.problems(&counts)
}

/// [`check()`] in two steps, of which the slow one can be split between cores.
pub struct MotionCheck<'a> {
    outfit: &'a Outfit,
    /// In the rest pose.
    meshes: Vec<ItemMesh<'a>>,
    sampler: ViewSampler<'a>,
}

/// The pixels that are wrong, and those that a fix would make wrong, over some view samples.
#[derive(Serialize, Deserialize)]
pub struct CheckCounts {
    /// The pose and the direction to the eye of each view sample, by its index.
    samples: BTreeMap<usize, (Moment, Vec3)>,
    problem_pixels: ProblemPixels,
    fix_costs: Vec<Vec<u32>>,
    /// For each mesh. It is the same in every shard.
    meant_to_show: Vec<MeantToShow>,
}

impl Partial for CheckCounts {
    fn merge(&mut self, other: Self) {
        self.samples.extend(other.samples);
        self.fix_costs.merge(other.fix_costs);
        for (key, by_triangle) in other.problem_pixels {
            for (triangle, samples) in by_triangle {
                self.problem_pixels.entry(key).or_default().entry(triangle).or_default().extend(samples);
            }
        }
    }
}

impl<'a> MotionCheck<'a> {
    /// Takes what [`check()`] takes.
    pub fn new(scene: &'a Scene, motion: Motion<'a>, outfit: &'a Outfit, settings: &'a SweepSettings) -> Self {
        let meshes = ItemMesh::for_outfit(scene, &motion.pose(scene, &Moment::default()), outfit, |item| item.worn);
        Self { outfit, sampler: ViewSampler::new(scene, motion, settings, &meshes), meshes }
    }

    /// Draws the view samples of one shard.
    pub fn count(&mut self, masks: &Masks, shard: Shard, progress: impl FnMut(f32)) -> CheckCounts {
        let Self { outfit, meshes, sampler } = self;
        let poke_depth = sampler.settings.poke_depth / outfit.metres_per_unit / sampler.pixel_size;
        let at_rest = rest::count_pixels(outfit, meshes, sampler, poke_depth, Shard::WHOLE);
        let rest_visibility = rest::measure_visibility(meshes, sampler, &at_rest);
        let layer = |(mesh, rest_visibility): (&ItemMesh, Vec<RestVisibility>)| {
            Layer::new(outfit, masks, meshes, mesh, rest_visibility)
        };
        let mut layers: Vec<_> = meshes.iter().zip(rest_visibility).map(layer).collect();
        let mut samples = BTreeMap::new();
        let mut problem_pixels = ProblemPixels::new();
        let mut fix_costs: Vec<_> = meshes.iter().map(|mesh| vec![0u32; mesh.triangles.len()]).collect();

        sampler.run(meshes, 0.0, shard, progress, |meshes, sample| {
            for (Layer { triangles, images, .. }, mesh) in layers.iter_mut().zip(meshes) {
                for (image, list) in images.iter_mut().zip(triangles) {
                    image.draw(&sample.view, &mesh.positions, list);
                }
            }
            let stack = LayerStack { meshes, layers: &layers, poke_depth };
            for (mesh, layer) in layers.iter().enumerate() {
                layer.images[WHOLE].for_each_pixel(|position, pixel| {
                    if let Some(triangle) = stack.correct_triangle(position, mesh, pixel) {
                        fix_costs[mesh][triangle] += 1;
                    }
                    if let Some((key, triangle)) = stack.problem_at(position, mesh) {
                        problem_pixels.entry(key).or_default().entry(triangle).or_default().push(sample.index);
                    }
                });
            }
            samples.insert(sample.index, (sample.moment.clone(), sample.to_eye));
        });
        let meant_to_show = layers.into_iter().map(|layer| layer.meant_to_show).collect();
        CheckCounts { samples, problem_pixels, fix_costs, meant_to_show }
    }

    /// Finds the patches in the counts of all shards, merged.
    pub fn problems(&self, counts: &CheckCounts) -> Vec<MaskProblem> {
        let Self { outfit, meshes, sampler } = self;
        let CheckCounts { samples, problem_pixels, fix_costs, meant_to_show } = counts;
        let settings = sampler.settings;
        let pixel_area = (sampler.pixel_size * outfit.metres_per_unit).powi(2);
        let mut problems = Vec::new();
        for ((mesh, cover), by_triangle) in problem_pixels {
            for island in meshes[*mesh].adjacency.islands(&by_triangle.keys().copied().collect()) {
                let mut by_sample = vec![0; samples.len()];
                island.iter().flat_map(|triangle| &by_triangle[triangle]).for_each(|&sample| by_sample[sample] += 1);
                let worst = (0..samples.len())
                    .max_by_key(|&sample| by_sample[sample])
                    .filter(|&sample| by_sample[sample] > MAX_NOISE_PIXELS);
                let patch =
                    meshes[*mesh].split_by_node(island.iter().copied()).max_by_key(|(_, triangles)| triangles.len());
                let is_gain = |triangle: &usize| {
                    let fixed = by_triangle[triangle].len() as f32;
                    let cost = fix_costs[*mesh][*triangle] as f32;
                    if let Some(cover) = cover {
                        !meant_to_show[*mesh].holds(*cover, *triangle) && fixed > cost * settings.hole_weight
                    } else {
                        fixed * settings.hole_weight > cost
                    }
                };
                let fixable = |node: NodeId| {
                    let mut parts = meshes[*mesh].split_by_node(island.iter().copied().filter(is_gain));
                    parts.find(|&(other, _)| other == node).unwrap_or_default().1
                };
                problems.extend(worst.zip(patch).map(|(worst, (target, triangles))| MaskProblem {
                    kind: if cover.is_some() { FindingKind::Poke } else { FindingKind::Hole },
                    target,
                    triangles,
                    fixable: fixable(target),
                    garment: cover.map(|cover| meshes[cover].item.node),
                    mean_area: by_sample.iter().sum::<u32>() as f32 * pixel_area / samples.len() as f32,
                    worst_area: by_sample[worst] as f32 * pixel_area,
                    moment: samples[&worst].0.clone(),
                    to_eye: samples[&worst].1,
                }));
            }
        }
        problems.sort_by(|a, b| b.worst_area.total_cmp(&a.worst_area));
        problems
    }
}

/// The index of a mesh, and of the mesh that it pokes through or none for a hole.
type ProblemKey = (usize, Option<usize>);
/// For each affected triangle, the view sample of each of its pixels.
type ProblemPixels = BTreeMap<ProblemKey, BTreeMap<usize, Vec<usize>>>;

const WHOLE: usize = 0;
const MASKED: usize = 1;

/// A mesh, drawn whole and masked.
struct Layer {
    hidden: TriangleSet,
    /// The indices of the meshes that may hide it.
    covers: Vec<usize>,
    meant_to_show: MeantToShow,
    triangles: [Vec<IndexedTriangle>; 2],
    images: [DepthImage; 2],
}

impl Layer {
    fn new(
        outfit: &Outfit,
        masks: &Masks,
        meshes: &[ItemMesh],
        mesh: &ItemMesh,
        rest_visibility: Vec<RestVisibility>,
    ) -> Self {
        let mut hidden = TriangleSet::default();
        for (node, range) in &mesh.node_ranges {
            for triangle in masks.hidden(outfit, *node).iter() {
                hidden.insert(range.start + triangle);
            }
        }
        // What is behind lace is in plain view, so lace is left out altogether.
        let is_drawn = |triangle: usize| mesh.solid.contains(triangle) || mesh.item.role == Role::Body;
        let triangles = [
            mesh.indexed_triangles(is_drawn),
            mesh.indexed_triangles(|triangle| is_drawn(triangle) && !hidden.contains(triangle)),
        ];
        let covers: Vec<_> =
            (0..meshes.len()).filter(|&cover| outfit.may_hide(meshes[cover].item, mesh.item)).collect();
        let protected = rest_visibility.into_iter().map(|visibility| visibility.protected);
        let meant_to_show = MeantToShow(covers.iter().copied().zip(protected).collect());
        Self { hidden, covers, meant_to_show, triangles, images: Default::default() }
    }
}

/// For each mesh that may hide a mesh, the triangles that show beside it in a rest pose that is as its artist meant.
#[derive(Serialize, Deserialize)]
struct MeantToShow(Vec<(usize, TriangleSet)>);

impl MeantToShow {
    fn holds(&self, cover: usize, triangle: usize) -> bool {
        self.0.iter().any(|(other, triangles)| *other == cover && triangles.contains(triangle))
    }
}

/// Every layer in one view sample.
struct LayerStack<'a> {
    meshes: &'a [ItemMesh<'a>],
    layers: &'a [Layer],
    poke_depth: f32,
}

impl LayerStack<'_> {
    /// What is wrong at a pixel, if `mesh` is what would be seen there with no masks.
    fn problem_at(&self, position: IVec2, mesh: usize) -> Option<(ProblemKey, usize)> {
        let (_, before) = self.nearest(WHOLE, position).filter(|&(nearest, _)| nearest == mesh)?;
        let poked = self.poked_cover(WHOLE, position, mesh, before);
        if !self.layers[mesh].hidden.contains(before.triangle as usize) {
            return poked.map(|cover| ((mesh, Some(cover)), before.triangle as usize));
        }
        match self.nearest(MASKED, position).filter(|_| poked.is_some()) {
            Some((next, now)) => {
                self.poked_cover(MASKED, position, next, now).map(|cover| ((next, Some(cover)), now.triangle as usize))
            }
            None => Some(((mesh, None), before.triangle as usize)),
        }
    }

    /// The triangle of `mesh` that is correct at a pixel, and would be a problem there if its mask were flipped.
    fn correct_triangle(&self, position: IVec2, mesh: usize, pixel: Pixel) -> Option<usize> {
        let fragment = Some(self.meshes[mesh].visible_fragment(pixel)).filter(|fragment| fragment.exists())?;
        let is_in_front = self.nearest(MASKED, position).is_none_or(|(_, now)| fragment.depth <= now.depth);
        let is_hidden = self.layers[mesh].hidden.contains(fragment.triangle as usize);
        (is_in_front && is_hidden == self.poked_cover(WHOLE, position, mesh, fragment).is_some())
            .then_some(fragment.triangle as usize)
    }

    fn nearest(&self, pass: usize, position: IVec2) -> Option<(usize, Fragment)> {
        let seen = self
            .meshes
            .iter()
            .zip(self.layers)
            .map(|(mesh, layer)| mesh.visible_fragment(layer.images[pass].at(position)));
        seen.enumerate().filter(|(_, fragment)| fragment.exists()).min_by(|a, b| a.1.depth.total_cmp(&b.1.depth))
    }

    fn poked_cover(&self, pass: usize, position: IVec2, mesh: usize, seen: Fragment) -> Option<usize> {
        let limb = self.layers[mesh].images[pass].at(position);
        self.layers[mesh].covers.iter().copied().find(|&cover| {
            let image = &self.layers[cover].images[pass];
            let cloth = image.at(position).front;
            // A neck stands in front of the lid of its collar, and that is no problem.
            let is_across = || {
                let cosine = self.meshes[mesh]
                    .normal(seen.triangle as usize)
                    .dot(self.meshes[cover].normal(cloth.triangle as usize));
                cosine <= rest::MIN_PARALLEL_COSINE
                    && self.layers[mesh].meant_to_show.holds(cover, seen.triangle as usize)
            };
            self.meshes[cover].is_poked(image, cloth, limb, seen.depth, self.poke_depth) && !is_across()
        })
    }
}
