//! Automatic adjustment: from the times of frames to steps.

use super::ClientOptions;

/// Times are in milliseconds. A longer wait for a frame is an idle spell or a hidden tab.
const GAP: f32 = 1000.0;
/// Each decision goes by the medians of so many frames, which one or two hitches cannot move.
const WINDOW: usize = 5;
/// No display or power saver holds frames back for longer than this.
const SLOWEST_CAP: f32 = 55.0;

/// These are shares of a frame's budget. Detail starts to fall above the first and to climb below the second, and either
/// way stops at the third. The space between them is what keeps it from oscillating.
const OVERLOADED: f32 = 0.97;
const ROOMY: f32 = 0.76;
const SETTLED: f32 = 0.87;
/// A frame that comes this much later than it should has been missed.
const LATE: f32 = 1.15;

/// At sensitivity 10: the most steps, and the steps a second for a load of twice or half of what is wanted.
const MAX_STEPS: f32 = 8.0;
const FALL: f32 = 10.0;
const CLIMB: f32 = 6.0;
/// The seconds of headroom before a climb. Where the work does not show why frames were late, as when the GPU is the
/// limit, a climb is a gamble, and the wait doubles each time up to the longest.
const SHORTEST_WAIT: f32 = 0.25;
const FIRST_BLIND_WAIT: f32 = 4.0;
const LONGEST_WAIT: f32 = 64.0;

/// What was measured of one frame, in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Timing {
    /// Since the frame before.
    pub interval: f32,
    /// The part of that which is known to have gone into making it.
    pub work: f32,
    /// To the server and back.
    pub lag: f32,
}

/// The steps that automatic adjustment adds to everything.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LodBias {
    /// For slow frames.
    pub frame_rate: f32,
    /// For a slow connection.
    pub lag: f32,
}

/// Lowers detail gradually while frames are late, and raises it again when there is room.
#[derive(Clone, Debug, Default)]
pub struct FrameRateController {
    strain: LodBias,
    recent: [Timing; WINDOW],
    seen: usize,
    motion: Motion,
    /// An interval that less detail was found not to shorten, or zero.
    cap: f32,
    /// How many seconds of headroom a climb waits for, besides the shortest wait.
    wait: f32,
}

#[derive(Clone, Copy, Debug)]
enum Motion {
    /// With so many seconds of headroom so far.
    Holding(f32),
    /// From frames of this interval.
    Falling(f32),
    Climbing,
}

impl Default for Motion {
    fn default() -> Self {
        Self::Holding(0.0)
    }
}

impl LodBias {
    /// Their sum.
    pub fn total(self) -> f32 {
        self.frame_rate + self.lag
    }
}

impl FrameRateController {
    /// What to put into the [`Situation`](super::Situation).
    pub fn strain(&self) -> LodBias {
        self.strain
    }

    /// The milliseconds that a frame may take: those of the frame rate aimed for, or of a cap that has been found.
    pub fn budget(&self, client: &ClientOptions) -> f32 {
        self.cap.max(1000.0 / client.frame_rate as f32)
    }

    /// Hears of each frame. With automatic adjustment off, it starts afresh.
    pub fn observe(&mut self, frame: Timing, client: &ClientOptions) {
        if !client.automatic {
            *self = Self::default();
        } else if frame.interval > 0.0 && frame.interval <= GAP {
            self.recent[self.seen % WINDOW] = frame;
            self.seen += 1;
            if self.seen >= WINDOW {
                let usual = self.usual();
                let seconds = (usual.interval / 1000.0).min(0.1);
                let keenness = client.sensitivity as f32 / 10.0;
                self.follow_frames(usual, seconds, keenness, client);
                let wanted = (2.0 * libm::log2f((usual.lag / client.tolerated_lag).max(1.0))).min(MAX_STEPS / 2.0);
                let stride = CLIMB / 2.0 * keenness * seconds;
                self.strain.lag += (wanted * keenness - self.strain.lag).clamp(-stride, stride);
            }
        }
    }

    fn usual(&self) -> Timing {
        let median = |of: fn(Timing) -> f32| {
            let mut values = self.recent.map(of);
            values.sort_by(f32::total_cmp);
            values[WINDOW / 2]
        };
        Timing { interval: median(|each| each.interval), work: median(|each| each.work), lag: median(|each| each.lag) }
    }

    fn follow_frames(
        &mut self,
        Timing { interval, work, .. }: Timing,
        seconds: f32,
        keenness: f32,
        client: &ClientOptions,
    ) {
        if interval < self.cap / LATE {
            self.cap = 0.0;
        }
        let budget = self.budget(client);
        let most = MAX_STEPS * keenness;
        let steps = self.strain.frame_rate;
        let is_blind = interval > budget * LATE && work < budget * SETTLED;
        let load = if is_blind { interval } else { work } / budget;
        self.motion = match self.motion {
            // The least detail has gained nothing, so something else holds the frames back.
            Motion::Falling(from) if is_blind && steps >= most && interval * LATE > from && interval <= SLOWEST_CAP => {
                (self.cap, self.wait) = (interval, 0.0);
                Motion::Holding(0.0)
            }
            Motion::Falling(from) if load > SETTLED => Motion::Falling(from),
            _ if load > OVERLOADED => {
                self.wait = if is_blind { (self.wait * 2.0).clamp(FIRST_BLIND_WAIT, LONGEST_WAIT) } else { 0.0 };
                Motion::Falling(interval)
            }
            Motion::Climbing if load < SETTLED => Motion::Climbing,
            Motion::Holding(roomy) if load < ROOMY && roomy >= SHORTEST_WAIT + self.wait => Motion::Climbing,
            Motion::Holding(roomy) if load < ROOMY => Motion::Holding(roomy + seconds),
            _ => Motion::Holding(0.0),
        };
        // Each aims past where it stops, or it would never get there.
        let pace = match self.motion {
            Motion::Falling(_) => FALL * libm::log2f(load / ROOMY).min(1.0),
            Motion::Climbing => CLIMB * libm::log2f(load / LATE).max(-1.0),
            Motion::Holding(_) => 0.0,
        };
        self.strain.frame_rate = (steps + pace * keenness * seconds).clamp(0.0, most);
        if self.strain.frame_rate == 0.0 {
            self.wait = 0.0;
        }
    }
}
