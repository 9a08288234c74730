//! Finds the holes and the poke-through that masks leave in motion, by drawing the outfit with and without them.

use std::collections::BTreeMap;

use glam::{IVec2, Vec3};
use serde::{Deserialize, Serialize};

use super::rest::{self, Exposure};
use super::sheet::Sheet;
use super::survey::{Motion, Survey, SweepSettings};
use super::{Masks, Moment, Outfit, Role};
use crate::geometry::{DepthImage, Fragment, Numbered, Pixel, TriangleSet};
use crate::scene::{NodeId, Scene};

/// A patch that is never more than this many pixels in one look is lost in the aliasing of a hem.
const SPECK: u32 = 2;

/// What goes wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum FaultKind {
    /// The rest pose looks different, and not because clipping was covered.
    Changed,
    /// A surface that should be seen is hidden.
    Hole,
    /// A surface shows through a garment that should cover it.
    Poke,
}

/// One patch of a mesh that goes wrong, and the look that shows it best.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fault {
    /// What goes wrong.
    pub kind: FaultKind,
    /// The mesh that it is on.
    pub target: NodeId,
    /// The triangles at fault.
    pub triangles: TriangleSet,
    /// Those of them whose mending would do more good than harm, over all the looks. The rest are a trade.
    pub mendable: TriangleSet,
    /// The garment that is poked through. None for a hole.
    pub garment: Option<NodeId>,
    /// The mean area on screen over all looks, in square metres.
    pub mean_area: f32,
    /// Its area in the look where that is largest.
    pub worst_area: f32,
    /// The pose of that look.
    pub moment: Moment,
    /// From the character toward the eye in that look, of unit length.
    pub to_eye: Vec3,
}

/// The holes and the poke-through that `masks` leave in what `outfit` wears, worst first. It takes other
/// looks than [`sweep`](super::sweep) does. `progress` hears the share done, from 0 to 1.
pub fn check(
    scene: &Scene,
    motion: Motion,
    outfit: &Outfit,
    masks: &Masks,
    settings: &SweepSettings,
    progress: impl FnMut(f32),
) -> Vec<Fault> {
    let mut sheets = Sheet::of(scene, &motion.pose(scene, &Moment::default()), outfit, |item| item.worn);
    let survey = Survey::new(scene, motion, settings, &sheets);
    let reach = settings.poke_depth / outfit.metres_per_unit / survey.pixel;
    let exposures = rest::expose(outfit, &sheets, &survey, reach);
    let layer = |(sheet, exposures): (&Sheet, Vec<Exposure>)| Layer::new(outfit, masks, &sheets, sheet, exposures);
    let mut layers: Vec<_> = sheets.iter().zip(exposures).map(layer).collect();
    let mut looks = Vec::new();
    let mut sightings = Sightings::new();
    let mut harms: Vec<_> = sheets.iter().map(|sheet| vec![0u32; sheet.triangles.len()]).collect();

    survey.run(&mut sheets, 0.0, progress, |sheets, look| {
        for (Layer { triangles, images, .. }, sheet) in layers.iter_mut().zip(sheets) {
            images.iter_mut().zip(triangles).for_each(|(image, list)| image.draw(&look.view, &sheet.positions, list));
        }
        let stack = Stack { sheets, layers: &layers, reach };
        for (sheet, layer) in layers.iter().enumerate() {
            layer.images[WHOLE].each(|place, pixel| {
                stack.spared(place, sheet, pixel).into_iter().for_each(|triangle| harms[sheet][triangle] += 1);
                if let Some((key, triangle)) = stack.fault_at(place, sheet) {
                    sightings.entry(key).or_default().entry(triangle).or_default().push(looks.len());
                }
            });
        }
        looks.push((look.moment.clone(), look.to_eye));
    });

    let pixel_area = (survey.pixel * outfit.metres_per_unit).powi(2);
    let mut faults = Vec::new();
    for ((sheet, cover), by_triangle) in &sightings {
        for island in sheets[*sheet].adjacency.islands(&by_triangle.keys().copied().collect()) {
            let mut by_look = vec![0; looks.len()];
            island.iter().flat_map(|triangle| &by_triangle[triangle]).for_each(|&look| by_look[look] += 1);
            let worst = (0..looks.len()).max_by_key(|&look| by_look[look]).filter(|&look| by_look[look] > SPECK);
            let patch = sheets[*sheet].split(island.iter().copied()).max_by_key(|(_, triangles)| triangles.len());
            let is_gain = |triangle: &usize| {
                let mended = by_triangle[triangle].len() as f32;
                let harmed = harms[*sheet][*triangle] as f32;
                if let Some(cover) = cover {
                    !layers[*sheet].is_meant_to_show(*cover, *triangle) && mended > harmed * settings.hole_weight
                } else {
                    mended * settings.hole_weight > harmed
                }
            };
            let mendable = |node: NodeId| {
                let mut parts = sheets[*sheet].split(island.iter().copied().filter(is_gain));
                parts.find(|&(own, _)| own == node).unwrap_or_default().1
            };
            faults.extend(worst.zip(patch).map(|(worst, (target, triangles))| Fault {
                kind: if cover.is_some() { FaultKind::Poke } else { FaultKind::Hole },
                target,
                triangles,
                mendable: mendable(target),
                garment: cover.map(|cover| sheets[cover].item.node),
                mean_area: by_look.iter().sum::<u32>() as f32 * pixel_area / looks.len() as f32,
                worst_area: by_look[worst] as f32 * pixel_area,
                moment: looks[worst].0.clone(),
                to_eye: looks[worst].1,
            }));
        }
    }
    faults.sort_by(|a, b| b.worst_area.total_cmp(&a.worst_area));
    faults
}

