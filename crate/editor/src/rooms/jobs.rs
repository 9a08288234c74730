//! What the worker finds: the problems and the heat map, which follow every edit, and the check.

use cullery_core::geometry::Aabb;
use cullery_core::rooms::{Fault, Fix, HeatCell, LevelCheck, Subject, Vanishing};
use cullery_document::{Document, Invalid};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Rooms;
use crate::camera::EditorCamera;
use crate::state::MAX_LISTED;
use crate::workspace::Context;

/// The problems of one version of the work.
#[derive(Serialize, Deserialize)]
pub struct Surveyed {
    version: u32,
    faults: Vec<Fault>,
    heat: Option<Vec<HeatCell>>,
}

pub struct Findings {
    version: u32,
    found: Vec<(Vanishing, VanishingState)>,
    shown: Option<usize>,
    places: usize,
    rooms: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct VanishingsState {
    pub vanishings: Vec<VanishingState>,
    pub count: usize,
    pub shown: Option<usize>,
    /// How many were looked from.
    pub places: usize,
    /// How many hold one of those.
    pub rooms: usize,
    /// Whether the work has changed since.
    pub stale: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct VanishingState {
    /// None is the outside.
    pub from: Option<String>,
    pub of: Option<String>,
    pub first: String,
    pub objects: usize,
    /// Of the picture, at worst.
    pub share: f32,
}

impl Surveyed {
    /// The job itself.
    pub fn of(document: &Document, version: u32, with_heat: bool) -> Result<Self, Invalid> {
        let (level, section) = document.level()?;
        Ok(Self {
            version,
            faults: document.site.faults(&level, &section.settings),
            heat: with_heat.then(|| level.heat(&section.settings)),
        })
    }
}

impl Rooms {
    /// The version that is due to be surveyed, if any, and whether with its heat map.
    pub fn survey_due(&self, context: &Context) -> Option<(u32, bool)> {
        let is_done = self.current(context).is_some_and(|surveyed| surveyed.heat.is_some() || !self.display.heat_map);
        (!is_done && !context.history.in_gesture()).then(|| (context.history.version(), self.display.heat_map))
    }

    /// One that is out of date is still newer than the last, and is shown until the next comes.
    pub fn finish_survey(&mut self, context: &Context, surveyed: Surveyed) {
        if self.current(context).is_none() || surveyed.version == context.history.version() {
            self.surveyed = Some(surveyed);
        }
    }

    /// Takes what a check of some version found. Returns false, and drops it, if the work has changed meanwhile.
    pub fn finish_check(&mut self, context: &Context, version: u32, checked: LevelCheck) -> bool {
        let LevelCheck { vanishings, places, rooms } = checked;
        let name = |room: Option<usize>| room.map(|room| self.section.layout.rooms[room].name.clone());
        let described = |each: Vanishing| {
            let first = each
                .objects
                .first()
                .and_then(|&object| self.object(object))
                .map_or(String::new(), |object| object.name.clone());
            let state = VanishingState {
                from: name(each.from),
                of: name(each.of),
                first,
                objects: each.objects.len(),
                share: each.share,
            };
            (each, state)
        };
        let is_current = version == context.history.version();
        if is_current {
            self.findings = Some(Findings {
                version,
                found: vanishings.into_iter().map(described).collect(),
                shown: None,
                places,
                rooms,
            });
        }
        is_current
    }

    pub(super) fn current(&self, context: &Context) -> Option<&Surveyed> {
        self.surveyed.as_ref().filter(|surveyed| surveyed.version == context.history.version())
    }

    pub(super) fn faults(&self) -> &[Fault] {
        self.surveyed.as_ref().map_or(&[], |surveyed| &surveyed.faults)
    }

    pub(super) fn listed_faults(&self) -> &[Fault] {
        &self.faults()[..self.faults().len().min(MAX_LISTED)]
    }

    /// A fix holds only for the version that it was found in.
    pub(super) fn fix_of(&self, fault: usize, context: &Context) -> Option<&Fix> {
        self.current(context)?.faults.get(fault)?.fix.as_ref()
    }

    pub(super) fn heat(&self) -> &[HeatCell] {
        self.surveyed.as_ref().and_then(|surveyed| surveyed.heat.as_deref()).unwrap_or_default()
    }

    pub(super) fn most_heat(&self) -> Option<usize> {
        self.heat().iter().map(|cell| cell.frust_ops).max()
    }

    pub(super) fn show_fault(&mut self, fault: usize, camera: &mut EditorCamera) {
        let Some(Fault { subjects, place: Some(place), eye, .. }) = self.faults().get(fault).cloned() else { return };
        self.select(subjects.first().copied(), false);
        self.marked = Some(place).filter(|place| place.radius() > 0.0);
        self.show(place, eye, camera);
    }

    pub(super) fn show_vanishing(&mut self, finding: usize, camera: &mut EditorCamera) {
        let Some(findings) = self.findings.as_mut().filter(|findings| finding < findings.found.len()) else { return };
        findings.shown = Some(finding);
        let Vanishing { objects, eye, forward, .. } = findings.found[finding].0.clone();
        self.show(Aabb::around([eye + forward * self.build.height]), Some(eye), camera);
        let in_view = |&&object: &&usize| {
            (self.bounds_of(Subject::Object(object)).centre() - eye).normalize_or_zero().dot(forward) > 0.6
        };
        self.select(objects.iter().find(in_view).or(objects.first()).copied().map(Subject::Object), false);
    }

    /// Puts the player where a place is seen from, and the other camera over both.
    fn show(&mut self, place: Aabb, eye: Option<Vec3>, camera: &mut EditorCamera) {
        match eye {
            Some(eye) => {
                self.player.third_person = false;
                self.culling = true;
                self.put_player(eye, place.centre() - eye);
            }
            None => {
                self.frozen = true;
                self.reveal(place);
            }
        }
        camera.frame(place.union(Aabb::around(eye)).grown(self.build.height * 1.5));
    }

    pub(super) fn findings_state(&self, context: &Context) -> Option<VanishingsState> {
        let Findings { version, found, shown, places, rooms } = self.findings.as_ref()?;
        let vanishings = found.iter().take(MAX_LISTED).map(|(_, state)| state.clone()).collect();
        Some(VanishingsState {
            vanishings,
            count: found.len(),
            shown: *shown,
            places: *places,
            rooms: *rooms,
            stale: *version != context.history.version(),
        })
    }
}
