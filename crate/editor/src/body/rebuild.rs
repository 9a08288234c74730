//! When Auto runs again by itself. The caller tells the time, in seconds.

use cullery_core::body::{Masks, Moment};
use cullery_document::{Document, Method, Stamp, Work};

use crate::command::computed_part;

/// One run of Auto.
#[derive(Clone)]
pub struct Run {
    pub stamp: Stamp,
    pub by_itself: bool,
    moment: Moment,
    started: f64,
    /// The computed masks that it is to replace.
    replacing: Masks,
}

pub struct Rebuilder {
    /// The inputs as they were last seen, and when they came to be so. Those that a project opens with start nothing.
    seen: (Stamp, Option<f64>),
    /// The last run that was started, and whether it was taken. One that failed or was cancelled is not tried again.
    last: Option<(Run, bool)>,
    log: Vec<String>,
}

impl Rebuilder {
    pub fn new(work: &Work) -> Self {
        Self { seen: (Stamp::of(work), None), last: None, log: Vec::new() }
    }

    /// How long after `now` the next run is due, if one is. `busy` is whether one is under way.
    pub fn wait(&mut self, work: &Work, on_screen: &Moment, now: f64, busy: bool) -> Option<f64> {
        let stamp = Stamp::of(work);
        let settings = work.body.rebuild;
        if stamp != self.seen.0 {
            self.seen = (stamp, Some(now));
        }
        let built = work.body.built_from.filter(|_| work.body.imported.is_none())?;
        let moment = moment_for(work, on_screen);
        let tried = self.last.as_ref().filter(|(run, taken)| !taken && run.stamp == stamp);
        if tried.is_some_and(|(run, _)| busy || run.moment == moment) {
            return None;
        }

        let poll = f64::from(settings.body_blendshape_poll_interval);
        let noticed = self.seen.1.and_then(|changed| {
            let at_once = settings.auto_rebuild_on_equipment_changed && stamp.equipment != built.equipment;
            let at_poll = settings.auto_rebuild_on_body_blendshape_changes && stamp.morphs != built.morphs;
            at_once.then_some(changed).or(at_poll.then(|| (changed / poll).ceil() * poll))
        });
        let last = self.last.as_ref().map(|(run, _)| run);
        let has_moved = stamp != built || last.map_or(moment != Moment::default(), |run| run.moment != moment);
        let continuous = (settings.auto_rebuild_continuously && has_moved && !busy)
            .then(|| last.map_or(now, |run| run.started + f64::from(settings.continuous_rebuild_interval)));
        let debounced = noticed.map(|noticed| noticed + f64::from(settings.rebuild_debounce_seconds));
        debounced.into_iter().chain(continuous).reduce(f64::min).map(|due| (due - now).max(0.0))
    }

    /// Returns the moment that the probes are to look at.
    pub fn begin(&mut self, work: &Work, on_screen: &Moment, now: f64, by_itself: bool) -> Moment {
        let moment = moment_for(work, on_screen);
        let replacing = computed_part(&work.body.masks);
        self.last =
            Some((Run { replacing, stamp: Stamp::of(work), by_itself, moment: moment.clone(), started: now }, false));
        moment
    }

    /// The run that found these masks, unless its inputs have changed since.
    pub fn finish(&mut self, document: &Document, found: &Masks, now: f64) -> Option<Run> {
        let (run, taken) = self.last.as_mut()?;
        *taken = true;
        // What the user has cleared, imported or undone meanwhile is not overruled by a run that they never asked for.
        let section = &document.work.body;
        let is_overtaken =
            run.by_itself && (section.imported.is_some() || run.replacing != computed_part(&section.masks));
        if is_overtaken || run.stamp != Stamp::of(&document.work) {
            return None;
        }
        let cause = match section.built_from.filter(|_| run.by_itself) {
            None => "on request",
            Some(built) if built.equipment != run.stamp.equipment => "since the equipment changed",
            Some(built) if built.morphs != run.stamp.morphs => "since a morph changed",
            Some(_) => "continuously",
        };
        let method = if section.method == Method::Poses { "Poses" } else { "Probes" };
        let name = |node: usize| &document.scene.nodes[node].name;
        let lines = found.iter().map(|mask| {
            let garment = name(mask.pair.garment);
            let target = name(mask.pair.target);
            format!("{garment} hides {} of {target}, {} of which poke through.", mask.auto.len(), mask.pokes.len())
        });
        let heading = format!("{method} ran {cause}, in {:.0} ms.", (now - run.started) * 1000.0);
        self.log = [heading].into_iter().chain(lines).collect();
        Some(run.clone())
    }

    /// What the last run found.
    pub fn log(&self) -> &[String] {
        &self.log
    }
}

/// The rest pose, unless the probes follow the pose on screen.
fn moment_for(work: &Work, on_screen: &Moment) -> Moment {
    let follows = work.body.rebuild.auto_rebuild_continuously && work.body.method == Method::Probes;
    if follows { on_screen.clone() } else { Moment::default() }
}
