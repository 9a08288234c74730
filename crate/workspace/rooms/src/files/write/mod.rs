//! Writes a level again with its rooms, portals and objects as they now are.
//!
//! The original JSON is patched, and no object changes its index. Bounds and portals are left as they are only where
//! Godot 3 would understand them.

mod godot3;

use std::collections::BTreeMap;

use cullery_core::geometry::{Aabb, Convex, polygon};
use cullery_core::rooms::{End, Id, Layout, Level, Portal, Room};
use cullery_core::scene::{Mesh, NodeId, Pose, Scene, Transform};
use cullery_formats::gltf::asset::Asset;
use cullery_formats::gltf::package::Package;
use cullery_formats::gltf::room_names::{BOUND, ROOM, RULES};
use cullery_formats::gltf::schema::{index, items, push, remove, remove_if_empty, retain, set_extra};
use cullery_formats::gltf::{pivot, write_mesh};
use cullery_formats::{Result, Sources};
use glam::{Affine3A, Quat, Vec3, Vec3A};
use serde_json::{Value, json};

use self::godot3::{Link, Links};
use super::read::{LevelFile, OUTSIDE, read_rooms};
use crate::document::Work;

/// How far the room that stands for the outside reaches past the level, in metres.
const OUTSIDE_MARGIN: f32 = 2.0;

struct Patch<'a> {
    out: Package,
    layout: &'a Layout,
    file: LevelFile,
    parents: Vec<Option<NodeId>>,
    world: Vec<Affine3A>,
    /// Nodes that were taken out, whose indices new ones reuse.
    free: Vec<NodeId>,
    material: Option<usize>,
    /// The extras of the portals that were taken out.
    extras: BTreeMap<Id, Value>,
}

/// The level as a GLB. `scene` was read from `sources`.
pub fn write_level(sources: &Sources, scene: &Scene, work: &Work) -> Result<Vec<u8>> {
    let asset = Asset::unpack(sources)?;
    let out = asset.package.clone();
    let file = read_rooms(scene, &out.json)?;
    let layout = &work.layout;
    let parents = scene.parents();
    let pose = Pose::rest(scene);
    let level = Level::new(layout.clone(), file.info.moved(&file.info.contents(scene, &pose).into(), &work.moves));
    let links = Links::new(&level);
    let world = pose.world;
    let mut patch =
        Patch { out, layout, file, parents, world, free: Vec::new(), material: None, extras: BTreeMap::new() };
    if items(&patch.out.json, "scenes").is_empty() {
        patch.out.json["scenes"] = json!([{ "nodes": scene.roots }]);
    }
    patch.remove_stale(scene, &links);
    for room in &layout.rooms {
        patch.name_room(room);
    }
    patch.move_objects(scene, work);
    for moved in work.moves.iter().filter(|moved| moved.pivot != Vec3::ZERO) {
        let world = &mut patch.world[moved.node];
        let offset = world.matrix3.inverse() * moved.pivot;
        world.translation += Vec3A::from(moved.pivot);
        if offset.is_finite() {
            pivot::shift(&mut patch.out, &asset, moved.node, offset)?;
        }
    }
    patch.write_marks(work);
    for room in &layout.rooms {
        patch.write_bound(room);
    }
    let outside = links.outside.as_ref().map(|name| patch.write_outside(name, level.bounds()));
    for (portal, link) in layout.portals.iter().zip(&links.portals) {
        patch.write_portal(portal, link, outside);
    }
    let rule = RULES.iter().find(|(rule, _)| *rule == layout.rule).map(|(_, name)| json!({ "rule": name }));
    set_extra(&mut patch.out.json, "cullery", rule);
    cullery_formats::gltf::dequantize(patch.out.into_glb())
}

