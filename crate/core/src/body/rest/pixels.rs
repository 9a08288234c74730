//! Counts the pixels of each triangle in the rest pose, from all sides.

use glam::IVec2;

use super::PARALLEL;
use crate::body::sheet::Sheet;
use crate::body::survey::{Survey, centre_of, scatter};
use crate::body::{Outfit, Role};
use crate::geometry::{DepthImage, Numbered, Pixel};

/// A sliver that none of this many views catches is under a fiftieth of a pixel.
pub(super) const VIEWS: usize = 64;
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

/// One for each sheet.
pub(super) fn count(outfit: &Outfit, sheets: &[Sheet], survey: &Survey, reach: f32) -> Vec<Target> {
    let opaque: Vec<Vec<Numbered>> =
        sheets.iter().map(|sheet| sheet.numbered(|triangle| sheet.solid.contains(triangle))).collect();
    let skin = sheets.iter().position(|sheet| sheet.item.role == Role::Body);
    let mut figure = Figure { sheets, skin, reach, images: sheets.iter().map(|_| DepthImage::default()).collect() };
    let mut targets: Vec<_> = (0..sheets.len()).map(|sheet| Target::new(outfit, sheets, sheet)).collect();
    let mut sheer = DepthImage::default();

    let centre = centre_of(sheets);
    for step in 0..VIEWS {
        let (_, view) = survey.view(centre, step, 0.25);
        for ((image, sheet), triangles) in figure.images.iter_mut().zip(sheets).zip(&opaque) {
            image.draw(&view, &sheet.positions, triangles);
        }
        for target in &mut targets {
            figure.images[target.sheet].each(|at, pixel| target.count(&figure, at, pixel));

            let sheet = &sheets[target.sheet];
            if opaque[target.sheet].len() < sheet.triangles.len() && !target.covers.is_empty() {
                // Layers of lace show through one another, so every other view leaves most of them out.
                let is_drawn = |triangle: usize| step % 2 == 0 || scatter(triangle, step) < 0.3;
                let triangles = sheet.numbered(|triangle| !sheet.solid.contains(triangle) && is_drawn(triangle));
                sheer.draw(&view, &sheet.positions, &triangles);
                sheer.each(|at, pixel| target.count(&figure, at, pixel));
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

    /// Counts one pixel of this sheet.
    fn count(&mut self, Figure { sheets, skin, images, reach }: &Figure, at: IVec2, pixel: Pixel) {
        let sheet = &sheets[self.sheet];
        let seen = sheet.seen(pixel);
        let hides = |other: usize| sheets[other].seen(images[other].at(at)).depth < seen.depth;
        if !seen.exists() || hides(self.sheet) || skin.is_some_and(hides) {
            return;
        }
        let triangle = seen.triangle as usize;
        self.visible[triangle] += u32::from(!(0..sheets.len()).any(hides));
        for cover in self.covers.iter_mut().filter(|cover| !hides(cover.sheet)) {
            cover.shown[triangle] += 1;
            let garment = &sheets[cover.sheet];
            let cloth = images[cover.sheet].at(at).front;
            if sheet.solid.contains(triangle)
                && garment.is_poked(&images[cover.sheet], cloth, pixel, seen.depth, *reach)
            {
                let cosine = sheet.normal(triangle).dot(garment.normal(cloth.triangle as usize));
                cover.poking[triangle] += 1;
                cover.parallel[triangle] += u32::from(cosine > PARALLEL && cloth.depth > seen.depth + SAME_DEPTH);
            }
        }
    }
}
