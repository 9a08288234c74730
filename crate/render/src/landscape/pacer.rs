//! How much the path tracer asks of the GPU at a time. A driver resets a GPU that is busy with one batch for about two
//! seconds.

/// A batch should take this many seconds, or [`MAX_SLOWDOWN`] times as long as the quickest.
const BATCH_SECONDS: f64 = 0.04;
const MAX_SLOWDOWN: f64 = 2.5;
/// No batch is meant to take longer than this many seconds, unless the quickest did. Then the rest of the frame is to
/// blame, and the tiles may add [`MIN_SLOWDOWN`] to it.
const MAX_BATCH_SECONDS: f64 = 0.25;
const MIN_SLOWDOWN: f64 = 1.5;
const MAX_GROWTH: f64 = 1.3;
const MAX_TILES: f64 = 20_000.0;

/// Sizes each batch of tiles by how long the one before took.
pub struct Pacer {
    tiles: f64,
    quickest: f64,
}

impl Default for Pacer {
    fn default() -> Self {
        Self { tiles: 2.0, quickest: f64::MAX }
    }
}

impl Pacer {
    pub fn tiles(&self) -> usize {
        self.tiles as usize
    }

    /// Hears how many seconds lay between sending the last batch and seeing it done. It shrinks at once, and grows
    /// slowly.
    pub fn observe(&mut self, seconds: f64) {
        // One tile shows what a frame costs now, which may be more than it once did.
        self.quickest = if self.tiles() == 1 { seconds } else { self.quickest.min(seconds) };
        let allowed = (self.quickest * MAX_SLOWDOWN).clamp(BATCH_SECONDS, MAX_BATCH_SECONDS);
        let allowed = allowed.max(self.quickest * MIN_SLOWDOWN);
        self.tiles = (self.tiles * (allowed / seconds.max(1e-3)).min(MAX_GROWTH)).clamp(1.0, MAX_TILES);
    }
}

/// A step that visits each of `tiles` once, with those that follow one another far apart. Any batch then has its share
/// of cheap sky and of costly foliage, and so tells what the next will cost.
pub fn scattering_step(tiles: usize) -> usize {
    let shares_a_factor = |step: usize| (2..=step).any(|by| step.is_multiple_of(by) && tiles.is_multiple_of(by));
    let golden = (tiles as f64 * 0.618).ceil() as usize;
    (golden..tiles).find(|&step| !shares_a_factor(step)).unwrap_or(1)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_step_visits_every_tile() {
        for tiles in 1..400 {
            let step = scattering_step(tiles);
            assert_eq!((0..tiles).map(|index| index * step % tiles).collect::<BTreeSet<_>>().len(), tiles);
        }
    }

    #[test]
    fn a_slow_frame_does_not_starve_the_tracer() {
        let mut pacer = Pacer::default();
        pacer.observe(0.01);
        for _ in 0..50 {
            pacer.observe(0.4 + 0.001 * pacer.tiles() as f64);
        }
        assert!((150..250).contains(&pacer.tiles()), "{}", pacer.tiles());
    }

    #[test]
    fn a_sky_over_foliage_makes_no_long_batch() {
        const TILES: usize = 40 * 28;
        let cost = |tile: usize| if tile < TILES * 3 / 4 { 1e-5 } else { 0.02 };
        let step = scattering_step(TILES);
        let mut pacer = Pacer::default();
        let mut done = 0;
        while done < 10 * TILES {
            let busy: f64 = (done..done + pacer.tiles()).map(|index| cost(index * step % TILES)).sum();
            assert!(busy < MAX_BATCH_SECONDS, "{} tiles took {busy} s", pacer.tiles());
            done += pacer.tiles();
            pacer.observe(busy.max(1.0 / 60.0));
        }
    }
}
