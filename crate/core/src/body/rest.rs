//! What shows in the rest pose, and whether that is clipping.
//!
//! A neck that rises out of a closed collar stands just in front of cloth, exactly as a thigh that pokes through a
//! skirt does, and so does a boot with trousers tucked into it. They differ in what is around them. Clipping is a patch
//! that runs parallel to the cloth behind it, and sinks back under that cloth on nearly all sides. An outfit with
//! little of that is finished, and what shows of it must stay.

use super::sheet::Sheet;
use super::survey::{Survey, centre_of, scatter};
use super::{Fit, Outfit, Role};
use crate::geometry::{DepthImage, Numbered, TriangleSet};

/// A sliver that none of this many views catches is under a fiftieth of a pixel.
const VIEWS: usize = 64;
/// Surfaces nearer than this many pixels are copies of one another, which no mask could tell apart.
const SAME_DEPTH: f32 = 0.005;
/// Surfaces whose normals have a cosine above this run parallel.
pub(super) const PARALLEL: f32 = 0.8;
/// A patch is proof of clipping if this share of it runs parallel to the cloth, and this share of its outline sinks.
const PROOF: Shape = Shape { parallel: 0.5, sunk: 0.8 };
/// Once a garment is known to clip, a patch of this shape goes too.
const LIKELY: Shape = Shape { parallel: 0.2, sunk: 0.3 };
// Proof is counted in pixels of an average view, of which a person has four to the square centimetre.
/// With this much skin through its garments, an outfit was not finished on this body.
const MIN_SKIN_PROOF: u32 = 22;
/// Panels, pockets and belts stand out of other cloth by design, so that takes more.
const MIN_CLOTH_PROOF: u32 = 200;
/// In such an outfit, each garment with this much clips.
const MIN_GARMENT_PROOF: u32 = 3;

/// What the rest pose shows of one sheet, with one garment over it.
pub(super) struct Exposure {
    pub shown: TriangleSet,
    /// Those of them that are not clipping, and so must stay.
    pub protected: TriangleSet,
}

/// For each sheet, its exposure under each sheet that may hide it. `reach` is the poke depth in pixels.
pub(super) fn expose(outfit: &Outfit, sheets: &[Sheet], survey: &Survey, reach: f32) -> Vec<Vec<Exposure>> {
    let targets = count_pixels(outfit, sheets, survey, reach);
    let patches: Vec<Vec<_>> = (targets.iter())
        .map(|target| target.covers.iter().map(|cover| target.patches(&sheets[target.sheet], cover)).collect())
        .collect();
    let proof_on = |target: &Target| patches[target.sheet].iter().map(|patches| proof(patches)).sum::<u32>();
    let is_unfinished = targets.iter().any(|target| match sheets[target.sheet].item.role {
        Role::Body => proof_on(target) >= MIN_SKIN_PROOF,
        _ => proof_on(target) >= MIN_CLOTH_PROOF,
    });

    let exposure = |target: &Target, cover: &Cover, patches: &[Patch]| {
        let mut protected = cover.shown.clone();
        match sheets[cover.sheet].item.fit {
            Fit::Clips => protected = TriangleSet::default(),
            Fit::Auto if is_unfinished && proof(patches) >= MIN_GARMENT_PROOF => {
                let clipping = patches.iter().filter(|patch| patch.is(LIKELY)).flat_map(|patch| &patch.triangles);
                protected.remove(&clipping.copied().collect());
                protected.retain(&(0..target.visible.len()).filter(|&triangle| target.visible[triangle] > 0).collect());
            }
            Fit::Auto | Fit::Finished => {}
        }
        Exposure { shown: cover.shown.clone(), protected }
    };
    let exposures = |target: &Target| {
        let covers = target.covers.iter().zip(&patches[target.sheet]);
        covers.map(|(cover, patches)| exposure(target, cover, patches)).collect()
    };
    targets.iter().map(exposures).collect()
}

/// The pixels of certain clipping in an average view.
fn proof(patches: &[Patch]) -> u32 {
    patches.iter().filter(|patch| patch.is(PROOF)).map(|patch| patch.pixels).sum::<u32>() / VIEWS as u32
}

fn count_pixels(outfit: &Outfit, sheets: &[Sheet], survey: &Survey, reach: f32) -> Vec<Target> {
    let opaque: Vec<Vec<Numbered>> =
        sheets.iter().map(|sheet| sheet.numbered(|triangle| sheet.solid.contains(triangle))).collect();
    let mut pose = RestPose { sheets, reach, images: sheets.iter().map(|_| DepthImage::default()).collect() };
    let mut targets: Vec<_> = (0..sheets.len()).map(|sheet| Target::new(outfit, sheets, sheet)).collect();
    let mut sheer = DepthImage::default();

    let centre = centre_of(sheets);
    for step in 0..VIEWS {
        let (_, view) = survey.view(centre, step, 0.25);
        for ((image, sheet), triangles) in pose.images.iter_mut().zip(sheets).zip(&opaque) {
            image.draw(&view, &sheet.positions, triangles);
        }
        for target in &mut targets {
            target.count(&pose, &pose.images[target.sheet], true);
            // Layers of lace show through one another, so every other view leaves most of them out.
            let sheet = &sheets[target.sheet];
            let is_drawn = |triangle: usize| step % 2 == 0 || scatter(triangle, step) < 0.3;
            let triangles = sheet.numbered(|triangle| !sheet.solid.contains(triangle) && is_drawn(triangle));
            if !triangles.is_empty() && !target.covers.is_empty() {
                sheer.draw(&view, &sheet.positions, &triangles);
                target.count(&pose, &sheer, false);
            }
        }
    }
    targets
}

