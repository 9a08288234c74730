//! A first guess at an outfit: names decide where they can, and geometry where they cannot.

use super::cloth::Cloth;
use super::names::{Kind, are_pieces, classify};
use super::{Item, Outfit, Role, Slot};
use crate::geometry::Bounds;
use crate::scene::{NodeId, Pose, Scene};

/// How far above a surface cloth may hang and still lie on it, in metres.
const REACH: f32 = 0.04;
/// One garment lies over another when it covers this much more of it than the reverse.
const CLEAR_LEAD: f32 = 0.02;
/// Comparing meshes is quadratic, and a scene with more than this many is not a character.
const MOST_COMPARED: usize = 64;

struct Candidate {
    node: NodeId,
    kind: Option<Kind>,
    bounds: Bounds,
    skinned: bool,
}

impl Outfit {
    /// Finds the body and the garments of a scene, and gives each garment a slot and a layer.
    pub fn guess(scene: &Scene) -> Self {
        let pose = Pose::rest(scene);
        let shown = scene.shown_meshes().filter(|(_, mesh)| !mesh.triangles.is_empty());
        let candidates: Vec<_> = shown
            .map(|(node, _)| Candidate {
                node,
                kind: kind_of(scene, node),
                bounds: pose.bounds_of(scene, node),
                skinned: scene.nodes[node].skin.is_some(),
            })
            .collect();
        let metres_per_unit = unit_for(figure_among(&candidates).size().max_element());

        let compared = candidates.iter().take(MOST_COMPARED);
        let cloths: Vec<_> = compared.map(|candidate| Cloth::new(scene, &pose, [candidate.node])).collect();
        let covers = |upper: usize, lower: usize| match (cloths.get(upper), cloths.get(lower)) {
            (Some(over), Some(under)) if upper != lower => over.share_covered(under.mesh(), REACH / metres_per_unit),
            _ => 0.0,
        };
        let lies_over = |upper: usize, lower: usize| covers(upper, lower) > covers(lower, upper) + CLEAR_LEAD;

        let unnamed_body = unnamed_body(&candidates, lies_over);
        let mut items: Vec<_> = (candidates.iter().enumerate())
            .map(|(place, candidate)| {
                let (role, slot, layer) = match candidate.kind {
                    _ if unnamed_body == Some(place) => (Role::Body, None, Some(0)),
                    Some(Kind::Body | Kind::Limb) => (Role::Body, None, Some(0)),
                    Some(Kind::Other) => (Role::Other, None, Some(0)),
                    Some(Kind::Garment(slot, layer)) => (Role::Garment, slot, layer),
                    None => (Role::Garment, None, None),
                };
                Item { slot: slot.unwrap_or_default(), ..Item::new(candidate.node, role, layer.unwrap_or(1)) }
            })
            .collect();
        let is_free = |place: usize| matches!(candidates[place].kind, None | Some(Kind::Garment(_, None)));
        stack(&mut items[..cloths.len()], is_free, lies_over);

        let skin = items.iter().zip(&candidates).filter(|(item, _)| item.role == Role::Body);
        let figure = skin.map(|(_, candidate)| candidate.bounds).collect::<Bounds>();
        for (item, candidate) in items.iter_mut().zip(&candidates) {
            if item.role == Role::Garment && item.slot == Slot::Accessory {
                item.slot = slot_at(candidate.bounds, figure);
            }
        }
        Self::new(gather_pieces(scene, items), metres_per_unit)
    }
}

/// The slot of a garment that fills `bounds` on an upright `figure`.
fn slot_at(bounds: Bounds, figure: Bounds) -> Slot {
    let height = figure.size().y;
    let [low, high] = [bounds.min.y, bounds.max.y].map(|y| (y - figure.min.y) / height);
    let spans_the_arms = bounds.size().x > figure.size().x * 0.7;
    match (low, high) {
        _ if figure.is_empty() || bounds.radius() < height * 0.04 => Slot::Accessory,
        (0.85.., _) => Slot::Head,
        (0.77.., ..0.92) if !spans_the_arms => Slot::Neck,
        (_, ..0.3) => Slot::Feet,
        (..0.38, ..0.68) => Slot::Legs,
        (..0.38, _) => Slot::Outfit,
        (_, ..0.68) if spans_the_arms => Slot::Hands,
        (_, ..0.68) => Slot::Waist,
        (_, ..0.8) if spans_the_arms => Slot::Arms,
        _ => Slot::Torso,
    }
}

