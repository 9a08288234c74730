//! Puts a family's LODs into the file's hierarchy.

use std::collections::{BTreeMap, BTreeSet};

use cullery_core::scene::{NodeId, Scene};
use cullery_formats::gltf::channels::{POINTER, target_of};
use cullery_formats::gltf::lod_names::split_level;
use cullery_formats::gltf::package::Package;
use cullery_formats::gltf::room_names::is_room;
use cullery_formats::gltf::schema::{
    index, items, items_mut, push, remove, remove_if_empty, retain, set_extra, take_extension,
};
use cullery_formats::gltf::{lods, prune};
use glam::{Affine3A, Mat4};
use serde_json::{Value, json};

use super::families::{AuthoredLod, Family};
use super::options::LodLayout;

const TRANSFORM: [&str; 4] = ["matrix", "translation", "rotation", "scale"];
const INSTANCING: &str = "EXT_mesh_gpu_instancing";

/// A LOD that is ready to be placed.
pub enum Placed<'a> {
    Authored(&'a AuthoredLod),
    /// The number in its name, and the index of its mesh.
    Generated(usize, usize),
}

pub struct Hierarchy<'a> {
    out: &'a mut Package,
    scene: &'a Scene,
    layout: LodLayout,
    parents: Vec<Option<NodeId>>,
    /// The joints, and the nodes that a clip moves.
    moving: BTreeSet<NodeId>,
    /// For each node that had a mesh, the nodes that its morph weights must now go to.
    morphed: BTreeMap<NodeId, Vec<NodeId>>,
    /// The file's own LODs, which leave their parents.
    detached: BTreeSet<NodeId>,
    /// Those of them that go under their LOD 0, and so need no motion of their own.
    carried: BTreeSet<NodeId>,
    /// Each new child, and the node that it goes under or, failing that, beside.
    adoptions: Vec<(NodeId, Option<NodeId>, NodeId)>,
}

impl<'a> Hierarchy<'a> {
    pub fn new(out: &'a mut Package, scene: &'a Scene, layout: LodLayout) -> Self {
        // With no scene, a viewer may show every node that has no parent.
        if items(&out.json, "scenes").is_empty() {
            let linked: BTreeSet<_> = lods::linked(&out.json).into_values().flatten().collect();
            let roots: Vec<_> = scene.roots.iter().filter(|root| !linked.contains(root)).collect();
            out.json["scenes"] = json!([{ "nodes": roots }]);
            out.json["scene"] = 0.into();
        }
        let channels = items(&out.json, "animations").iter().flat_map(|clip| items(clip, "channels"));
        let moved = channels.filter_map(target_of).filter(|&(_, is_morph)| !is_morph).map(|(node, _)| node);
        let moving = moved.chain(scene.skins.iter().flat_map(|skin| skin.joints.iter().copied())).collect();
        let parents = scene.parents();
        Self {
            out,
            scene,
            layout,
            parents,
            moving,
            morphed: BTreeMap::new(),
            detached: BTreeSet::new(),
            carried: BTreeSet::new(),
            adoptions: Vec::new(),
        }
    }

    /// `coverage` has one entry more than `coarser`.
    pub fn add(&mut self, family: &Family, coarser: &[Placed], coverage: &[f64]) {
        let [stem, copy] = split_level(&self.scene.nodes[family.node].name).0;
        // To a viewer a LOD replaces a whole node, so whatever must last through a switch stays on a parent.
        let is_split = !family.is_tree && self.holds_more_than_a_mesh(family.node);
        let finest = if is_split { self.move_mesh_to_child(family.node) } else { family.node };
        let parent = if is_split { Some(family.node) } else { self.parents[family.node] };
        let mut ids = Vec::new();
        for lod in coarser {
            ids.push(match *lod {
                Placed::Generated(number, mesh) => self.add_node(finest, format!("{stem}_LOD{number}{copy}"), mesh),
                Placed::Authored(lod) => self.adopt_authored(lod, finest),
            });
        }
        let generated = ids.iter().zip(coarser).filter(|(_, lod)| matches!(lod, Placed::Generated(..)));
        self.morphed.insert(family.node, [finest].into_iter().chain(generated.map(|(&id, _)| id)).collect());

        let nodes = &mut self.out.json["nodes"];
        if is_split {
            self.adoptions.push((finest, parent, finest));
            self.carried.extend(&ids);
            nodes[family.node]["name"] = format!("{stem}{copy}").into();
        }
        unlink(&mut nodes[family.node]);
        match self.layout {
            LodLayout::MsftLod => {
                nodes[finest]["extensions"][lods::EXTENSION] = json!({ "ids": ids });
                set_extra(&mut nodes[finest], lods::COVERAGE, Some(coverage.into()));
                self.out.declare(lods::EXTENSION, false);
            }
            LodLayout::Siblings => {
                nodes[finest]["name"] = format!("{stem}_LOD0{copy}").into();
                for (&id, level) in ids.iter().zip(1..) {
                    if family.is_linked {
                        nodes[id]["name"] = format!("{stem}_LOD{level}{copy}").into();
                    }
                    self.adoptions.push((id, parent, finest));
                }
            }
        }
    }

