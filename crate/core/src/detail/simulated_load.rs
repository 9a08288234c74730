//! A simulated machine to try a [`FrameRateController`](super::FrameRateController) on.

use super::{LodBias, Timing};

/// Each step of bias multiplies the cost of a frame by this.
const COST_PER_STEP: f32 = 0.8;

crate::settings! {
    /// How slow the simulated machine and its connection are.
    #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
    pub struct LoadSettings {
        /// What a frame costs with no adjustment. Each unit of LOD bias takes a fifth off it.
        cost: f32 = 10.0, "Cost of a frame", 1.0 to 120.0 by 1.0 "ms";
        /// Frames are shown on the next beat of this rate. A power saver lowers it to 30.
        refresh: u32 = 60, "Display rate", 20 to 240 by 1 "Hz";
        /// The client then cannot time the cost, and sees only that frames come late.
        on_gpu: bool = false, "The GPU is the limit";
        /// To the server and back. There is no server here, so this stands for it when frames are measured too.
        lag: f32 = 40.0, "Lag", 0.0 to 1000.0 by 10.0 "ms";
    }
}

impl LoadSettings {
    /// The timing of a frame that is drawn with `bias`.
    pub fn simulate_frame(&self, bias: LodBias) -> Timing {
        let cost = self.cost * libm::powf(COST_PER_STEP, bias.total());
        let refresh_interval = 1000.0 / self.refresh as f32;
        Timing {
            interval: (cost / refresh_interval).ceil() * refresh_interval,
            work: if self.on_gpu { cost.min(3.0) } else { cost },
            lag: self.lag,
        }
    }
}