impl Patch<'_> {
    fn node(&mut self, node: NodeId) -> &mut Value {
        &mut self.out.json["nodes"][node]
    }

    /// The scene or the node that lists the children of `parent`, and its key for them.
    fn child_list(&mut self, parent: Option<NodeId>) -> (&mut Value, &'static str) {
        let scene = index(&self.out.json["scene"]).unwrap_or(0);
        match parent {
            Some(parent) => (self.node(parent), "children"),
            None => (&mut self.out.json["scenes"][scene], "nodes"),
        }
    }

    fn detach(&mut self, node: NodeId) {
        for parent in [self.parents[node], None] {
            let (owner, key) = self.child_list(parent);
            retain(owner, key, |child| index(child) != Some(node));
            remove_if_empty(owner, key);
        }
    }

    fn attach(&mut self, node: NodeId, parent: Option<NodeId>) {
        let (owner, key) = self.child_list(parent);
        push(owner, key, node.into());
        self.parents[node] = parent;
    }

    fn add_node(&mut self, json: Value, parent: Option<NodeId>, slot: Option<NodeId>) -> NodeId {
        let node = slot.unwrap_or_else(|| push(&mut self.out.json, "nodes", Value::Null));
        *self.node(node) = json;
        self.parents.resize(self.parents.len().max(node + 1), None);
        self.world.resize(self.parents.len(), Affine3A::IDENTITY);
        self.world[node] = parent.map_or(Affine3A::IDENTITY, |parent| self.world[parent]);
        self.attach(node, parent);
        node
    }

    /// Takes out the bounds and portals that are gone, reshaped or not as Godot 3 needs them, and the suffixes of rooms
    /// that are gone.
    fn remove_stale(&mut self, scene: &Scene, links: &Links) {
        let mut stale = std::mem::take(&mut self.file.outside_nodes);
        for room in self.file.layout.rooms.clone() {
            let now = self.layout.room(room.id);
            let is_one_child = |nodes: &Vec<NodeId>| matches!(nodes[..], [node] if self.parents[node] == self.file.nodes.get(&room.id).copied());
            if now.is_none_or(|now| now.bound != room.bound) || !self.file.bounds.get(&room.id).is_none_or(is_one_child)
            {
                stale.extend(self.file.bounds.remove(&room.id).unwrap_or_default());
            }
            if now.is_none()
                && let Some(node) = self.file.nodes.remove(&room.id)
            {
                self.node(node)["name"] = room.name.into();
                set_extra(self.node(node), "links", None);
                set_extra(self.node(node), "locked", None);
            }
        }
        let current: BTreeMap<_, _> =
            self.layout.portals.iter().zip(&links.portals).map(|(portal, link)| (portal.id, (portal, link))).collect();
        for old in self.file.layout.portals.clone() {
            let node = self.file.nodes[&old.id];
            let can_stay = |&(now, link): &(&Portal, &Link)| {
                (now.transform, &now.outline) == (old.transform, &old.outline)
                    && link.source.and_then(|room| self.file.nodes.get(&room).copied()) == self.parents[node]
                    && scene.mesh_of(node).is_some_and(|mesh| link.is_facing(mesh, self.world[node]))
            };
            if !current.get(&old.id).is_some_and(can_stay) {
                self.extras.extend(self.out.json["nodes"][node].get("extras").map(|extras| (old.id, extras.clone())));
                stale.extend(self.file.nodes.remove(&old.id));
            }
        }

        let animated = items(&self.out.json, "animations").iter().flat_map(|clip| items(clip, "channels"));
        let animated: Vec<_> = animated.filter_map(|channel| index(&channel["target"]["node"])).collect();
        for node in stale.into_iter().rev() {
            for key in ["name", "mesh", "skin", "weights", "extras"] {
                remove(self.node(node), key);
            }
            if items(self.node(node), "children").is_empty() && !animated.contains(&node) {
                self.detach(node);
                self.free.push(node);
            }
        }
    }

    fn name_room(&mut self, room: &Room) {
        let name = format!("{}{ROOM}", room.name);
        let node = match self.file.nodes.get(&room.id) {
            Some(&node) => {
                self.node(node)["name"] = name.into();
                node
            }
            // Never at a free index, since the order of the rooms matters.
            None => self.add_node(json!({ "name": name }), None, None),
        };
        self.file.nodes.insert(room.id, node);
        let links: Vec<_> = room.links.iter().filter_map(|&link| Some(&self.layout.room(link)?.name)).collect();
        set_extra(self.node(node), "links", (!links.is_empty()).then(|| json!(links)));
        set_extra(self.node(node), "locked", room.is_locked.then_some(true.into()));
    }

    fn write_marks(&mut self, work: &Work) {
        for node in Vec::from_iter(self.file.marks.keys().chain(work.marks.keys()).copied()) {
            let mark = work.mark_of(node);
            set_extra(self.node(node), "door", mark.is_door.map(Value::from));
            set_extra(self.node(node), "split", mark.keep_whole.then_some(false.into()));
        }
    }

    /// Each object is moved on its own. What else lies under it goes along, but for bounds and portals.
    fn move_objects(&mut self, scene: &Scene, work: &Work) {
        let rooms: BTreeMap<NodeId, Id> =
            self.layout.rooms.iter().map(|room| (self.file.nodes[&room.id], room.id)).collect();
        let mut shifts = vec![Vec3::ZERO; self.world.len()];
        let mut under = vec![None; self.world.len()];
        for (node, parent) in scene.shown_nodes() {
            let carried = parent.map_or(Vec3::ZERO, |parent| shifts[parent]);
            let moved = work.find_move(node);
            shifts[node] =
                moved.map_or(if scene.mesh_of(node).is_some() { Vec3::ZERO } else { carried }, |each| each.by);
            self.world[node] = Affine3A::from_translation(shifts[node]) * self.world[node];
        }
        for (node, parent) in scene.shown_nodes() {
            if self.free.contains(&node) {
                continue;
            }
            under[node] = rooms.get(&node).copied().or(parent.and_then(|parent| under[parent]));
            let wanted = work.find_move(node).map(|each| each.parent.filter(|&room| self.layout.room(room).is_some()));
            if let Some(room) = wanted.filter(|&room| room != under[node] && !rooms.contains_key(&node)) {
                self.detach(node);
                self.attach(node, room.map(|room| self.file.nodes[&room]));
                under[node] = room;
                self.set_transform(node, self.local(self.parents[node], self.world[node]));
            } else if shifts[node] != parent.map_or(Vec3::ZERO, |parent| shifts[parent]) {
                let translation = self.local(parent, self.world[node]).translation;
                self.set_transform(node, Transform { translation, ..scene.nodes[node].transform });
            }
        }
    }

    fn local(&self, parent: Option<NodeId>, world: Affine3A) -> Transform {
        let local = parent.map_or(world, |parent| self.world[parent].inverse() * world);
        let (scale, rotation, translation) = local.to_scale_rotation_translation();
        Transform { translation, rotation: rotation.normalize(), scale }
    }

    fn set_transform(&mut self, node: NodeId, Transform { translation, rotation, scale }: Transform) {
        let json = self.node(node);
        remove(json, "matrix");
        json["translation"] = json!(translation);
        json["rotation"] = json!(rotation);
        json["scale"] = json!(scale);
    }

    fn write_bound(&mut self, room: &Room) {
        let name = format!("{}{BOUND}", room.name);
        if let Some(&[node]) = self.file.bounds.get(&room.id).map(Vec::as_slice) {
            self.node(node)["name"] = name.into();
        } else if let Some((solid, transform)) = room.bound.solid().zip(room.bound.transform()) {
            self.add_shape(name, Some(self.file.nodes[&room.id]), transform, solid.triangles().collect());
        }
    }

    /// Godot 3 has no outside, so it gets a room around the whole level, in a group that can be given a lower priority.
    fn write_outside(&mut self, name: &str, bounds: Aabb) -> NodeId {
        let mut parent = None;
        for suffix in ["-roomgroup", ROOM] {
            let slot = self.free.pop();
            let json = json!({ "name": format!("{name}{suffix}"), "extras": { OUTSIDE: true } });
            parent = Some(self.add_node(json, parent, slot));
        }
        let solid = Convex::box_around(&bounds.grown(OUTSIDE_MARGIN).corners(), Quat::IDENTITY);
        self.add_shape(format!("{name}{BOUND}"), parent, Transform::default(), solid.triangles().collect());
        parent.unwrap_or_default()
    }

    fn write_portal(&mut self, portal: &Portal, link: &Link, outside: Option<NodeId>) {
        let node = self.file.nodes.get(&portal.id).copied().unwrap_or_else(|| {
            let parent = link.source.map(|room| self.file.nodes[&room]).or(outside.filter(|_| link.is_from_outside));
            let mut corners = portal.polygon().corners;
            if link.is_reversed {
                corners.reverse();
            }
            let node = self.add_shape(String::new(), parent, portal.transform, polygon::fan(&corners).collect());
            if let Some(extras) = self.extras.remove(&portal.id) {
                self.node(node)["extras"] = extras;
            }
            node
        });
        let rooms = portal.ends.each_ref().map(|end| match end {
            End::Room(id) => Some(self.layout.room(*id).map_or("", |room| &room.name)),
            End::Missing(name) => Some(name.as_str()),
            End::Unset => Some(""),
            End::Outside => None,
        });
        let json = self.node(node);
        json["name"] = link.name.as_str().into();
        set_extra(json, "rooms", Some(json!(rooms)));
        set_extra(json, "twoWay", (!portal.two_way).then_some(false.into()));
    }

    /// Adds a mesh node. Its vertices undo whatever scale the parent has, so that it lies exactly at `triangles`.
    fn add_shape(
        &mut self,
        name: String,
        parent: Option<NodeId>,
        frame: Transform,
        triangles: Vec<[Vec3; 3]>,
    ) -> NodeId {
        let local =
            Transform { scale: Vec3::ONE, ..self.local(parent, Transform { scale: Vec3::ONE, ..frame }.into()) };
        let inverse =
            (parent.map_or(Affine3A::IDENTITY, |parent| self.world[parent]) * Affine3A::from(local)).inverse();
        let material = *self.material.get_or_insert_with(|| {
            let glass = json!({ "baseColorFactor": [0.2, 0.55, 1.0, 0.12], "metallicFactor": 0.0 });
            let material = json!({ "name": "Bounds and portals", "pbrMetallicRoughness": glass, "alphaMode": "BLEND", "doubleSided": true });
            let earlier = items(&self.out.json, "materials").iter().position(|each| *each == material);
            earlier.unwrap_or_else(|| push(&mut self.out.json, "materials", material))
        });
        let corners = triangles.into_iter().map(|corners| corners.map(|corner| inverse.transform_point3(corner)));
        let mesh = write_mesh(&mut self.out, &Mesh::from_triangles(corners, material));
        let mesh = push(&mut self.out.json, "meshes", mesh);
        let slot = self.free.pop();
        let node = self.add_node(json!({ "name": name, "mesh": mesh }), parent, slot);
        self.set_transform(node, local);
        node
    }
}
