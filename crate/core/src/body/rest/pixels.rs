//! Counts the pixels of each triangle in the rest pose, from all sides.

use serde::{Deserialize, Serialize};

use super::MIN_PARALLEL_COSINE;
use crate::body::item_mesh::ItemMesh;
use crate::body::view_sampler::{ViewSampler, centre_of, hash_to_unit};
use crate::body::{Outfit, Role};
use crate::geometry::{DepthImage, IndexedTriangle};
use crate::shard::{Partial, Shard};

/// A mesh that nothing may hide is counted in only one view out of this many.
const SPARSE_VIEW_STRIDE: usize = 8;
/// Surfaces nearer than this many pixels are copies of one another, which no mask could tell apart.
const SAME_DEPTH: f32 = 0.005;

/// Pixel counts for each triangle of one mesh.
#[derive(Serialize, Deserialize)]
pub(in crate::body) struct Target {
    pub mesh: usize,
    /// The pixels that show with every garment on.
    pub visible: Vec<u32>,
    pub covers: Vec<Cover>,
}

/// Pixel counts for each triangle of a target, with one garment alone over it.
#[derive(Serialize, Deserialize)]
pub(in crate::body) struct Cover {
    pub mesh: usize,
    /// The pixels that show.
    pub shown: Vec<u32>,
    /// The shown pixels that have the garment close behind them. Skin is often made clear just where it would poke
    /// through, so only opaque triangles have any.
    pub poking: Vec<u32>,
    /// The poking pixels where the garment also runs parallel.
    pub parallel: Vec<u32>,
}

impl Partial for Target {
    fn merge(&mut self, other: Self) {
        self.visible.merge(other.visible);
        self.covers.merge(other.covers);
    }
}

impl Partial for Cover {
    fn merge(&mut self, other: Self) {
        self.shown.merge(other.shown);
        self.poking.merge(other.poking);
        self.parallel.merge(other.parallel);
    }
}

/// How many views are taken: 64 by default, so that a sliver which none catches is under a fiftieth of a pixel.
pub(super) fn view_count(sampler: &ViewSampler) -> usize {
    let samples = usize::from(sampler.settings.looks);
    samples.min(64).max(samples / 4)
}

/// Counts the pixels of each mesh. `poke_depth` is in pixels.
pub(in crate::body) fn count_pixels(
    outfit: &Outfit,
    meshes: &[ItemMesh],
    sampler: &ViewSampler,
    poke_depth: f32,
    shard: Shard,
) -> Vec<Target> {
    let opaque: Vec<Vec<IndexedTriangle>> =
        meshes.iter().map(|mesh| mesh.indexed_triangles(|triangle| mesh.solid.contains(triangle))).collect();
    let skin = meshes.iter().position(|mesh| mesh.item.role == Role::Body);
    let mut figure =
        OpaqueImages { meshes, skin, poke_depth, images: meshes.iter().map(|_| DepthImage::default()).collect() };
    let mut targets: Vec<_> = (0..meshes.len()).map(|mesh| Target::new(outfit, meshes, mesh)).collect();
    let mut transparent = DepthImage::default();

    let centre = centre_of(meshes);
    for step in (0..view_count(sampler)).filter(|&step| shard.takes(step)) {
        let (_, view) = sampler.view(centre, step, 0.25);
        for ((image, mesh), triangles) in figure.images.iter_mut().zip(meshes).zip(&opaque) {
            image.draw(&view, &mesh.positions, triangles);
        }
        for target in &mut targets {
            let mesh = &meshes[target.mesh];
            if target.covers.is_empty() {
                // Its pixels only add to the size of the figure, for which a few views will do.
                if step % SPARSE_VIEW_STRIDE == 0 {
                    target.count(&figure, &figure.images[target.mesh], SPARSE_VIEW_STRIDE as u32);
                }
                continue;
            }
            target.count(&figure, &figure.images[target.mesh], 1);
            if opaque[target.mesh].len() < mesh.triangles.len() {
                // Layers of lace show through one another, so every other view leaves most of them out.
                let is_drawn = |triangle: usize| step % 2 == 0 || hash_to_unit(triangle, step) < 0.3;
                let triangles = mesh.indexed_triangles(|triangle| !mesh.solid.contains(triangle) && is_drawn(triangle));
                transparent.draw(&view, &mesh.positions, &triangles);
                target.count(&figure, &transparent, 1);
            }
        }
    }
    targets
}

/// The opaque triangles of every mesh, from one side.
struct OpaqueImages<'a> {
    meshes: &'a [ItemMesh<'a>],
    /// The index of the skin, which is there whatever is worn.
    skin: Option<usize>,
    images: Vec<DepthImage>,
    /// The poke depth, in pixels.
    poke_depth: f32,
}

impl Target {
    fn new(outfit: &Outfit, meshes: &[ItemMesh], mesh: usize) -> Self {
        let zeros = vec![0; meshes[mesh].triangles.len()];
        let covers = (0..meshes.len()).filter(|&cover| outfit.may_hide(meshes[cover].item, meshes[mesh].item));
        let cover = |mesh| Cover { mesh, shown: zeros.clone(), poking: zeros.clone(), parallel: zeros.clone() };
        Self { mesh, covers: covers.map(cover).collect(), visible: zeros }
    }

    /// Counts each pixel of `image`, which has some of this mesh's triangles, `weight` times.
    fn count(
        &mut self,
        OpaqueImages { meshes, skin, images, poke_depth }: &OpaqueImages,
        image: &DepthImage,
        weight: u32,
    ) {
        let mesh = &meshes[self.mesh];
        let is_other_image = |&other: &usize| !std::ptr::eq(&images[other], image);
        let mut always_there: Vec<_> = skin.iter().copied().chain([self.mesh]).filter(is_other_image).collect();
        always_there.dedup();
        let is_cover = |other: usize| self.covers.iter().any(|cover| cover.mesh == other);
        let unrelated: Vec<_> =
            (0..meshes.len()).filter(|&other| other != self.mesh && Some(other) != *skin && !is_cover(other)).collect();

        image.for_each_pixel(|at, pixel| {
            let seen = mesh.visible_fragment(pixel);
            let hides = |&other: &usize| meshes[other].visible_fragment(images[other].at(at)).depth < seen.depth;
            if !seen.exists() || always_there.iter().any(hides) {
                return;
            }
            let triangle = seen.triangle as usize;
            let mut is_covered = false;
            for cover in &mut self.covers {
                let garment = &meshes[cover.mesh];
                let cloth = images[cover.mesh].at(at);
                if garment.visible_fragment(cloth).depth < seen.depth {
                    is_covered = true;
                    continue;
                }
                cover.shown[triangle] += weight;
                let pokes = garment.is_poked(&images[cover.mesh], cloth.front, pixel, seen.depth, *poke_depth);
                if pokes && mesh.solid.contains(triangle) {
                    let cosine = mesh.normal(triangle).dot(garment.normal(cloth.front.triangle as usize));
                    cover.poking[triangle] += weight;
                    if cosine > MIN_PARALLEL_COSINE && cloth.front.depth > seen.depth + SAME_DEPTH {
                        cover.parallel[triangle] += weight;
                    }
                }
            }
            if !is_covered && !unrelated.iter().any(hides) {
                self.visible[triangle] += weight;
            }
        });
    }
}
