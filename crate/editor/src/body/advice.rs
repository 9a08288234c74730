//! What stands in the user's way, and what to try next.

use cullery_core::body::{Item, Mode, Role};
use cullery_core::problem::{Problem, Severity};
use cullery_document::{Document, Method, SAMPLE_NAME, Stamp};

use super::{Masking, Symmetry, Tab, Tool, View};

impl Masking {
    pub fn problems(&self, document: &Document) -> impl Iterator<Item = Problem> {
        let section = &document.work.body;
        let name = |node: usize| document.scene.nodes[node].name.as_str();
        let outfit = &section.outfit;
        let mut found: Vec<_> = self.outfit_problems.iter().flat_map(|(_, problems)| problems).cloned().collect();
        let mut add =
            |severity, code, subject, message: &str| found.push(Problem::new(severity, code, subject, message));

        let has_garments = outfit.garments().next().is_some();
        let stamp = Stamp::of(&document.work);
        if let Some(imported) = section.imported {
            if (imported.equipment, imported.morphs) != (stamp.equipment, stamp.morphs) {
                let message = "The outfit or a morph has changed since masks were imported, and they are left as they \
                               are. Press Check to see whether they still hold, or clear them and press Auto.";
                add(Severity::Warning, "imported-stale", None, message);
            }
        } else if stamp.decides_fit && section.built_from == Some(Stamp { decides_fit: false, ..stamp }) {
            let message = "These masks are from an earlier Cullery, whose Auto could cut what shows at rest. Press \
                           Check to see whether it did.";
            add(Severity::Notice, "auto-stale", None, message);
        } else if section.built_from.is_some_and(|built| built != stamp) {
            add(Severity::Notice, "auto-stale", None, "The outfit, a morph or a setting has changed since Auto ran.");
        } else if section.built_from.is_some() && has_garments && section.masks.iter().all(|mask| mask.auto.is_empty())
        {
            let message = "Auto found nothing covered. The skin under the clothes may be gone already. If not, check the \
                           roles, the ignored slots and the model's unit.";
            add(Severity::Warning, "nothing-covered", None, message);
        }
        if section.built_from.is_some() && document.work.morphs.keys().any(|name| !section.varied_morphs.contains(name))
        {
            let message = "The masks are made for your morph weights, and the export keeps the file's own. Set the same \
                           in your engine, or tick the morphs under Auto so that the masks hold at any weight.";
            add(Severity::Notice, "morphs-not-exported", None, message);
        }
        if outfit.metres_per_unit != 1.0 && outfit.metres_per_unit == document.guess.metres_per_unit {
            let message = format!(
                "By its size, one unit of the model is taken to be {} m. If not, set Model unit.",
                outfit.metres_per_unit
            );
            add(Severity::Notice, "unit-guessed", None, &message);
        }
        if section.method == Method::Poses && document.clips().is_empty() && !document.scene.skins.is_empty() {
            let message = "The model has no clips, and no human skeleton was found in it, so Auto sees only the rest pose. \
                           Export it with a clip.";
            add(Severity::Notice, "no-motion", None, message);
        }
        if !outfit.use_manual_masks_when_available
            && section.masks.iter().any(|mask| !mask.painted.is_empty() || !mask.kept.is_empty())
        {
            let message = "Manual masks on top of Auto is off, so brushwork counts only for garments in Manual mode.";
            add(Severity::Notice, "brushwork-unused", None, message);
        }
        let is_painted =
            |item: &Item| section.masks.iter().any(|mask| item.has(mask.pair.garment) && !mask.painted.is_empty());
        for item in outfit.garments().filter(|item| item.worn && item.mode == Mode::Manual && !is_painted(item)) {
            let message =
                format!("{} is in Manual mode and has no painted mask, so it hides no skin.", name(item.node));
            add(Severity::Notice, "empty-manual-mask", Some(name(item.node)), &message);
        }
        found.into_iter()
    }

    /// Why the painter can do nothing, if so.
    pub(super) fn obstacle(&self, document: &Document) -> Option<&'static str> {
        let outfit = &document.work.body.outfit;
        let garment = self.scope.garment.and_then(|node| outfit.item(node));
        Some(match self.scope.tab {
            Tab::Body if outfit.with_role(Role::Body).all(|item| !item.worn) => {
                "There is no body to paint on. Select the skin and set its role to Body."
            }
            Tab::Equipment if self.reach.targets.is_empty() => {
                "There is no lower layer to paint on. Put an inner garment on a lower layer than this, other than 0."
            }
            _ if outfit.garments().next().is_none() => "No clothes were found, so there is nothing to hide.",
            _ if self.reach.covers.is_empty() => "Masking needs a garment that is worn, in a slot that is not ignored.",
            _ if !self.reach.paintable.is_empty() => return None,
            Tab::Body if garment.is_some_and(|item| item.mode == Mode::None) => {
                "This garment is set to No Culling, so it hides no skin. Set it to Manual or Auto."
            }
            _ => "Brushwork does not count here. Use Manual mode, or turn on Manual masks on top of Auto.",
        })
    }

    /// One line on what to try next.
    pub(super) fn hint(&self, document: &Document) -> &'static str {
        let obstacle = self.obstacle(document).filter(|_| self.painter_open || self.reach.covers.is_empty());
        obstacle.unwrap_or(match (self.view, self.tool) {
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
                "Click a fault on the left to go to its pose, and a triangle to learn why it stays or goes."
            }
            (View::Mask, _) => "Orange triangles will go. Click one to learn why, or press Check to look for faults.",
            (View::Result, _) => "This is what Export writes. Press Check to look for holes and poke-through.",
        })
    }
}
