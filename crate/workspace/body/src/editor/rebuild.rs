//! When Auto runs again by itself. The caller tells the time, in seconds.

use cullery_core::body::{Masks, Moment};
use cullery_document::transfer::checksum;

use crate::document::{Document, Method, Stamp, Work, computed_part};

/// One run of Auto.
struct Run {
    stamp: Stamp,
    /// Its [`auto_inputs`] when it began.
    inputs: u32,
    is_rebuild: bool,
    moment: Moment,
    started: f64,
    /// Whether its result was taken, or has gone stale. If not, it is under way, or has failed or been cancelled.
    is_settled: bool,
}

pub struct Rebuilder {
    /// The inputs as they were last seen, with the number of textures that came late.
    seen: (Stamp, usize),
    /// When they came to be so. Those that a project opens with start nothing.
    changed_at: Option<f64>,
    /// The last run that was started. One that failed or was cancelled is not tried again.
    last: Option<Run>,
    log: Vec<String>,
}

impl Rebuilder {
    pub fn new(work: &Work) -> Self {
        Self { seen: (Stamp::of(work), work.attachments.textures.len()), changed_at: None, last: None, log: Vec::new() }
    }

    /// How long after `now` the next run is due, if one is. `busy` is whether one is under way.
    pub fn seconds_until_due(&mut self, work: &Work, on_screen: &Moment, now: f64, busy: bool) -> Option<f64> {
        let stamp = Stamp::of(work);
        let settings = work.rebuild;
        let seen = (stamp, work.attachments.textures.len());
        if seen != self.seen {
            self.seen = seen;
            self.changed_at = Some(now);
        }
        if !busy
            && let Some(run) = &mut self.last
            && !run.is_settled
        {
            run.is_settled = run.inputs != auto_inputs(work, run.is_rebuild);
        }
        let built = work.built_from.filter(|_| work.imported.is_none())?;
        let moment = moment_for(work, on_screen);
        let tried = self.last.as_ref().filter(|run| !run.is_settled && run.stamp == stamp);
        if tried.is_some_and(|run| busy || run.moment == moment) {
            return None;
        }

        let poll = f64::from(settings.body_blendshape_poll_interval);
        let noticed = self.changed_at.and_then(|changed| {
            let at_once = settings.auto_rebuild_on_equipment_changed && stamp.equipment != built.equipment;
            let at_poll = settings.auto_rebuild_on_body_blendshape_changes && stamp.morphs != built.morphs;
            if at_once { Some(changed) } else { at_poll.then(|| (changed / poll).ceil() * poll) }
        });
        let last = self.last.as_ref();
        let has_moved = stamp != built || last.map_or(moment != Moment::default(), |run| run.moment != moment);
        let continuous = (settings.auto_rebuild_continuously && has_moved && !busy)
            .then(|| last.map_or(now, |run| run.started + f64::from(settings.continuous_rebuild_interval)));
        let debounced = noticed.map(|noticed| noticed + f64::from(settings.rebuild_debounce_seconds));
        debounced.into_iter().chain(continuous).reduce(f64::min).map(|due| (due - now).max(0.0))
    }

    /// Returns the moment that the probes are to look at.
    pub fn begin(&mut self, work: &Work, on_screen: &Moment, now: f64, is_rebuild: bool) -> Moment {
        let moment = moment_for(work, on_screen);
        let inputs = auto_inputs(work, is_rebuild);
        self.last = Some(Run {
            stamp: Stamp::of(work),
            inputs,
            is_rebuild,
            moment: moment.clone(),
            started: now,
            is_settled: false,
        });
        moment
    }

    /// Notes that the last run found these masks, which `document` has yet to take.
    pub fn finish(&mut self, document: &Document, found: &Masks, now: f64) {
        let Some(run) = &mut self.last else { return };
        run.is_settled = true;
        let work = &document.work;
        let cause = match work.built_from.filter(|_| run.is_rebuild) {
            None => "on request",
            Some(built) if built.equipment != run.stamp.equipment => "since the equipment changed",
            Some(built) if built.morphs != run.stamp.morphs => "since a morph changed",
            Some(_) => "continuously",
        };
        let method = if work.method == Method::Poses { "Poses" } else { "Probes" };
        let name = |node: usize| &document.assets.scene.nodes[node].name;
        let lines = found.iter().map(|mask| {
            let garment = name(mask.pair.garment);
            let target = name(mask.pair.target);
            format!("{garment} hides {} of {target}, {} of which poke through.", mask.auto.len(), mask.pokes.len())
        });
        let heading = format!("{method} ran {cause}, in {:.0} ms.", (now - run.started) * 1000.0);
        self.log = [heading].into_iter().chain(lines).collect();
    }

    /// What the last run found.
    pub fn log(&self) -> &[String] {
        &self.log
    }
}

/// A checksum of all that makes a run of Auto stale.
pub fn auto_inputs(work: &Work, is_rebuild: bool) -> u32 {
    // What the user has cleared, imported or undone meanwhile is not overruled by a run that they never asked for.
    let replaced = is_rebuild.then(|| (work.imported.is_some(), computed_part(&work.masks)));
    checksum(&(Stamp::of(work), &work.attachments.textures, replaced))
}

/// The rest pose, unless the probes follow the pose on screen.
pub fn moment_for(work: &Work, on_screen: &Moment) -> Moment {
    let follows = work.rebuild.auto_rebuild_continuously && work.method == Method::Probes;
    if follows { on_screen.clone() } else { Moment::default() }
}
