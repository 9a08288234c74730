//! Counts the pixels of each triangle in the rest pose, from all sides.

use super::PARALLEL;
use crate::body::sheet::Sheet;
use crate::body::survey::{Survey, centre_of, scatter};
use crate::body::{Outfit, Role};
use crate::geometry::{DepthImage, Numbered};

/// One view in this many.
const FEW_VIEWS: usize = 8;
/// Surfaces nearer than this many pixels are copies of one another, which no mask could tell apart.
const SAME_DEPTH: f32 = 0.005;

/// Pixel counts for each triangle of one sheet.
pub(super) struct Target {
    pub sheet: usize,
    /// With every garment on.
    pub visible: Vec<u32>,
    pub covers: Vec<Cover>,
}

/// Pixel counts for each triangle of a target, with one garment alone over it.
pub(super) struct Cover {
    pub sheet: usize,
    pub shown: Vec<u32>,
    /// Those that have the garment close behind them. Skin is often made clear just where it would poke through, so
    /// only opaque triangles have any.
    pub poking: Vec<u32>,
    /// Those of them where it also runs parallel.
    pub parallel: Vec<u32>,
}

/// How many views are taken: 64 by default, so that a sliver which none catches is under a fiftieth of a pixel.
pub(super) fn views(survey: &Survey) -> usize {
    let looks = usize::from(survey.settings.looks);
    looks.min(64).max(looks / 4)
}

/// One for each sheet.
pub(super) fn count(outfit: &Outfit, sheets: &[Sheet], survey: &Survey, reach: f32) -> Vec<Target> {
    let opaque: Vec<Vec<Numbered>> =
        sheets.iter().map(|sheet| sheet.numbered(|triangle| sheet.solid.contains(triangle))).collect();
    let skin = sheets.iter().position(|sheet| sheet.item.role == Role::Body);
    let mut figure = Figure { sheets, skin, reach, images: sheets.iter().map(|_| DepthImage::default()).collect() };
    let mut targets: Vec<_> = (0..sheets.len()).map(|sheet| Target::new(outfit, sheets, sheet)).collect();
    let mut sheer = DepthImage::default();

    let centre = centre_of(sheets);
    for step in 0..views(survey) {
        let (_, view) = survey.view(centre, step, 0.25);
        for ((image, sheet), triangles) in figure.images.iter_mut().zip(sheets).zip(&opaque) {
            image.draw(&view, &sheet.positions, triangles);
        }
        for target in &mut targets {
            let sheet = &sheets[target.sheet];
            if target.covers.is_empty() {
                // Its pixels only add to the size of the figure, for which a few views will do.
                if step % FEW_VIEWS == 0 {
                    target.count(&figure, &figure.images[target.sheet], FEW_VIEWS as u32);
                }
                continue;
            }
            target.count(&figure, &figure.images[target.sheet], 1);
            if opaque[target.sheet].len() < sheet.triangles.len() {
                // Layers of lace show through one another, so every other view leaves most of them out.
                let is_drawn = |triangle: usize| step % 2 == 0 || scatter(triangle, step) < 0.3;
                let triangles = sheet.numbered(|triangle| !sheet.solid.contains(triangle) && is_drawn(triangle));
                sheer.draw(&view, &sheet.positions, &triangles);
                target.count(&figure, &sheer, 1);
            }
        }
    }
    targets
}

/// The opaque triangles of every sheet, from one side.
struct Figure<'a> {
    sheets: &'a [Sheet<'a>],
    /// The sheet that is there whatever is worn.
    skin: Option<usize>,
    images: Vec<DepthImage>,
    /// The poke depth, in pixels.
    reach: f32,
}

impl Target {
    fn new(outfit: &Outfit, sheets: &[Sheet], sheet: usize) -> Self {
        let zeros = vec![0; sheets[sheet].triangles.len()];
        let covers = (0..sheets.len()).filter(|&cover| outfit.may_hide(sheets[cover].item, sheets[sheet].item));
        let cover = |sheet| Cover { sheet, shown: zeros.clone(), poking: zeros.clone(), parallel: zeros.clone() };
        Self { sheet, covers: covers.map(cover).collect(), visible: zeros }
    }

    /// Counts each pixel of `image`, which has some of this sheet's triangles, `weight` times.
    fn count(&mut self, Figure { sheets, skin, images, reach }: &Figure, image: &DepthImage, weight: u32) {
        let sheet = &sheets[self.sheet];
        let is_other_image = |&other: &usize| !std::ptr::eq(&images[other], image);
        let mut always_there: Vec<_> = skin.iter().copied().chain([self.sheet]).filter(is_other_image).collect();
        always_there.dedup();
        let is_cover = |other: usize| self.covers.iter().any(|cover| cover.sheet == other);
        let bystanders: Vec<_> = (0..sheets.len())
            .filter(|&other| other != self.sheet && Some(other) != *skin && !is_cover(other))
            .collect();

        image.each(|at, pixel| {
            let seen = sheet.seen(pixel);
            let hides = |&other: &usize| sheets[other].seen(images[other].at(at)).depth < seen.depth;
            if !seen.exists() || always_there.iter().any(hides) {
                return;
            }
            let triangle = seen.triangle as usize;
            let mut is_covered = false;
            for cover in &mut self.covers {
                let garment = &sheets[cover.sheet];
                let cloth = images[cover.sheet].at(at);
                if garment.seen(cloth).depth < seen.depth {
                    is_covered = true;
                    continue;
                }
                cover.shown[triangle] += weight;
                let pokes = garment.is_poked(&images[cover.sheet], cloth.front, pixel, seen.depth, *reach);
                if pokes && sheet.solid.contains(triangle) {
                    let cosine = sheet.normal(triangle).dot(garment.normal(cloth.front.triangle as usize));
                    cover.poking[triangle] += weight;
                    if cosine > PARALLEL && cloth.front.depth > seen.depth + SAME_DEPTH {
                        cover.parallel[triangle] += weight;
                    }
                }
            }
            if !is_covered && !bystanders.iter().any(hides) {
                self.visible[triangle] += weight;
            }
        });
    }
}
