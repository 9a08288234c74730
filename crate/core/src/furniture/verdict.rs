//! The steps of the check, for one piece and one eye.

use glam::{Vec2, Vec3, vec3};
use serde::{Deserialize, Serialize};

use super::{CullingSettings, Item, Occluders};

/// How far inside the box a ray ends, so that it ends in the piece's own cell and not in the wall beside it.
const INSET: f32 = 0.001;
/// What rounding may cost a value that is exactly at a limit.
const EPSILON: f32 = 1e-5;

/// The step that decided, in the order that they are taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub enum Reason {
    /// Skipped: it has no item.
    Invalid,
    /// Skipped: the player is in another world.
    OtherWorld,
    /// Skipped: it is beyond the tracking range.
    Untracked,
    /// The check is switched off, or its interval is under a tick.
    Disabled,
    /// Its item, or `force_culling`, says that it may not be hidden.
    NotCullable,
    /// It has neither a width nor a height before padding.
    NoSize,
    /// With padding, it is under `ignore_width` or `ignore_height`.
    TooSmall,
    /// It is short of the distance range.
    TooNear,
    /// It is beyond the distance range.
    TooFar,
    /// One of the seven rays gets there.
    RayClear,
    /// None of the seven rays gets there. This alone hides a piece.
    Occluded,
}

/// What the last run made of one piece for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether the player is shown the piece. One that is skipped stays as it was.
    pub shown: bool,
    /// The step that decided.
    pub reason: Reason,
    /// Whether the answer of earlier rays was taken.
    pub reused: bool,
}

impl Reason {
    /// Whether the run passed the piece over, and left it as it was.
    pub(super) fn is_skip(self) -> bool {
        self < Self::Disabled
    }
}

impl CullingSettings {
    /// Steps 2 to 5, which need no player: the padded size, or why a piece of this `size` is always shown.
    pub(super) fn padded_size(&self, item: &Item, size: Vec2) -> Result<Vec2, Reason> {
        let padded = size + Vec2::new(self.padding_width, self.padding_height);
        if !self.is_running() {
            Err(Reason::Disabled)
        } else if !item.cullable.unwrap_or(self.force_culling) {
            Err(Reason::NotCullable)
        } else if size == Vec2::ZERO {
            Err(Reason::NoSize)
        } else if (padded + EPSILON).cmplt(Vec2::new(self.ignore_width, self.ignore_height)).any() {
            Err(Reason::TooSmall)
        } else {
            Ok(padded)
        }
    }

    /// Step 6: fails if the piece is outside the culling distance.
    #[inline]
    pub(super) fn within_distance(&self, distance: f32) -> Result<(), Reason> {
        if distance + EPSILON < self.nearest {
            Err(Reason::TooNear)
        } else if distance - EPSILON > self.farthest {
            Err(Reason::TooFar)
        } else {
            Ok(())
        }
    }

    /// Step 8: the index of the first ray that is clear, if any is.
    pub(super) fn first_clear(&self, blocks: &Occluders, eye: Vec3, position: Vec3, size: Vec2) -> Option<usize> {
        let targets = ray_targets(position, size);
        [[0, 1, 2, 3], [4, 5, 6, 6]].into_iter().find_map(|rays| {
            let are_clear = blocks.are_clear(eye, rays.map(|ray| targets[ray]), self.sixth_is_clear);
            Some(rays[are_clear.iter().position(|&is_clear| is_clear)?])
        })
    }
}

/// The centre of a box, its four corners at half its height, its top and its bottom.
pub fn ray_targets(position: Vec3, size: Vec2) -> [Vec3; 7] {
    let side = (size.x / 2.0 - INSET).max(0.0);
    let half = size.y / 2.0;
    let middle = half.max(INSET);
    let rise = (half - INSET).max(0.0);
    let offsets = [(0, 0, 0), (-1, 0, -1), (1, 0, -1), (-1, 0, 1), (1, 0, 1), (0, 1, 0), (0, -1, 0)];
    offsets.map(|(x, y, z)| position + vec3(x as f32 * side, middle + y as f32 * rise, z as f32 * side))
}
