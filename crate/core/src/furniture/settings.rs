//! The global settings.

/// The rate of a Minecraft server's clock.
pub const TICKS_PER_SECOND: u32 = 20;

crate::settings! {
    /// What `furniture.culling` holds in Nexo's `mechanics.yml`, and two things that Nexo's manual leaves open.
    #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
    pub struct CullingSettings {
        /// Whether the server hides any furniture at all.
        enabled: bool = true, "Enabled";
        /// Ticks from one run of Nexo's culling to the next. Under one tick, it does not run.
        interval: u32 = 1, "Interval", 0 to 1_728_000 by 1 "ticks";
        /// Whether an item that does not set cullable may be hidden.
        force_culling: bool = true, "Force culling";
        /// A piece that is nearer to the eye is always shown.
        nearest: f32 = 0.0, "The near end of the distance", 0.0 to 100_000.0 by 1.0 "blocks";
        /// A piece that is farther from the eye is always shown.
        farthest: f32 = 64.0, "The far end of the distance", 0.0 to 100_000.0 by 1.0 "blocks";
        /// Makes every box this much wider, half to each side, and so harder to hide.
        padding_width: f32 = 0.0, "Padding width", 0.0 to 256.0 by 0.05 "blocks";
        /// Makes every box this much taller, and so harder to hide.
        padding_height: f32 = 0.0, "Padding height", 0.0 to 256.0 by 0.05 "blocks";
        /// A piece whose padded box is narrower is always shown.
        ignore_width: f32 = 0.0, "Ignore width", 0.0 to 256.0 by 0.05 "blocks";
        /// A piece whose padded box is lower is always shown.
        ignore_height: f32 = 0.0, "Ignore height", 0.0 to 256.0 by 0.05 "blocks";
        /// The server sends a player nothing about a piece that is farther away. This is no setting of Nexo's.
        tracking_range: f32 = 128.0, "Tracking range", 1.0 to 100_000.0 by 1.0 "blocks";
        /// Count a ray that meets a sixth see-through block as clear, and not as blocked. Nexo's manual does not say.
        sixth_is_clear: bool = false, "Sixth block is clear";
    }
}

impl CullingSettings {
    pub(super) fn is_running(&self) -> bool {
        self.enabled && self.interval > 0
    }
}
