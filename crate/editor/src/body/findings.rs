//! What the last check found.

use cullery_core::body::{BeforeAfter, Fault, FaultKind, Item, Pair};
use cullery_document::{BodySection, Document, Report, Work};
use serde::Serialize;
use tsify::Tsify;

use super::edits::{self, Stroke};
use super::{Masking, View};
use crate::history::Edit;

/// No one works through more, and the rest are smaller.
const MAX_LISTED: usize = 50;

pub struct Findings {
    report: Report,
    checked: Work,
    pub shown: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FindingsState {
    /// What changed at rest, and then the worst of the others.
    pub faults: Vec<FaultState>,
    pub count: usize,
    /// How many pixels of the rest pose were compared, and the shares of them that changed, and that changed because
    /// clipping was covered.
    pub compared: u32,
    pub changed: f32,
    pub fixed: f32,
    /// How many views in motion were searched for holes and poke-through.
    pub views: u16,
    /// The width and the height of the before and after picture, if anything changed.
    pub picture: Option<[u32; 2]>,
    /// The mean area on screen of all holes, and of all poke-through, in square metres.
    pub holes: f32,
    pub pokes: f32,
    pub shown: Option<usize>,
    /// Whether the work has changed since.
    pub stale: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FaultState {
    pub kind: FaultKind,
    pub mesh: String,
    pub garment: Option<String>,
    /// At its worst, in square metres.
    pub area: f32,
    pub clip: Option<String>,
    pub time: f32,
    /// Whether mending any of it would do more harm in other poses.
    pub is_trade: bool,
    /// Whether its triangles are all as mending would leave them.
    pub mended: bool,
}

impl Masking {
    pub fn accept_report(&mut self, report: Report, checked: Work) {
        self.findings = Some(Findings { report, checked, shown: None });
    }

    pub fn check_picture(&self) -> Option<&BeforeAfter> {
        self.findings.as_ref()?.report.at_rest.picture.as_ref()
    }

    pub(super) fn shown_fault(&self) -> Option<&Fault> {
        self.findings.as_ref().and_then(|findings| findings.report.faults().nth(findings.shown?))
    }

    pub(super) fn show_fault(&mut self, place: usize) -> Option<Fault> {
        self.findings.as_mut()?.shown = Some(place);
        self.view = View::Result;
        self.xray = false;
        self.pointed = None;
        self.shown_fault().cloned()
    }

    /// Keeps the triangles of a change or a hole under every garment, or paints those that poke under the garment that they poke through.
    pub(super) fn mend_fault(&self, place: usize, section: &BodySection) -> Option<Edit> {
        let Fault { target, garment, mendable, .. } = self.findings.as_ref()?.report.faults().nth(place)?;
        let (stroke, garments) = match garment {
            Some(garment) => (Stroke::Paint, vec![*garment]),
            None => (
                Stroke::Keep,
                section.outfit.covers_of(*target).filter(|item| item.worn).flat_map(Item::nodes).collect(),
            ),
        };
        let touched = garments.into_iter().map(|garment| (Pair { garment, target: *target }, mendable.clone()));
        Some(("mending", edits::stroke(section, stroke, touched)))
    }

    pub(super) fn findings_state(&self, document: &Document) -> Option<FindingsState> {
        let Findings { report, checked, shown } = self.findings.as_ref()?;
        let name = |node: usize| document.scene.nodes[node].name.clone();
        let describe = |fault: &Fault| {
            let is_hidden =
                |triangle| self.marks.get(&fault.target).is_some_and(|marks| marks.hidden.contains(triangle));
            FaultState {
                kind: fault.kind,
                mesh: name(fault.target),
                garment: fault.garment.map(name),
                area: fault.worst_area,
                clip: fault.moment.clip.map(|clip| document.clips()[clip].name.clone()),
                time: fault.moment.time,
                is_trade: fault.mendable.is_empty(),
                mended: !fault.mendable.is_empty()
                    && fault.mendable.iter().all(|triangle| is_hidden(triangle) == (fault.kind == FaultKind::Poke)),
            }
        };
        let total = |kind| report.faults().filter(|fault| fault.kind == kind).map(|fault| fault.mean_area).sum();
        let at_rest = &report.at_rest;
        let share = |pixels: u32| pixels as f32 / at_rest.pixels.max(1) as f32;
        Some(FindingsState {
            faults: report.faults().take(MAX_LISTED).map(describe).collect(),
            count: report.faults().count(),
            compared: at_rest.pixels,
            views: checked.body.sweep.looks,
            changed: share(at_rest.changed),
            fixed: share(at_rest.fixed),
            picture: at_rest.picture.as_ref().map(|picture| [picture.width, picture.height]),
            holes: total(FaultKind::Hole),
            pokes: total(FaultKind::Poke),
            shown: *shown,
            stale: *checked != document.work,
        })
    }
}
