//! What shows in the rest pose, and whether that is clipping.
//!
//! A neck that rises out of a closed collar stands just in front of cloth, exactly as a thigh that pokes through a
//! skirt does, and so does a boot with trousers tucked into it. They differ in what is around them. Clipping is a patch
//! that runs parallel to the cloth behind it, and sinks back under that cloth on nearly all sides. An outfit with
//! little of that is finished, and what shows of it must stay.
//!
//! Nothing here depends on what is worn, so the result holds in any outfit.

mod pixels;

use pixels::Cover;
pub(super) use pixels::{Target, count_pixels};

use super::item_mesh::ItemMesh;
use super::view_sampler::ViewSampler;
use super::{Fit, Role};
use crate::geometry::TriangleSet;

/// Surfaces whose normals have a cosine above this run parallel.
pub(super) const MIN_PARALLEL_COSINE: f32 = 0.8;
/// A patch is certainly clipping if this fraction of it runs parallel to the cloth, and this fraction of its outline
/// sinks under it.
const CERTAIN_CLIPPING: PatchShape = PatchShape { parallel: 0.5, sunk: 0.8 };
/// Once a garment is known to clip, a patch of this shape is hidden too.
const LIKELY_CLIPPING: PatchShape = PatchShape { parallel: 0.2, sunk: 0.3 };
// Clipping is counted in pixels of an average view, of which a person has four to the square centimetre.
/// With this much skin through its garments, an outfit was not finished on this body.
const MIN_SKIN_CLIPPING: f32 = 22.0;
/// Panels, pockets and belts stand out of other cloth by design, so that takes more.
const MIN_CLOTH_CLIPPING: f32 = 200.0;
/// In an unfinished outfit, each garment with this much clipping counts as clipping.
const MIN_GARMENT_CLIPPING: f32 = 3.0;
/// The area in pixels below which a triangle may show and still be missed.
const MAX_TINY_AREA: f32 = 2.0;

/// What the rest pose shows of one mesh, with one garment over it.
pub(super) struct RestVisibility {
    /// The pixels of the whole figure in an average view.
    pub figure_pixels: f32,
    /// For each triangle, the fraction of the whole figure's pixels that it shows in.
    pub shown: Vec<f32>,
    /// The triangles that show and are not clipping.
    pub protected: TriangleSet,
}

/// For each mesh, what the rest pose shows of it under each mesh that may hide it, from what [`count_pixels`] gave.
pub(super) fn measure_visibility(
    meshes: &[ItemMesh],
    sampler: &ViewSampler,
    targets: &[Target],
) -> Vec<Vec<RestVisibility>> {
    let views = pixels::view_count(sampler) as f32;
    let patches: Vec<Vec<_>> = (targets.iter())
        .map(|target| target.covers.iter().map(|cover| find_patches(&meshes[target.mesh], target, cover)).collect())
        .collect();
    let needed_on = |target: &Target| match meshes[target.mesh].item.role {
        Role::Body => MIN_SKIN_CLIPPING,
        _ => MIN_CLOTH_CLIPPING,
    };
    // An artist has no reason to fix what another garment covers.
    let is_unfinished = targets.iter().any(|target| {
        let in_plain_view =
            patches[target.mesh].iter().map(|patches| clipping_pixels(patches, |patch| patch.visible) / views);
        in_plain_view.sum::<f32>() >= needed_on(target)
    });
    let figure_pixels = targets.iter().flat_map(|target| &target.visible).sum::<u32>().max(1) as f32;

    let visibility = |target: &Target, cover: &Cover, patches: &[Patch]| {
        let mut protected: TriangleSet = (0..cover.shown.len()).filter(|&triangle| cover.shown[triangle] > 0).collect();
        let clipping =
            patches.iter().filter(|patch| patch.matches(LIKELY_CLIPPING)).flat_map(|patch| &patch.triangles).copied();
        let garment_clipping = clipping_pixels(patches, |patch| patch.pixels) / views;
        match meshes[cover.mesh].item.fit {
            Fit::Clipping => protected = TriangleSet::default(),
            Fit::Auto if is_unfinished && garment_clipping >= MIN_GARMENT_CLIPPING => {
                protected.remove(&clipping.collect())
            }
            // It clips only when it is worn without the others.
            Fit::Auto if garment_clipping >= needed_on(target) => {
                protected.remove(&clipping.filter(|&triangle| target.visible[triangle] == 0).collect());
            }
            Fit::Auto | Fit::Finished => {}
        }
        let mut shown: Vec<_> = cover.shown.iter().map(|&pixels| pixels as f32 / figure_pixels).collect();
        for triangle in tiny_neighbours(&meshes[target.mesh], &protected, sampler.pixel_size) {
            if cover.shown[triangle] == 0 {
                protected.insert(triangle);
                shown[triangle] = 0.5 / figure_pixels;
            }
        }
        RestVisibility { figure_pixels: figure_pixels / views, shown, protected }
    };
    let visibilities = |target: &Target| {
        let covers = target.covers.iter().zip(&patches[target.mesh]);
        covers.map(|(cover, patches)| visibility(target, cover, patches)).collect()
    };
    targets.iter().map(visibilities).collect()
}

