//! The tests that span every workspace.

#[path = "../fuzz/changes.rs"]
mod changes;
mod defaults;
#[path = "../fuzz/exercise.rs"]
mod exercise;
mod files;
mod persistence;
mod shards;

use proptest::test_runner::{Config, RngSeed, TestRunner};

fn seeded_runner(cases: u32) -> TestRunner {
    TestRunner::new(Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })
}
