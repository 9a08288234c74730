//! A first guess at an outfit: names decide where they can, and skin weights and geometry where they cannot.

use super::attachment::Attachment;
use super::cloth::Cloth;
use super::names::{Kind, are_pieces, classify};
use super::splitting::PIECE_PREFIX;
use super::{Item, Outfit, Role, Slot};
use crate::geometry::Aabb;
use crate::scene::{Humanoid, NodeId, Parts, Pose, Rig, Scene};

/// How far above a surface cloth may hang and still lie on it, in metres.
pub(super) const COVER_DISTANCE: f32 = 0.04;
/// One garment lies over another when it covers this much more of it than the reverse.
const MIN_COVER_MARGIN: f32 = 0.02;
/// A mesh called `Legs` that covers this fraction of a whole body is a pair of trousers.
const MIN_WORN_LIMB_COVER: f32 = 0.05;
/// A mesh lies inside the body when the body covers this much more of it than the reverse.
const MIN_INSIDE_MARGIN: f32 = 0.1;
/// Comparing meshes is quadratic, and a scene with more than this many is not a character.
pub(super) const MAX_COMPARED: usize = 64;

struct Candidate {
    node: NodeId,
    kind: Option<Kind>,
    /// Whether its own name says what it is.
    is_named: bool,
    bounds: Aabb,
    skinned: bool,
    attachment: Attachment,
}

impl Candidate {
    fn is_skin(&self) -> bool {
        self.kind.is_some_and(Kind::is_skin)
    }
}

/// For each two meshes, the fraction of the second that the first covers.
struct Coverage(Vec<Vec<f32>>);

impl Coverage {
    fn new(scene: &Scene, pose: &Pose, candidates: &[Candidate], max_distance: f32) -> Self {
        let compared = candidates.iter().take(MAX_COMPARED);
        let cloths: Vec<_> = compared.map(|candidate| Cloth::with_transparent(scene, pose, [candidate.node])).collect();
        let fraction = |upper: usize, lower: usize| {
            let is_prop = |index: usize| candidates[index].kind == Some(Kind::Other);
            let are_near = candidates[upper].bounds.overlaps(candidates[lower].bounds.grown(max_distance));
            if upper == lower || is_prop(upper) || is_prop(lower) || !are_near {
                0.0
            } else {
                cloths[upper].covered_fraction(cloths[lower].mesh(), max_distance)
            }
        };
        Self((0..cloths.len()).map(|upper| (0..cloths.len()).map(|lower| fraction(upper, lower)).collect()).collect())
    }

    fn fraction(&self, upper: usize, lower: usize) -> f32 {
        self.0.get(upper).and_then(|row| row.get(lower)).copied().unwrap_or(0.0)
    }

    fn lies_over(&self, upper: usize, lower: usize) -> bool {
        self.fraction(upper, lower) > self.fraction(lower, upper) + MIN_COVER_MARGIN
    }
}

impl Outfit {
    /// Finds the body and the garments of a scene, and gives each garment a slot and a layer.
    pub fn guess(scene: &Scene) -> Self {
        Self::guess_for(Rig { scene, humanoid: &Humanoid::guess(scene) }, &Parts::default())
    }

