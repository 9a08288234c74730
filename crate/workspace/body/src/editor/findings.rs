//! What the last check found.

use cullery_core::body::{BeforeAfter, Item, MaskProblem, Pair};

use super::command::Edit;
use super::stroke::{Stroke, stroke_command};
use super::{Masking, View};
use crate::document::{CheckReport, Document, FindingsState, Work};

pub struct Findings {
    report: CheckReport,
    checked: Work,
    pub shown: Option<usize>,
}

impl Masking {
    pub fn accept_report(&mut self, report: CheckReport, checked: Work) {
        self.findings = Some(Findings { report, checked, shown: None });
    }

    pub fn check_image(&self) -> Option<&BeforeAfter> {
        self.findings.as_ref()?.report.image()
    }

    pub(super) fn shown_finding(&self) -> Option<&MaskProblem> {
        self.findings.as_ref().and_then(|findings| findings.report.problems().nth(findings.shown?))
    }

    pub(super) fn show_finding(&mut self, index: usize) -> Option<MaskProblem> {
        self.findings.as_mut()?.shown = Some(index);
        self.view = View::Result;
        self.xray = false;
        self.clicked_triangle = None;
        self.shown_finding().cloned()
    }

    /// Keeps the triangles of a change or a hole under every garment, or paints those that poke under the garment
    /// that they poke through.
    pub(super) fn fix_finding(&self, index: usize, work: &Work) -> Option<Edit> {
        let MaskProblem { target, garment, fixable, .. } = self.findings.as_ref()?.report.problems().nth(index)?;
        let (stroke, garments) = match garment {
            Some(garment) => (Stroke::Paint, vec![*garment]),
            None => {
                (Stroke::Keep, work.outfit.covers_of(*target).filter(|item| item.worn).flat_map(Item::nodes).collect())
            }
        };
        let touched = garments.into_iter().map(|garment| (Pair { garment, target: *target }, fixable.clone()));
        Some(("fixing", stroke_command(work, stroke, touched)))
    }

    pub(super) fn findings_state(&self, document: &Document) -> Option<FindingsState> {
        let Findings { report, checked, shown } = self.findings.as_ref()?;
        Some(FindingsState { shown: *shown, ..report.describe(checked, document) })
    }
}
