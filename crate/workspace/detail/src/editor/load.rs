//! Feeds the frame rate controller with the viewer's own frames or with simulated ones, and keeps the last of them for a plot.

use std::collections::VecDeque;

use cullery_core::detail::{ClientOptions, FrameRateController, LoadSettings, Timing};
use serde::Serialize;
use tsify::Tsify;

/// How long frames are kept for the plot.
const PLOT_SECONDS: f32 = 12.0;
/// A simulated load causes a redraw when the LOD bias has moved by this much.
const REDRAW_BIAS: f32 = 0.05;

#[derive(Default)]
pub struct Load {
    pub settings: LoadSettings,
    pub is_simulated: bool,
    pub controller: FrameRateController,
    frames: VecDeque<FrameSample>,
    /// Milliseconds of simulated frames that are yet to be made.
    pending_milliseconds: f32,
    /// The LOD bias at the last redraw that it caused.
    drawn_bias: f32,
}

/// One frame, in milliseconds, and the LOD bias after it.
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
pub struct FrameSample {
    pub interval: f32,
    pub work: f32,
    pub bias: f32,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct LoadPlot {
    /// The oldest comes first.
    pub frames: Vec<FrameSample>,
    /// The length of the plot.
    pub seconds: f32,
    /// What a frame may take, in milliseconds.
    pub budget: f32,
}

impl Load {
    pub fn measure(&mut self, interval: f32, work: f32, client: &ClientOptions) {
        if !self.is_simulated {
            self.observe(Timing { interval, work, lag: self.settings.lag }, client);
        }
    }

    /// Returns whether there is something new to draw.
    pub fn simulate(&mut self, seconds: f32, client: &ClientOptions) -> bool {
        if self.is_simulated {
            self.pending_milliseconds += seconds.min(1.0) * 1000.0;
        }
        while self.pending_milliseconds > 0.0 {
            let frame = self.settings.simulate_frame(self.controller.bias());
            self.pending_milliseconds -= frame.interval;
            self.observe(frame, client);
        }
        let bias = self.controller.bias().total();
        let needs_redraw = (bias - self.drawn_bias).abs() >= REDRAW_BIAS || bias == 0.0 && self.drawn_bias != 0.0;
        if needs_redraw {
            self.drawn_bias = bias;
        }
        needs_redraw
    }

    pub fn plot(&self, client: &ClientOptions) -> LoadPlot {
        LoadPlot {
            frames: self.frames.iter().copied().collect(),
            seconds: PLOT_SECONDS,
            budget: self.controller.budget(client),
        }
    }

    fn observe(&mut self, frame: Timing, client: &ClientOptions) {
        self.controller.observe(frame, client);
        self.frames.push_back(FrameSample {
            interval: frame.interval,
            work: frame.work,
            bias: self.controller.bias().total(),
        });
        let mut total: f32 = self.frames.iter().map(|frame| frame.interval).sum();
        while total > PLOT_SECONDS * 1000.0
            && let Some(oldest) = self.frames.pop_front()
        {
            total -= oldest.interval;
        }
    }
}
