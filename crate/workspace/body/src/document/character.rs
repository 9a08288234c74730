//! A character's skeleton, clips and parts, and how work follows a change to them.

use std::collections::{BTreeMap, BTreeSet};

use cullery_core::body::{self, Item, Mask, Motion, Pair, SplitBy};
use cullery_core::geometry::{Bvh, TriangleSet};
use cullery_core::problem::Problem;
use cullery_core::scene::{Clip, Humanoid, NodeId, Part, Pose, Rig, Scene};
use cullery_document::Invalid;

use super::{Assets, Document, Work};

/// A new document on a character, with a first guess at its skeleton, its parts and its outfit.
pub fn from_scene(model: &str, scene: Scene, notices: Vec<Problem>) -> Document {
    let humanoid = Humanoid::guess(&scene);
    from_rigged_scene(model, scene, humanoid, Vec::new(), notices)
}

/// A new document on a character whose skeleton is known. `clips` are those from other files, retargeted to it.
pub(crate) fn from_rigged_scene(
    model: &str,
    scene: Scene,
    humanoid: Humanoid,
    clips: Vec<Clip>,
    notices: Vec<Problem>,
) -> Document {
    let rig = Rig { scene: &scene, humanoid: &humanoid };
    let range_of_motion = if scene.clips.iter().all(Clip::is_still) { Clip::range_of_motion(rig) } else { None };
    let added_clips = range_of_motion.into_iter().chain(clips).collect();
    let parts = body::guess_parts(&scene);
    let assets = Assets::new(scene, humanoid, parts, added_clips);
    Document { work: Work::new(assets.guess.clone()), assets, model: model.to_owned(), notices }
}

/// All the poses that Auto and the check look at.
pub fn motion(Document { assets, work, .. }: &Document) -> Motion<'_> {
    Motion { clips: assets.clips(), morphs: &work.morphs, varied: &work.varied_morphs }
}

/// The nodes of the files that the outfit's items are, or are parts of.
pub fn source_nodes(Document { assets, work, .. }: &Document) -> Vec<NodeId> {
    let mut listed = BTreeSet::new();
    let nodes = work.outfit.items.iter().flat_map(Item::nodes);
    nodes.map(|node| assets.parts.source(node)).filter(|&source| listed.insert(source)).collect()
}

/// The assets of the same files, split into `parts` instead.
pub(super) fn with_parts(assets: Assets, parts: Vec<Part>) -> Result<Assets, Invalid> {
    if assets.parts.iter().map(|(_, part)| part).eq(&parts) {
        return Ok(assets);
    }
    let scene = assets.unsplit_scene();
    validate_parts(&scene, &parts)?;
    let added_clips = assets.clips()[assets.scene.clips.len()..].to_vec();
    Ok(Assets { bindings: assets.bindings, ..Assets::new(scene, assets.humanoid, parts, added_clips) })
}

/// The document with the mesh or the part at `node` split into items of their own. They keep its role and masks.
pub fn split(document: &Document, node: NodeId, by: SplitBy) -> Result<Document, Invalid> {
    let Assets { scene, parts, .. } = &document.assets;
    let parts = body::split_further(scene, parts, node, by).ok_or(Invalid::Refused(match by {
        SplitBy::Material => "It has only one material.",
        SplitBy::Piece => "It is all one connected piece.",
    }))?;
    let assets = with_parts(document.assets.clone(), parts)?;
    let work = remap_work(document, &assets, Some);
    Ok(Document { assets, work, model: document.model.clone(), notices: document.notices.clone() })
}

