//! Automatic masks that hold in motion.
//!
//! Each garment is drawn over each surface that it may hide, in hundreds of poses and views. A pixel of that surface
//! is covered, pokes through, or is rightly seen. Hiding a triangle fixes its pixels that poke through and makes holes
//! of those that are seen, so it goes when the first outweigh the second.
//!
//! What shows in the rest pose stays, unless [`rest`] finds that it is clipping.
//!
//! A garment is judged as if it were worn alone. Its masks then hold in any outfit.

use serde::{Deserialize, Serialize};

use super::item_mesh::ItemMesh;
use super::slivers::{self, Slivers};
use super::view_sampler::{Motion, SweepSettings, ViewSample, ViewSampler};
use super::{Fit, Mask, Masks, Moment, Outfit, Pair, Role, rest};
use crate::geometry::{DepthImage, IndexedTriangle, TriangleSet};
use crate::scene::Scene;
use crate::shard::{Partial, Shard};

/// With fewer pixels than this over all view samples, a triangle is too small or too deep in a fold to judge.
const MIN_PIXELS: u32 = 6;
/// An island of such triangles is hidden if at least this fraction of its border is.
const MIN_HIDDEN_BORDER: f32 = 0.9;

/// Finds what each garment hides through `motion`, on the body and on lower layers, whether or not it is worn. No
/// brushwork is filled in. `progress` is called with the fraction done, from 0 to 1.
pub fn sweep(
    scene: &Scene,
    motion: Motion,
    outfit: &Outfit,
    settings: &SweepSettings,
    progress: impl FnMut(f32),
) -> Masks {
    let mut sweep = Sweep::new(scene, motion, outfit, settings);
    let counts = sweep.count(Shard::WHOLE, progress);
    sweep.masks(counts)
}

/// [`sweep()`] in two steps, of which the slow one can be split between cores.
pub struct Sweep<'a> {
    outfit: &'a Outfit,
    /// In the rest pose.
    meshes: Vec<ItemMesh<'a>>,
    sampler: ViewSampler<'a>,
}

/// The pixels of every triangle, over some view samples.
#[derive(Default, Serialize, Deserialize)]
pub struct SweepCounts {
    at_rest: Vec<rest::Target>,
    in_motion: Vec<PixelCounts>,
}

impl Partial for SweepCounts {
    fn merge(&mut self, other: Self) {
        self.at_rest.merge(other.at_rest);
        self.in_motion.merge(other.in_motion);
    }
}

impl<'a> Sweep<'a> {
    /// Takes what [`sweep()`] takes.
    pub fn new(scene: &'a Scene, motion: Motion<'a>, outfit: &'a Outfit, settings: &'a SweepSettings) -> Self {
        let meshes = ItemMesh::for_outfit(scene, &motion.pose(scene, &Moment::default()), outfit, |_| true);
        Self { outfit, sampler: ViewSampler::new(scene, motion, settings, &meshes), meshes }
    }

    /// Draws the view samples of one shard.
    pub fn count(&mut self, shard: Shard, progress: impl FnMut(f32)) -> SweepCounts {
        let Self { outfit, meshes, sampler } = self;
        let poke_depth = sampler.settings.poke_depth / outfit.metres_per_unit / sampler.pixel_size;
        let mut targets: Vec<_> = (0..meshes.len()).map(|target| PixelCounts::new(outfit, meshes, target)).collect();
        targets.retain(|target| !target.covers.is_empty());
        if targets.is_empty() {
            return SweepCounts::default();
        }

        let at_rest = rest::count_pixels(outfit, meshes, sampler, poke_depth, shard);
        let mut images: Vec<_> = meshes.iter().map(DepthImages::new).collect();
        sampler.run(meshes, 0.5, shard, progress, |meshes, sample| {
            for (image, mesh) in images.iter_mut().zip(meshes) {
                image.draw(mesh, sample);
            }
            for target in &mut targets {
                target.add_view(meshes, &images, poke_depth);
            }
        });
        SweepCounts { at_rest, in_motion: targets }
    }