/// The opaque triangles of every sheet, from one side.
struct RestPose<'a> {
    sheets: &'a [Sheet<'a>],
    images: Vec<DepthImage>,
    reach: f32,
}

/// Pixel counts for each triangle of one sheet.
struct Target {
    sheet: usize,
    /// In the outfit as it is worn. What another garment covers is no proof of anything.
    visible: Vec<u32>,
    covers: Vec<Cover>,
}

struct Cover {
    sheet: usize,
    /// The triangles that show with this garment alone over them.
    shown: TriangleSet,
    /// Of the visible pixels, those with this garment close behind them, and those where it also runs parallel.
    poking: Vec<u32>,
    parallel: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Shape {
    parallel: f32,
    sunk: f32,
}

/// Connected triangles that stand out of a garment.
struct Patch {
    triangles: Vec<usize>,
    pixels: u32,
    shape: Shape,
}

impl Patch {
    fn is(&self, wanted: Shape) -> bool {
        self.shape.parallel >= wanted.parallel && self.shape.sunk >= wanted.sunk
    }
}

impl Target {
    fn new(outfit: &Outfit, sheets: &[Sheet], sheet: usize) -> Self {
        let zeros = vec![0; sheets[sheet].triangles.len()];
        let covers = (0..sheets.len()).filter(|&cover| outfit.may_hide(sheets[cover].item, sheets[sheet].item));
        let cover =
            |sheet| Cover { sheet, shown: TriangleSet::default(), poking: zeros.clone(), parallel: zeros.clone() };
        Self { sheet, covers: covers.map(cover).collect(), visible: zeros }
    }

    /// `image` has either this sheet's opaque triangles or its others. Skin is often made clear just where it would
    /// poke through, so only opaque pixels are counted.
    fn count(&mut self, RestPose { sheets, images, reach }: &RestPose, image: &DepthImage, is_opaque: bool) {
        let sheet = &sheets[self.sheet];
        let has_skin = sheets[0].item.role == Role::Body && sheets[0].item.worn;
        image.each(|at, pixel| {
            let seen = sheet.seen(pixel);
            let hides = |other: usize| sheets[other].seen(images[other].at(at)).depth < seen.depth;
            if !seen.exists() || !is_opaque && hides(self.sheet) || has_skin && self.sheet > 0 && hides(0) {
                return;
            }
            let triangle = seen.triangle as usize;
            let is_visible = is_opaque && !(0..sheets.len()).any(|other| sheets[other].item.worn && hides(other));
            self.visible[triangle] += u32::from(is_visible);
            for cover in self.covers.iter_mut().filter(|cover| !hides(cover.sheet)) {
                cover.shown.insert(triangle);
                let garment = &sheets[cover.sheet];
                let cloth = images[cover.sheet].at(at).front;
                if is_visible && garment.is_poked(&images[cover.sheet], cloth, pixel, seen.depth, *reach) {
                    let cosine = sheet.normal(triangle).dot(garment.normal(cloth.triangle as usize));
                    cover.poking[triangle] += 1;
                    cover.parallel[triangle] += u32::from(cosine > PARALLEL && cloth.depth > seen.depth + SAME_DEPTH);
                }
            }
        });
    }

    fn patches(&self, sheet: &Sheet, cover: &Cover) -> Vec<Patch> {
        let is_exposed = |triangle: usize| cover.poking[triangle] * 2 < self.visible[triangle];
        let poking: TriangleSet =
            (0..self.visible.len()).filter(|&triangle| cover.poking[triangle] > 0 && !is_exposed(triangle)).collect();
        let patch = |triangles: Vec<usize>| {
            let mut outline = 0.0;
            let mut sunk = 0.0;
            for &triangle in &triangles {
                let corners = sheet.triangles[triangle].map(|vertex| sheet.positions[vertex as usize]);
                for (edge, across) in sheet.adjacency.across(triangle).into_iter().enumerate() {
                    let length = corners[edge].distance(corners[(edge + 1) % 3]);
                    if !across.is_some_and(|other| poking.contains(other)) {
                        outline += length;
                        sunk += if across.is_none_or(is_exposed) { 0.0 } else { length };
                    }
                }
            }
            let total = |counts: &[u32]| triangles.iter().map(|&triangle| counts[triangle]).sum::<u32>();
            let pixels = total(&cover.parallel);
            let shape = Shape { parallel: pixels as f32 / total(&cover.poking) as f32, sunk: sunk / outline };
            Patch { triangles, pixels, shape }
        };
        sheet.adjacency.islands(&poking).into_iter().map(patch).collect()
    }
}