/// The work of `document` in the nodes and triangles of `other`, whose meshes are split at least as finely.
/// `renumber` gives a node of the files its number there, if it is still there.
pub(super) fn remap_work(document: &Document, other: &Assets, renumber: impl Fn(NodeId) -> Option<NodeId>) -> Work {
    let successors = |node: NodeId| {
        let mut nodes =
            renumber(document.assets.parts.source(node)).map(|source| other.parts.nodes_of(source)).unwrap_or_default();
        if let Some(part) = document.assets.parts.get(node) {
            nodes.retain(|&new| !other.parts.to_part(new, &part.triangles).is_empty());
        }
        nodes
    };
    let mut work = document.work.clone();
    let mut items = Vec::new();
    for item in &work.outfit.items {
        let (whole, split): (Vec<_>, Vec<_>) = item.nodes().map(successors).partition(|nodes| nodes.len() < 2);
        let groups = [whole.concat()].into_iter().chain(split.concat().into_iter().map(|node| vec![node]));
        items.extend(groups.filter_map(|nodes| item.with_nodes(&nodes)));
    }
    work.outfit.items = items;

    let mut masks = Vec::<Mask>::new();
    for mask in work.masks.iter() {
        let garments = successors(mask.pair.garment);
        for target in successors(mask.pair.target) {
            let moved = |set: &TriangleSet| {
                other.parts.to_part(target, &document.assets.parts.to_source(mask.pair.target, set))
            };
            masks.extend(distribute_mask(&other.scene, mask.map(Pair { target, ..mask.pair }, moved), &garments));
        }
    }
    work.masks = masks.into();
    work
}

/// A mask for each of `garments`, with those triangles of `mask` that it is the nearest to, and all the keep marks.
fn distribute_mask(scene: &Scene, mask: Mask, garments: &[NodeId]) -> Vec<Mask> {
    if let [garment] = *garments {
        return vec![Mask { pair: Pair { garment, ..mask.pair }, ..mask }];
    }
    let pose = Pose::rest(scene);
    let target = pose.mesh(scene, mask.pair.target);
    let cloths = garments.iter().map(|&garment| pose.mesh(scene, garment));
    let cloths: Vec<_> = cloths.map(|cloth| Bvh::new(&cloth.positions, &cloth.triangles)).collect();
    let nearest = |triangle: usize| {
        let centre = target.centroid(triangle);
        let distance =
            |cloth: &Bvh| cloth.nearest(centre, f32::MAX).map_or(f32::MAX, |near| near.point.distance(centre));
        let distances = garments.iter().copied().zip(cloths.iter().map(distance));
        distances.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(garment, _)| garment)
    };
    let listed: TriangleSet = mask.sets().into_iter().flat_map(TriangleSet::iter).collect();
    let owners: BTreeMap<_, _> = listed.iter().map(|triangle| (triangle, nearest(triangle))).collect();
    let share = |&garment: &NodeId| {
        let own = |set: &TriangleSet| set.iter().filter(|triangle| owners[triangle] == Some(garment)).collect();
        Mask { kept: mask.kept.clone(), ..mask.map(Pair { garment, ..mask.pair }, own) }
    };
    garments.iter().map(share).collect()
}

/// Whether the parts of each mesh hold each of its triangles once.
fn validate_parts(scene: &Scene, parts: &[Part]) -> Result<(), Invalid> {
    let mut sources = BTreeMap::<NodeId, (TriangleSet, usize)>::new();
    for part in parts {
        let (triangles, count) = sources.entry(part.source).or_default();
        triangles.add(&part.triangles);
        *count += part.triangles.len();
    }
    for (source, (triangles, count)) in sources {
        let mesh = scene.mesh_of(source).ok_or_else(|| Invalid::no_mesh_at(source))?;
        if count != mesh.triangles.len() || !triangles.iter().eq(0..count) {
            let name = &scene.nodes[source].name;
            return Err(Invalid::Message(format!("The parts of {name} do not hold each of its triangles once.")));
        }
    }
    Ok(())
}

impl Work {
    /// Gives each node from `old_first` on the number that it has when they start at `new_first`.
    pub(super) fn shift_nodes(&mut self, old_first: NodeId, new_first: NodeId) {
        let shift = |node: NodeId| node.checked_sub(old_first).map_or(node, |index| new_first.saturating_add(index));
        let shifted = |item: &Item| item.with_nodes(&item.nodes().map(shift).collect::<Vec<_>>());
        self.outfit.items = self.outfit.items.iter().filter_map(shifted).collect();
        let shifted = |mask: &Mask| {
            mask.map(Pair { garment: shift(mask.pair.garment), target: shift(mask.pair.target) }, TriangleSet::clone)
        };
        self.masks = self.masks.iter().map(shifted).collect::<Vec<_>>().into();
    }
}
