//! Automatic masks that hold in motion.
//!
//! Each garment is drawn over each surface that it may hide, in hundreds of poses and views. A pixel of that surface
//! is covered, pokes through, or is rightly seen. Hiding a triangle mends its pixels that poke through and makes holes
//! of those that are seen, so it goes when the first outweigh the second.
//!
//! What shows in the rest pose stays, unless [`rest`] finds that it is clipping.
//!
//! A garment is judged as if it were worn alone. Its masks then hold in any outfit.

use super::sheet::Sheet;
use super::slivers::{self, Slivers};
use super::survey::{Look, Motion, Survey, SweepSettings};
use super::{Fit, Mask, Masks, Moment, Outfit, Pair, Role, rest};
use crate::geometry::{DepthImage, Numbered, TriangleSet};
use crate::scene::Scene;

/// With fewer pixels than this over all the looks, a triangle is too small or too deep in a fold to judge.
const FEWEST_PIXELS: u32 = 6;
/// Such triangles go where at least this share of what surrounds them does.
const SURROUNDED: f32 = 0.9;

/// Finds what each garment hides through `motion`, on the body and on lower layers, whether or not it is worn.
/// No brushwork is filled in. `progress` hears the share done, from 0 to 1.
pub fn sweep(
    scene: &Scene,
    motion: Motion,
    outfit: &Outfit,
    settings: &SweepSettings,
    progress: impl FnMut(f32),
) -> Masks {
    let mut sheets = Sheet::of(scene, &motion.pose(scene, &Moment::default()), outfit, |_| true);
    let survey = Survey::new(scene, motion, settings, &sheets);
    let reach = settings.poke_depth / outfit.metres_per_unit / survey.pixel;
    let mut tallies: Vec<_> = (0..sheets.len()).map(|target| Tally::new(outfit, &sheets, target)).collect();
    tallies.retain(|tally| !tally.covers.is_empty());
    let mut pictures: Vec<_> = sheets.iter().map(Picture::new).collect();

    if tallies.is_empty() {
        return Masks::default();
    }

    let exposures = rest::expose(outfit, &sheets, &survey, reach);
    survey.run(&mut sheets, 0.5, progress, |sheets, look| {
        pictures.iter_mut().zip(sheets).for_each(|(picture, sheet)| picture.take(sheet, look));
        tallies.iter_mut().for_each(|tally| tally.count(sheets, &pictures, reach));
    });

    let mut slivers = Slivers::default();
    let mut masks = Vec::new();
    for tally in &tallies {
        let sheet = &sheets[tally.target];
        for ((cover, counts), exposure) in tally.covers.iter().zip(&exposures[tally.target]) {
            let garment = sheets[*cover].item;
            let mut auto = tally.decide(sheet, counts, settings);
            let exposed: TriangleSet = auto.iter().filter(|&triangle| exposure.shown[triangle] > 0.0).collect();
            auto.remove(&exposure.protected);
            let is_small = |&triangle: &usize| sheet.area(triangle) < slivers::MAX_AREA * survey.pixel * survey.pixel;
            let spared = exposed.iter().filter(|&triangle| garment.fit == Fit::Auto && !auto.contains(triangle));
            for triangle in spared.filter(is_small) {
                let gain = tally.gain(counts, triangle, settings) / f32::from(settings.looks) / exposure.figure_pixels;
                slivers.offer((masks.len(), triangle), exposure.shown[triangle], gain);
            }
            let pokes = auto.iter().filter(|&triangle| counts[triangle][1] > 0).collect();
            let pair = Pair { garment: garment.node, target: sheet.item.node };
            masks.push((sheet, Mask { auto, pokes, exposed, ..Mask::empty(pair) }));
        }
    }
    for (index, triangle) in slivers.chosen() {
        let mask = &mut masks[index].1;
        mask.auto.insert(triangle);
        mask.pokes.insert(triangle);
        mask.exposed.remove(&[triangle].into_iter().collect());
    }
    masks.iter().flat_map(|(sheet, mask)| on_each_mesh(sheet, mask)).collect::<Vec<_>>().into()
}

/// A mask in the numbers of `sheet`, as one for each of its meshes.
fn on_each_mesh(sheet: &Sheet, mask: &Mask) -> impl Iterator<Item = Mask> {
    sheet.meshes.iter().map(|(target, range)| {
        let own = |set: &TriangleSet| {
            set.iter().filter(|triangle| range.contains(triangle)).map(|triangle| triangle - range.start).collect()
        };
        mask.map(Pair { target: *target, ..mask.pair }, own)
    })
}

