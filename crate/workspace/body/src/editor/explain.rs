//! Why a triangle is hidden, or is not.

use cullery_core::body::{Item, Mask, Mode, Role};
use cullery_core::geometry::TriangleSet;
use cullery_core::scene::NodeId;
use cullery_editor::posing::Pick;
use glam::Vec2;
use serde::Serialize;
use tsify::Tsify;

use super::{Masking, Viewport};
use crate::document::{Assets, Decision, Document, Work};

/// Cloth further than this from a triangle has nothing to do with it, in metres.
const MAX_GAP: f32 = 0.1;

/// The triangle that was last clicked.
pub struct ClickedTriangle {
    pub node: NodeId,
    triangle: usize,
    pub highlight: TriangleSet,
    /// How far out from it each nearby garment was, in metres.
    gaps: Vec<(NodeId, f32)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Explanation {
    pub mesh: String,
    pub triangle: usize,
    pub hidden: bool,
    /// Those that hide it come first.
    pub verdicts: Vec<Verdict>,
}

/// What one garment does to the triangle.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Verdict {
    pub garment: String,
    pub reason: Cover,
    pub decision: Option<Decision>,
    /// How far out its cloth was at the click, in metres. Below zero, the triangle stood outside it.
    pub gap: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Cover {
    Painted,
    Pokes,
    Covered,
    // The rest leave it shown.
    Kept,
    NotWorn,
    NoCulling,
    ManualOnly,
    /// Roles, slots or layers forbid it.
    NotAllowed,
    /// It stands out of the garment, and would go if it did not show at rest.
    ShowsAtRest,
    NotFound,
    NotRun,
}

impl Masking {
    /// Notes the triangle that is seen solid at a point of the viewport, and returns its node.
    pub fn click(&mut self, at: Vec2, viewport: &Viewport) -> Option<NodeId> {
        let outfit = &viewport.document.work.outfit;
        let solid = outfit.items.iter().flat_map(|item| item.nodes().map(move |node| (item, node)));
        let solid = solid.filter(|&(item, node)| self.is_shown(item) && self.ghost(outfit, item, node).is_none());
        let pick = viewport.posed.pick(viewport.camera.ray(at), solid.map(|(_, node)| node)).next();
        self.clear_highlights();
        self.clicked_triangle = pick.map(|pick| ClickedTriangle::new(pick, viewport));
        Some(pick?.node)
    }

    pub fn clear_highlights(&mut self) {
        self.clicked_triangle = None;
        if let Some(findings) = &mut self.findings {
            findings.shown = None;
        }
    }
}

impl ClickedTriangle {
    fn new(pick: Pick, viewport: &Viewport) -> Self {
        let outfit = &viewport.document.work.outfit;
        let gap = |garment: &Item| {
            let offset = viewport.posed.nearest(pick.point, MAX_GAP / outfit.metres_per_unit, garment.nodes())?.point
                - pick.point;
            Some((garment.node, offset.length().copysign(offset.dot(pick.normal)) * outfit.metres_per_unit))
        };
        let gaps = outfit.with_role(Role::Garment).filter(|item| !item.has(pick.node)).filter_map(gap).collect();
        Self { node: pick.node, triangle: pick.triangle, highlight: [pick.triangle].into_iter().collect(), gaps }
    }

    pub fn explain(&self, Document { assets: Assets { scene, .. }, work, .. }: &Document) -> Explanation {
        let verdict = |garment: &Item| {
            let gap = self.gaps.iter().find(|(node, _)| *node == garment.node).map(|&(_, gap)| gap);
            let reason = self.reason(work, garment);
            // An inner layer that may not hide the triangle is no news.
            let matters = reason <= Cover::Kept || gap.is_some_and(|gap| gap > 0.0 || reason != Cover::NotAllowed);
            let decision = Decision::on(work, garment)
                .filter(|_| matches!(reason, Cover::Pokes | Cover::Covered | Cover::ShowsAtRest | Cover::NotFound));
            matters.then(|| Verdict { garment: scene.nodes[garment.node].name.clone(), reason, decision, gap })
        };
        let mut verdicts: Vec<_> = work.outfit.with_role(Role::Garment).filter_map(verdict).collect();
        verdicts.sort_by_key(|verdict| verdict.reason);
        let hidden = verdicts.first().is_some_and(|verdict| verdict.reason < Cover::Kept);
        Explanation { mesh: scene.nodes[self.node].name.clone(), triangle: self.triangle, hidden, verdicts }
    }

    fn reason(&self, work: &Work, garment: &Item) -> Cover {
        let outfit = &work.outfit;
        let target = outfit.item(self.node).filter(|target| outfit.may_hide(garment, target));
        let masks = || work.masks.on(self.node).filter(|mask| garment.has(mask.pair.garment));
        let is_in = |set: fn(&Mask) -> &TriangleSet| masks().any(|mask| set(mask).contains(self.triangle));
        let mode = target.map(|target| if target.role == Role::Body { garment.mode } else { Mode::Auto });
        let hides = work.hidden_by(garment, self.node).contains(self.triangle);
        match mode {
            None => Cover::NotAllowed,
            Some(_) if !garment.worn => Cover::NotWorn,
            Some(_) if hides && (is_in(|mask| &mask.painted) || !is_in(|mask| &mask.auto)) => Cover::Painted,
            Some(_) if hides && is_in(|mask| &mask.pokes) => Cover::Pokes,
            Some(_) if hides => Cover::Covered,
            Some(Mode::None) => Cover::NoCulling,
            Some(_) if is_in(|mask| &mask.kept) => Cover::Kept,
            Some(Mode::Manual) => Cover::ManualOnly,
            Some(Mode::Auto) if is_in(|mask| &mask.exposed) => Cover::ShowsAtRest,
            Some(Mode::Auto) if work.built_from.is_some() => Cover::NotFound,
            Some(Mode::Auto) => Cover::NotRun,
        }
    }
}
