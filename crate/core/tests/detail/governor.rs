use cullery_core::detail::*;

struct Client {
    governor: FrameRateController,
    options: ClientOptions,
}

impl Client {
    fn new(sensitivity: u32) -> Self {
        Self {
            governor: FrameRateController::default(),
            options: ClientOptions { automatic: true, sensitivity, ..Default::default() },
        }
    }

    /// The seconds and the steps after each frame.
    fn run(&mut self, load: LoadSettings, seconds: f32) -> Vec<(f32, f32)> {
        let mut now = 0.0;
        let mut trace = Vec::new();
        while now < seconds {
            let frame = load.frame(self.governor.strain());
            self.governor.observe(frame, &self.options);
            now += frame.interval / 1000.0;
            trace.push((now, self.steps()));
        }
        trace
    }

    fn steps(&self) -> f32 {
        self.governor.strain().total()
    }
}

fn costing(cost: f32) -> LoadSettings {
    LoadSettings { cost, ..Default::default() }
}

fn reversals(trace: &[(f32, f32)]) -> usize {
    let mut ways: Vec<_> =
        trace.windows(2).filter(|pair| pair[0].1 != pair[1].1).map(|pair| pair[1].1 > pair[0].1).collect();
    ways.dedup();
    ways.len().saturating_sub(1)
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
        assert!(costing(cost as f32).frame(client.governor.strain()).interval < 17.0, "{cost} ms is still late");
        let climb = client.run(costing(8.0), 20.0);
        assert_eq!(client.steps(), 0.0, "after {cost} ms");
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
        assert!(client.steps() == 0.0 && settled_at(&trace) < 4.0);
        client.run(costing(8.0), 1.0);
        client.run(costing(25.0), 5.0);
        assert!(client.steps() > 0.5, "the cap is forgotten once it is lifted");
    }
}

#[test]
fn idle_gaps_a_hidden_tab_and_one_hitch_are_ignored() {
    for (interval, times) in [(2000.0, 20), (600_000.0, 1), (700.0, 1), (f32::NAN, 9)] {
        let mut client = Client::new(10);
        client.run(costing(8.0), 1.0);
        (0..times)
            .for_each(|_| client.governor.observe(Timing { interval, work: interval, lag: 0.0 }, &client.options));
        assert!(client.steps() == 0.0 && client.run(costing(8.0), 1.0).iter().all(|&(_, steps)| steps == 0.0));
    }
}

#[test]
fn a_slow_gpu_is_probed_ever_more_rarely_and_its_relief_is_found() {
    let mut client = Client::new(10);
    let on_gpu = |cost| LoadSettings { on_gpu: true, ..costing(cost) };
    client.run(on_gpu(40.0), 70.0);
    assert!(client.steps() > 3.0 && reversals(&client.run(on_gpu(40.0), 60.0)) <= 2);
    assert!(reversals(&client.run(on_gpu(10.0), 70.0)) == 0 && client.steps() == 0.0);
}

#[test]
fn sensitivity_sets_how_far_frames_and_lag_can_lower_detail() {
    for load in [costing(110.0), LoadSettings { lag: 600.0, ..costing(5.0) }] {
        let steps = [1, 5, 10].map(|sensitivity| Client::new(sensitivity).run(load, 10.0).last().unwrap().1);
        assert!(
            steps[0] > 0.0 && steps[0] < 1.0 && steps[1] > 2.0 * steps[0] && steps[2] > 1.5 * steps[1],
            "{steps:?}"
        );
    }
    let mut client = Client::new(10);
    client.run(costing(60.0), 3.0);
    client.options.automatic = false;
    assert_eq!(client.run(costing(60.0), 0.1)[0].1, 0.0);
}
