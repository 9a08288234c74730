//! What a scene says of its objects besides their shapes: which can never be walls, and which may be doors.

use std::collections::BTreeMap;

use fixedbitset::FixedBitSet;
use glam::{Quat, Vec3};

use super::Generator;
use crate::geometry::{Aabb, AabbTree, area_vector};
use crate::rooms::leaf::{Slab, is_named_as_building, is_named_as_door};
use crate::rooms::{Contents, Portal};
use crate::scene::{Channel, Instance, NodeId, Property, Scene, Transform, split_words};

/// In the names of meshes that Godot, Unreal or Unity use for physics or navigation, and do not draw.
const UNDRAWN_WORDS: [&str; 10] =
    ["colonly", "convcolonly", "occonly", "navmesh", "ucx", "ubx", "usp", "ucp", "collider", "collision"];
/// A skybox is this many times as tall as all the rest.
const BACKDROP_HEIGHT: f32 = 4.0;
/// A node with more children than this is a part of the building, and not one door.
const MAX_DOOR_PARTS: usize = 8;

/// Doors by their objects, each with a slab for each of its instances.
pub(super) type Doors<'a> = BTreeMap<usize, Vec<Slab<'a>>>;

impl Generator<'_> {
    /// The objects that a game may draw elsewhere or not at all, and a skybox.
    pub(super) fn find_non_walls(&self) -> FixedBitSet {
        let contents = self.level.contents();
        let moving = moving_nodes(self.scene);
        let is_no_wall =
            |&object: &usize| moving.contains(self.nodes[object]) || is_stand_in(&contents.objects()[object].name);
        (0..self.nodes.len()).filter(is_no_wall).chain(find_backdrop(contents)).collect()
    }

    pub(super) fn find_doors(&self, walker: f32) -> Doors<'_> {
        let contents = self.level.contents();
        let moving = moving_nodes(self.scene);
        let parents = self.scene.parents();
        // Importers often put the mesh under a node that has the name.
        let is_in_door_node = |node: NodeId| {
            let groups =
                std::iter::successors(parents[node], |&node| parents[node]).map(|node| &self.scene.nodes[node]);
            let mut groups =
                groups.take(2).take_while(|group| group.mesh.is_none() && group.children.len() <= MAX_DOOR_PARTS);
            groups.any(|group| is_named_as_door(&group.name))
        };
        let portals: Vec<_> = self.level.layout().portals.iter().map(Portal::polygon).collect();
        let portal_tree = AabbTree::new(portals.iter().map(|portal| Aabb::around([portal.centre()])));
        let in_portal = |instance: &Instance| {
            let mut near = Vec::new();
            portal_tree.visit_overlapping(instance.bounds().grown(walker * 0.2), |portal| near.push(&portals[portal]));
            let may_be_door = !near.is_empty() && !is_named_as_building(&contents.objects()[instance.object].name);
            let slab = may_be_door.then(|| Slab::of_door(contents, instance, walker, true))??;
            near.iter().any(|portal| slab.fills(portal)).then_some(slab)
        };
        let slabs = |object: usize| {
            let node = self.nodes[object];
            let is_suspect = moving.contains(node) || is_in_door_node(node);
            let instances = contents.instances_of(object).iter();
            match self.door_marks.get(&object) {
                Some(true) => instances.map(|instance| Slab::new(contents, instance, walker)).collect(),
                Some(false) => Vec::new(),
                None => {
                    let door = |instance| {
                        Slab::of_door(contents, instance, walker, is_suspect).or_else(|| in_portal(instance))
                    };
                    instances.filter_map(door).collect()
                }
            }
        };
        (0..self.nodes.len()).map(|object| (object, slabs(object))).filter(|(_, slabs)| !slabs.is_empty()).collect()
    }
}

/// Whether a name is that of a coarser LOD or of a collision shape, either of which may close a doorway.
fn is_stand_in(name: &str) -> bool {
    let words = split_words(name);
    let is_coarser_lod = |pair: &[String]| pair[0] == "lod" && pair[1].parse::<u32>().is_ok_and(|lod| lod > 0);
    words.windows(2).any(is_coarser_lod) || words.iter().any(|word| UNDRAWN_WORDS.contains(&word.as_str()))
}

/// The object that towers over all the others, and has them in its middle.
fn find_backdrop(contents: &Contents) -> Option<usize> {
    let boxes = contents.objects().iter().map(|object| object.bounds).enumerate();
    let (tallest, bounds) = boxes.clone().max_by(|a, b| a.1.size().y.total_cmp(&b.1.size().y))?;
    let rest: Aabb = boxes.filter(|&(object, _)| object != tallest).map(|(_, bounds)| bounds).collect();
    let is_backdrop = bounds.size().min_element() > rest.size().y * BACKDROP_HEIGHT && bounds.contains(rest.centre());
    // A few props do not make the one mesh of a level their backdrop. That has walls which face both ways.
    let triangles = contents.instances_of(tallest).iter().flat_map(Instance::triangles);
    let facings = triangles.map(|corners| area_vector(corners).normalize_or_zero().dot(rest.centre() - corners[0]));
    let mut facings = facings.filter(|facing| facing.abs() > rest.size().y).map(f32::signum);
    let is_shell = is_backdrop && facings.next().is_some_and(|first| facings.all(|facing| facing == first));
    (!rest.is_empty() && is_shell).then_some(tallest)
}

/// The nodes that a clip or a skin moves.
fn moving_nodes(scene: &Scene) -> FixedBitSet {
    let mut moving = FixedBitSet::with_capacity(scene.nodes.len());
    let channels = scene.clips.iter().flat_map(|clip| &clip.channels);
    moving.extend(channels.filter(|each| leaves_rest(each, scene.nodes[each.node].transform)).map(|each| each.node));
    for (node, parent) in scene.shown_nodes() {
        if scene.nodes[node].skin.is_some() || parent.is_some_and(|parent| moving.contains(parent)) {
            moving.insert(node);
        }
    }
    moving
}

/// Exporters that bake an animation give every node a channel, in which it may stay at rest.
fn leaves_rest(channel: &Channel, rest: Transform) -> bool {
    const EPSILON: f32 = 1e-4;
    channel.times.iter().any(|&time| {
        let mut value = [0.0; 4];
        let mut differs_from = |at_rest: Vec3| {
            channel.sample(time, &mut value[..3]);
            !at_rest.abs_diff_eq(Vec3::from_slice(&value), EPSILON)
        };
        match channel.property {
            Property::Translation => differs_from(rest.translation),
            Property::Scale => differs_from(rest.scale),
            Property::Rotation => {
                channel.sample(time, &mut value);
                Quat::from_array(value).dot(rest.rotation).abs() < 0.999_999
            }
            Property::MorphWeights => true,
        }
    })
}
