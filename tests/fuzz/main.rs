#![no_main]

mod changes;
mod exercise;

use std::fs;
use std::path::Path;

libfuzzer_sys::fuzz_target!(
    init: {
        let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus/files");
        for (place, seed) in exercise::seeds().iter().enumerate() {
            fs::write(corpus.join(place.to_string()), seed).expect("cargo fuzz has made the folder");
        }
    },
    |bytes: &[u8]| {
        exercise::exercise(bytes);
    }
);

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    if seed.is_multiple_of(3) || size == 0 {
        return libfuzzer_sys::fuzzer_mutate(data, size, most);
    }
    let mut bytes = data[..size].to_vec();
    changes::make_extreme(&mut bytes, (seed >> 8) as usize % size, seed as usize & 0xff);
    bytes.truncate(most);
    data[..bytes.len()].copy_from_slice(&bytes);
    bytes.len()
});
