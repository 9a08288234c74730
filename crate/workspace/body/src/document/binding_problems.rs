//! What went wrong when garment files were joined to the body.

use cullery_core::body::{self, Item, Role};
use cullery_core::problem::{Problem, Severity};
use cullery_formats::gltf::{Binding, BoneMatch};
use cullery_formats::names::file_name;

use super::{Assets, Document};

/// A limb that is this much longer or shorter than the body's, in metres, visibly stretches its sleeve.
const MAX_LENGTH_DIFFERENCE: f32 = 0.03;
/// The Bones table has the rest.
const MAX_BONES_NAMED: usize = 6;
/// Measuring a garment's fit builds two trees over the figure, and is done again at each change of the outfit.
const MAX_MEASURED: usize = 8;

pub(super) fn binding_problems(document: &Document) -> Vec<Problem> {
    let Document { assets: Assets { scene, bindings, .. }, work, .. } = document;
    let outfit = &work.outfit;
    let name = |item: &Item| scene.nodes[item.node].name.as_str();
    let mut problems = Vec::new();
    for (index, (binding, file)) in bindings.iter().zip(&work.attachments.wardrobe).enumerate() {
        let file = file_name(&file.path);
        let items: Vec<_> =
            outfit.items.iter().filter(|item| document.assets.file_of(item.node) == Some(index)).collect();
        let mut warn = |code: &str, item: Option<&&Item>, message: String| {
            problems.push(Problem::new(Severity::Warning, code, item.map(|item| name(item)), message));
        };
        if !scene.skins.is_empty()
            && let Some(message) = describe_unbound(binding, file)
        {
            warn("unbound", items.first(), message);
        }
        if let Some(message) = describe_stretch(binding, file, outfit.metres_per_unit) {
            warn("misfit", items.first(), message);
        }
        for item in items.iter().filter(|item| item.worn) {
            let mut earlier = outfit.items.iter().take_while(|other| other.node != item.node);
            if let Some(other) = earlier.find(|other| other.worn && item.displaces(other)) {
                let message = format!(
                    "{} and {} are both worn, in the same slot and on the same layer, so neither hides the other. \
                     Take one off, or raise the outer one's layer.",
                    name(item),
                    name(other)
                );
                warn("same-slot", Some(item), message);
            }
        }

        let is_copy = |item: &&&Item| item.role == Role::Other && !item.worn;
        problems.extend(items.iter().filter(is_copy).map(|item| {
            let message = format!("{} in {file} is taken for a copy of the body, and is left out.", name(item));
            Problem::new(Severity::Notice, "body-copy", Some(name(item)), message)
        }));
        let garments = outfit.garments().filter(|item| item.worn && items.contains(item)).take(MAX_MEASURED);
        problems.extend(garments.filter_map(|garment| body::check_fit(scene, outfit, garment)));
    }
    problems
}

fn describe_unbound(binding: &Binding, file: &str) -> Option<String> {
    if binding.bones.iter().all(|bone| bone.follows.is_none()) {
        return Some(format!(
            "No bone of {file} matches one of the body's, so it will not move. Match one under Bones."
        ));
    }
    let mut loose: Vec<_> = binding.bones.iter().filter(|bone| bone.matched.is_none() && bone.weight > 0.0).collect();
    loose.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    let describe =
        |bone: &&BoneMatch| format!("{} (follows {})", bone.name, bone.follows.as_deref().unwrap_or("nothing"));
    let mut listed = loose.iter().take(MAX_BONES_NAMED).map(describe).collect::<Vec<_>>().join(", ");
    if loose.len() > MAX_BONES_NAMED {
        listed += &format!(" and {} more", loose.len() - MAX_BONES_NAMED);
    }
    let percent = (loose.iter().map(|bone| bone.weight).sum::<f32>() * 100.0).ceil().min(100.0);
    (!loose.is_empty()).then(|| {
        format!(
            "{percent}% of {file} is on bones that the body lacks, and will not bend with it: {listed}. \
             If the body has them under other names, match them under Bones."
        )
    })
}

fn describe_stretch(binding: &Binding, file: &str, metres_per_unit: f32) -> Option<String> {
    let (bone, difference) = binding.worst_length.as_ref()?;
    let metres = difference * metres_per_unit;
    (metres.abs() > MAX_LENGTH_DIFFERENCE).then(|| {
        format!(
            "{file} was made for other proportions: its bone {bone} is {:.0} cm {} than the body's. \
             Its joints were moved onto the body's, which distorts the cloth between them.",
            metres.abs() * 100.0,
            if metres > 0.0 { "longer" } else { "shorter" }
        )
    })
}
