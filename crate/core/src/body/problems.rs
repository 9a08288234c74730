use super::{Item, Outfit, Role, Slot};
use crate::problem::{Problem, Severity};
use crate::scene::opacity::{solid_triangles, unreadable_alpha};
use crate::scene::{NodeId, Scene};

/// A garment with less than this fraction of opaque triangles gets a notice.
const MOSTLY_SOLID: f32 = 0.75;

/// Why masking this outfit would do less than the user expects.
pub fn problems(scene: &Scene, outfit: &Outfit) -> Vec<Problem> {
    let lacks = |role| outfit.with_role(role).next().is_none();
    let mut problems = Vec::new();
    if lacks(Role::Body) {
        let message = "No mesh is marked as the body, so no skin can be hidden. Mark one as the body.";
        problems.push(Problem::new(Severity::Warning, "no-body", None, message));
    }
    if outfit.garments().next().is_none() {
        let message = "No clothes were found, so there is nothing to hide. If the character wears any, mark them as \
                       garments, splitting the mesh if they are part of it, or add them from their own files.";
        problems.push(Problem::new(Severity::Notice, "no-garments", None, message));
    }
    let layered = || outfit.garments().filter(|item| item.layer > 0);
    let crowded = |item: &&Item| {
        item.slot != Slot::Accessory && layered().any(|other| other.node != item.node && other.slot == item.slot)
    };
    if let Some(item) = layered()
        .next()
        .filter(|first| layered().all(|item| item.layer == first.layer))
        .and(layered().take(64).find(crowded))
    {
        let name = scene.nodes[item.node].name.as_str();
        let message = format!(
            "{name} shares its slot with another garment, but all are on one layer, so none hides another. Raise the outer one."
        );
        problems.push(Problem::new(Severity::Notice, "no-layers", Some(name), message));
    }
    let mut see_through = Vec::new();
    for node in outfit.garments().flat_map(Item::nodes) {
        if let Some(problem) = check_alpha(scene, node) {
            problems.push(problem);
        } else if is_see_through(scene, node) {
            see_through.push(scene.nodes[node].name.clone());
        }
    }
    problems.extend(see_through_notice(see_through));
    problems
}

fn check_alpha(scene: &Scene, garment: NodeId) -> Option<Problem> {
    let name = scene.nodes[garment].name.as_str();
    let mut surfaces = scene.mesh_of(garment)?.surfaces();
    let image = surfaces.find_map(|surface| unreadable_alpha(scene, &scene.materials[surface.material]))?;
    let message = format!(
        "The alpha of “{}” cannot be read, so Auto hides nothing under that part of {name}. \
         Save the texture as PNG or WebP, or paint the mask.",
        image.name
    );
    Some(Problem::new(Severity::Warning, "unreadable-alpha", Some(name), message))
}

fn is_see_through(scene: &Scene, garment: NodeId) -> bool {
    let triangles = scene.mesh_of(garment).map_or(0, |mesh| mesh.triangles.len());
    (solid_triangles(scene, [garment]).len() as f32) < MOSTLY_SOLID * triangles as f32
}

fn see_through_notice(names: Vec<String>) -> Option<Problem> {
    let (which, their) = match &names[..] {
        [] => return None,
        [only] => (format!("{only} is"), "its"),
        [first, second] => (format!("{first} and {second} are"), "their"),
        [first, others @ ..] => (format!("{first} and {} other meshes are", others.len()), "their"),
    };
    let message = format!("{which} see-through, so Auto hides only what is under {their} opaque parts.");
    Some(Problem::new(Severity::Notice, "see-through", None, message).with_subjects(names))
}
