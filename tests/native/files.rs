//! No file makes a reader or the editor panic.

use proptest::prelude::*;
use proptest::sample::Index;

use crate::exercise::{exercise, seeds};
use crate::{changes, seeded_runner};

#[test]
fn every_seed_is_read() {
    let refused: Vec<_> = (0..).zip(seeds()).filter(|(_, seed)| exercise(seed) == 0).map(|(index, _)| index).collect();
    assert_eq!(refused, [0; 0]);
}

#[test]
fn a_file_that_is_cut_or_changed_is_read_or_refused() {
    let seeds = seeds();
    let taken = std::cell::Cell::new(0);
    let outcome = seeded_runner(1000).run(&any::<(Index, Index, u8, u8)>(), |(seed, offset, way, byte)| {
        let mut bytes = seed.get(&seeds).clone();
        let at = offset.index(bytes.len());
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
