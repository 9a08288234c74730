//! Automatic adjustment: from frame times to a LOD bias.

use super::ClientOptions;

/// A wait of more than this many milliseconds for a frame is an idle spell or a hidden tab.
const MAX_INTERVAL: f32 = 1000.0;
/// Each decision goes by the medians of so many frames, which one or two hitches cannot move.
const WINDOW: usize = 5;
/// No display or power saver holds frames back for longer than this, in milliseconds.
const MAX_CAP_INTERVAL: f32 = 55.0;

/// Detail starts to fall above this fraction of a frame's budget.
const OVERLOADED: f32 = 0.97;
/// Detail starts to climb below this fraction of a frame's budget.
const HEADROOM: f32 = 0.76;
/// A fall or a climb stops at this fraction. The gap to the other two keeps the controller from oscillating.
const SETTLED: f32 = 0.87;
/// A frame that takes this many times its budget has been missed.
const LATE: f32 = 1.15;

/// The largest bias at sensitivity 10, in steps.
const MAX_BIAS: f32 = 8.0;
/// Steps per second at sensitivity 10, for twice the wanted load.
const FALL_RATE: f32 = 10.0;
/// Steps per second at sensitivity 10, for half the wanted load.
const CLIMB_RATE: f32 = 6.0;
/// The seconds of headroom before a climb.
const MIN_WAIT: f32 = 0.25;
/// Where the measured work does not explain why frames were late, as when the GPU is the limit, a climb is only a
/// probe. The wait before it starts at this many seconds, and doubles each time up to [`MAX_WAIT`].
const FIRST_PROBE_WAIT: f32 = 4.0;
const MAX_WAIT: f32 = 64.0;

/// What was measured of one frame, in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Timing {
    /// The time since the frame before.
    pub interval: f32,
    /// The part of the interval that is known to have gone into making the frame.
    pub work: f32,
    /// The round trip to the server.
    pub lag: f32,
}

/// The bias that automatic adjustment adds to everything, in steps.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LodBias {
    /// The bias for slow frames.
    pub frame_rate: f32,
    /// The bias for a slow connection.
    pub lag: f32,
}

/// Lowers detail gradually while frames are late, and raises it again when there is room.
#[derive(Clone, Debug, Default)]
pub struct FrameRateController {
    bias: LodBias,
    recent: [Timing; WINDOW],
    frame_count: usize,
    trend: Trend,
    /// A frame interval that lowering the detail did not shorten, or zero.
    cap: f32,
    /// How many seconds of headroom a climb waits for, on top of [`MIN_WAIT`].
    wait: f32,
}

#[derive(Clone, Copy, Debug)]
enum Trend {
    /// Detail is steady, and has had headroom for this many seconds.
    Holding(f32),
    /// Detail is falling. The fall began at this frame interval.
    Falling(f32),
    Climbing,
}

impl Default for Trend {
    fn default() -> Self {
        Self::Holding(0.0)
    }
}

impl LodBias {
    /// The sum of both biases.
    pub fn total(self) -> f32 {
        self.frame_rate + self.lag
    }
}

impl FrameRateController {
    /// The current bias, to put into the [`Situation`](super::Situation).
    pub fn bias(&self) -> LodBias {
        self.bias
    }

    /// The milliseconds that a frame may take: those of the frame rate aimed for, or of a cap that has been found.
    pub fn budget(&self, client: &ClientOptions) -> f32 {
        self.cap.max(1000.0 / client.frame_rate as f32)
    }

    /// Takes the timing of one frame. With automatic adjustment off, it resets the controller.
    pub fn observe(&mut self, frame: Timing, client: &ClientOptions) {
        if !client.automatic {
            *self = Self::default();
        } else if frame.interval > 0.0 && frame.interval <= MAX_INTERVAL {
            self.recent[self.frame_count % WINDOW] = frame;
            self.frame_count += 1;
            if self.frame_count >= WINDOW {
                let typical = self.median_timing();
                let seconds = (typical.interval / 1000.0).min(0.1);
                let gain = client.sensitivity as f32 / 10.0;
                self.update_frame_rate_bias(typical, seconds, gain, client);
                let wanted = (2.0 * libm::log2f((typical.lag / client.tolerated_lag).max(1.0))).min(MAX_BIAS / 2.0);
                let max_change = CLIMB_RATE / 2.0 * gain * seconds;
                self.bias.lag += (wanted * gain - self.bias.lag).clamp(-max_change, max_change);
            }
        }
    }

    fn median_timing(&self) -> Timing {
        let median = |field: fn(Timing) -> f32| {
            let mut values = self.recent.map(field);
            values.sort_by(f32::total_cmp);
            values[WINDOW / 2]
        };
        Timing {
            interval: median(|timing| timing.interval),
            work: median(|timing| timing.work),
            lag: median(|timing| timing.lag),
        }
    }

    fn update_frame_rate_bias(
        &mut self,
        Timing { interval, work, .. }: Timing,
        seconds: f32,
        gain: f32,
        client: &ClientOptions,
    ) {
        if interval < self.cap / LATE {
            self.cap = 0.0;
        }
        let budget = self.budget(client);
        let max_bias = MAX_BIAS * gain;
        let bias = self.bias.frame_rate;
        let is_unexplained = interval > budget * LATE && work < budget * SETTLED;
        let load = if is_unexplained { interval } else { work } / budget;
        self.trend = match self.trend {
            // The lowest detail has not raised the frame rate, so assume a frame cap.
            Trend::Falling(from)
                if is_unexplained && bias >= max_bias && interval * LATE > from && interval <= MAX_CAP_INTERVAL =>
            {
                self.cap = interval;
                self.wait = 0.0;
                Trend::Holding(0.0)
            }
            Trend::Falling(from) if load > SETTLED => Trend::Falling(from),
            _ if load > OVERLOADED => {
                self.wait = if is_unexplained { (self.wait * 2.0).clamp(FIRST_PROBE_WAIT, MAX_WAIT) } else { 0.0 };
                Trend::Falling(interval)
            }
            Trend::Climbing if load < SETTLED => Trend::Climbing,
            Trend::Holding(headroom_seconds) if load < HEADROOM && headroom_seconds >= MIN_WAIT + self.wait => {
                Trend::Climbing
            }
            Trend::Holding(headroom_seconds) if load < HEADROOM => Trend::Holding(headroom_seconds + seconds),
            _ => Trend::Holding(0.0),
        };
        // Each aims past where it stops, or it would never get there.
        let rate = match self.trend {
            Trend::Falling(_) => FALL_RATE * libm::log2f(load / HEADROOM).min(1.0),
            Trend::Climbing => CLIMB_RATE * libm::log2f(load / LATE).max(-1.0),
            Trend::Holding(_) => 0.0,
        };
        self.bias.frame_rate = (bias + rate * gain * seconds).clamp(0.0, max_bias);
        if self.bias.frame_rate == 0.0 {
            self.wait = 0.0;
        }
    }
}
