//! What the game's client leaves out by itself, of the pieces that the server shows.

use glam::{Vec2, Vec3};
use serde::Serialize;

use super::{Item, standing_box};
use crate::geometry::Camera;

/// The distance that a view range of 1 stands for.
const BLOCKS_PER_VIEW_RANGE: f32 = 64.0;

crate::settings! {
    /// The player's video settings that affect which pieces are drawn.
    #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
    pub struct ClientSettings {
        /// Also leave out what the game's client would: pieces beyond their view range, and display boxes off screen.
        enabled: bool = false, "Client culling";
        /// The player's entityDistanceScaling, by which the client multiplies every view range.
        entity_distance_scaling: f32 = 1.0, "Entity distance", 0.5 to 5.0 by 0.25 "×";
        /// The height of the player's view.
        field_of_view: f32 = 70.0, "Field of view", 30.0 to 110.0 by 1.0 "°";
    }
}

/// What the client does with a piece that the server shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum ClientVerdict {
    /// It draws the piece.
    Drawn,
    /// The piece is beyond its view range.
    OutOfRange,
    /// The piece's display box is outside the frustum.
    OffScreen,
}

impl ClientSettings {
    /// How far away the client still draws an item.
    pub fn draw_distance(&self, item: &Item) -> f32 {
        item.view_range * self.entity_distance_scaling * BLOCKS_PER_VIEW_RANGE
    }

    /// Returns a function that decides on an item at a position. The client has no hitbox to fall back on, so it
    /// frustum-culls only a box that has both sizes.
    pub fn culler(self, camera: &Camera) -> impl Fn(&Item, Vec3) -> ClientVerdict + use<> {
        let eye = camera.eye;
        let is_in_frustum = camera.frustum_test();
        move |item, position| {
            let size = Vec2::new(item.display_width, item.display_height);
            if self.enabled && eye.distance(position) > self.draw_distance(item) {
                ClientVerdict::OutOfRange
            } else if self.enabled && size.min_element() > 0.0 && !is_in_frustum(standing_box(position, size)) {
                ClientVerdict::OffScreen
            } else {
                ClientVerdict::Drawn
            }
        }
    }
}
