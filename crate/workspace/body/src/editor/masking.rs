//! The views, the painter and the findings.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cullery_core::body::{Item, MaskProblem, Outfit, Role};
use cullery_core::geometry::TriangleSet;
use cullery_core::problem::Problem;
use cullery_core::scene::NodeId;
use cullery_core::settings::Settings;
use cullery_document::Invalid;
use cullery_editor::EditorCamera;
use cullery_editor::posing::Posed;

use super::command::{Command, Edit};
use super::explain::ClickedTriangle;
use super::findings::Findings;
use super::painting::Cursor;
use super::scope::ResolvedScope;
use super::{BodyAction, PainterSettings, Scope, Symmetry, Tab, Tool, View};
use crate::document::{self, Document};

/// The figure as it is seen.
pub struct Viewport<'a> {
    pub document: &'a Document,
    pub posed: &'a Posed,
    /// With no clip and no morph of the user's.
    pub rest: &'a Posed,
    pub camera: &'a EditorCamera,
}

/// What an action leaves for the workspace to do.
pub enum Outcome {
    Done,
    Edit(Edit),
    Show(MaskProblem),
}

/// The state of the views, the painter and the findings.
#[derive(Default)]
pub struct Masking {
    pub view: View,
    /// Outside the Mask view, whose ghosts are the painter's.
    pub xray: bool,
    pub tool: Tool,
    pub painter_open: bool,
    pub painter: PainterSettings,
    pub symmetry: Symmetry,
    pub scope: Scope,
    pub cursor: Option<Cursor>,
    pub clicked_triangle: Option<ClickedTriangle>,
    pub findings: Option<Findings>,
    // The rest is derived from the work.
    pub resolved: ResolvedScope,
    pub marks: BTreeMap<NodeId, Marks>,
    /// Finding these reads textures, so they are kept with the outfit that they are about.
    outfit_problems: Option<(Outfit, Vec<Problem>)>,
}

/// What is drawn on one mesh.
pub struct Marks {
    /// Hidden by the outfit as it is worn.
    pub hidden: Arc<TriangleSet>,
    /// Hidden by the garments in scope, and by the others alone.
    pub in_scope: TriangleSet,
    pub by_others: TriangleSet,
    pub kept: TriangleSet,
}

impl Masking {
    pub fn new(document: &Document) -> Self {
        let mut masking = Self::default();
        masking.refresh(document);
        if !masking.marks.is_empty() {
            masking.reveal_masks();
        }
        masking
    }