    /// Like [`guess`](Self::guess), for a known humanoid and a scene that has been split into `parts`.
    pub fn guess_for(rig: Rig, parts: &Parts) -> Self {
        let scene = rig.scene;
        let pose = Pose::rest(scene);
        let shown = scene.shown_meshes().filter(|(_, mesh)| !mesh.triangles.is_empty());
        let nodes: Vec<_> = shown.map(|(node, _)| node).collect();
        let mut candidates: Vec<_> = (nodes.iter().zip(Attachment::of_nodes(rig, &nodes)))
            .map(|(&node, attachment)| Candidate {
                node,
                kind: match classify(&scene.nodes[node].name) {
                    // A book may be bound in a material called Cloth.
                    None if attachment.is_held => Some(Kind::Other),
                    _ => kind_of(scene, parts, node).or(rig.humanoid.is_face(node).then_some(Kind::Limb)),
                },
                is_named: classify(&scene.nodes[node].name).is_some(),
                bounds: pose.bounds_of(scene, node),
                skinned: scene.nodes[node].skin.is_some(),
                attachment,
            })
            .collect();
        let metres_per_unit = guess_unit(figure_bounds(&candidates).size().max_element());
        let coverage = Coverage::new(scene, &pose, &candidates, COVER_DISTANCE / metres_per_unit);
        mark_unnamed_skin(&mut candidates, &coverage);
        mark_misnamed_garments(&mut candidates, &coverage);
        mark_props(&mut candidates, &coverage);

        let item = |candidate: &Candidate| match candidate.kind {
            Some(Kind::Body | Kind::Limb) => Item::new(candidate.node, Role::Body, 0),
            Some(Kind::Other) => Item::new(candidate.node, Role::Other, 0),
            Some(Kind::Garment(slot, layer)) => {
                Item { slot: slot.unwrap_or_default(), ..Item::new(candidate.node, Role::Garment, layer.unwrap_or(1)) }
            }
            None => Item::new(candidate.node, Role::Garment, 1),
        };
        let mut items: Vec<_> = candidates.iter().map(item).collect();
        let is_free = |index: usize| matches!(candidates[index].kind, None | Some(Kind::Garment(_, None)));
        assign_layers(&mut items[..coverage.0.len()], is_free, &coverage);

        let skin = candidates
            .iter()
            .filter(|candidate| candidate.is_skin())
            .map(|candidate| candidate.bounds)
            .collect::<Aabb>();
        // Many characters have skin only where it shows.
        let whole = figure_bounds(&candidates);
        let figure = if skin.size().y > whole.size().y * 0.8 { skin } else { whole };
        for (item, candidate) in items.iter_mut().zip(&candidates) {
            if item.role == Role::Garment && item.slot == Slot::Accessory {
                item.slot = guess_slot(candidate.bounds, figure);
            }
        }
        Self::new(gather_pieces(scene, items), metres_per_unit)
    }
}

/// The slot of a garment that fills `bounds` on an upright `figure`.
fn guess_slot(bounds: Aabb, figure: Aabb) -> Slot {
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
        let Some(whole) = gathered.iter_mut().take(MAX_COMPARED).find(is_whole) else {
            gathered.push(item);
            continue;
        };
        // The piece with the shortest name becomes the item's main node.
        if name(&item).len() + 2 < name(whole).len() {
            std::mem::swap(whole, &mut item);
        }
        whole.parts.extend(item.nodes());
    }
    gathered
}

/// Classifies a mesh by its node's name or, failing that, by what all its materials' names agree on. A part may share
/// its material with the rest of its mesh, so only its name counts.
pub(super) fn kind_of(scene: &Scene, parts: &Parts, node: NodeId) -> Option<Kind> {
    if !scene.nodes[node].instances.is_empty() {
        return Some(Kind::Other);
    }
    if parts.get(node).is_some_and(|part| part.name.starts_with(PIECE_PREFIX)) {
        return Some(Kind::Garment(None, None));
    }
    classify(&scene.nodes[node].name).or_else(|| {
        let mesh = scene.mesh_of(node).filter(|_| parts.get(node).is_none())?;
        let mut kinds = mesh.surfaces().map(|surface| classify(&scene.materials[surface.material].name));
        let first = kinds.next()?;
        kinds.all(|kind| kind == first).then_some(first)?
    })
}

/// The box around what is surely the figure, and not a floor or a backdrop: the skinned meshes, or else those named as
/// skin or clothes.
fn figure_bounds(candidates: &[Candidate]) -> Aabb {
    let tests: [fn(&Candidate) -> bool; 3] =
        [|candidate| candidate.skinned, |candidate| candidate.kind.is_some_and(|kind| kind != Kind::Other), |_| true];
    let around = |test: fn(&Candidate) -> bool| {
        candidates.iter().filter(|candidate| test(candidate)).map(|candidate| candidate.bounds).collect::<Aabb>()
    };
    tests.into_iter().map(around).find(|bounds| !bounds.is_empty()).unwrap_or(Aabb::EMPTY)
}

/// The usual unit in which a figure `extent` units across is about the size of a person.
pub(super) fn guess_unit(extent: f32) -> f32 {
    match extent {
        500.0.. => 0.001,
        20.0.. => 0.01,
        0.001..0.05 => 100.0,
        _ => 1.0,
    }
}

/// Where no name says "body", finds one. What lies inside it, as the joints of a mannequin do, is skin too.
fn mark_unnamed_skin(candidates: &mut [Candidate], coverage: &Coverage) {
    if candidates.iter().any(|candidate| candidate.kind == Some(Kind::Body)) {
        return;
    }
    let Some(body) = guess_body(candidates, coverage) else { return };
    for (index, candidate) in candidates.iter_mut().enumerate() {
        let is_inside = coverage.fraction(body, index) > coverage.fraction(index, body) + MIN_INSIDE_MARGIN;
        if index == body || candidate.kind.is_none() && is_inside {
            candidate.kind = Some(Kind::Body);
        }
    }
}

