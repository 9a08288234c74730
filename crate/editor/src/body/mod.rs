//! The Body workspace.

mod action;
mod advice;
mod binding;
mod draw;
pub mod edits;
mod explain;
mod findings;
mod painting;
mod rebuild;
mod reshape;
mod scope;
mod settings;
mod state;
mod wardrobe;
mod workspace;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub use action::{BodyAction, Tool, View};
use cullery_core::body::{self, Fault, Item, Outfit, Role};
use cullery_core::geometry::TriangleSet;
use cullery_core::problem::Problem;
use cullery_core::scene::NodeId;
use cullery_core::settings::Settings;
use cullery_document::{Document, Invalid};
pub use explain::Cover;
use explain::Pointed;
use findings::Findings;
use painting::Cursor;
pub use reshape::Reshape;
use scope::Reach;
pub use scope::{Scope, Tab};
pub use settings::{AutoSettings, PainterSettings, Symmetry};
pub use state::{BodyState, ItemState};
pub use wardrobe::WardrobeChange;
pub use workspace::Body;

use crate::camera::EditorCamera;
use crate::command::Command;
use crate::history::Edit;
use crate::posing::Posed;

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
    Show(Fault),
}

/// The views, the painter and the findings.
pub struct Masking {
    view: View,
    /// Outside the Mask view, whose ghosts are the painter's.
    xray: bool,
    tool: Tool,
    painter_open: bool,
    painter: PainterSettings,
    symmetry: Symmetry,
    scope: Scope,
    cursor: Option<Cursor>,
    pointed: Option<Pointed>,
    findings: Option<Findings>,
    // The rest is derived from the work.
    reach: Reach,
    marks: BTreeMap<NodeId, Marks>,
    /// Finding these reads textures, so they are kept with the outfit that they are about.
    outfit_problems: Option<(Outfit, Vec<Problem>)>,
}

/// What is drawn on one mesh.
struct Marks {
    /// Hidden by the outfit as it is worn.
    hidden: Arc<TriangleSet>,
    /// Hidden by the garments in scope, and by the others alone.
    in_scope: TriangleSet,
    by_others: TriangleSet,
    kept: TriangleSet,
}

impl Masking {
    pub fn new(document: &Document) -> Self {
        let (view, xray, tool, painter_open, painter, symmetry, scope) = Default::default();
        let (cursor, pointed, findings, reach, marks, outfit_problems) = Default::default();
        let mut workspace = Self {
            view,
            xray,
            tool,
            painter_open,
            painter,
            symmetry,
            scope,
            cursor,
            pointed,
            findings,
            reach,
            marks,
            outfit_problems,
        };
        workspace.refresh(document);
        if !workspace.marks.is_empty() {
            workspace.reveal_masks();
        }
        workspace
    }

    pub fn act(&mut self, action: BodyAction, viewport: &Viewport) -> Result<Outcome, Invalid> {
        let document = viewport.document;
        let section = &document.work.body;
        let edit = |label, command| Ok(Outcome::Edit((label, command)));
        match action {
            BodyAction::SetView { view } => self.view = view,
            BodyAction::SetXray { xray } => *self.xray_mut() = xray,
            BodyAction::SetTool { tool } => {
                self.tool = tool;
                if tool != Tool::Select {
                    // Whoever clicks a shirt that pokes through and takes up the brush means to paint on the shirt.
                    let clicked = self.pointed.as_ref().and_then(|pointed| section.outfit.item(pointed.node));
                    let is_under = |item: &&Item| {
                        item.role == Role::Garment && section.outfit.covers_of(item.node).any(|over| over.worn)
                    };
                    if let Some(item) = clicked.filter(is_under).filter(|_| self.scope.garment.is_none()) {
                        self.scope = Scope { tab: Tab::Equipment, target: Some(item.node), ..Scope::default() };
                        self.refresh(document);
                    }
                    self.view = View::Mask;
                    self.painter_open = true;
                    self.forget_pointing();
                }
            }
            BodyAction::OpenPainter { scope } => {
                self.scope = scope;
                self.view = View::Mask;
                self.painter_open = true;
                self.refresh(document);
            }
            BodyAction::ClosePainter => {
                (self.scope, self.tool, self.painter_open) = Default::default();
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
            BodyAction::Wardrobe { change } => {
                return edit("outfit change", Command::Outfit(change.made_to(&section.outfit)));
            }
            BodyAction::Split { node, by } => {
                return edit("splitting", Command::Document(Box::new(document.split(node, by)?)));
            }
            BodyAction::SetAuto { settings } => return edit("setting", Command::Settings(settings)),
            BodyAction::ShowFault { fault } => return Ok(self.show_fault(fault).map_or(Outcome::Done, Outcome::Show)),
            BodyAction::MendFault { fault } => {
                return Ok(self.mend_fault(fault, section).map_or(Outcome::Done, Outcome::Edit));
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
        (self.scope, self.pointed, self.findings, self.outfit_problems) = Default::default();
    }

    /// Call after every change to the work.
    pub fn refresh(&mut self, document: &Document) {
        let section = &document.work.body;
        let outfit = &section.outfit;
        (self.scope, self.reach) = self.scope.resolve(outfit);
        if self.outfit_problems.as_ref().is_none_or(|(about, _)| about != outfit) {
            let problems = [body::problems(&document.scene, outfit), binding::problems(document)].concat();
            self.outfit_problems = Some((outfit.clone(), problems));
        }

        let targets: BTreeSet<_> = section.masks.iter().map(|mask| mask.pair.target).collect();
        let marks = |node| {
            let mut in_scope = TriangleSet::default();
            let mut kept = TriangleSet::default();
            for mask in section.masks.on(node).filter(|mask| self.scope.includes(outfit, mask.pair.garment)) {
                in_scope.add(&outfit.effect(mask));
                kept.add(&mask.kept);
            }
            let hidden = section.hidden(node);
            let mut by_others = hidden.clone();
            by_others.remove(&in_scope);
            kept.remove(&hidden);
            (node, Marks { hidden: Arc::new(hidden), in_scope, by_others, kept })
        };
        self.marks = targets.into_iter().map(marks).collect();
    }

    /// Whether the garments over the target are see-through.
    fn xray(&self) -> bool {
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