    pub fn act(&mut self, action: BodyAction, viewport: &Viewport) -> Result<Outcome, Invalid> {
        let document = viewport.document;
        let work = &document.work;
        let edit = |label, command| Ok(Outcome::Edit((label, command)));
        match action {
            // These change the pose, which is not kept here.
            BodyAction::SetClip { .. } | BodyAction::Seek { .. } | BodyAction::SetMorph { .. } => {}
            BodyAction::SetView { view } => self.view = view,
            BodyAction::SetXray { xray } => *self.xray_mut() = xray,
            BodyAction::SetTool { tool } => {
                self.tool = tool;
                if tool != Tool::Select {
                    // Whoever clicks a shirt that pokes through and takes up the brush means to paint on the shirt.
                    let clicked = self
                        .clicked_triangle
                        .as_ref()
                        .and_then(|clicked_triangle| work.outfit.item(clicked_triangle.node));
                    let is_under = |item: &&Item| {
                        item.role == Role::Garment && work.outfit.covers_of(item.node).any(|over| over.worn)
                    };
                    if self.scope.garment.is_none()
                        && let Some(item) = clicked.filter(is_under)
                    {
                        self.scope = Scope { tab: Tab::Equipment, target: Some(item.node), ..Scope::default() };
                        self.refresh(document);
                    }
                    self.view = View::Mask;
                    self.painter_open = true;
                    self.clear_highlights();
                }
            }
            BodyAction::OpenPainter { scope } => {
                self.scope = scope;
                self.view = View::Mask;
                self.painter_open = true;
                self.refresh(document);
            }
            BodyAction::ClosePainter => {
                self.scope = Scope::default();
                self.tool = Tool::Select;
                self.painter_open = false;
                self.refresh(document);
            }
            BodyAction::SetPainter { settings } => self.painter = settings.checked()?,
            BodyAction::SetSymmetry { symmetry } => self.symmetry = symmetry,
            BodyAction::ScaleBrush { factor } => {
                self.painter.radius *= factor;
                if let Err(range) = self.painter.check() {
                    self.painter.radius = self.painter.radius.max(range.min as f32).min(range.max as f32);
                }
            }
            BodyAction::Reshape { how } => return Ok(Outcome::Edit(self.reshape(how, viewport))),
            BodyAction::ChangeOutfit { change } => {
                return edit("outfit change", Command::Outfit(change.applied_to(&work.outfit)));
            }
            BodyAction::Split { node, by } => {
                return edit("splitting", Command::Document(Box::new(document::split(document, node, by)?)));
            }
            BodyAction::SetAuto { settings } => return edit("setting", Command::Settings(settings)),
            BodyAction::ShowFinding { index } => {
                return Ok(self.show_finding(index).map_or(Outcome::Done, Outcome::Show));
            }
            BodyAction::FixFinding { index } => {
                return Ok(self.fix_finding(index, work).map_or(Outcome::Done, Outcome::Edit));
            }
        }
        Ok(Outcome::Done)
    }

    /// Leaves the Original, in which new masks could not be seen.
    pub fn reveal_masks(&mut self) {
        if self.view == View::Original {
            self.view = View::Mask;
        }
    }

    /// Drops all that names a node, before a refresh on another scene.
    pub fn forget_scene(&mut self) {
        self.scope = Scope::default();
        self.clicked_triangle = None;
        self.findings = None;
        self.outfit_problems = None;
    }

    /// Call after every change to the work.
    pub fn refresh(&mut self, document: &Document) {
        let work = &document.work;
        let outfit = &work.outfit;
        (self.scope, self.resolved) = self.scope.resolve(outfit);
        if self.outfit_problems.as_ref().is_none_or(|(about, _)| about != outfit) {
            self.outfit_problems = Some((outfit.clone(), document::outfit_problems(document)));
        }

        let targets: BTreeSet<_> = work.masks.iter().map(|mask| mask.pair.target).collect();
        let marks = |node| {
            let mut in_scope = TriangleSet::default();
            let mut kept = TriangleSet::default();
            for mask in work.masks.on(node).filter(|mask| self.scope.includes(outfit, mask.pair.garment)) {
                in_scope.add(&outfit.effect(mask));
                kept.add(&mask.kept);
            }
            let hidden = work.hidden(node);
            let mut by_others = hidden.clone();
            by_others.remove(&in_scope);
            kept.remove(&hidden);
            (node, Marks { hidden: Arc::new(hidden), in_scope, by_others, kept })
        };
        self.marks = targets.into_iter().map(marks).collect();
    }

    pub fn problems(&self, document: &Document) -> Vec<Problem> {
        let of_outfit = self.outfit_problems.iter().flat_map(|(_, problems)| problems).cloned();
        of_outfit.chain(document::work_problems(document)).collect()
    }

    /// Whether the garments over the target are see-through.
    pub fn xray(&self) -> bool {
        match (self.view, self.scope.tab) {
            (View::Mask, Tab::Body) => self.painter.ghost_equipment,
            (View::Mask, Tab::Equipment) => self.painter.ghost_occluder,
            _ => self.xray,
        }
    }

    fn xray_mut(&mut self) -> &mut bool {
        match (self.view, self.scope.tab) {
            (View::Mask, Tab::Body) => &mut self.painter.ghost_equipment,
            (View::Mask, Tab::Equipment) => &mut self.painter.ghost_occluder,
            _ => &mut self.xray,
        }
    }
}
