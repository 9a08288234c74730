//! A made-up machine to try a governor on.

use super::{LodBias, Timing};

/// What each step leaves of the cost of a frame.
const RELIEF: f32 = 0.8;

crate::settings! {
    #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
    pub struct LoadSettings {
        /// What a frame costs with no adjustment. Each step takes a fifth off it.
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
    pub fn frame(&self, strain: LodBias) -> Timing {
        let cost = self.cost * libm::powf(RELIEF, strain.total());
        let beat = 1000.0 / self.refresh as f32;
        Timing {
            interval: (cost / beat).ceil() * beat,
            work: if self.on_gpu { cost.min(3.0) } else { cost },
            lag: self.lag,
        }
    }
}