    /// Decides the masks from the counts of all shards, merged.
    pub fn masks(&self, SweepCounts { at_rest, in_motion }: SweepCounts) -> Masks {
        let rest_visibility = rest::measure_visibility(&self.meshes, &self.sampler, &at_rest);
        decide_masks(&self.meshes, &self.sampler, &in_motion, &rest_visibility)
    }
}

fn decide_masks(
    meshes: &[ItemMesh],
    sampler: &ViewSampler,
    targets: &[PixelCounts],
    rest_visibility: &[Vec<rest::RestVisibility>],
) -> Masks {
    let settings = sampler.settings;
    let mut slivers = Slivers::default();
    let mut masks = Vec::new();
    for target in targets {
        let mesh = &meshes[target.mesh_index];
        for ((cover, counts), visibility) in target.covers.iter().zip(&rest_visibility[target.mesh_index]) {
            let garment = meshes[*cover].item;
            let mut auto = target.hidden_triangles(mesh, counts, settings);
            let exposed: TriangleSet = auto.iter().filter(|&triangle| visibility.shown[triangle] > 0.0).collect();
            auto.remove(&visibility.protected);
            let is_small =
                |&triangle: &usize| mesh.area(triangle) < slivers::MAX_AREA * sampler.pixel_size * sampler.pixel_size;
            let protected = exposed.iter().filter(|&triangle| garment.fit == Fit::Auto && !auto.contains(triangle));
            for triangle in protected.filter(is_small) {
                let gain =
                    target.gain(counts, triangle, settings) / f32::from(settings.looks) / visibility.figure_pixels;
                slivers.offer((masks.len(), triangle), visibility.shown[triangle], gain);
            }
            let pokes = auto.iter().filter(|&triangle| counts[triangle][1] > 0).collect();
            let pair = Pair { garment: garment.node, target: mesh.item.node };
            masks.push((mesh, Mask { auto, pokes, exposed, ..Mask::empty(pair) }));
        }
    }
    for (index, triangle) in slivers.chosen() {
        let mask = &mut masks[index].1;
        mask.auto.insert(triangle);
        mask.pokes.insert(triangle);
        mask.exposed.remove(&[triangle].into_iter().collect());
    }
    masks.iter().flat_map(|(mesh, mask)| split_by_node(mesh, mask)).collect::<Vec<_>>().into()
}

/// Splits a mask in the triangle indices of `mesh` into one for each of its nodes.
fn split_by_node(mesh: &ItemMesh, mask: &Mask) -> impl Iterator<Item = Mask> {
    mesh.node_ranges.iter().map(|(target, range)| {
        let local = |set: &TriangleSet| {
            set.iter().filter(|triangle| range.contains(triangle)).map(|triangle| triangle - range.start).collect()
        };
        mask.map(Pair { target: *target, ..mask.pair }, local)
    })
}

/// A mesh drawn whole and, if that differs, with only its opaque triangles.
struct DepthImages(Vec<(Vec<IndexedTriangle>, DepthImage)>);

impl DepthImages {
    fn new(mesh: &ItemMesh) -> Self {
        let mut lists = vec![mesh.indexed_triangles(|_| true)];
        if mesh.item.role == Role::Garment {
            lists.push(mesh.indexed_triangles(|triangle| mesh.solid.contains(triangle)));
        }
        lists.dedup();
        Self(lists.into_iter().map(|triangles| (triangles, DepthImage::default())).collect())
    }

    fn draw(&mut self, mesh: &ItemMesh, sample: &ViewSample) {
        for (triangles, image) in &mut self.0 {
            image.draw(&sample.view, &mesh.positions, triangles);
        }
    }

    fn whole(&self) -> &DepthImage {
        &self.0[0].1
    }

    fn opaque(&self) -> &DepthImage {
        &self.0[self.0.len() - 1].1
    }
}

/// Pixel counts for each triangle of one target.
#[derive(Serialize, Deserialize)]
struct PixelCounts {
    mesh_index: usize,
    /// The pixels that show with no garment over the target.
    bare: Vec<u32>,
    /// For each mesh that may hide the target: its index, and each triangle's covered and poking pixels.
    covers: Vec<(usize, Vec<[u32; 2]>)>,
}