/// Makes one item of garments whose names say that they are pieces of one.
fn gather_pieces(scene: &Scene, items: Vec<Item>) -> Vec<Item> {
    let name = |item: &Item| scene.nodes[item.node].name.as_str();
    let mut gathered: Vec<Item> = Vec::new();
    for mut item in items {
        let is_whole =
            |other: &&mut Item| [item.role, other.role] == [Role::Garment; 2] && are_pieces(name(&item), name(other));
        let Some(whole) = gathered.iter_mut().take(MOST_COMPARED).find(is_whole) else {
            gathered.push(item);
            continue;
        };
        // The plainest name leads.
        if name(&item).len() + 2 < name(whole).len() {
            std::mem::swap(whole, &mut item);
        }
        whole.parts.extend(item.nodes());
    }
    gathered
}

/// By the node's name or, failing that, by what all its materials' names agree on.
fn kind_of(scene: &Scene, node: NodeId) -> Option<Kind> {
    if !scene.nodes[node].instances.is_empty() {
        return Some(Kind::Other);
    }
    classify(&scene.nodes[node].name).or_else(|| {
        let mut kinds =
            scene.mesh_of(node)?.surfaces().map(|surface| classify(&scene.materials[surface.material].name));
        let first = kinds.next()?;
        kinds.all(|kind| kind == first).then_some(first)?
    })
}

/// What is surely the figure, and not a floor or a backdrop: that which is skinned, or else named as skin or clothes.
fn figure_among(candidates: &[Candidate]) -> Bounds {
    let tests: [fn(&Candidate) -> bool; 3] =
        [|each| each.skinned, |each| each.kind.is_some_and(|kind| kind != Kind::Other), |_| true];
    let around = |test: fn(&Candidate) -> bool| {
        candidates.iter().filter(|each| test(each)).map(|each| each.bounds).collect::<Bounds>()
    };
    tests.into_iter().map(around).find(|bounds| !bounds.is_empty()).unwrap_or(Bounds::EMPTY)
}

/// The usual unit in which a figure `extent` units across is about the size of a person.
fn unit_for(extent: f32) -> f32 {
    match extent {
        500.0.. => 0.001,
        20.0.. => 0.01,
        0.001..0.05 => 100.0,
        _ => 1.0,
    }
}

/// When no name says "body": of the large meshes, skinned if any is, the one under the most others.
fn unnamed_body(candidates: &[Candidate], lies_over: impl Fn(usize, usize) -> bool) -> Option<usize> {
    if candidates.iter().any(|candidate| candidate.kind == Some(Kind::Body)) {
        return None;
    }
    let any_skinned = candidates.iter().any(|candidate| candidate.skinned);
    let size = |place: usize| candidates[place].bounds.radius();
    let largest = (0..candidates.len()).map(size).fold(0.0, f32::max);
    let large = (0..candidates.len().min(MOST_COMPARED))
        .filter(|&place| candidates[place].skinned == any_skinned && size(place) >= largest * 0.6);
    // A whole figure may be called DressGirl. Then nothing is left to be skin, and it is the largest, under the rest.
    let no_skin = candidates.iter().all(|candidate| matches!(candidate.kind, Some(Kind::Garment(..) | Kind::Other)));
    let is_misnamed =
        |place: usize| no_skin && size(place) == largest && (0..candidates.len()).any(|other| lies_over(other, place));
    let eligible = large.filter(|&place| candidates[place].kind.is_none() || is_misnamed(place));
    let depth = |place: usize| (0..candidates.len()).filter(|&other| lies_over(other, place)).count();
    let ranked = eligible.map(|place| (depth(place), size(place), place));
    ranked.max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(.., place)| place)
}

/// Lifts each garment whose name gave no layer one above all that it lies over.
fn stack(items: &mut [Item], is_free: impl Fn(usize) -> bool, lies_over: impl Fn(usize, usize) -> bool) {
    let garments: Vec<_> = (0..items.len())
        .filter(|&place| items[place].role == Role::Garment && ![Slot::Hair, Slot::Face].contains(&items[place].slot))
        .collect();
    let free = garments.iter().filter(|&&upper| is_free(upper));
    let pairs = free.flat_map(|&upper| garments.iter().map(move |&lower| (upper, lower)));
    let overlaps: Vec<_> = pairs.filter(|&(upper, lower)| lies_over(upper, lower)).collect();
    for _ in 0..Item::TOP_LAYER {
        for &(upper, lower) in &overlaps {
            items[upper].layer = items[upper].layer.max(items[lower].layer + 1).min(Item::TOP_LAYER);
        }
    }
}