/// A sheet, and the sheet that it pokes through or none for a hole.
type Key = (usize, Option<usize>);
/// For each triangle at fault, the look of each of its pixels.
type Sightings = BTreeMap<Key, BTreeMap<usize, Vec<usize>>>;

const WHOLE: usize = 0;
const MASKED: usize = 1;

/// A sheet, drawn whole and masked.
struct Layer {
    hidden: TriangleSet,
    covers: Vec<usize>,
    /// One for each of those.
    exposures: Vec<Exposure>,
    triangles: [Vec<Numbered>; 2],
    images: [DepthImage; 2],
}

impl Layer {
    fn new(outfit: &Outfit, masks: &Masks, sheets: &[Sheet], sheet: &Sheet, exposures: Vec<Exposure>) -> Self {
        let mut hidden = TriangleSet::default();
        for (node, range) in &sheet.meshes {
            masks.hidden(outfit, *node).iter().for_each(|triangle| hidden.insert(range.start + triangle));
        }
        // What is behind lace is in plain view, so lace is left out altogether.
        let is_drawn = |triangle: usize| sheet.solid.contains(triangle) || sheet.item.role == Role::Body;
        let triangles =
            [sheet.numbered(is_drawn), sheet.numbered(|triangle| is_drawn(triangle) && !hidden.contains(triangle))];
        let covers = (0..sheets.len()).filter(|&cover| outfit.may_hide(sheets[cover].item, sheet.item)).collect();
        Self { hidden, covers, exposures, triangles, images: Default::default() }
    }

    /// Whether a triangle shows beside `cover` in a rest pose that is as its artist meant.
    fn is_meant_to_show(&self, cover: usize, triangle: usize) -> bool {
        let exposure = self.covers.iter().position(|&other| other == cover).map(|index| &self.exposures[index]);
        exposure.is_some_and(|exposure| exposure.protected.contains(triangle))
    }
}

/// Every layer in one look.
struct Stack<'a> {
    sheets: &'a [Sheet<'a>],
    layers: &'a [Layer],
    reach: f32,
}

impl Stack<'_> {
    /// What is wrong at a pixel, if `sheet` is what would be seen there with no masks.
    fn fault_at(&self, place: IVec2, sheet: usize) -> Option<(Key, usize)> {
        let (_, before) = self.nearest(WHOLE, place).filter(|&(nearest, _)| nearest == sheet)?;
        let poked = self.poked(WHOLE, place, sheet, before);
        if !self.layers[sheet].hidden.contains(before.triangle as usize) {
            return poked.map(|cover| ((sheet, Some(cover)), before.triangle as usize));
        }
        match self.nearest(MASKED, place).filter(|_| poked.is_some()) {
            Some((next, now)) => {
                self.poked(MASKED, place, next, now).map(|cover| ((next, Some(cover)), now.triangle as usize))
            }
            None => Some(((sheet, None), before.triangle as usize)),
        }
    }

    /// The triangle of `sheet` that is as it should be at a pixel, and would be a fault there if its mask were flipped.
    fn spared(&self, place: IVec2, sheet: usize, pixel: Pixel) -> Option<usize> {
        let own = Some(self.sheets[sheet].seen(pixel)).filter(|own| own.exists())?;
        let is_in_front = self.nearest(MASKED, place).is_none_or(|(_, now)| own.depth <= now.depth);
        let is_hidden = self.layers[sheet].hidden.contains(own.triangle as usize);
        (is_in_front && is_hidden == self.poked(WHOLE, place, sheet, own).is_some()).then_some(own.triangle as usize)
    }

    fn nearest(&self, state: usize, place: IVec2) -> Option<(usize, Fragment)> {
        let seen = self.sheets.iter().zip(self.layers).map(|(sheet, layer)| sheet.seen(layer.images[state].at(place)));
        seen.enumerate().filter(|(_, fragment)| fragment.exists()).min_by(|a, b| a.1.depth.total_cmp(&b.1.depth))
    }

    fn poked(&self, state: usize, place: IVec2, sheet: usize, seen: Fragment) -> Option<usize> {
        let limb = self.layers[sheet].images[state].at(place);
        self.layers[sheet].covers.iter().copied().find(|&cover| {
            let image = &self.layers[cover].images[state];
            let cloth = image.at(place).front;
            // A neck stands in front of the lid of its collar, and that is no fault.
            let is_across = || {
                let cosine = self.sheets[sheet]
                    .normal(seen.triangle as usize)
                    .dot(self.sheets[cover].normal(cloth.triangle as usize));
                cosine <= rest::PARALLEL && self.layers[sheet].is_meant_to_show(cover, seen.triangle as usize)
            };
            self.sheets[cover].is_poked(image, cloth, limb, seen.depth, self.reach) && !is_across()
        })
    }
}