/// A sheet drawn whole and, if that differs, with only its opaque triangles.
struct Picture(Vec<(Vec<Numbered>, DepthImage)>);

impl Picture {
    fn new(sheet: &Sheet) -> Self {
        let mut lists = vec![sheet.numbered(|_| true)];
        if sheet.item.role == Role::Garment {
            lists.push(sheet.numbered(|triangle| sheet.solid.contains(triangle)));
        }
        lists.dedup();
        Self(lists.into_iter().map(|triangles| (triangles, DepthImage::default())).collect())
    }

    fn take(&mut self, sheet: &Sheet, look: &Look) {
        self.0.iter_mut().for_each(|(triangles, image)| image.draw(&look.view, &sheet.positions, triangles));
    }

    fn whole(&self) -> &DepthImage {
        &self.0[0].1
    }

    fn opaque(&self) -> &DepthImage {
        &self.0[self.0.len() - 1].1
    }
}

/// Pixel counts for each triangle of one target.
struct Tally {
    target: usize,
    /// With no garment over it.
    bare: Vec<u32>,
    /// For each sheet that may hide it, how many of those that sheet covers, and how many poke through it.
    covers: Vec<(usize, Vec<[u32; 2]>)>,
}

impl Tally {
    fn new(outfit: &Outfit, sheets: &[Sheet], target: usize) -> Self {
        let count = sheets[target].triangles.len();
        let covers = (0..sheets.len()).filter(|&cover| outfit.may_hide(sheets[cover].item, sheets[target].item));
        Self { target, bare: vec![0; count], covers: covers.map(|cover| (cover, vec![[0; 2]; count])).collect() }
    }

    fn count(&mut self, sheets: &[Sheet], pictures: &[Picture], reach: f32) {
        let sheet = &sheets[self.target];
        let image = pictures[self.target].whole();
        let skin = (self.target > 0 && sheets[0].item.role == Role::Body).then(|| pictures[0].whole());
        image.each(|place, pixel| {
            let seen = sheet.seen(pixel);
            // The body stands in front of a garment, except where it pokes through and will be gone.
            let behind_skin = skin.map(|skin| skin.at(place)).is_some_and(|limb| {
                let depth = sheets[0].seen(limb).depth;
                depth < seen.depth && !sheet.is_poked(image, pixel.front, limb, depth, reach)
            });
            if !seen.exists() || behind_skin {
                return;
            }
            self.bare[seen.triangle as usize] += 1;
            for (cover, counts) in &mut self.covers {
                let image = pictures[*cover].opaque();
                let cover = &sheets[*cover];
                let cloth = image.at(place);
                if cover.seen(cloth).depth < seen.depth {
                    counts[seen.triangle as usize][0] += 1;
                } else if cover.is_poked(image, cloth.front, pixel, seen.depth, reach) {
                    counts[seen.triangle as usize][1] += 1;
                }
            }
        });
    }

    /// The pixels that hiding a triangle mends, less those that it opens.
    fn gain(&self, counts: &[[u32; 2]], triangle: usize, settings: &SweepSettings) -> f32 {
        let [covered, poking] = counts[triangle].map(|count| count as f32);
        let seen = self.bare[triangle] as f32 - covered - poking;
        poking + covered * settings.glimpse_tolerance - seen * settings.hole_weight
    }

    fn decide(&self, sheet: &Sheet, counts: &[[u32; 2]], settings: &SweepSettings) -> TriangleSet {
        let seen = |triangle: usize| self.bare[triangle] - counts[triangle][0] - counts[triangle][1];
        let gain = |triangle: usize| self.gain(counts, triangle, settings);
        let is_unsure = |triangle: usize| self.bare[triangle] < FEWEST_PIXELS && seen(triangle) == 0;
        let (unsure, judged): (Vec<_>, Vec<_>) = (0..counts.len()).partition(|&triangle| is_unsure(triangle));
        let mut hidden: TriangleSet = judged.into_iter().filter(|&triangle| gain(triangle) >= 0.0).collect();

        // So the gaps between toes go with a shoe, and the inside of a mouth stays with the face.
        for island in sheet.adjacency.islands(&unsure.into_iter().collect()) {
            let shore =
                || island.iter().flat_map(|&inland| sheet.adjacency.around(inland)).filter(|&other| !is_unsure(other));
            let gone = shore().filter(|&triangle| hidden.contains(triangle)).count();
            if gone > 0 && gone as f32 >= shore().count() as f32 * SURROUNDED {
                island.into_iter().for_each(|triangle| hidden.insert(triangle));
            }
        }
        hidden
    }
}
