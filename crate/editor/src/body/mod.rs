//! The Body workspace.

mod draw;
mod edits;
mod painting;
mod scope;
mod state;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cullery_core::body::{self, Item, Masks, Outfit, ProbeSettings};
use cullery_core::geometry::TriangleSet;
use cullery_core::problem::Problem;
use cullery_core::scene::NodeId;
use cullery_core::settings::Settings;
use cullery_document::{Document, Invalid};
pub use edits::ProbeInputs;
use painting::Cursor;
use scope::Scope;
use serde::{Deserialize, Serialize};
pub use state::{BodyState, ItemState};
use tsify::Tsify;

use crate::brush::BrushSettings;
use crate::camera::Camera;
use crate::command::Command;
use crate::history::Edit;
use crate::posing::Posed;

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum BodyAction {
    SetView {
        view: View,
    },
    SetXray {
        xray: bool,
    },
    SetTool {
        tool: Tool,
    },
    SetBrush {
        settings: BrushSettings,
    },
    /// Multiplies the brush's radius, within its range.
    ScaleBrush {
        factor: f32,
    },
    /// Which mesh is painted, none being every body mesh; and whose mask, none being the whole outfit's.
    SetScope {
        target: Option<usize>,
        garment: Option<usize>,
    },
    SetItem {
        item: Item,
    },
    SetUnit {
        metres_per_unit: f32,
    },
    SetProbes {
        settings: ProbeSettings,
    },
    /// Empties the masks in scope.
    Clear,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum View {
    /// As the file has it.
    Original,
    /// Hidden triangles are marked. Only here can they be painted.
    Mask,
    /// Hidden triangles are gone, as in the export.
    Result,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Tool {
    Select,
    Paint,
    Erase,
}

/// What a workspace sees of the editor.
pub struct Viewport<'a> {
    pub document: &'a Document,
    pub posed: &'a Posed,
    pub camera: &'a Camera,
}

pub struct BodyWorkspace {
    view: View,
    xray: bool,
    tool: Tool,
    brush: BrushSettings,
    scope: Scope,
    cursor: Option<Cursor>,
    /// Derived from the work, for each item that has hidden triangles.
    hidden: BTreeMap<NodeId, Hidden>,
    /// Finding these reads textures, so they are kept with the outfit that they are about.
    problems: (Outfit, Vec<Problem>),
}

struct Hidden {
    all: Arc<TriangleSet>,
    /// The part of `all` that the masks in scope hide, and the rest.
    in_scope: TriangleSet,
    by_others: TriangleSet,
}

impl BodyWorkspace {
    pub fn new(document: &Document) -> Self {
        let outfit = &document.work.body.outfit;
        let mut workspace = Self {
            view: View::Original,
            xray: false,
            tool: Tool::Select,
            brush: BrushSettings::default(),
            scope: Scope::default(),
            cursor: None,
            hidden: BTreeMap::new(),
            problems: (outfit.clone(), body::problems(&document.scene, outfit)),
        };
        workspace.refresh(document);
        if !workspace.hidden.is_empty() {
            workspace.show(View::Mask);
        }
        workspace
    }

    /// Returns the change to the work that the action asks for, if any.
    pub fn act(&mut self, action: BodyAction, document: &Document) -> Result<Option<Edit>, Invalid> {
        match action {
            BodyAction::SetView { view } => self.show(view),
            BodyAction::SetXray { xray } => self.xray = xray,
            BodyAction::SetTool { tool } => {
                self.tool = tool;
                if tool != Tool::Select {
                    self.show(View::Mask);
                }
            }
            BodyAction::SetBrush { settings } => self.brush = settings.check().map(|()| settings)?,
            BodyAction::ScaleBrush { factor } => {
                self.brush.radius *= factor;
                if let Err(range) = self.brush.check() {
                    self.brush.radius = self.brush.radius.max(range.min as f32).min(range.max as f32);
                }
            }
            BodyAction::SetScope { target, garment } => {
                self.scope = Scope { target, garment };
                self.show(View::Mask);
                self.refresh(document);
            }
            BodyAction::SetItem { item } => return Ok(Some(("outfit change", Command::Item(item)))),
            BodyAction::SetUnit { metres_per_unit } => return Ok(Some(("unit", Command::Unit(metres_per_unit)))),
            BodyAction::SetProbes { settings } => return Ok(Some(("setting", Command::Probes(settings)))),
            BodyAction::Clear => return Ok(Some(("clear", edits::clear(&document.work.body, self.scope)))),
        }
        Ok(None)
    }

    /// The edit that makes `found` the computed part of every mask.
    pub fn accept_auto(&mut self, found: &Masks, document: &Document) -> Edit {
        if self.view == View::Original {
            self.show(View::Mask);
        }
        ("Auto", edits::replace_auto(&document.work.body.masks, found))
    }

    /// Call after every change to the work.
    pub fn refresh(&mut self, document: &Document) {
        let section = &document.work.body;
        let outfit = &section.outfit;
        self.scope = self.scope.within(outfit);
        if self.problems.0 != *outfit {
            self.problems = (outfit.clone(), body::problems(&document.scene, outfit));
        }

        let targets: BTreeSet<_> = section.masks.iter().map(|mask| mask.pair.target).collect();
        let hidden = targets.into_iter().map(|node| {
            let (all, in_scope) = (section.hidden(node), self.scope.hidden(section, node));
            let mut by_others = all.clone();
            by_others.remove(&in_scope);
            (node, Hidden { all: Arc::new(all), in_scope, by_others })
        });
        self.hidden = hidden.filter(|(_, hidden)| !hidden.all.is_empty()).collect();
    }

    pub fn problems(&self) -> &[Problem] {
        &self.problems.1
    }

    /// The mask lies under the garments, so its view starts with them see-through.
    fn show(&mut self, view: View) {
        if view != self.view {
            (self.view, self.xray) = (view, view == View::Mask);
        }
    }
}
