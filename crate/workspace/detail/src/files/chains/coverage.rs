//! The size on screen at which each LOD takes over.

use cullery_proxies::IMPOSTOR_TEXELS;

use super::options::SCREEN_HEIGHT;
use super::reduce::{Source, Step};

/// Shading and colours change too, which no geometric error tells. So LOD 1 never takes over above this coverage.
const MAX_COVERAGE: f32 = 0.5;
/// Each later threshold is at most this fraction of the one before, so that every LOD has a range.
const MAX_NEXT: f32 = 0.75;
/// The same for an impostor, whose error is not one that shrinks with more texels.
const MAX_IMPOSTOR_NEXT: f32 = 0.5;

/// For LOD 0 and for each step, the share of the view's height below which it gives way. The share is that of the
/// sphere around the mesh's bounding box. The last LOD never gives way.
pub fn screen_coverage(steps: &[Step], diameter: f32, pixel_error: f32) -> Vec<f64> {
    let mut coverage = Vec::new();
    let mut before = MAX_COVERAGE / MAX_NEXT;
    for step in steps {
        before = match step.source {
            Source::Impostor(_) => (pixel_error * IMPOSTOR_TEXELS / SCREEN_HEIGHT).min(before * MAX_IMPOSTOR_NEXT),
            _ => (pixel_error * diameter / (step.error * SCREEN_HEIGHT)).min(before * MAX_NEXT),
        };
        coverage.push((f64::from(before) * 1e6).floor() / 1e6);
    }
    coverage.push(0.0);
    coverage
}
