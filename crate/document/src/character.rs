//! A character's skeleton, clips and parts, and how work follows a change to them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cullery_core::body::{self, Item, Mask, Outfit, Pair, SplitBy};
use cullery_core::geometry::{Bvh, TriangleSet};
use cullery_core::problem::Problem;
use cullery_core::scene::{Clip, Humanoid, NodeId, Part, Parts, Pose, Rig, Scene};

use crate::{BodySection, Document, Invalid};

impl Document {
    /// A new project on a character, with a first guess at its skeleton, its parts and its outfit.
    pub fn new(model: &str, scene: Scene, notices: Vec<Problem>) -> Self {
        let humanoid = Humanoid::guess(&scene);
        Self::of_character(model, scene, humanoid, Vec::new(), notices)
    }

    /// The same where the humanoid is known. `clips` are those from other files, made for its skeleton.
    pub fn of_character(
        model: &str,
        scene: Scene,
        humanoid: Humanoid,
        clips: Vec<Clip>,
        notices: Vec<Problem>,
    ) -> Self {
        let rig = Rig { scene: &scene, humanoid: &humanoid };
        let range_of_motion = scene.clips.iter().all(Clip::is_still).then(|| Clip::range_of_motion(rig)).flatten();
        let added: Vec<_> = range_of_motion.into_iter().chain(clips).collect();
        let parts = body::guess_parts(&scene);
        let mut document = Self::dressed_in(Outfit::new(Vec::new(), 1.0), model, scene, notices);
        document.humanoid = humanoid;
        document.split_into(parts, added);
        document
    }

    pub fn rig(&self) -> Rig<'_> {
        Rig { scene: &self.scene, humanoid: &self.humanoid }
    }

    /// What can be played, and what Auto and the check look at.
    pub fn clips(&self) -> &[Clip] {
        self.all_clips.as_deref().unwrap_or(&self.scene.clips)
    }

    /// The scene as its files have it, with no mesh split into parts.
    pub fn unsplit_scene(&self) -> Scene {
        self.parts.joined(&self.scene)
    }

    /// The nodes of the files that the outfit's items are, or are parts of.
    pub fn source_nodes(&self) -> Vec<NodeId> {
        let mut listed = BTreeSet::new();
        let nodes = self.work.body.outfit.items.iter().flat_map(Item::nodes);
        nodes.map(|node| self.parts.source(node)).filter(|&source| listed.insert(source)).collect()
    }

    /// A new document on the same files, split into `parts` instead.
    pub(crate) fn with_parts(mut self, parts: Vec<Part>) -> Result<Self, Invalid> {
        if !self.parts.iter().map(|(_, part)| part).eq(&parts) {
            check_parts(&self.unsplit_scene(), &parts)?;
            let added = self.clips()[self.scene.clips.len()..].to_vec();
            self.split_into(parts, added);
        }
        Ok(self)
    }

    fn split_into(&mut self, parts: Vec<Part>, added_clips: Vec<Clip>) {
        if !parts.is_empty() || self.parts.iter().next().is_some() {
            let mut scene = self.unsplit_scene();
            self.parts = Parts::split(&mut scene, parts);
            self.scene = Arc::new(scene);
        }
        self.all_clips = (!added_clips.is_empty()).then(|| [self.scene.clips.clone(), added_clips].concat());
        self.guess = Outfit::guess_for(self.rig(), &self.parts);
        self.work.body = BodySection::new(self.guess.clone());
    }

    /// This document, with the mesh or the part at `node` split into items of their own. They keep its role and masks.
    pub fn split(&self, node: NodeId, by: SplitBy) -> Result<Self, Invalid> {
        let parts = body::split_further(&self.scene, &self.parts, node, by).ok_or(Invalid::Refused(match by {
            SplitBy::Material => "It has only one material.",
            SplitBy::Piece => "It is all one connected piece.",
        }))?;
        let mut split = self.clone().with_parts(parts)?;
        split.work.body = self.section_for(&split, Some);
        Ok(split)
    }

    /// This document's work on the body, in the nodes and triangles of `other`, whose meshes are split at least as
    /// finely. `renumber` gives a node of the files its number there, if it is still there.
    pub(crate) fn section_for(&self, other: &Self, renumber: impl Fn(NodeId) -> Option<NodeId>) -> BodySection {
        let successors = |node: NodeId| {
            let mut nodes =
                renumber(self.parts.source(node)).map(|source| other.parts.nodes_of(source)).unwrap_or_default();
            if let Some(part) = self.parts.get(node) {
                nodes.retain(|&new| !other.parts.to_own(new, &part.triangles).is_empty());
            }
            nodes
        };
        let mut section = self.work.body.clone();
        let mut items = Vec::new();
        for item in &section.outfit.items {
            let (whole, split): (Vec<_>, Vec<_>) = item.nodes().map(successors).partition(|nodes| nodes.len() < 2);
            let groups = [whole.concat()].into_iter().chain(split.concat().into_iter().map(|node| vec![node]));
            items.extend(groups.filter_map(|nodes| item.with_nodes(&nodes)));
        }
        section.outfit.items = items;

        let mut masks = Vec::<Mask>::new();
        for mask in section.masks.iter() {
            let garments = successors(mask.pair.garment);
            for target in successors(mask.pair.target) {
                let moved =
                    |set: &TriangleSet| other.parts.to_own(target, &self.parts.to_source(mask.pair.target, set));
                masks.extend(shared_out(&other.scene, mask.map(Pair { target, ..mask.pair }, moved), &garments));
            }
        }
        section.masks = masks.into();
        section
    }
}

/// A mask for each of `garments`, with those triangles of `mask` that it is the nearest to, and all the keep marks.
fn shared_out(scene: &Scene, mask: Mask, garments: &[NodeId]) -> Vec<Mask> {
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
fn check_parts(scene: &Scene, parts: &[Part]) -> Result<(), Invalid> {
    let mut sources = BTreeMap::<NodeId, (TriangleSet, usize)>::new();
    for part in parts {
        let (triangles, count) = sources.entry(part.source).or_default();
        triangles.add(&part.triangles);
        *count += part.triangles.len();
    }
    for (source, (triangles, count)) in sources {
        let mesh = scene.mesh_of(source).ok_or(Invalid::Node(source))?;
        if count != mesh.triangles.len() || !triangles.iter().eq(0..count) {
            return Err(Invalid::Parts(scene.nodes[source].name.clone()));
        }
    }
    Ok(())
}

impl BodySection {
    /// Gives each node from `old_first` on the number that it has when they start at `new_first`.
    pub(crate) fn shift_nodes(&mut self, old_first: NodeId, new_first: NodeId) {
        let shift = |node: NodeId| node.checked_sub(old_first).map_or(node, |index| new_first.saturating_add(index));
        let shifted = |item: &Item| item.with_nodes(&item.nodes().map(shift).collect::<Vec<_>>());
        self.outfit.items = self.outfit.items.iter().filter_map(shifted).collect();
        let shifted = |mask: &Mask| {
            mask.map(Pair { garment: shift(mask.pair.garment), target: shift(mask.pair.target) }, TriangleSet::clone)
        };
        self.masks = self.masks.iter().map(shifted).collect::<Vec<_>>().into();
    }
}
