use cullery_core::detail::*;

struct Client {
    controller: FrameRateController,
    options: ClientOptions,
}

impl Client {
    fn new(sensitivity: u32) -> Self {
        Self {
            controller: FrameRateController::default(),
            options: ClientOptions { automatic: true, sensitivity, ..Default::default() },
        }
    }

    /// The time in seconds and the bias after each frame.
    fn run(&mut self, load: LoadSettings, seconds: f32) -> Vec<(f32, f32)> {
        let mut now = 0.0;
        let mut trace = Vec::new();
        while now < seconds {
            let frame = load.simulate_frame(self.controller.bias());
            self.controller.observe(frame, &self.options);
            now += frame.interval / 1000.0;
            trace.push((now, self.bias()));
        }
        trace
    }

    fn bias(&self) -> f32 {
        self.controller.bias().total()
    }
}

fn costing(cost: f32) -> LoadSettings {
    LoadSettings { cost, ..Default::default() }
}

fn reversals(trace: &[(f32, f32)]) -> usize {
    let mut directions: Vec<_> =
        trace.windows(2).filter(|pair| pair[0].1 != pair[1].1).map(|pair| pair[1].1 > pair[0].1).collect();
    directions.dedup();
    directions.len().saturating_sub(1)
}

fn settled_at(trace: &[(f32, f32)]) -> f32 {
    trace.windows(2).rfind(|pair| pair[0].1 != pair[1].1).map_or(0.0, |pair| pair[1].0)
}

#[test]
fn any_load_step_settles_within_two_seconds_both_ways_without_oscillating() {
    for cost in (17..=80).step_by(3) {
        let mut client = Client::new(10);
        client.run(costing(8.0), 1.0);
        let fall = client.run(costing(cost as f32), 20.0);
        assert!(
            costing(cost as f32).simulate_frame(client.controller.bias()).interval < 17.0,
            "{cost} ms is still late"
        );
        let climb = client.run(costing(8.0), 20.0);
        assert_eq!(client.bias(), 0.0, "after {cost} ms");
        for trace in [fall, climb] {
            assert!(settled_at(&trace) < 2.0 && reversals(&trace) == 0, "{cost} ms: {} s", settled_at(&trace));
            assert!(trace.windows(2).all(|pair| (pair[0].1 - pair[1].1).abs() < 1.0), "it is gradual");
        }
    }
}

#[test]
fn a_power_saving_cap_does_not_keep_quality_low() {
    for sensitivity in [1, 5, 10] {
        let mut client = Client::new(sensitivity);
        let trace = client.run(LoadSettings { cost: 3.0, refresh: 30, ..Default::default() }, 60.0);
        assert!(client.bias() == 0.0 && settled_at(&trace) < 4.0);
        client.run(costing(8.0), 1.0);
        client.run(costing(25.0), 5.0);
        assert!(client.bias() > 0.5, "the cap is forgotten once it is lifted");
    }
}

#[test]
fn idle_gaps_a_hidden_tab_and_one_hitch_are_ignored() {
    for (interval, times) in [(2000.0, 20), (600_000.0, 1), (700.0, 1), (f32::NAN, 9)] {
        let mut client = Client::new(10);
        client.run(costing(8.0), 1.0);
        for _ in 0..times {
            client.controller.observe(Timing { interval, work: interval, lag: 0.0 }, &client.options);
        }
        assert!(client.bias() == 0.0 && client.run(costing(8.0), 1.0).iter().all(|&(_, bias)| bias == 0.0));
    }
}

#[test]
fn a_slow_gpu_is_probed_ever_more_rarely_and_its_relief_is_found() {
    let mut client = Client::new(10);
    let on_gpu = |cost| LoadSettings { on_gpu: true, ..costing(cost) };
    client.run(on_gpu(40.0), 70.0);
    assert!(client.bias() > 3.0 && reversals(&client.run(on_gpu(40.0), 60.0)) <= 2);
    assert!(reversals(&client.run(on_gpu(10.0), 70.0)) == 0 && client.bias() == 0.0);
}

#[test]
fn sensitivity_sets_how_far_frames_and_lag_can_lower_detail() {
    for load in [costing(110.0), LoadSettings { lag: 600.0, ..costing(5.0) }] {
        let bias = [1, 5, 10].map(|sensitivity| Client::new(sensitivity).run(load, 10.0).last().unwrap().1);
        assert!(bias[0] > 0.0 && bias[0] < 1.0 && bias[1] > 2.0 * bias[0] && bias[2] > 1.5 * bias[1], "{bias:?}");
    }
    let mut client = Client::new(10);
    client.run(costing(60.0), 3.0);
    client.options.automatic = false;
    assert_eq!(client.run(costing(60.0), 0.1)[0].1, 0.0);
}
