//! Lays a garment's skeleton over the model's. The two may differ in unit, facing, bone axes and rest pose.

use std::collections::BTreeMap;
use std::f32::consts::PI;

use super::BoneMatch;
use cullery_core::geometry::Aabb;
use cullery_core::scene::{NodeId, Pose, Rig, Scene};
use glam::{Affine3A, Quat, Vec3, Vec3Swizzles};

/// Skeletons whose sizes are this near are in one unit, and only posed or proportioned differently.
const SAME_UNIT: std::ops::Range<f32> = 0.6..1.7;

pub struct Alignment<'a> {
    model: &'a Scene,
    garment: &'a Scene,
    parents: Vec<Option<NodeId>>,
    /// The garment's joints, parents first.
    pub bones: Vec<NodeId>,
    /// For each node of the garment, the model's bone that it is.
    pub matches: Vec<Option<NodeId>>,
    pub model_world: Vec<Affine3A>,
    /// Where each node of the garment goes, in the model's rest pose.
    pub world: Vec<Affine3A>,
    /// The bone of a limb whose length differs most from its match's, and by how much it is longer.
    pub worst_length: Option<(String, f32)>,
}

impl<'a> Alignment<'a> {
    pub fn new(model_rig: Rig<'a>, garment_rig: Rig<'a>, corrections: &BTreeMap<String, String>) -> Self {
        let model = model_rig.scene;
        let garment = garment_rig.scene;
        let mut matches = garment_rig.match_bones(model_rig);
        let model_bones = model.bones();
        for (matched, node) in matches.iter_mut().zip(&garment.nodes) {
            if let Some(name) = corrections.get(&node.name) {
                *matched = model_bones.iter().copied().find(|&bone| model.nodes[bone].name == *name);
            }
        }
        let model_world = Pose::rest(model).world;
        let world = Pose::rest(garment).world;
        let mut alignment = Self {
            model,
            garment,
            parents: garment.parents(),
            bones: Vec::new(),
            matches,
            model_world,
            world,
            worst_length: None,
        };
        let mut order: Vec<_> = (0..garment.nodes.len()).collect();
        order.sort_by_cached_key(|&node| alignment.ancestors(node).count());
        let joints = garment.bones();
        alignment.bones = order.iter().copied().filter(|node| joints.binary_search(node).is_ok()).collect();
        alignment.align();
        alignment.worst_length = alignment.compare_lengths(garment_rig);
        alignment.bend(&order);
        alignment
    }

    pub fn ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.parents[node], |&parent| self.parents[parent])
    }

    /// The model's bone that a node moves with. A joint above all that match goes with the first that does.
    pub fn follows(&self, node: NodeId) -> Option<NodeId> {
        let stray = self.bones.iter().copied().filter(|_| self.bones.contains(&node));
        [node].into_iter().chain(self.ancestors(node)).chain(stray).find_map(|each| self.matches[each])
    }

    /// A row for each joint, and for each mesh that has none to move it.
    pub fn table(&self) -> Vec<BoneMatch> {
        let rigid =
            self.garment.shown_meshes().map(|(node, _)| node).filter(|&node| self.garment.nodes[node].skin.is_none());
        let name = |bone: Option<NodeId>| bone.map(|bone| self.model.nodes[bone].name.clone());
        let weights = self.garment.bone_weights();
        let total = weights.iter().sum::<f32>().max(1.0);
        let row = |node: NodeId| BoneMatch {
            name: self.garment.nodes[node].name.clone(),
            matched: name(self.matches[node]),
            follows: name(self.follows(node)),
            weight: weights[node] / total,
        };
        self.bones.iter().copied().chain(rigid).map(row).collect()
    }

    /// Where a matched joint is in the garment, and in the model. A mesh that is tied to a bone stays where it is.
    fn ends(&self, node: NodeId) -> Option<[Vec3; 2]> {
        let matched = self.matches[node].filter(|_| self.garment.nodes[node].mesh.is_none())?;
        Some([self.world[node], self.model_world[matched]].map(|world| world.translation.into()))
    }

    fn compare_lengths(&self, Rig { humanoid, .. }: Rig) -> Option<(String, f32)> {
        let differences = humanoid.bones().filter_map(|(bone, node)| {
            let [own, wanted] = self.ends(node)?;
            let [own_tip, wanted_tip] = self.ends(humanoid.node(bone.tip()?)?)?;
            Some((self.garment.nodes[node].name.clone(), own.distance(own_tip) - wanted.distance(wanted_tip)))
        });
        differences.max_by(|a, b| a.1.abs().total_cmp(&b.1.abs()))
    }

    /// Scales and turns the whole garment.
    fn align(&mut self) {
        let pairs: Vec<_> = (0..self.world.len()).filter_map(|node| self.ends(node)).collect();
        let [own, wanted] = [0, 1].map(|side| Aabb::around(pairs.iter().map(|pair| pair[side])));
        let ratio =
            Some(wanted.radius() / own.radius()).filter(|ratio| ratio.is_normal() && !SAME_UNIT.contains(ratio));
        // Left and right say which way it faces. A spine alone does not, and then the kind of file must.
        let agreement: f32 = pairs.iter().map(|[a, b]| (*a - own.centre()).xz().dot((*b - wanted.centre()).xz())).sum();
        let is_telling = agreement.abs() > own.radius() * wanted.radius() * 0.02;
        let about = if is_telling { agreement < 0.0 } else { self.garment.faces_backward != self.model.faces_backward };
        let whole = Affine3A::from_rotation_y(if about { PI } else { 0.0 })
            * Affine3A::from_scale(Vec3::splat(ratio.unwrap_or(1.0)));
        self.world.iter_mut().for_each(|world| *world = whole * *world);
    }

    /// Moves each matched joint onto its match and points it the same way. The rest go with their parents.
    fn bend(&mut self, parents_first: &[NodeId]) {
        let mut moves = vec![(Quat::IDENTITY, Vec3::ZERO); self.world.len()];
        for &node in parents_first {
            moves[node] = self.parents[node].map_or(moves[node], |parent| moves[parent]);
            let Some([own, wanted]) = self.ends(node) else { continue };
            let mut tips = self.garment.nodes[node].children.iter().filter_map(|&child| self.ends(child));
            let mut turn = moves[node].0;
            if let (Some([own_tip, wanted_tip]), None) = (tips.next(), tips.next())
                && let Some((from, to)) =
                    (turn * (own_tip - own)).try_normalize().zip((wanted_tip - wanted).try_normalize())
            {
                turn = Quat::from_rotation_arc(from, to) * turn;
            }
            moves[node] = (turn, wanted - turn * own);
        }
        for (world, (turn, shift)) in self.world.iter_mut().zip(moves) {
            *world = Affine3A::from_rotation_translation(turn, shift) * *world;
        }
    }
}