/// Picks the body among the large meshes, skinned if any is. It prefers one with a head, hands and feet, and then the
/// one under the most others.
fn guess_body(candidates: &[Candidate], coverage: &Coverage) -> Option<usize> {
    let all = || 0..candidates.len().min(MAX_COMPARED);
    let any_skinned = candidates.iter().any(|candidate| candidate.skinned);
    let size = |index: usize| candidates[index].bounds.radius();
    let largest = all().filter(|&index| candidates[index].skinned == any_skinned).map(size).fold(0.0, f32::max);
    let large = all().filter(|&index| candidates[index].skinned == any_skinned && size(index) >= largest * 0.6);
    let depth = |index: usize| all().filter(|&other| coverage.lies_over(other, index)).count();
    // A whole figure may be called DressGirl. Then nothing is left to be skin, and it is the largest, under the rest.
    let no_skin = candidates.iter().all(|candidate| matches!(candidate.kind, Some(Kind::Garment(..) | Kind::Other)));
    let is_misnamed = |index: usize| {
        let is_figure = candidates[index].attachment.is_whole_figure || any_skinned && candidates.len() == 1;
        no_skin && size(index) == largest && (depth(index) > 0 || is_figure)
    };
    let covers_skin = |index: usize| all().any(|other| candidates[other].is_skin() && coverage.lies_over(index, other));
    let may_be_skin = |index: usize| candidates[index].attachment.is_whole_figure || !covers_skin(index);
    let eligible = large.filter(|&index| candidates[index].kind.is_none() && may_be_skin(index) || is_misnamed(index));
    let rank = |index: usize| (candidates[index].attachment.is_whole_figure, depth(index));
    eligible.max_by(|&a, &b| rank(a).cmp(&rank(b)).then(size(a).total_cmp(&size(b))))
}

/// Games often name a garment for where it goes: `Torso`, `Legs`, `Feet`. Others give skin and clothes one material,
/// called `Body`. Such a mesh is a garment if it lies over the body.
fn mark_misnamed_garments(candidates: &mut [Candidate], coverage: &Coverage) {
    let extent = figure_bounds(candidates).radius();
    let is_whole_body =
        |candidate: &Candidate| candidate.kind == Some(Kind::Body) && candidate.bounds.radius() > extent * 0.7;
    let bodies = (0..candidates.len()).filter(|&index| is_whole_body(&candidates[index]));
    let Some(body) = bodies.min_by_key(|&index| !candidates[index].is_named) else { return };
    let has_named_body = candidates[body].is_named;
    for (index, candidate) in candidates.iter_mut().enumerate() {
        let is_doubtful =
            candidate.kind == Some(Kind::Limb) || has_named_body && candidate.is_skin() && !candidate.is_named;
        if is_doubtful && coverage.fraction(index, body) > coverage.fraction(body, index) + MIN_WORN_LIMB_COVER {
            candidate.kind = None;
        }
    }
}

/// A mesh that has no known name, is attached to no bone and covers nothing is a prop, such as a floor or a desk.
fn mark_props(candidates: &mut [Candidate], coverage: &Coverage) {
    let figure: Vec<_> = (0..coverage.0.len()).filter(|&index| !candidates[index].attachment.is_loose).collect();
    let covers_nothing =
        |index: usize| !figure.is_empty() && figure.iter().all(|&other| coverage.fraction(index, other) == 0.0);
    for (index, candidate) in candidates.iter_mut().enumerate() {
        if candidate.kind.is_none() && candidate.attachment.is_loose && covers_nothing(index) {
            candidate.kind = Some(Kind::Other);
        }
    }
}

/// Lifts each garment whose name gave no layer one above all that it lies over.
fn assign_layers(items: &mut [Item], is_free: impl Fn(usize) -> bool, coverage: &Coverage) {
    let garments: Vec<_> = (0..items.len())
        .filter(|&index| items[index].role == Role::Garment && ![Slot::Hair, Slot::Face].contains(&items[index].slot))
        .collect();
    let free = garments.iter().filter(|&&upper| is_free(upper));
    let pairs = free.flat_map(|&upper| garments.iter().map(move |&lower| (upper, lower)));
    let overlaps: Vec<_> = pairs.filter(|&(upper, lower)| coverage.lies_over(upper, lower)).collect();
    for _ in 0..Item::TOP_LAYER {
        for &(upper, lower) in &overlaps {
            items[upper].layer = items[upper].layer.max(items[lower].layer + 1).min(Item::TOP_LAYER);
        }
    }
}
