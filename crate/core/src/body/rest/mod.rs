//! What shows in the rest pose, and whether that is clipping.
//!
//! A neck that rises out of a closed collar stands just in front of cloth, exactly as a thigh that pokes through a
//! skirt does, and so does a boot with trousers tucked into it. They differ in what is around them. Clipping is a patch
//! that runs parallel to the cloth behind it, and sinks back under that cloth on nearly all sides. An outfit with
//! little of that is finished, and what shows of it must stay.
//!
//! Nothing here depends on what is worn, so the result holds in any outfit.

mod pixels;

use pixels::{Cover, Target};

use super::sheet::Sheet;
use super::survey::Survey;
use super::{Fit, Outfit, Role};
use crate::geometry::TriangleSet;

/// Surfaces whose normals have a cosine above this run parallel.
pub(super) const PARALLEL: f32 = 0.8;
/// A patch is proof of clipping if this share of it runs parallel to the cloth, and this share of its outline sinks.
const PROOF: Shape = Shape { parallel: 0.5, sunk: 0.8 };
/// Once a garment is known to clip, a patch of this shape goes too.
const LIKELY: Shape = Shape { parallel: 0.2, sunk: 0.3 };
// Proof is counted in pixels of an average view, of which a person has four to the square centimetre.
/// With this much skin through its garments, an outfit was not finished on this body.
const MIN_SKIN_PROOF: f32 = 22.0;
/// Panels, pockets and belts stand out of other cloth by design, so that takes more.
const MIN_CLOTH_PROOF: f32 = 200.0;
/// In such an outfit, each garment with this much clips.
const MIN_GARMENT_PROOF: f32 = 3.0;
/// The area in pixels below which a triangle may show and still be missed.
const TINY: f32 = 2.0;

/// What the rest pose shows of one sheet, with one garment over it.
pub(super) struct Exposure {
    /// The pixels of the whole figure in an average view.
    pub figure_pixels: f32,
    /// For each triangle, the share of the whole figure's pixels that it shows in.
    pub shown: Vec<f32>,
    /// The triangles that show and are not clipping.
    pub protected: TriangleSet,
}

/// For each sheet, its exposure under each sheet that may hide it. `reach` is the poke depth in pixels.
pub(super) fn expose(outfit: &Outfit, sheets: &[Sheet], survey: &Survey, reach: f32) -> Vec<Vec<Exposure>> {
    let targets = pixels::count(outfit, sheets, survey, reach);
    let views = pixels::views(survey) as f32;
    let patches: Vec<Vec<_>> = (targets.iter())
        .map(|target| target.covers.iter().map(|cover| patches(&sheets[target.sheet], target, cover)).collect())
        .collect();
    let needed_on = |target: &Target| match sheets[target.sheet].item.role {
        Role::Body => MIN_SKIN_PROOF,
        _ => MIN_CLOTH_PROOF,
    };
    // An artist has no reason to mend what another garment covers.
    let is_unfinished = targets.iter().any(|target| {
        let in_plain_view = patches[target.sheet].iter().map(|patches| proof(patches, |patch| patch.visible) / views);
        in_plain_view.sum::<f32>() >= needed_on(target)
    });
    let figure_pixels = targets.iter().flat_map(|target| &target.visible).sum::<u32>().max(1) as f32;

    let exposure = |target: &Target, cover: &Cover, patches: &[Patch]| {
        let mut protected: TriangleSet = (0..cover.shown.len()).filter(|&triangle| cover.shown[triangle] > 0).collect();
        let clipping = patches.iter().filter(|patch| patch.is(LIKELY)).flat_map(|patch| &patch.triangles).copied();
        let own_proof = proof(patches, |patch| patch.pixels) / views;
        match sheets[cover.sheet].item.fit {
            Fit::Clipping => protected = TriangleSet::default(),
            Fit::Auto if is_unfinished && own_proof >= MIN_GARMENT_PROOF => protected.remove(&clipping.collect()),
            // It clips only when it is worn without the others.
            Fit::Auto if own_proof >= needed_on(target) => {
                protected.remove(&clipping.filter(|&triangle| target.visible[triangle] == 0).collect());
            }
            Fit::Auto | Fit::Finished => {}
        }
        let mut shown: Vec<_> = cover.shown.iter().map(|&pixels| pixels as f32 / figure_pixels).collect();
        for triangle in tiny_neighbours(&sheets[target.sheet], &protected, survey.pixel) {
            if cover.shown[triangle] == 0 {
                protected.insert(triangle);
                shown[triangle] = 0.5 / figure_pixels;
            }
        }
        Exposure { figure_pixels: figure_pixels / views, shown, protected }
    };
    let exposures = |target: &Target| {
        let covers = target.covers.iter().zip(&patches[target.sheet]);
        covers.map(|(cover, patches)| exposure(target, cover, patches)).collect()
    };
    targets.iter().map(exposures).collect()
}

/// The triangles around `set` that are tiny. In the crevices of a dense mesh, thousands of them show a
/// little and are never sampled.
fn tiny_neighbours(sheet: &Sheet, set: &TriangleSet, pixel: f32) -> Vec<usize> {
    let is_tiny = |&triangle: &usize| sheet.area(triangle) < pixel * pixel * TINY;
    sheet.adjacency.grown(set).iter().filter(|&triangle| !set.contains(triangle)).filter(is_tiny).collect()
}

/// The `pixels` of certain clipping, over all the views.
fn proof(patches: &[Patch], pixels: fn(&Patch) -> u32) -> f32 {
    patches.iter().filter(|patch| patch.is(PROOF)).map(pixels).sum::<u32>() as f32
}

#[derive(Clone, Copy)]
struct Shape {
    parallel: f32,
    sunk: f32,
}

/// Connected triangles that stand out of a garment.
struct Patch {
    triangles: Vec<usize>,
    /// Where it runs parallel to the cloth, and how many of those no other garment covers.
    pixels: u32,
    visible: u32,
    shape: Shape,
}

impl Patch {
    fn is(&self, wanted: Shape) -> bool {
        self.shape.parallel >= wanted.parallel && self.shape.sunk >= wanted.sunk
    }
}

fn patches(sheet: &Sheet, target: &Target, cover: &Cover) -> Vec<Patch> {
    let is_bare = |triangle: usize| cover.poking[triangle] * 2 < cover.shown[triangle];
    let poking: TriangleSet =
        (0..cover.shown.len()).filter(|&triangle| cover.poking[triangle] > 0 && !is_bare(triangle)).collect();
    let patch = |triangles: Vec<usize>| {
        let mut outline = 0.0;
        let mut sunk = 0.0;
        for &triangle in &triangles {
            let corners = sheet.triangles[triangle].map(|vertex| sheet.positions[vertex as usize]);
            for (edge, across) in sheet.adjacency.across(triangle).into_iter().enumerate() {
                let length = corners[edge].distance(corners[(edge + 1) % 3]);
                if !across.is_some_and(|other| poking.contains(other)) {
                    outline += length;
                    sunk += if across.is_none_or(is_bare) { 0.0 } else { length };
                }
            }
        }
        let total = |counts: &[u32]| triangles.iter().map(|&triangle| counts[triangle]).sum::<u32>();
        let pixels = total(&cover.parallel);
        let visible = triangles.iter().map(|&triangle| cover.parallel[triangle].min(target.visible[triangle])).sum();
        let shape = Shape { parallel: pixels as f32 / total(&cover.poking) as f32, sunk: sunk / outline };
        Patch { triangles, pixels, visible, shape }
    };
    sheet.adjacency.islands(&poking).into_iter().map(patch).collect()
}