/// The triangles around `set` that are tiny. In the crevices of a dense mesh, thousands of them show a
/// little and are never sampled.
fn tiny_neighbours(mesh: &ItemMesh, set: &TriangleSet, pixel_size: f32) -> Vec<usize> {
    let is_tiny = |&triangle: &usize| mesh.area(triangle) < pixel_size * pixel_size * MAX_TINY_AREA;
    mesh.adjacency.dilate(set).iter().filter(|&triangle| !set.contains(triangle)).filter(is_tiny).collect()
}

/// The `pixels` of certain clipping, over all the views.
fn clipping_pixels(patches: &[Patch], pixels: fn(&Patch) -> u32) -> f32 {
    patches.iter().filter(|patch| patch.matches(CERTAIN_CLIPPING)).map(pixels).sum::<u32>() as f32
}

#[derive(Clone, Copy)]
struct PatchShape {
    parallel: f32,
    sunk: f32,
}

/// Connected triangles that stand out of a garment.
struct Patch {
    triangles: Vec<usize>,
    /// How many of its pixels run parallel to the cloth.
    pixels: u32,
    /// How many of those pixels no other garment covers.
    visible: u32,
    shape: PatchShape,
}

impl Patch {
    fn matches(&self, wanted: PatchShape) -> bool {
        self.shape.parallel >= wanted.parallel && self.shape.sunk >= wanted.sunk
    }
}

fn find_patches(mesh: &ItemMesh, target: &Target, cover: &Cover) -> Vec<Patch> {
    let is_bare = |triangle: usize| cover.poking[triangle] * 2 < cover.shown[triangle];
    let poking: TriangleSet =
        (0..cover.shown.len()).filter(|&triangle| cover.poking[triangle] > 0 && !is_bare(triangle)).collect();
    let patch = |triangles: Vec<usize>| {
        let mut outline = 0.0;
        let mut sunk = 0.0;
        for &triangle in &triangles {
            let corners = mesh.triangles[triangle].map(|vertex| mesh.positions[vertex as usize]);
            for (edge, across) in mesh.adjacency.edge_neighbours(triangle).into_iter().enumerate() {
                let length = corners[edge].distance(corners[(edge + 1) % 3]);
                if !across.is_some_and(|other| poking.contains(other)) {
                    outline += length;
                    if !across.is_none_or(is_bare) {
                        sunk += length;
                    }
                }
            }
        }
        let total = |counts: &[u32]| triangles.iter().map(|&triangle| counts[triangle]).sum::<u32>();
        let pixels = total(&cover.parallel);
        let visible = triangles.iter().map(|&triangle| cover.parallel[triangle].min(target.visible[triangle])).sum();
        let shape = PatchShape { parallel: pixels as f32 / total(&cover.poking) as f32, sunk: sunk / outline };
        Patch { triangles, pixels, visible, shape }
    };
    mesh.adjacency.islands(&poking).into_iter().map(patch).collect()
}
