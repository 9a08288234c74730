//! Cells with no data, in a file that does not declare what marks them.

use cullery_core::landscape::Grid;

/// These mark no data wherever they stand.
const MARKERS: [f32; 3] = [-32768.0, -32767.0, -9999.0];
/// No other sample comes this near to a marker that could also be a height.
const MIN_GAP: f32 = 100.0;

/// Whether a sample is a number that programs write for no data: all nines, or the end of an integer type.
pub fn may_be_marker(sample: f32) -> bool {
    let size = f64::from(sample.abs()).floor();
    let is_nines = (3..=9).any(|digits| f64::from((10_u32.pow(digits) - 1) as f32) == size);
    is_nines || sample.abs() >= 1e10 || [32767.0, 32768.0, 65535.0, 2_147_483_648.0, 4_294_967_296.0].contains(&size)
}

/// Sets the cells with one of the usual markers to NaN.
pub fn clear_usual(samples: &mut Grid) {
    clear(samples, |sample| sample.abs() > 1e30 || MARKERS.contains(&sample));
}

/// The other markers in use: those that [may be one](may_be_marker) and lie far outside all the heights.
pub fn find_unusual(samples: &Grid) -> Vec<f32> {
    let mut suspects = Vec::new();
    let mut low = f32::INFINITY;
    let mut high = f32::NEG_INFINITY;
    for &sample in samples.values.iter().filter(|sample| !sample.is_nan()) {
        if sample.abs() < 999.0 || !may_be_marker(sample) {
            low = low.min(sample);
            high = high.max(sample);
        } else if suspects.len() < 16 && !suspects.contains(&sample) {
            suspects.push(sample);
        }
    }
    // A peak is far more likely than a pit, so it must stand out further.
    let is_apart =
        |&suspect: &f32| suspect < low - MIN_GAP || suspect >= 9999.0 && suspect > high + (high - low).max(MIN_GAP);
    suspects.retain(|suspect| low <= high && is_apart(suspect));
    suspects
}

pub fn clear(samples: &mut Grid, is_void: impl Fn(f32) -> bool) {
    samples.values.iter_mut().filter(|sample| is_void(**sample)).for_each(|sample| *sample = f32::NAN);
}
