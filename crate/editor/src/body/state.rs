//! What the Body workspace's panels show.

use cullery_core::body::{Item, ProbeSettings};
use cullery_document::Document;
use serde::Serialize;
use tsify::Tsify;

use super::scope::Scope;
use super::{BodyWorkspace, Tool, View};
use crate::brush::BrushSettings;

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct BodyState {
    pub items: Vec<ItemState>,
    pub metres_per_unit: f32,
    pub guessed_unit: f32,
    pub probes: ProbeSettings,
    pub view: View,
    pub xray: bool,
    pub tool: Tool,
    pub painting: bool,
    pub brush: BrushSettings,
    /// The garment that is painted on, if not the body; and those that could be.
    pub target: Option<usize>,
    pub targets: Vec<usize>,
    /// The garment whose mask is painted, if not the whole outfit's; and those that could be.
    pub garment: Option<usize>,
    pub garments: Vec<usize>,
    /// How many triangles the masks in scope hide.
    pub hidden_in_scope: usize,
    /// One line on what to try next.
    pub hint: &'static str,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct ItemState {
    pub item: Item,
    pub guess: Item,
    pub name: String,
    pub triangles: usize,
    pub hidden: usize,
}

impl BodyWorkspace {
    pub fn state(&self, Document { scene, work, guess, .. }: &Document) -> BodyState {
        let outfit = &work.body.outfit;
        let describe = |&item: &Item| {
            let node = &scene.nodes[item.node];
            ItemState {
                item,
                guess: *guess.item(item.node).unwrap_or(&item),
                name: node.name.clone(),
                triangles: scene.mesh_of(item.node).map_or(0, |mesh| mesh.triangles.len()),
                hidden: self.hidden.get(&item.node).map_or(0, |hidden| hidden.all.len()),
            }
        };
        let garments: Vec<_> = self.scope.covers(outfit).map(|item| item.node).collect();
        let in_scope = self.scope.targets(outfit).filter_map(|target| self.hidden.get(&target.node));
        BodyState {
            items: outfit.items.iter().map(describe).collect(),
            metres_per_unit: outfit.metres_per_unit,
            guessed_unit: guess.metres_per_unit,
            probes: work.body.probes,
            view: self.view,
            xray: self.xray,
            tool: self.tool,
            painting: self.is_painting(),
            brush: self.brush,
            target: self.scope.target,
            targets: Scope::lower_garments(outfit).map(|item| item.node).collect(),
            garment: self.scope.garment,
            hidden_in_scope: in_scope.map(|hidden| hidden.in_scope.len()).sum(),
            hint: self.hint(!garments.is_empty()),
            garments,
        }
    }

    fn hint(&self, has_covers: bool) -> &'static str {
        match (self.view, self.tool) {
            _ if !has_covers => "Masking needs a body and a garment that is worn. Select a mesh to set its role.",
            (View::Mask, Tool::Paint) => {
                "Drag on the surface to hide it, with Shift to bring it back. Drag beside it to orbit."
            }
            (View::Mask, Tool::Erase) => "Drag on the surface to bring it back. Drag beside it to orbit.",
            _ if self.hidden.is_empty() => {
                "Press Auto to hide what the clothes cover, or drop in a character of your own."
            }
            (View::Original, _) => "This is the model as it came. Result shows it with the mask applied.",
            (View::Mask, Tool::Select) => {
                "Orange triangles will go. Touch them up with the brush, or look at the Result."
            }
            (View::Result, Tool::Select) => {
                "This is what Export writes. Play a clip to look for holes, or use X-ray to see under."
            }
            (View::Result, _) => "Painting waits while the Result is shown. Go back to Mask to carry on.",
        }
    }
}
