//! No file makes a reader or the editor panic.

#[path = "../../../../tests/fuzz/changes.rs"]
mod changes;
#[path = "../../../../tests/fuzz/exercise.rs"]
pub mod exercise;

use exercise::{exercise, seeds};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{RngSeed, TestRunner};

pub fn runner(cases: u32) -> TestRunner {
    TestRunner::new(ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })
}

#[test]
fn every_seed_is_sound() {
    let refused: Vec<_> = (0..).zip(seeds()).filter(|(_, seed)| exercise(seed) == 0).map(|(place, _)| place).collect();
    assert_eq!(refused, [0; 0]);
}

#[test]
fn a_file_that_is_cut_or_changed_is_read_or_refused() {
    let seeds = seeds();
    let taken = std::cell::Cell::new(0);
    let outcome = runner(1000).run(&any::<(Index, Index, u8, u8)>(), |(seed, place, way, byte)| {
        let mut bytes = seed.get(&seeds).clone();
        let at = place.index(bytes.len());
        match way % 8 {
            0 => bytes.truncate(at),
            1..=3 => bytes[at] = byte,
            _ => changes::make_extreme(&mut bytes, at, byte.into()),
        }
        taken.set(taken.get() + usize::from(exercise(&bytes) > 0));
        Ok(())
    });
    outcome.unwrap();
    assert!(taken.get() > 200, "only {} were read at all", taken.get());
}