    pub fn finish(self) {
        let json = &mut self.out.json;
        prune::detach(json, &self.detached);
        let mut root_siblings = BTreeMap::<_, Vec<_>>::new();
        for (child, parent, sibling) in self.adoptions {
            match parent {
                Some(parent) => _ = push(&mut json["nodes"][parent], "children", child.into()),
                None => root_siblings.entry(sibling).or_default().push(child),
            }
        }
        for scene in items_mut(json, "scenes") {
            let roots = items(scene, "nodes").iter().filter_map(index);
            for &child in roots.filter_map(|root| root_siblings.get(&root)).flatten().collect::<Vec<_>>() {
                push(scene, "nodes", child.into());
            }
        }
        for clip in items_mut(json, "animations") {
            let is_spent = |(node, is_morph): (NodeId, bool)| !is_morph && self.carried.contains(&node);
            retain(clip, "channels", |channel| !target_of(channel).is_some_and(is_spent));
            let channels = items(clip, "channels").iter().flat_map(|channel| retarget(channel, &self.morphed));
            clip["channels"] = channels.collect();
        }
        retain(json, "animations", |clip| !items(clip, "channels").is_empty());
        remove_if_empty(json, "animations");
    }

    fn holds_more_than_a_mesh(&self, node: NodeId) -> bool {
        let json = &self.out.json["nodes"][node];
        let has_light = json["extensions"].get("KHR_lights_punctual").is_some();
        has_light || json.get("camera").is_some() || !items(json, "children").is_empty() || self.moving.contains(&node)
    }

    /// The child has the node's name and extras too, since importers read those from the node that has the mesh.
    fn move_mesh_to_child(&mut self, node: NodeId) -> NodeId {
        let name = &self.scene.nodes[node].name;
        let holder = &mut self.out.json["nodes"][node];
        unlink(holder);
        let mut child = json!({ "name": if is_room(name) { format!("{name} mesh") } else { name.clone() } });
        for key in ["mesh", "skin", "weights"] {
            if let Some(value) = remove(holder, key) {
                child[key] = value;
            }
        }
        if let Some(extras) = holder.get("extras") {
            child["extras"] = extras.clone();
        }
        if let Some(instances) = take_extension(holder, INSTANCING) {
            child["extensions"][INSTANCING] = instances;
        }
        push(&mut self.out.json, "nodes", child)
    }

    fn add_node(&mut self, finest: NodeId, name: String, mesh: usize) -> NodeId {
        let mut json = self.out.json["nodes"][finest].clone();
        // Other extensions, such as a collider or a sound, are not to be had twice.
        if let Some(extensions) = json.get_mut("extensions").and_then(Value::as_object_mut) {
            extensions.retain(|name, _| name == INSTANCING || name == "KHR_node_visibility");
        }
        remove_if_empty(&mut json, "extensions");
        unlink(&mut json);
        json["name"] = name.into();
        json["mesh"] = mesh.into();
        let mut own = json["extras"].get("cullery").filter(|own| own.is_object()).cloned().unwrap_or_default();
        own[lods::GENERATED] = true.into();
        set_extra(&mut json, "cullery", Some(own));
        push(&mut self.out.json, "nodes", json)
    }

    /// Sets one of the file's own LODs where LOD 0 is.
    fn adopt_authored(&mut self, lod: &AuthoredLod, finest: NodeId) -> NodeId {
        let placed =
            self.scene.nodes.get(finest).map_or(Affine3A::IDENTITY, |node| node.transform.into()) * lod.placement;
        // `MSFT_lod` lets several nodes share a LOD, but each needs it in another place.
        let node = if self.detached.insert(lod.node) { lod.node } else { self.copy_tree(lod.node) };
        if node != lod.node || !placed.abs_diff_eq(self.scene.nodes[node].transform.into(), 1e-5) {
            let json = &mut self.out.json["nodes"][node];
            for key in TRANSFORM {
                remove(json, key);
            }
            if !placed.abs_diff_eq(Affine3A::IDENTITY, 1e-5) {
                json["matrix"] = json!(Mat4::from(placed).to_cols_array());
            }
        }
        node
    }

    fn copy_tree(&mut self, node: NodeId) -> NodeId {
        let mut json = self.out.json["nodes"][node].clone();
        for (slot, &child) in items_mut(&mut json, "children").zip(&self.scene.nodes[node].children) {
            *slot = self.copy_tree(child).into();
        }
        push(&mut self.out.json, "nodes", json)
    }
}

/// Takes `MSFT_lod` and its screen coverage off a node.
pub fn unlink(node: &mut Value) {
    take_extension(node, lods::EXTENSION);
    if !node["extensions"].is_object() {
        remove(node, "extensions");
    }
    set_extra(node, lods::COVERAGE, None);
}

/// A channel of morph weights, once for each LOD. Any other stays as it is.
fn retarget(channel: &Value, morphed: &BTreeMap<NodeId, Vec<NodeId>>) -> Vec<Value> {
    let source = target_of(channel).filter(|&(_, is_morph)| is_morph).map(|(node, _)| node);
    let Some((old, nodes)) = source.and_then(|node| morphed.get_key_value(&node)) else { return vec![channel.clone()] };
    let copy = |&node: &NodeId| {
        let mut copy = channel.clone();
        match copy.pointer_mut(POINTER) {
            Some(Value::String(pointer)) => *pointer = pointer.replacen(&old.to_string(), &node.to_string(), 1),
            _ => copy["target"]["node"] = node.into(),
        }
        copy
    };
    nodes.iter().map(copy).collect()
}
