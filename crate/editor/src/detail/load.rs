//! Feeds the governor with the viewer's own frames or with made-up ones, and keeps the last of them for a plot.

use std::collections::VecDeque;

use cullery_core::detail::{ClientOptions, FrameRateController, LoadSettings, Timing};
use serde::Serialize;
use tsify::Tsify;

/// In seconds.
const KEPT: f32 = 12.0;
/// The picture follows a simulated load whenever that has moved by so many steps.
const NOTICED: f32 = 0.05;

#[derive(Default)]
pub struct Load {
    pub settings: LoadSettings,
    pub is_simulated: bool,
    pub governor: FrameRateController,
    beats: VecDeque<Beat>,
    /// Milliseconds of simulated frames that are yet to be made.
    owed: f32,
    /// The steps when the picture last followed.
    shown: f32,
}

/// One frame, in milliseconds, and the steps after it.
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
pub struct Beat {
    pub interval: f32,
    pub work: f32,
    pub steps: f32,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct LoadPlot {
    /// From the oldest.
    pub beats: Vec<Beat>,
    /// How long a plot of them is.
    pub seconds: f32,
    /// What a frame may take, in milliseconds.
    pub budget: f32,
}

impl Load {
    pub fn measured(&mut self, interval: f32, work: f32, client: &ClientOptions) {
        if !self.is_simulated {
            self.observe(Timing { interval, work, lag: self.settings.lag }, client);
        }
    }

    /// Returns whether there is something new to draw.
    pub fn simulate(&mut self, seconds: f32, client: &ClientOptions) -> bool {
        self.owed += if self.is_simulated { seconds.min(1.0) * 1000.0 } else { 0.0 };
        while self.owed > 0.0 {
            let frame = self.settings.frame(self.governor.strain());
            self.owed -= frame.interval;
            self.observe(frame, client);
        }
        let steps = self.governor.strain().total();
        let is_noticed = (steps - self.shown).abs() >= NOTICED || steps == 0.0 && self.shown != 0.0;
        self.shown = if is_noticed { steps } else { self.shown };
        is_noticed
    }

    pub fn plot(&self, client: &ClientOptions) -> LoadPlot {
        LoadPlot { beats: self.beats.iter().copied().collect(), seconds: KEPT, budget: self.governor.budget(client) }
    }

    fn observe(&mut self, frame: Timing, client: &ClientOptions) {
        self.governor.observe(frame, client);
        self.beats.push_back(Beat {
            interval: frame.interval,
            work: frame.work,
            steps: self.governor.strain().total(),
        });
        let mut total: f32 = self.beats.iter().map(|beat| beat.interval).sum();
        while total > KEPT * 1000.0
            && let Some(oldest) = self.beats.pop_front()
        {
            total -= oldest.interval;
        }
    }
}
