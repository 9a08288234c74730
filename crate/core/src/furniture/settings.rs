//! The global settings, and how their values are written.

#[doc(hidden)]
pub const TICKS_A_SECOND: u32 = 20;

crate::settings! {
    /// What `furniture.culling` holds in Nexo's `mechanics.yml`, and two things that Nexo's manual leaves open.
    #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
    pub struct CullingSettings {
        /// Whether the server hides any furniture at all.
        enabled: bool = true, "Enabled";
        /// Ticks from one run of the check to the next. Under one tick, it does not run.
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

/// Ticks to each unit of a duration. A bare number is in ticks.
const UNITS: [(&str, f64); 7] =
    [("d", 1_728_000.0), ("h", 72_000.0), ("m", 1200.0), ("s", 20.0), ("t", 1.0), ("ms", 0.02), ("", 1.0)];

/// A finite number, with a decimal point or a decimal comma.
pub fn decimal(text: &str) -> Option<f32> {
    text.trim().replace(',', ".").replace('−', "-").parse().ok().filter(|number: &f32| number.is_finite())
}

/// The whole ticks in `1t`, `5s`, `1.5m` or `1m 30s`.
pub fn ticks_of(duration: &str) -> Option<u32> {
    let (duration, mut ticks) = (duration.to_lowercase(), None);
    let mut rest = duration.trim();
    while !rest.is_empty() {
        let (number, after) = rest.split_at(rest.find(char::is_alphabetic).unwrap_or(rest.len()));
        let (unit, after) = after.split_at(after.find(|each: char| !each.is_alphabetic()).unwrap_or(after.len()));
        let (_, factor) = UNITS.iter().find(|(name, _)| *name == unit)?;
        (ticks, rest) = (Some(ticks.unwrap_or(0.0) + f64::from(decimal(number)?) * factor), after.trim_start());
    }
    ticks.map(|ticks| (ticks + 1e-4) as u32)
}

/// In the largest unit that it is a whole number of.
pub fn duration_text(ticks: u32) -> String {
    let whole = UNITS[..4].iter().find(|&&(_, factor)| ticks > 0 && ticks.is_multiple_of(factor as u32));
    whole.map_or(format!("{ticks}t"), |(unit, factor)| format!("{}{unit}", ticks / *factor as u32))
}

/// The ends of `0..64`, which must be in order.
pub fn range_of(text: &str) -> Option<[f32; 2]> {
    let (low, high) = text.split_once("..").filter(|(_, high)| !high.starts_with('.'))?;
    Some([decimal(low)?, decimal(high)?]).filter(|[low, high]| low <= high)
}
