//! What is wrong with an outfit or its masks.

use cullery_core::body::{self, Item, Mode};
use cullery_core::problem::{Problem, Severity};

use super::binding_problems::binding_problems;
use super::{Document, Method, Stamp};

/// Those that depend on the assets and the outfit alone. Finding them reads textures, and so is slow.
pub(crate) fn outfit_problems(document: &Document) -> Vec<Problem> {
    [body::problems(&document.assets.scene, &document.work.outfit), binding_problems(document)].concat()
}

/// Those of the masks and the settings.
pub(crate) fn work_problems(document: &Document) -> Vec<Problem> {
    let work = &document.work;
    let name = |node: usize| document.assets.scene.nodes[node].name.as_str();
    let outfit = &work.outfit;
    let mut found = Vec::new();
    let mut add = |severity, code, subject, message: &str| found.push(Problem::new(severity, code, subject, message));

    let has_garments = outfit.garments().next().is_some();
    let stamp = Stamp::of(work);
    if let Some(imported) = work.imported {
        if (imported.equipment, imported.morphs) != (stamp.equipment, stamp.morphs) {
            let message = "The outfit or a morph has changed since masks were imported, and they are left as they \
                           are. Press Check to see whether they still hold, or clear them and press Auto.";
            add(Severity::Warning, "imported-stale", None, message);
        }
    } else if stamp.decides_fit && work.built_from == Some(Stamp { decides_fit: false, ..stamp }) {
        let message = "These masks are from an earlier Cullery, whose Auto could cut what shows at rest. Press \
                       Check to see whether it did.";
        add(Severity::Notice, "auto-stale", None, message);
    } else if work.built_from.is_some_and(|built| built != stamp) {
        add(Severity::Notice, "auto-stale", None, "The outfit, a morph or a setting has changed since Auto ran.");
    } else if work.built_from.is_some() && has_garments && work.masks.iter().all(|mask| mask.auto.is_empty()) {
        let message = "Auto found nothing covered. The skin under the clothes may be gone already. If not, check the \
                       roles, the ignored slots and the model's unit.";
        add(Severity::Warning, "nothing-covered", None, message);
    }
    if work.built_from.is_some() && work.morphs.keys().any(|name| !work.varied_morphs.contains(name)) {
        let message = "The masks are made for your morph weights, and the export keeps the file's own. Set the same \
                       in your engine, or tick the morphs under Auto so that the masks hold at any weight.";
        add(Severity::Notice, "morphs-not-exported", None, message);
    }
    if outfit.metres_per_unit != 1.0 && outfit.metres_per_unit == document.assets.guess.metres_per_unit {
        let message = format!(
            "By its size, one unit of the model is taken to be {} m. If not, set Model unit.",
            outfit.metres_per_unit
        );
        add(Severity::Notice, "unit-guessed", None, &message);
    }
    if work.method == Method::Poses && document.assets.clips().is_empty() && !document.assets.scene.skins.is_empty() {
        let message = "The model has no clips, and no human skeleton was found in it, so Auto sees only the rest pose. \
                       Export it with a clip.";
        add(Severity::Notice, "no-motion", None, message);
    }
    if !outfit.use_manual_masks_when_available
        && work.masks.iter().any(|mask| !mask.painted.is_empty() || !mask.kept.is_empty())
    {
        let message = "Manual masks on top of Auto is off, so brushwork counts only for garments in Manual mode.";
        add(Severity::Notice, "brushwork-unused", None, message);
    }
    let is_painted =
        |item: &Item| work.masks.iter().any(|mask| item.has(mask.pair.garment) && !mask.painted.is_empty());
    for item in outfit.garments().filter(|item| item.worn && item.mode == Mode::Manual && !is_painted(item)) {
        let message = format!("{} is in Manual mode and has no painted mask, so it hides no skin.", name(item.node));
        add(Severity::Notice, "empty-manual-mask", Some(name(item.node)), &message);
    }
    found
}
