//! What stands in the user's way, and what to try next.

use cullery_core::body::{Mode, Role};

use super::{Masking, Symmetry, Tab, Tool, View};
use crate::document::Document;
use crate::sample::SAMPLE_NAME;

impl Masking {
    /// Why the painter can do nothing, if so.
    pub(super) fn paint_blocker(&self, document: &Document) -> Option<&'static str> {
        let outfit = &document.work.outfit;
        let garment = self.scope.garment.and_then(|node| outfit.item(node));
        Some(match self.scope.tab {
            Tab::Body if outfit.with_role(Role::Body).all(|item| !item.worn) => {
                "There is no body to paint on. Select the skin and set its role to Body."
            }
            Tab::Equipment if self.resolved.targets.is_empty() => {
                "There is no lower layer to paint on. Put an inner garment on a lower layer than this, other than 0."
            }
            _ if outfit.garments().next().is_none() => "No clothes were found, so there is nothing to hide.",
            _ if self.resolved.covers.is_empty() => {
                "Masking needs a garment that is worn, in a slot that is not ignored."
            }
            _ if !self.resolved.paintable.is_empty() => return None,
            Tab::Body if garment.is_some_and(|item| item.mode == Mode::None) => {
                "This garment is set to No Culling, so it hides no skin. Set it to Manual or Auto."
            }
            _ => "Brushwork does not count here. Use Manual mode, or turn on Manual masks on top of Auto.",
        })
    }

    /// One line on what to try next.
    pub(super) fn hint(&self, document: &Document) -> &'static str {
        let paint_blocker =
            self.paint_blocker(document).filter(|_| self.painter_open || self.resolved.covers.is_empty());
        paint_blocker.unwrap_or(match (self.view, self.tool) {
            (View::Result, tool) if tool != Tool::Select => {
                "The preview is on, so painting waits. Turn it off to carry on."
            }
            (View::Original, tool) if tool != Tool::Select => "Painting waits while the Original is shown.",
            (View::Mask, Tool::Keep) => "Drag to mark what Auto must never hide. Shift takes the marks away.",
            (View::Mask, Tool::Fill) => {
                "Click to hide all up to the mask's edge. Shift-click a patch to bring it back."
            }
            (View::Mask, Tool::Paint | Tool::Erase) if self.painter.paint_through => {
                "Painting through: strokes reach the far side and all between."
            }
            (View::Mask, Tool::Paint | Tool::Erase) if self.symmetry != Symmetry::None => {
                "Strokes are mirrored. Where no second disc shows, the other side has no surface."
            }
            (View::Mask, Tool::Paint) => {
                "Drag on the surface to hide it, with Shift to bring it back. Drag beside it to orbit."
            }
            (View::Mask, Tool::Erase) => "Drag on the surface to bring it back. Drag beside it to orbit.",
            _ if self.marks.is_empty() && document.model != SAMPLE_NAME => "Press Auto to hide what the clothes cover.",
            _ if self.marks.is_empty() => {
                "Press Auto to hide what the clothes cover, or drop in a character of your own."
            }
            (View::Original, _) => "This is the model as it came. Result shows it with the mask applied.",
            _ if self.findings.is_some() => {
                "Click a finding on the left to go to its pose, and a triangle to learn why it stays or goes."
            }
            (View::Mask, _) => "Orange triangles will go. Click one to learn why, or press Check to look for problems.",
            (View::Result, _) => "This is what Export writes. Press Check to look for holes and poke-through.",
        })
    }
}