impl Partial for PixelCounts {
    fn merge(&mut self, other: Self) {
        self.bare.merge(other.bare);
        for ((_, own), (_, other)) in self.covers.iter_mut().zip(other.covers) {
            for (own, other) in own.as_flattened_mut().iter_mut().zip(other.as_flattened()) {
                *own += other;
            }
        }
    }
}

impl PixelCounts {
    fn new(outfit: &Outfit, meshes: &[ItemMesh], target: usize) -> Self {
        let count = meshes[target].triangles.len();
        let covers = (0..meshes.len()).filter(|&cover| outfit.may_hide(meshes[cover].item, meshes[target].item));
        Self {
            mesh_index: target,
            bare: vec![0; count],
            covers: covers.map(|cover| (cover, vec![[0; 2]; count])).collect(),
        }
    }

    fn add_view(&mut self, meshes: &[ItemMesh], images: &[DepthImages], poke_depth: f32) {
        let mesh = &meshes[self.mesh_index];
        let image = images[self.mesh_index].whole();
        let skin = (self.mesh_index > 0 && meshes[0].item.role == Role::Body).then(|| images[0].whole());
        image.for_each_pixel(|position, pixel| {
            let seen = mesh.visible_fragment(pixel);
            // The body stands in front of a garment, except where it pokes through and will be gone.
            let behind_skin = skin.map(|skin| skin.at(position)).is_some_and(|limb| {
                let depth = meshes[0].visible_fragment(limb).depth;
                depth < seen.depth && !mesh.is_poked(image, pixel.front, limb, depth, poke_depth)
            });
            if !seen.exists() || behind_skin {
                return;
            }
            self.bare[seen.triangle as usize] += 1;
            for (cover, counts) in &mut self.covers {
                let image = images[*cover].opaque();
                let cover = &meshes[*cover];
                let cloth = image.at(position);
                if cover.visible_fragment(cloth).depth < seen.depth {
                    counts[seen.triangle as usize][0] += 1;
                } else if cover.is_poked(image, cloth.front, pixel, seen.depth, poke_depth) {
                    counts[seen.triangle as usize][1] += 1;
                }
            }
        });
    }

    /// The pixels that hiding a triangle fixes, less those that it turns into holes.
    fn gain(&self, counts: &[[u32; 2]], triangle: usize, settings: &SweepSettings) -> f32 {
        let [covered, poking] = counts[triangle].map(|count| count as f32);
        let seen = self.bare[triangle] as f32 - covered - poking;
        poking + covered * settings.glimpse_tolerance - seen * settings.hole_weight
    }

    fn hidden_triangles(&self, mesh: &ItemMesh, counts: &[[u32; 2]], settings: &SweepSettings) -> TriangleSet {
        let seen = |triangle: usize| self.bare[triangle] - counts[triangle][0] - counts[triangle][1];
        let gain = |triangle: usize| self.gain(counts, triangle, settings);
        let is_unsure = |triangle: usize| self.bare[triangle] < MIN_PIXELS && seen(triangle) == 0;
        let (unsure, judged): (Vec<_>, Vec<_>) = (0..counts.len()).partition(|&triangle| is_unsure(triangle));
        let mut hidden: TriangleSet = judged.into_iter().filter(|&triangle| gain(triangle) >= 0.0).collect();

        // So the gaps between toes go with a shoe, and the inside of a mouth stays with the face.
        for island in mesh.adjacency.islands(&unsure.into_iter().collect()) {
            let border =
                || island.iter().flat_map(|&inner| mesh.adjacency.neighbours(inner)).filter(|&other| !is_unsure(other));
            let hidden_count = border().filter(|&triangle| hidden.contains(triangle)).count();
            if hidden_count > 0 && hidden_count as f32 >= border().count() as f32 * MIN_HIDDEN_BORDER {
                for triangle in island {
                    hidden.insert(triangle);
                }
            }
        }
        hidden
    }
}
