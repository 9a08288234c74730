//! A change in the rest pose, before and after.

use glam::{IVec2, Vec3};
use serde::{Deserialize, Serialize};

use super::NEIGHBOURS;
use super::merged_mesh::{DepthLayers, MergedMesh};
use crate::body::Role;
use crate::geometry::{Aabb, OrthoView};

/// The side of each half, in pixels.
const SIDE: i32 = 320;
/// A small change is shown with at least this fraction of the figure around it.
const MIN_CONTEXT: f32 = 0.18;

// sRGB.
const BACKGROUND: Vec3 = Vec3::new(38.0, 41.0, 48.0);
const SKIN: Vec3 = Vec3::new(236.0, 200.0, 172.0);
const OTHER: Vec3 = Vec3::new(190.0, 190.0, 190.0);
/// One colour per layer, so that one garment stands out from the next.
const CLOTH: [Vec3; 3] =
    [Vec3::new(150.0, 205.0, 190.0), Vec3::new(190.0, 170.0, 225.0), Vec3::new(125.0, 165.0, 225.0)];
const OUTLINE: Vec3 = Vec3::new(255.0, 40.0, 130.0);

/// The figure without its masks on the left and with them on the right, with a line around what differs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BeforeAfter {
    /// The width of both halves together, in pixels.
    pub width: u32,
    /// The height, in pixels.
    pub height: u32,
    /// The pixels, row by row from the top.
    #[serde(with = "serde_bytes")]
    pub rgba: Vec<u8>,
}

impl BeforeAfter {
    pub(super) fn new(figure: &MergedMesh, to_eye: Vec3, subject: Aabb) -> Self {
        let extent = figure.bounds.size().max_element();
        let span = (subject.radius() * 3.0).max(extent * MIN_CONTEXT).min(extent * 1.05);
        let mut depths = DepthLayers::default();
        depths.draw(figure, &OrthoView::upright(subject.centre(), to_eye, span / SIDE as f32));

        let color = |at: IVec2, is_before: bool| {
            if !depths.differs(at) && NEIGHBOURS.iter().any(|&step| depths.differs(at + step)) {
                return OUTLINE;
            }
            let seen = if is_before && depths.differs(at) { depths.removed(at) } else { depths.kept(at) };
            if !seen.exists() {
                return BACKGROUND;
            }
            let item = figure.item_of(seen.triangle as usize);
            let albedo = match item.role {
                Role::Body => SKIN,
                Role::Garment => CLOTH[usize::from(item.layer) % CLOTH.len()],
                Role::Other => OTHER,
            };
            albedo * (0.35 + 0.65 * depths.facing(figure, seen.triangle as usize))
        };
        let mut rgba = Vec::new();
        for (row, column) in (0..SIDE).flat_map(|row| (0..2 * SIDE).map(move |column| (row, column))) {
            let at = IVec2::new(column % SIDE - SIDE / 2, SIDE / 2 - row);
            let pixel = if column == SIDE { OTHER } else { color(at, column < SIDE) };
            rgba.extend(pixel.extend(255.0).to_array().map(|channel| channel as u8));
        }
        Self { width: 2 * SIDE as u32, height: SIDE as u32, rgba }
    }
}
